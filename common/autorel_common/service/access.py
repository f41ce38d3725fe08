"""The optional API key."""

from secrets import compare_digest
from typing import Annotated

from fastapi import Depends, FastAPI
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import SecretStr

from autorel_common.errors import UnauthorizedError

Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def require_key(app: FastAPI, key: SecretStr) -> None:
    """Every route that is added after this call wants the key, and checks it before it reads a body."""
    expected = key.get_secret_value().encode()

    async def check(given: Credentials) -> None:
        if given is None or not compare_digest(given.credentials.encode(), expected):
            raise UnauthorizedError(
                f"The API key is {'missing' if given is None else 'wrong'}. Send the header "
                "`Authorization: Bearer KEY`, or set AUTOREL_API_KEY for the command line and Python."
            )

    app.router.dependencies.append(Depends(check))
