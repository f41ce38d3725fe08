"""Spreads work on many items over the cores, or sends it to a gateway."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from threading import Event
from typing import NamedTuple, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autorel import local
from autorel.audit_result import AuditResult
from autorel.client import Client
from autorel.result import Result
from autorel_common.errors import BusyError
from autorel_common.service.hosts import Host, Resident
from autorel_common.service.settings import read_settings
from autorel_common.service.workers import Workers
from autorel_lab.evaluation.items import Entry

PATIENCE_S = 120
RETRY_S = 0.5

T = TypeVar("T")


class Solver(NamedTuple):
    """The functions of `autorel`, or a client's."""

    solve: Callable[..., Result]
    audit: Callable[..., AuditResult]


@contextmanager
def solvers(url: str | None, entries: Sequence[Entry], jobs: int) -> Iterator[Host[Solver]]:
    if url:
        with Client(url) as client:
            remote = Resident(lambda: Solver(client.solve, client.audit))
            remote.start()
            yield remote
        return
    pictures = not all('"puzzle"' in entry.text for entry in entries)
    with closing(Workers("solver", partial(_warm_solver, pictures), jobs, read_settings().deadline_s)) as workers:
        workers.start()
        yield workers


def patiently(call: Callable[[], T]) -> T:
    """Waits out a full gateway or a restarting worker, since neither is the item's fault."""
    give_up = time.monotonic() + PATIENCE_S
    while True:
        try:
            return call()
        except BusyError:
            if time.monotonic() > give_up:
                raise
            time.sleep(RETRY_S)


def for_each(things: Sequence[T], work: Callable[[T], None], jobs: int, title: str) -> None:
    """Works on `jobs` things at once. An error or Ctrl-C lets those in hand finish, and starts no more."""
    remaining, stop = iter(things), Event()
    progress = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))

    def lane() -> None:
        for thing in remaining:
            if stop.is_set():
                return
            work(thing)
            progress.advance(task)

    task = progress.add_task(title, total=len(things), visible=bool(things))
    with progress, ThreadPoolExecutor(jobs) as threads:
        try:
            finished, _ = wait([threads.submit(lane) for _ in range(jobs)], return_when=FIRST_EXCEPTION)
        finally:
            stop.set()
    for each in finished:
        each.result()


def _warm_solver(pictures: bool) -> Solver:
    local.stages_for(pictures)
    return Solver(local.solve, local.audit)
