"""Every figure of docs/speed.md, against a baseline measured in the same run. Run it on a quiet machine."""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import httpx
import typer

from autorel.servers import STAGES
from autorel_common.calls import body_of
from benchmarks import features
from benchmarks.cases import Case, Suites, folder_suites, generated_suites
from benchmarks.measuring import FOUR, ONE, client_of, concurrently, cpu_ms, elapsed_ms, memory_of, row, running, table

CLIENTS = 8
WARM_UP = 3
BATCH_FACTOR = 3
"""A command gets more items, so that its rate stands out from the seconds that it takes to start."""
COLUMNS = ("Source", "Form", *map(str.title, STAGES), "Around them", "Median", "p99", "× baseline", "Right")
BUSY_COLUMNS = (f"A second, {CLIENTS} clients", "× baseline")


def main(
    folders: Annotated[list[Path] | None, typer.Argument(help="Sets to time in place of generated puzzles.")] = None,
    count: Annotated[int, typer.Option(min=2 * features.FEW, help="Puzzles of each set.")] = 200,
    seed: int = 0,
    solves_only: Annotated[bool, typer.Option(help="Leave out the other features and interfaces.")] = False,
) -> None:
    suites = {} if folders else generated_suites(count, seed)
    for folder in folders or []:
        suites |= folder_suites(folder, count, seed)
    baseline_ms = float(subprocess.check_output([sys.executable, "-m", "benchmarks.baseline"]))  # it takes a gigabyte
    print(f"On {os.cpu_count()} {platform.machine()} cores, the baseline is {baseline_ms:.0f} ms.")
    for arrangement in (ONE, FOUR):
        solves(arrangement, suites, baseline_ms)
    if not solves_only:
        with running(ONE) as servers:
            features.large_inputs(servers["gateway"])
            features.interfaces(servers["gateway"])
            features.cold_starts(servers["gateway"])
        features.batches(folders or [], BATCH_FACTOR * count, baseline_ms)


def solves(arrangement: str, suites: Suites, baseline_ms: float) -> None:
    with running(arrangement) as servers:
        url, costs = servers["gateway"].url, {}
        table(f"{arrangement}: a whole solve over HTTP, in ms.", *COLUMNS, *BUSY_COLUMNS)
        for names, cases in suites.items():
            times, right = one_at_a_time(url, cases)
            parts = [statistics.median(times[name]) if times[name] else "" for name in (*STAGES, "around")]
            median, p99 = statistics.median(times["whole"]), _p99(times["whole"])
            before = {server: cpu_ms(server) for server in servers.values()}
            rate = rate_when_busy(url, cases)
            costs[names] = [(cpu_ms(server) - ms) / len(cases) for server, ms in before.items()]
            alone = (median, p99, baseline_ms / median, f"{right}/{len(cases)}")
            row(*names, *parts, *alone, rate, rate * baseline_ms / 1000)
        table(f"{arrangement}: processor ms a puzzle, when busy.", "Source", "Form", *servers)
        for names, cost in costs.items():
            row(*names, *cost)
        table(f"{arrangement}: memory afterwards, workers included, in MB.", "Service", "Held", "Sum of resident sizes")
        for name, server in servers.items():
            row(name, *memory_of(server))


def one_at_a_time(url: str, cases: list[Case]) -> tuple[dict[str, list[float]], int]:
    """The milliseconds of each stage, around them and in all, and how many answers were right."""
    times: dict[str, list[float]] = defaultdict(list)
    right = 0
    with client_of(url) as client:
        for case in cases[-WARM_UP:]:
            client.post("/solve", **body_of(case.puzzle))
        for case in cases:
            body = body_of(case.puzzle)
            start = time.perf_counter()
            response = client.post("/solve", **body)
            times["whole"].append(1000 * (time.perf_counter() - start))
            if response.is_success:
                reply = response.json()
                for stage, ms in reply["timings_ms"].items():
                    times[stage].append(ms)
                times["around"].append(times["whole"][-1] - sum(reply["timings_ms"].values()))
                right += reply["status"] == "solved" and reply["answer"]["index"] == case.key
    return times, right


def rate_when_busy(url: str, cases: list[Case]) -> float:
    """Puzzles a second. The clients share the machine's cores with the servers."""
    bodies = [body_of(case.puzzle) for case in cases]

    def send(client: httpx.Client, number: int) -> None:
        if (response := client.post("/solve", **bodies[number])).is_server_error:
            response.raise_for_status()

    return 1000 * len(cases) / elapsed_ms(lambda: concurrently(url, CLIENTS, send, lambda number: number < len(cases)))


def _p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[-1] if len(times) > 1 else times[0]


if __name__ == "__main__":
    typer.run(main)
