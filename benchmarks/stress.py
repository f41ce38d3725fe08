"""Load, faults and a long run. Each command starts its own servers on loopback."""

import json
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from random import Random
from typing import Annotated, Any

import httpx
import psutil
import typer

from autorel.servers import STAGES, Server
from autorel_common.calls import body_of
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from benchmarks.cases import as_panels, as_sheet, generated
from benchmarks.measuring import FOUR, ONE, concurrently, memory_of, row, running, table
from benchmarks.traffic import Traffic

PUZZLES = 100
READINGS = 10
BROKEN_SHARE = 0.05

Clients = Annotated[int, typer.Option(min=1)]
PictureShare = Annotated[float, typer.Option("--pictures", min=0, max=1, help="The share that is not symbolic.")]
Separate = Annotated[bool, typer.Option(help="Four services in place of `autorel serve`.")]

app = typer.Typer(add_completion=False, help=__doc__)


@app.command()
def load(requests: int = 10_000, clients: Clients = 64, share: PictureShare = 0.2, separate: Separate = False) -> None:
    """Every reply should be the unloaded answer, or a 503 with Retry-After."""
    with running(FOUR if separate else ONE) as servers:
        traffic = Traffic(servers["gateway"].url, mixed(PUZZLES, share), clients)
        start = time.monotonic()
        traffic.send(requests)
        seconds = time.monotonic() - start
    table(f"{requests} requests from {clients} clients in {seconds:.0f} s.", "Reply", "Count", "Slowest, s")
    for outcome, count in traffic.outcomes.most_common():
        row(outcome, count, traffic.slowest_s[outcome])


@app.command()
def faults(clients: Clients = 16, share: PictureShare = 0.2) -> None:
    """Kills, freezes and stops each stage under load, and brings it back."""
    puzzles = mixed(PUZZLES // 10, share)
    table(f"With {clients} clients.", "Stage", "Fault", "Replies", "Slowest error, s", "Service back after, s")
    with running(FOUR) as servers:
        for stage in STAGES:
            for name in FAULTS:
                traffic = Traffic(servers["gateway"].url, puzzles, clients)
                back_s = weather(traffic, servers[stage], name)
                slowest = max(seconds for outcome, seconds in traffic.slowest_s.items() if stage in outcome)
                row(stage, name, ", ".join(f"{n} {kind}" for kind, n in traffic.outcomes.items()), slowest, back_s)


@app.command()
def soak(requests: int = 20_000, clients: Clients = 4, share: PictureShare = 0.2, separate: Separate = False) -> None:
    """Memory should stay flat, though no symbolic puzzle is sent twice."""
    with running(FOUR if separate else ONE) as servers:
        table("Memory in MB, workers included.", "Requests", *servers, "Replies by status")
        for sent, statuses, held in soaking(servers, mixed(PUZZLES, share), requests, clients):
            row(sent, *held, dict(statuses))


def mixed(count: int, picture_share: float) -> list[Pictures | Puzzle]:
    pictures = round(count * picture_share)
    return [
        (as_sheet, as_panels)[number % 2](puzzle) if number < pictures else puzzle.symbolic()
        for number, puzzle in enumerate(generated(count, seed=0))
    ]


def weather(traffic: Traffic, server: Server, fault: str) -> float:
    """Keeps the fault up until clients are told of it. Returns the seconds from its end to the next answer."""
    with traffic.flowing():
        traffic.wait_for(1)
        with FAULTS[fault](server):
            traffic.wait_for(traffic.clients, server.name)
        start = time.monotonic()
        server.wait_until_ready()
        traffic.wait_for(1)
        return time.monotonic() - start


def soaking(
    servers: dict[str, Server], puzzles: list[Pictures | Puzzle], requests: int, clients: int
) -> Iterator[tuple[int, Counter[int], list[int]]]:
    """Now and then: the requests sent so far, their statuses, and each service's memory."""
    statuses: list[int] = []

    def send(client: httpx.Client, _: int) -> None:
        statuses.append(client.post("/solve", **_varied(rng.choice(puzzles), rng)).status_code)

    rng = Random(0)
    for _ in range(READINGS):
        concurrently(servers["gateway"].url, clients, send, lambda number: number < requests / READINGS)
        yield len(statuses), Counter(statuses), [memory_of(server).proportional for server in servers.values()]


def _varied(puzzle: Pictures | Puzzle, rng: Random) -> dict[str, Any]:
    """A request in any mode. A symbolic puzzle gets new names and numbers, and a few requests are noise."""
    if rng.random() < BROKEN_SHARE:
        return {"content": rng.randbytes(rng.randrange(100_000))}
    query = {"mode": rng.choice(["ranked", "ranked", "paper", "count"]), "include": rng.choice(["", "atoms"])}
    if isinstance(puzzle, Pictures):
        return {"params": query, **body_of(puzzle)}
    shift = rng.randrange(1_000_000)

    def renamed(thing: dict[str, Any]) -> dict[str, Any]:
        if "grid" in thing:
            return thing
        return {f"{k} {shift}": v + shift if isinstance(v, int) else f"{v} {shift}" for k, v in thing.items()}

    return {"params": query, "json": json.loads(puzzle.model_dump_json(exclude={"traits"}), object_hook=renamed)}


def _signal(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@contextmanager
def _frozen(server: Server) -> Iterator[None]:
    processes = server.processes()
    _signal(processes, signal.SIGSTOP)
    try:
        yield
    finally:
        _signal(processes, signal.SIGCONT)


@contextmanager
def _ended(number: int, server: Server) -> Iterator[None]:
    _signal(server.processes(), number)
    server.process.wait()
    try:
        yield
    finally:
        server.start()


FAULTS: dict[str, Callable[[Server], AbstractContextManager[None]]] = {
    "SIGKILL": partial(_ended, signal.SIGKILL),
    "SIGSTOP": _frozen,
    "SIGTERM": partial(_ended, signal.SIGTERM),
}

if __name__ == "__main__":
    app()
