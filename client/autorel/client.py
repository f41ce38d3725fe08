"""Solving on a running gateway. Both clients take and give just what `autorel.solve` and `autorel.audit` do."""

import asyncio
import os
from collections.abc import Collection
from typing import Any, Self

import httpx

from autorel.audit_result import AuditResult
from autorel.result import Result
from autorel.sources import Several, Source, read_source
from autorel_common.audit import Audit
from autorel_common.calls import body_of, client_options, reaching, reply_of
from autorel_common.fingerprint import FINGERPRINT_HEADER
from autorel_common.naming import Key, read_key
from autorel_common.pictures import Pictures
from autorel_common.solution import Mode, Reply
from autorel_common.statements import Statement
from autorel_gateway.pipeline import Extra

DEFAULT_URL = "http://127.0.0.1:8000"
TIMEOUT_S = 60
IN_FLIGHT = 8
"""More requests at once cost httpx far more time each, and would only wait at the gateway."""


class _Gateway:
    """What the two clients share: all but the waiting."""

    _owner: object = None
    """The process or the event loop that the connections belong to. Any other would read its replies off them."""

    def __init__(self, url: str = DEFAULT_URL, *, timeout_s: float = TIMEOUT_S, api_key: str | None = None) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self._name = f"gateway at {self.url}"
        self._settings = timeout_s, api_key

    def __getstate__(self) -> dict[str, Any]:
        """Without the connections, so that a pool of processes can be sent a client."""
        return {name: vars(self)[name] for name in ("url", "_name", "_settings")}


class Client(_Gateway):
    """Threads and forks may share one. Close it, or use `with`. `api_key` is AUTOREL_API_KEY unless told."""

    def solve(
        self,
        source: Source,
        options: "Several | None" = None,
        *,
        mode: Mode = "ranked",
        include: Collection[Extra] = (),
        puzzle: int | None = None,
    ) -> Result:
        """As `autorel.solve`."""
        read = read_source(source, options, puzzle)
        response = self._post("solve", body_of(read), mode=mode, include=list(include))
        return Result.of(read, reply_of(self._name, response, Reply))

    def audit(
        self, source: Source, options: "Several | None" = None, *, key: Key, puzzle: int | None = None
    ) -> AuditResult:
        """As `autorel.audit`."""
        read = read_source(source, options, puzzle)
        return AuditResult.of(read, reply_of(self._name, self._post("audit", body_of(read), key=read_key(key)), Audit))

    def fingerprint(self) -> str | None:
        """What tells the gateway's code, weights and operators from others. None if it is not ready to say."""
        with reaching(self._name):
            return dict(self._connections().get(f"{self.url}/readyz").headers).get(FINGERPRINT_HEADER)

    def close(self) -> None:
        self._connections().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _post(self, route: str, body: dict[str, Any], **query: Any) -> httpx.Response:
        with reaching(self._name):
            return self._connections().post(f"{self.url}/{route}", params=query, **body)

    def _connections(self) -> httpx.Client:
        if self._owner != os.getpid():
            self._http, self._owner = httpx.Client(**client_options(*self._settings)), os.getpid()
        return self._http


class AsyncClient(_Gateway):
    """Any number of solves may be awaited at once; they are sent a few at a time. Use it in an `async with` block."""

    async def solve(
        self,
        source: Source,
        options: "Several | None" = None,
        *,
        mode: Mode = "ranked",
        include: Collection[Extra] = (),
        puzzle: int | None = None,
    ) -> Result:
        """As `autorel.solve`."""
        read, response = await self._post("solve", source, options, puzzle, mode=mode, include=list(include))
        return Result.of(read, reply_of(self._name, response, Reply))

    async def audit(
        self, source: Source, options: "Several | None" = None, *, key: Key, puzzle: int | None = None
    ) -> AuditResult:
        """As `autorel.audit`."""
        read, response = await self._post("audit", source, options, puzzle, key=read_key(key))
        return AuditResult.of(read, reply_of(self._name, response, Audit))

    async def aclose(self) -> None:
        await self._connections().aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _post(
        self, route: str, source: Source, options: "Several | None", puzzle: int | None, **query: Any
    ) -> tuple[Pictures | Statement, httpx.Response]:
        http = self._connections()
        async with self._turns:
            read = await asyncio.to_thread(read_source, source, options, puzzle)
            with reaching(self._name):
                return read, await http.post(f"{self.url}/{route}", params=query, **body_of(read))

    def _connections(self) -> httpx.AsyncClient:
        if self._owner is not (loop := asyncio.get_running_loop()):
            self._http, self._owner = httpx.AsyncClient(**client_options(*self._settings)), loop
            self._turns = asyncio.Semaphore(IN_FLIGHT)
        return self._http
