"""What the benchmarks share: clients, clocks, memory and tables."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import psutil

from autorel.servers import INHERITED, Server, four_services
from autorel_common.calls import client_options

ONE, FOUR = "`autorel serve`", "Four services"
PATIENCE_S = 120


class Memory(NamedTuple):
    """Of a service with its workers, in MB."""

    proportional: int
    """A page that several processes share counts once, as it does for a container's limit."""
    resident: int
    """A shared page counts once for each process."""


@contextmanager
def running(arrangement: str, environment: Mapping[str, str] = INHERITED) -> Iterator[dict[str, Server]]:
    """The arrangement's servers by name, ready."""
    with TemporaryDirectory() as logs:
        if arrangement == FOUR:
            with four_services(Path(logs), environment) as servers:
                yield servers
        else:
            with Server(None, Path(logs), environment) as server:
                server.wait_until_ready()
                yield {"gateway": server}


def client_of(url: str) -> httpx.Client:
    """Plain HTTP needs no certificates, and loading them for each of 64 clients would take seconds."""
    return httpx.Client(base_url=url, **client_options(PATIENCE_S))


def concurrently(
    url: str, clients: int, send: Callable[[httpx.Client, int], None], more: Callable[[int], bool]
) -> None:
    """Each client, on a connection of its own, takes the next number for as long as `more` holds of it."""
    numbers = count()

    def work() -> None:
        with client_of(url) as client:
            while more(number := next(numbers)):
                send(client, number)

    with ThreadPoolExecutor(clients) as threads:
        for each in [threads.submit(work) for _ in range(clients)]:
            each.result()


def command(*arguments: object) -> None:
    """Runs `autorel`. Statuses above 2 are verdicts on the puzzle."""
    done = subprocess.run([sys.executable, "-m", "autorel", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode in (1, 2):
        sys.exit(done.stderr)


def elapsed_ms(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def median_ms(action: Callable[[], object], runs: int) -> float:
    return statistics.median(elapsed_ms(action) for _ in range(runs))


def memory_of(server: Server) -> Memory:
    proportional = resident = 0
    for process in server.processes():
        with suppress(psutil.NoSuchProcess):
            held = process.memory_full_info()
            proportional += getattr(held, "pss", held.rss)  # only Linux tells
            resident += held.rss
    return Memory(proportional >> 20, resident >> 20)


def cpu_ms(server: Server) -> float:
    """The processor time of a service so far, with that of its workers, past and present."""
    seconds = 0.0
    for process in server.processes():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return 1000 * seconds


def table(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )
