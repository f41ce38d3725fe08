"""Both observers on the GPU against the CPU of the same machine: their answers, their latency and their rate."""

import json
import math
import statistics
import time
from functools import partial
from itertools import takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import httpx
import torch
import typer
from prometheus_client.parser import text_string_to_metric_families

from autorel.servers import Server
from autorel_common.calls import body_of
from autorel_common.pictures import Pictures
from autorel_lab.pool import CORES
from autorel_observer.paper import WEIGHTS_SETTING
from benchmarks.cases import folder_suites, generated_suites
from benchmarks.measuring import client_of, concurrently, elapsed_ms, memory_of, row, table

DEVICES = {"cpu": {"CUDA_VISIBLE_DEVICES": ""}, "cuda": {}}
ROUTES = {"observer": "/observe", None: "/solve"}
"""Of `autorel serve observer`, and of `autorel serve`."""
CLIENTS_A_WORKER = 2
TOLERANCE = 1e-3
"""By so much may a number in two replies differ, since the devices round differently."""
COLUMNS = ("Observer", "Route", "Device", "Alone, ms", "Busy, a second", "Requests a pass", "As on the CPU", "MB")

Body = dict[str, Any]
"""Arguments for httpx's `post`."""


def main(
    folders: Annotated[list[Path] | None, typer.Argument(help="Sets to time in place of generated puzzles.")] = None,
    paper_weights: Annotated[Path | None, typer.Option(help="Also time the paper's, on generated puzzles.")] = None,
    count: Annotated[int, typer.Option(min=1, help="Puzzles of each set.")] = 50,
    seconds: Annotated[float, typer.Option(help="Of each measurement.")] = 5,
    workers: Annotated[int, typer.Option(min=1)] = CORES,
) -> None:
    if not torch.cuda.is_available():
        raise typer.BadParameter("PyTorch finds no GPU")
    print(f"On one {torch.cuda.get_device_name()}, with {workers} workers on {CORES} cores.")
    table("From file bytes to the reply, over HTTP.", *COLUMNS)
    settings = {"AUTOREL_WORKERS": str(workers)}
    compare("default", pictures_of(folders or [], count), settings, seconds)
    if paper_weights:
        compare("paper's", pictures_of([], count), settings | {WEIGHTS_SETTING: str(paper_weights)}, seconds)


def pictures_of(folders: list[Path], count: int) -> list[Pictures]:
    """Shuffled, so that a measurement that ends early has seen all sets."""
    sets = [folder_suites(folder, count, seed=0) for folder in folders] or [generated_suites(count, seed=0)]
    puzzles = (case.puzzle for suites in sets for cases in suites.values() for case in cases)
    pictures = [puzzle for puzzle in puzzles if isinstance(puzzle, Pictures)]
    return Random(0).sample(pictures, len(pictures))


def compare(observer: str, pictures: list[Pictures], settings: dict[str, str], seconds: float) -> None:
    bodies = [body_of(each) for each in pictures]
    clients = CLIENTS_A_WORKER * int(settings["AUTOREL_WORKERS"])
    for service, route in ROUTES.items():
        replies = {}
        for device, visible in DEVICES.items():
            with TemporaryDirectory() as logs, Server(service, Path(logs), settings | visible) as server:
                server.wait_until_ready()
                rate, replies[device] = busy(server.url, route, bodies, clients, seconds)
                company = f"{mean:.2f}" if (mean := requests_a_pass(server.url)) else ""
                median = alone(server.url, route, bodies, seconds)
                same = f"{sum(map(alike, replies['cpu'], replies[device]))}/{len(bodies)}"
                row(observer, route, device, median, rate, company, same, memory_of(server).proportional)


def alone(url: str, route: str, bodies: list[Body], seconds: float) -> float:
    """The median milliseconds of one request at a time."""
    end = time.monotonic() + seconds
    with client_of(url) as client:
        in_time = takewhile(lambda _: time.monotonic() < end, bodies)
        return statistics.median(elapsed_ms(partial(client.post, route, **body)) for body in in_time)


def busy(url: str, route: str, bodies: list[Body], clients: int, seconds: float) -> tuple[float, list[Any]]:
    """The requests a second, and the last reply to each body. Each is sent at least once."""
    replies, sent = [b""] * len(bodies), []

    def send(client: httpx.Client, number: int) -> None:
        if (response := client.post(route, **bodies[number % len(bodies)])).is_server_error:
            response.raise_for_status()
        replies[number % len(bodies)] = response.content
        sent.append(number)

    start = time.monotonic()
    concurrently(url, clients, send, lambda number: number < len(bodies) or time.monotonic() < start + seconds)
    return len(sent) / (time.monotonic() - start), [_untimed(json.loads(reply)) for reply in replies]


def requests_a_pass(url: str) -> float:
    """The mean so far, from the service's metrics; 0 if nothing has gone to a GPU."""
    with client_of(url) as client:
        families = text_string_to_metric_families(client.get("/metrics").text)
    values = {sample.name: sample.value for family in families for sample in family.samples}
    passes = values.get("autorel_batch_requests_count")
    return values["autorel_batch_requests_sum"] / passes if passes else 0


def alike(first: Any, second: Any) -> bool:
    """Whether two JSON values are the same but for rounding."""
    match first, second:
        case dict(), dict():
            return first.keys() == second.keys() and all(alike(first[key], second[key]) for key in first)
        case list(), list():
            return len(first) == len(second) and all(map(alike, first, second))
        case float(), float():
            return math.isclose(first, second, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return bool(first == second)


def _untimed(reply: dict[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in reply.items() if field != "timings_ms"}


if __name__ == "__main__":
    typer.run(main)
