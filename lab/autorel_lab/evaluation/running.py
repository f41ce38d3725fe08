"""Spreads a run over the cores."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autorel import local
from autorel.client import Client
from autorel_common.errors import BusyError, DeadlineError, StageError
from autorel_common.service.hosts import Host, Resident
from autorel_common.service.settings import read_settings
from autorel_common.service.workers import Workers
from autorel_lab.evaluation import reports
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.journal import Journal
from autorel_lab.evaluation.scoring import Run, Score, Solver, failure, score, show
from autorel_lab.evaluation.summary import Summary, summarise

PATIENCE_S = 120
RETRY_S = 0.5

T = TypeVar("T")


def evaluate(run: Run, entries: Sequence[Entry], jobs: int, out: Path | None = None, restart: bool = False) -> Summary:
    """Scores the entries that an interrupted run has not scored, and writes the reports to `out` if it is given."""
    if out:
        out.mkdir(parents=True, exist_ok=True)  # fail now, and not after the run
    journal = Journal(run, restart)
    waiting = [entry for entry in entries if entry not in journal]
    if done := len(entries) - len(waiting):
        Console(stderr=True).print(f"Resuming: {done} of {len(entries)} items are done. --restart starts afresh.")
    jobs = min(jobs, len(entries))
    with _solvers(run, entries, jobs) as host:
        _for_each(waiting, lambda entry: journal.record(entry, _score_on(host, entry, run)), jobs, "Solving")
        scores = [journal[entry] for entry in entries]
        summary = summarise(scores)
        if out:
            reports.write_tables(out, summary, scores)
            reports.write_gallery(out, summary, _misses(host, run, entries, scores, jobs))
    journal.discard()
    return summary


@contextmanager
def _solvers(run: Run, entries: Sequence[Entry], jobs: int) -> Iterator[Host[Solver]]:
    if run.url:
        with Client(run.url) as client:
            remote = Resident[Solver](lambda: client.solve)
            remote.start()
            yield remote
        return
    pictures = not all('"puzzle"' in entry.text for entry in entries)
    with closing(Workers("solver", partial(_warm_solver, pictures), jobs, read_settings().deadline_s)) as workers:
        workers.start()
        yield workers


def _warm_solver(pictures: bool) -> Solver:
    local.stages_for(pictures)
    return local.solve


def _score_on(host: Host[Solver], entry: Entry, run: Run) -> Score:
    """Waits out a full gateway or a restarting worker, since neither is the item's fault."""
    give_up = time.monotonic() + PATIENCE_S
    while True:
        try:
            return host.call(score, entry, run)
        except (DeadlineError, StageError) as error:
            return failure(entry, error)
        except BusyError:
            if time.monotonic() > give_up:
                raise
            time.sleep(RETRY_S)


def _misses(
    host: Host[Solver], run: Run, entries: Sequence[Entry], scores: list[Score], jobs: int
) -> list[tuple[Score, str]]:
    """The misses that the gallery shows, each with its HTML."""
    shown = reports.worst_misses(scores)
    cards: dict[int, str] = {}

    def draw(index: int) -> None:
        with suppress(BusyError, DeadlineError, StageError):
            cards[index] = host.call(show, entries[index], run)

    _for_each([index for index in shown if scores[index].outcome != "failed"], draw, jobs, "Drawing misses")
    return [(scores[index], cards.get(index, "")) for index in shown]


def _for_each(things: Sequence[T], work: Callable[[T], None], jobs: int, title: str) -> None:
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
