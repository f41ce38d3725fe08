"""What happens around every request: an id, a line in the log, and metrics."""

import logging
import re
import time
import uuid

from opentelemetry import trace
from prometheus_client import Histogram
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from autorel_common.errors import AutorelError
from autorel_common.service.logs import REQUEST_ID_HEADER, request_id
from autorel_common.service.problems import problem_response

BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
PROBES = {"/healthz", "/readyz", "/metrics"}
"""Asked every few seconds, so they are logged only at the debug level."""
USABLE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)

REQUEST_SECONDS = Histogram(
    "autorel_request_seconds", "Time to answer a request.", ["route", "status"], buckets=BUCKETS_S
)

log = logging.getLogger(__name__)


class Monitoring:
    """ASGI middleware. It also answers for a bug, so that even then the reply is a problem with the request's id."""

    def __init__(self, app: ASGIApp, service: str) -> None:
        self._app = app
        self._service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        given = Headers(scope=scope).get(REQUEST_ID_HEADER, "")
        identifier = given if USABLE_ID.fullmatch(given) else uuid.uuid4().hex
        request_id.set(identifier)
        trace.get_current_span().set_attribute("autorel.request_id", identifier)
        start, status = time.perf_counter(), 0

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)[REQUEST_ID_HEADER] = identifier
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception:
            log.exception("unexpected error")
            error = AutorelError(f"The {self._service} hit a bug. Please report it, with its log of this request.")
            await problem_response(error.problem())(scope, receive, send_with_id)
        _record(scope, status, time.perf_counter() - start)  # after the reply, so that the client does not wait for it


def _record(scope: Scope, status: int, seconds: float) -> None:
    route = scope["route"].path if "route" in scope else "other"
    REQUEST_SECONDS.labels(route, status).observe(seconds)
    fields = {"method": scope["method"], "path": scope["path"], "status": status, "ms": round(1000 * seconds, 1)}
    log.log(logging.DEBUG if route in PROBES else logging.INFO, "request", extra={"fields": fields})
