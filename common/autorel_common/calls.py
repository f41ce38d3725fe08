"""Calling a service over HTTP: what the gateway and the Python client share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from autorel_common.errors import DeadlineError, StageError, UnavailableError, error_titled
from autorel_common.pictures import Pictures

KEEP_ALIVE_S = 2
"""Shorter than uvicorn's 5 s, so that no request goes down a connection that the server is closing."""
CONNECT_S = 3

M = TypeVar("M", bound=BaseModel)


def client_options(timeout_s: float) -> dict[str, Any]:
    """Arguments for an httpx client. Proxies named in the environment are not used."""
    return {
        "timeout": httpx.Timeout(timeout_s, connect=CONNECT_S),
        "limits": httpx.Limits(keepalive_expiry=KEEP_ALIVE_S),
        "trust_env": False,
    }


def body_of(message: Pictures | BaseModel) -> dict[str, Any]:
    """Arguments for httpx's `post`."""
    if isinstance(message, BaseModel):
        return {"content": message.model_dump_json(), "headers": {"content-type": "application/json"}}
    return {"files": [(field, (field, data)) for field, data in message.files()], "data": message.layout()}


@contextmanager
def reaching(service: str) -> Iterator[None]:
    """Turns a failure of the connection into an error that names the service."""
    try:
        yield
    except (httpx.ReadTimeout, httpx.WriteTimeout) as error:
        raise DeadlineError(f"The {service} did not answer in time. Try again, or restart it.") from error
    except (httpx.RequestError, httpx.InvalidURL) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise UnavailableError(
            f"The {service} cannot be reached ({cause}). Check its address, or start it and try again."
        ) from error


def reply_of(service: str, response: httpx.Response, contract: type[M]) -> M:
    """The reply as the contract. A problem is raised as the error that the service raised."""
    if response.headers.get("content-type") == "application/problem+json" and response.status_code not in (404, 405):
        problem = response.json()
        raise error_titled(problem["title"])(problem["detail"])
    try:
        return contract.model_validate_json(response.raise_for_status().content)
    except (httpx.HTTPStatusError, ValidationError) as error:
        raise StageError(
            f"The {service} sent an unexpected reply (status {response.status_code}). "
            "Check that its address is right and that all services have the same version."
        ) from error
