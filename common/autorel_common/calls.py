"""Calling a service over HTTP: what the gateway and the Python client share."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from autorel_common.documents import M
from autorel_common.errors import (
    AutorelError,
    BusyError,
    DeadlineError,
    StageError,
    TooLargeError,
    UnauthorizedError,
    UnavailableError,
    error_of,
)
from autorel_common.pictures import Pictures

KEEP_ALIVE_S = 2
"""Shorter than uvicorn's 5 s, so that no request goes down a connection that the server is closing."""
CONNECT_S = 3
JSON = "application/json"
PROXY_REFUSALS: dict[int, tuple[type[AutorelError], str]] = {
    401: (UnauthorizedError, "Check the credentials that it wants"),
    403: (UnauthorizedError, "Check the credentials that it wants"),
    413: (TooLargeError, "Send a smaller file, or raise the proxy's limit on bodies"),
    429: (BusyError, "Try again in a moment"),
    502: (UnavailableError, "Check that the service behind it runs"),
    503: (UnavailableError, "Try again in a moment"),
    504: (DeadlineError, "Try again, or raise the proxy's timeout"),
}
"""What a status means when the reply is not one of our problems, and the remedy."""


@cache
def tls() -> ssl.SSLContext:
    """Trusts the public authorities and the machine's own, which SSL_CERT_FILE or SSL_CERT_DIR may name."""
    context = httpx.create_ssl_context(trust_env=False)
    context.load_default_certs()
    return context


def client_options(timeout_s: float, api_key: str | None = None) -> dict[str, Any]:
    """Arguments for an httpx client. The key is AUTOREL_API_KEY unless given. Proxies are not used."""
    api_key = api_key or os.environ.get("AUTOREL_API_KEY")
    return {
        "headers": {"authorization": f"Bearer {api_key}"} if api_key else {},
        "timeout": httpx.Timeout(timeout_s, connect=CONNECT_S),
        "limits": httpx.Limits(keepalive_expiry=KEEP_ALIVE_S),
        "trust_env": False,
        "verify": tls(),
    }


def body_of(message: Pictures | BaseModel) -> dict[str, Any]:
    """The `content` and `headers` of a request. A form is one piece: httpx would make four writes for each file."""
    if isinstance(message, BaseModel):
        return {"content": message.model_dump_json().encode(), "headers": {"content-type": JSON}}
    form = httpx.Request("POST", "/", **form_of(message))
    return {"content": form.read(), "headers": {"content-type": form.headers["content-type"]}}


def form_of(pictures: Pictures) -> dict[str, Any]:
    """The `files` and `data` of a request."""
    return {"files": [(field, (field, data)) for field, data in pictures.files()], "data": pictures.layout()}


@contextmanager
def reaching(service: str) -> Iterator[None]:
    """Turns a failure of the connection into an error that names the service."""
    try:
        yield
    except (httpx.ReadTimeout, httpx.WriteTimeout) as error:
        raise DeadlineError.silent(service) from error
    except (httpx.RequestError, httpx.InvalidURL) as error:
        raise unreachable(service, str(error).rstrip(".") or type(error).__name__) from error


def unreachable(service: str, cause: str) -> UnavailableError:
    return UnavailableError(f"The {service} cannot be reached ({cause}). Check its address, or start it and try again.")


def reply_of(service: str, response: httpx.Response, contract: type[M]) -> M:
    raise_if_failed(service, response)
    try:
        return contract.model_validate_json(response.content)
    except ValidationError:
        raise _unexpected(service, response) from None


def raise_if_failed(service: str, response: httpx.Response) -> None:
    """A problem is raised as the error that the service raised, unless it says that the address is wrong."""
    if response.is_success:
        return
    if response.headers.get("content-type") == "application/problem+json" and b'"urn:autorel:' in response.content:
        raise error_of(response.json())
    if response.status_code in PROXY_REFUSALS:
        kind, remedy = PROXY_REFUSALS[response.status_code]
        raise kind(f"A proxy before the {service} answered {response.status_code} {response.reason_phrase}. {remedy}.")
    raise _unexpected(service, response)


def _unexpected(service: str, response: httpx.Response) -> StageError:
    return StageError(
        f"The {service} sent an unexpected reply (status {response.status_code}). "
        "Check that its address is right and that all services have the same version."
    )
