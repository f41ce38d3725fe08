"""Solving on a running gateway. Both clients take and give just what `autorel.solve` and `autorel.audit` do."""

import asyncio
from collections.abc import Collection
from typing import Any, Self

import httpx

from autorel.audit_result import AuditResult
from autorel.result import Result
from autorel.sources import Several, Source, read_source
from autorel_common.audit import Audit
from autorel_common.calls import body_of, client_options, reaching, reply_of
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Mode, Reply
from autorel_gateway.pipeline import Extra

DEFAULT_URL = "http://127.0.0.1:8000"
TIMEOUT_S = 60
IN_FLIGHT = 8
"""More requests at once cost httpx far more time each, and would only wait at the gateway."""


class _Gateway:
    """What the two clients share: all but the waiting."""

    def __init__(self, url: str) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self._name = f"gateway at {self.url}"

    def _request(self, puzzle: Pictures | Puzzle, mode: Mode, include: Collection[Extra]) -> dict[str, Any]:
        return {"url": f"{self.url}/solve", "params": {"mode": mode, "include": list(include)}, **body_of(puzzle)}

    def _result(self, puzzle: Pictures | Puzzle, response: httpx.Response) -> Result:
        return Result.of(puzzle, reply_of(self._name, response, Reply))

    def _audit_request(self, puzzle: Pictures | Puzzle, key: int) -> dict[str, Any]:
        return {"url": f"{self.url}/audit", "params": {"key": key}, **body_of(puzzle)}

    def _audit_result(self, puzzle: Pictures | Puzzle, response: httpx.Response) -> AuditResult:
        return AuditResult.of(puzzle, reply_of(self._name, response, Audit))


class Client(_Gateway):
    """Threads may share one. Close it, or use it in a `with` block. `api_key` is AUTOREL_API_KEY unless told."""

    def __init__(self, url: str = DEFAULT_URL, *, timeout_s: float = TIMEOUT_S, api_key: str | None = None) -> None:
        super().__init__(url)
        self._http = httpx.Client(**client_options(timeout_s, api_key))

    def solve(
        self,
        source: Source,
        options: "Several | None" = None,
        *,
        mode: Mode = "ranked",
        include: Collection[Extra] = (),
    ) -> Result:
        """As `autorel.solve`."""
        puzzle = read_source(source, options)
        with reaching(self._name):
            return self._result(puzzle, self._http.post(**self._request(puzzle, mode, include)))

    def audit(self, source: Source, options: "Several | None" = None, *, key: int) -> AuditResult:
        """As `autorel.audit`."""
        puzzle = read_source(source, options)
        with reaching(self._name):
            return self._audit_result(puzzle, self._http.post(**self._audit_request(puzzle, key)))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_Gateway):
    """Any number of solves may be awaited at once; they are sent a few at a time. Use it in an `async with` block."""

    def __init__(self, url: str = DEFAULT_URL, *, timeout_s: float = TIMEOUT_S, api_key: str | None = None) -> None:
        super().__init__(url)
        self._http = httpx.AsyncClient(**client_options(timeout_s, api_key))
        self._turns = asyncio.Semaphore(IN_FLIGHT)

    async def solve(
        self,
        source: Source,
        options: "Several | None" = None,
        *,
        mode: Mode = "ranked",
        include: Collection[Extra] = (),
    ) -> Result:
        """As `autorel.solve`."""
        async with self._turns:
            puzzle = await asyncio.to_thread(read_source, source, options)
            with reaching(self._name):
                return self._result(puzzle, await self._http.post(**self._request(puzzle, mode, include)))

    async def audit(self, source: Source, options: "Several | None" = None, *, key: int) -> AuditResult:
        """As `autorel.audit`."""
        async with self._turns:
            puzzle = await asyncio.to_thread(read_source, source, options)
            with reaching(self._name):
                return self._audit_result(puzzle, await self._http.post(**self._audit_request(puzzle, key)))

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
