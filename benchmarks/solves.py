"""Whole solves over HTTP: one at a time, and with all cores busy."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import httpx

from autorel.servers import STAGES, Server
from benchmarks.baseline import baseline
from benchmarks.cases import Case, Suites
from benchmarks.measuring import client_of, concurrently, cpu_ms, memory_of, row, running, table

CLIENTS = 8
WARM_UP = 6
BUSY_SHARE = 0.4
"""Of a set's seconds, so many more are spent with all clients at once."""
ALONE_COLUMNS = (*map(str.title, STAGES), "Around them", "Median", "p99", "p99 / median", "Right")
BUSY_COLUMN = f"A second, {CLIENTS} clients"


class Alone(NamedTuple):
    whole_ms: list[float]
    parts_ms: dict[str, list[float]]
    """Of each stage, and "around" them."""
    right: int


class Busy(NamedTuple):
    rate: float
    """Puzzles a second."""
    cpu_ms: list[float]
    """Of each service, for one puzzle."""


def solves(arrangement: str, suites: Suites, seconds: float) -> None:
    """Prints the times, the processor time of each service, and its memory."""
    with running(arrangement) as servers:
        costs = _times(arrangement, servers, suites, seconds)
        table(f"{arrangement}: processor ms a puzzle, when busy.", "Source", "Form", *servers)
        for names, cost in costs.items():
            row(*names, *cost)
        # The baseline has ended by now. It would have taken a share of PyTorch's pages.
        table(f"{arrangement}: memory afterwards, workers included, in MB.", "Service", "Held", "Sum of resident sizes")
        for name, server in servers.items():
            row(name, *memory_of(server))


def _times(
    arrangement: str, servers: dict[str, Server], suites: Suites, seconds: float
) -> dict[tuple[str, str], list[float]]:
    url, costs = servers["gateway"].url, {}

    def measure(cases: list[Case]) -> tuple[Alone, Busy]:
        return _alone(url, cases, seconds), _busy(url, servers.values(), cases, BUSY_SHARE * seconds)

    columns = ("Source", "Form", *ALONE_COLUMNS, "Baseline", "× baseline", BUSY_COLUMN, "× baseline")
    table(f"{arrangement}: a whole solve over HTTP, in ms.", *columns)
    with baseline() as yardstick:
        for names, cases in suites.items():
            (alone, busy), baseline_ms = yardstick.beside(partial(measure, cases))
            parts = [statistics.median(ms) if (ms := alone.parts_ms[name]) else "" for name in (*STAGES, "around")]
            median, p99 = statistics.median(alone.whole_ms), _p99(alone.whole_ms)
            whole = (median, p99, p99 / median, f"{alone.right}/{len(alone.whole_ms)}")
            ratios = (round(baseline_ms), baseline_ms / median, busy.rate, busy.rate * baseline_ms / 1000)
            row(*names, *parts, *whole, *ratios)
            costs[names] = busy.cpu_ms
    return costs


def _alone(url: str, cases: list[Case], seconds: float) -> Alone:
    """Each case once, for as long as the time lasts."""
    whole_ms: list[float] = []
    parts_ms: dict[str, list[float]] = defaultdict(list)
    right = 0
    with client_of(url) as client:
        for case in cases[-WARM_UP:]:
            client.post("/solve", **case.request())
        for case in cases:
            body = case.request()
            start = time.perf_counter()
            response = client.post("/solve", **body)
            whole_ms.append(1000 * (time.perf_counter() - start))
            if response.is_success:
                reply = response.json()
                stages_ms = reply["timings_ms"]
                for name, ms in {**stages_ms, "around": whole_ms[-1] - sum(stages_ms.values())}.items():
                    parts_ms[name].append(ms)
                right += reply["status"] == "solved" and reply["answer"]["index"] == case.key
            if sum(whole_ms) > 1000 * seconds:
                break
    return Alone(whole_ms, parts_ms, right)


def _busy(url: str, servers: Iterable[Server], cases: list[Case], seconds: float) -> Busy:
    """The cases round and round. The clients share the machine's cores with the servers."""
    bodies = [case.request() for case in cases]
    answered: list[float] = []

    def send(client: httpx.Client, number: int) -> None:
        if (response := client.post("/solve", **bodies[number % len(bodies)])).is_server_error:
            response.raise_for_status()
        answered.append(time.monotonic())

    def send_for(duration_s: float) -> float:
        answered.clear()
        start = time.monotonic()
        concurrently(url, CLIENTS, send, lambda _: time.monotonic() < start + duration_s)
        return max(answered) - start

    send_for(seconds / 2)  # busy workers have no time to get ready, and so warm up in other ways than idle ones
    before = {server: cpu_ms(server) for server in servers}
    taken_s = send_for(seconds)
    costs = [(cpu_ms(server) - ms) / len(answered) for server, ms in before.items()]
    return Busy(len(answered) / taken_s, costs)


def _p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[-1] if len(times) > 1 else times[0]
