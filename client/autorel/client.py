"""Solving on a running gateway. Both clients take and give just what `autorel.solve` does."""

from collections.abc import Collection
from typing import Any, Self

import httpx

from autorel.result import Result
from autorel.sources import Several, Source, read_source
from autorel_common.calls import body_of, client_options, reaching, reply_of
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Mode
from autorel_gateway.pipeline import Extra

DEFAULT_URL = "http://127.0.0.1:8000"
TIMEOUT_S = 60


class _Gateway:
    """What the two clients share: all but the waiting."""

    def __init__(self, url: str) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self._name = f"gateway at {self.url}"

    def _request(self, puzzle: Pictures | Puzzle, mode: Mode, include: Collection[Extra]) -> dict[str, Any]:
        return {"url": f"{self.url}/solve", "params": {"mode": mode, "include": list(include)}, **body_of(puzzle)}

    def _result(self, response: httpx.Response) -> Result:
        return reply_of(self._name, response, Result)


class Client(_Gateway):
    """Threads may share one. Close it, or use it in a `with` block."""

    def __init__(self, url: str = DEFAULT_URL, *, timeout_s: float = TIMEOUT_S) -> None:
        super().__init__(url)
        self._http = httpx.Client(**client_options(timeout_s))

    def solve(
        self, source: Source, options: Several | None = None, *, mode: Mode = "ranked", include: Collection[Extra] = ()
    ) -> Result:
        """As `autorel.solve`."""
        puzzle = read_source(source, options)
        with reaching(self._name):
            return self._result(self._http.post(**self._request(puzzle, mode, include)))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
