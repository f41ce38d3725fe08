"""What every service is before it has a route of its own."""

import os
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from fastapi import FastAPI, Response
from fastapi.telemetry import TelemetryConfig
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from autorel_common import __version__
from autorel_common.errors import UnavailableError
from autorel_common.fingerprint import FINGERPRINT_HEADER, fingerprint
from autorel_common.hosting.host import Host, S
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.intake import Intake
from autorel_common.service.logs import log_as_json
from autorel_common.service.monitoring import PROBES, Monitoring
from autorel_common.service.openapi import describe_bodies
from autorel_common.service.problems import answer_with_problems

TRACES_ONLY: TelemetryConfig = {
    "auto_configure": True,  # exports nothing unless OTEL_EXPORTER_OTLP_ENDPOINT is set
    "metrics": False,
    "logs": False,
    "operation_spans": False,
    "exclude": lambda scope: scope["path"] in PROBES,
}


class Readiness(BaseModel):
    """A service that can take work."""

    status: Literal["ready"] = "ready"
    device: str | None = None
    """Where pictures are read: `cpu` or `cuda`."""
    stages: SkipJsonSchema[str] = Field("", exclude=True)
    """The fingerprints of the services behind it."""


Probe = Callable[[], Awaitable[Readiness]]


class JsonReply(Response):
    """JSON that the worker has already written, which spares the event loop."""

    media_type = "application/json"


def naming_device(host: Host[S], device: Callable[[S], str]) -> Probe:
    """Asks the stage only once, so that later probes do not wait behind requests."""
    known: Readiness | None = None

    async def probe() -> Readiness:
        nonlocal known
        known = known or Readiness(device=await host.call(device))
        return known

    return probe


def create_service(dispatcher: Dispatcher[Any], summary: str, readiness: Probe | None = None) -> FastAPI:
    """An app with probes, metrics, logs, traces and problem replies. `readiness` is asked once the stage is warm."""
    name = dispatcher.name
    log_as_json(name, dispatcher.settings.log_level)
    os.environ.setdefault("OTEL_SERVICE_NAME", f"autorel-{name}")
    app = FastAPIOffline(  # its /docs page loads nothing from other hosts
        title=f"autorel {name}",
        summary=summary,
        version=__version__,
        lifespan=lambda _: dispatcher.running(),
        redoc_url=None,
        telemetry=TRACES_ONLY,
    )
    app.state.dispatcher, own = dispatcher, fingerprint()
    describe_bodies(app)
    app.add_middleware(Intake, service=name, settings=dispatcher.settings)
    app.add_middleware(Monitoring, service=name)
    answer_with_problems(app)

    @app.get("/healthz", tags=["operations"])
    async def alive() -> dict[str, str]:
        """Answers as long as the process does."""
        return {"status": "alive"}

    @app.get("/readyz", tags=["operations"], response_model_exclude_none=True)
    async def ready(response: Response) -> Readiness:
        """200 once the service is warm, 503 until then."""
        if not dispatcher.warm:
            raise UnavailableError(f"The {name} is still starting. Try again in a moment.")
        state = await readiness() if readiness else Readiness()
        response.headers[FINGERPRINT_HEADER] = own + state.stages
        return state

    @app.get("/metrics", tags=["operations"], response_class=Response)
    def metrics() -> Response:
        """Counts and times, in Prometheus's format."""
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return app
