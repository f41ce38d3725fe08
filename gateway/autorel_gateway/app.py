"""The public API, in two arrangements that differ only in where the stages are."""

import asyncio
from typing import Annotated

from fastapi import FastAPI, Query, Request
from opentelemetry import trace
from prometheus_client import Histogram
from pydantic import BeforeValidator

from autorel_common.audit import Audit
from autorel_common.errors import UnreadableError
from autorel_common.hosting.host import Resident
from autorel_common.hosting.workers import Workers
from autorel_common.naming import read_key
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_common.service.access import require_key
from autorel_common.service.bodies import read_upload, read_upload_with
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.drawing import add_drawing_routes
from autorel_common.service.monitoring import BUCKETS_S
from autorel_common.service.openapi import operation
from autorel_common.service.shell import JsonReply, Probe, create_service, naming_device
from autorel_common.settings import read_settings
from autorel_common.solution import Mode, Reply
from autorel_gateway import jobs
from autorel_gateway.local import STAGE_MODULES, LocalStages, warm_stages
from autorel_gateway.page import add_page
from autorel_gateway.pipeline import Extra, Stages
from autorel_gateway.remote import RemoteStages

STAGE_SECONDS = Histogram("autorel_stage_seconds", "Time that a stage took.", ["stage"], buckets=BUCKETS_S)

Include = Annotated[
    tuple[Extra, ...],
    BeforeValidator(lambda values: [name.strip() for value in values for name in value.split(",") if name]),
    Query(description="Outputs of the stages to add to the reply, separated by commas."),
]
Key = Annotated[str | None, Query(description="The right option's letter, or its position from 1. Or in the form.")]


def create_app() -> FastAPI:
    """A gateway that calls the three services."""
    settings = read_settings()
    stages = RemoteStages(settings)
    dispatcher = Dispatcher[Stages]("gateway", Resident(stages, settings.stage_calls), settings.stage_calls, settings)
    app = _gateway(dispatcher, lambda: asyncio.to_thread(stages.readiness))
    add_drawing_routes(app, RemoteStages.exercise, RemoteStages.preview)
    return app


def create_standalone_app() -> FastAPI:
    """A gateway whose workers each run all three stages, so that nothing is serialised between them."""
    settings = read_settings()
    workers = Workers("solver", warm_stages, settings, STAGE_MODULES)
    dispatcher = Dispatcher[Stages]("gateway", workers, settings.workers, settings)
    return _gateway(dispatcher, naming_device(workers, LocalStages.device))


def _gateway(dispatcher: Dispatcher[Stages], readiness: Probe) -> FastAPI:
    app = create_service(dispatcher, "Solves matrix-reasoning puzzles and says why.", readiness)
    add_page(app)
    if key := dispatcher.settings.api_key:
        require_key(app, key)

    @app.post("/solve", response_model=Reply, **operation(app, Puzzle, Observation, pictures=True))
    async def solve(request: Request, include: Include = (), mode: Mode = "ranked") -> JsonReply:
        """Takes a sheet, a matrix with options, cells with options, a symbolic puzzle or an observation."""
        body, timings_ms = await dispatcher.run(jobs.solve, await read_upload(request), mode, include)
        for stage, ms in timings_ms.items():
            trace.get_current_span().set_attribute(f"autorel.{stage}_ms", ms)
        asyncio.get_running_loop().call_soon(_record, timings_ms)  # after the reply
        return JsonReply(body)

    @app.post("/audit", response_model=Audit, **operation(app, Puzzle, Observation, pictures=True))
    async def audit(request: Request, key: Key = None) -> JsonReply:
        """Takes a test item in any form of `/solve`, with its key, and reports its flaws and its difficulty."""
        upload, given = await read_upload_with(request, "key")
        if len(keys := set(map(read_key, given))) != 1:
            raise UnreadableError("An audit needs one key. Give the right option's position, as in /audit?key=3.")
        return JsonReply(await dispatcher.run(jobs.audit, upload, keys.pop()))

    return app


def _record(timings_ms: dict[str, float]) -> None:
    for stage, ms in timings_ms.items():
        STAGE_SECONDS.labels(stage).observe(ms / 1000)
