"""Clients that keep a gateway busy, and hold each reply against the one that it gave when idle."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus
from threading import Event, Lock
from typing import Any

import httpx

from autorel.servers import STAGES
from autorel_common.calls import body_of
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from benchmarks.measuring import PATIENCE_S, client_of, concurrently

SAME, DIFFERENT, BUSY, LOST = "the unloaded answer", "ANOTHER ANSWER", "503 busy, with Retry-After", "no reply"
ALIVE, NOT_ALIVE = "/healthz answered", "/healthz FAILED"
PAUSE_S = 0.1
"""After an error, and between probes."""
SERVICE = re.compile("|".join([*STAGES, "gateway", "solver"]))


class Traffic:
    """`outcomes` counts the replies of each kind, and `slowest_s` holds the longest wait for one."""

    def __init__(self, url: str, puzzles: list[Pictures | Puzzle], clients: int) -> None:
        self._url, self.clients = url, clients
        self._bodies = [body_of(puzzle) for puzzle in puzzles]
        with client_of(url) as client:
            self._unloaded = [_substance(client.post("/solve", **body).raise_for_status()) for body in self._bodies]
        self._lock = Lock()
        self.outcomes: Counter[str] = Counter()
        self.slowest_s: dict[str, float] = defaultdict(float)

    def send(self, requests: int) -> None:
        with self._until_left(self._probe):
            concurrently(self._url, self.clients, self._send, lambda number: number < requests)

    @contextmanager
    def flowing(self) -> Iterator[None]:
        """Sends for as long as the block lasts."""

        def flow(over: Event) -> None:
            concurrently(self._url, self.clients, self._send, lambda _: not over.is_set())

        with self._until_left(flow):
            yield

    def wait_for(self, replies: int, kind: str = SAME) -> None:
        """Until so many more replies have come whose outcome has these words in it."""

        def seen() -> int:
            with self._lock:
                return sum(count for outcome, count in self.outcomes.items() if kind in outcome)

        wanted, give_up = seen() + replies, time.monotonic() + PATIENCE_S
        while seen() < wanted:
            if time.monotonic() > give_up:
                raise TimeoutError(f"waited in vain for {kind!r}, and saw {dict(self.outcomes)}")
            time.sleep(PAUSE_S / 10)

    @contextmanager
    def _until_left(self, work: Callable[[Event], None]) -> Iterator[None]:
        over = Event()
        with ThreadPoolExecutor(1) as thread:
            working = thread.submit(work, over)
            try:
                yield
            finally:
                over.set()
        working.result()

    def _send(self, client: httpx.Client, number: int) -> None:
        index, start = number % len(self._bodies), time.monotonic()
        try:
            outcome = _outcome(client.post("/solve", **self._bodies[index]), self._unloaded[index])
        except httpx.TransportError:
            outcome = LOST
        self._record(outcome, start)
        if outcome != SAME:
            time.sleep(PAUSE_S)

    def _probe(self, over: Event) -> None:
        with client_of(self._url) as client:
            while not over.is_set():
                start = time.monotonic()
                self._record(ALIVE if client.get("/healthz").is_success else NOT_ALIVE, start)
                over.wait(PAUSE_S)

    def _record(self, outcome: str, start: float) -> None:
        with self._lock:
            self.outcomes[outcome] += 1
            self.slowest_s[outcome] = max(self.slowest_s[outcome], time.monotonic() - start)


def _outcome(response: httpx.Response, unloaded: dict[str, Any]) -> str:
    if response.is_success:
        return SAME if _substance(response) == unloaded else DIFFERENT
    problem = response.json()
    if response.status_code == HTTPStatus.SERVICE_UNAVAILABLE and problem["title"] == "Busy":
        return BUSY if "retry-after" in response.headers else "503 WITHOUT Retry-After"
    named = SERVICE.search(problem["detail"])
    return f"{response.status_code} naming {f'the {named[0]}' if named else 'NOTHING'}"


def _substance(response: httpx.Response) -> dict[str, Any]:
    return {field: value for field, value in response.json().items() if field != "timings_ms"}
