"""Every error leaves a service as RFC 9457 problem details."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from autorel_common.errors import AutorelError, UnauthorizedError, UnavailableError, UnreadableError
from autorel_common.service.logs import request_id

MEDIA_TYPE = "application/problem+json"
RETRY_AFTER_S = 1

log = logging.getLogger(__name__)


class Problem(BaseModel):
    """Why a request was not answered."""

    type: str
    title: str
    status: int
    detail: str
    request_id: str | None = None
    puzzles: int | None = Field(None, description="How many the file holds, if it holds several and none was chosen.")


def problem_response(problem: Mapping[str, str | int], headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({**problem, "request_id": request_id.get()}, int(problem["status"]), headers, MEDIA_TYPE)


def answer_with_problems(app: FastAPI) -> None:
    app.exception_handler(AutorelError)(_our_error)
    app.exception_handler(RequestValidationError)(_bad_query)
    app.exception_handler(HTTPException)(_no_such_route)


async def _our_error(request: Request, error: AutorelError) -> JSONResponse:
    if isinstance(error, UnavailableError):
        return problem_response(error.problem(), {"retry-after": str(RETRY_AFTER_S)})
    if isinstance(error, UnauthorizedError):
        return problem_response(error.problem(), {"www-authenticate": "Bearer"})
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        log.error("%s", error, exc_info=error)
    return problem_response(error.problem())


async def _bad_query(request: Request, error: RequestValidationError) -> JSONResponse:
    faults = "; ".join(f"`{fault['loc'][1]}`: {fault['msg']}" for fault in error.errors())
    return problem_response(UnreadableError(f"The query is malformed. {faults}.").problem())


async def _no_such_route(request: Request, error: HTTPException) -> JSONResponse:
    paths = request.app.openapi()["paths"]
    offered = ", ".join(f"{method.upper()} {path}" for path, methods in paths.items() for method in methods)
    problem: dict[str, str | int] = {
        "type": "about:blank",
        "title": HTTPStatus(error.status_code).phrase,
        "status": error.status_code,
        "detail": f"There is no {request.method} {request.url.path} here. Use one of {offered}; /docs describes them.",
    }
    return problem_response(problem, error.headers)
