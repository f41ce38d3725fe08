"""A whole run, from its entries to its reports."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rich.console import Console

from autorel_common.errors import BusyError, DeadlineError, StageError
from autorel_common.service.hosts import Host
from autorel_lab.evaluation import reports
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.journal import Journal
from autorel_lab.evaluation.pool import Solver, for_each, patiently, solvers
from autorel_lab.evaluation.scoring import Run, Score, failure, score, show
from autorel_lab.evaluation.summary import Summary, summarise


def evaluate(run: Run, entries: Sequence[Entry], jobs: int, out: Path | None = None, restart: bool = False) -> Summary:
    """Scores the entries that an interrupted run has not scored, and writes the reports to `out` if it is given."""
    if out:
        out.mkdir(parents=True, exist_ok=True)  # fail now, and not after the run
    journal = Journal(run, restart)
    waiting = [entry for entry in entries if entry not in journal]
    if done := len(entries) - len(waiting):
        Console(stderr=True).print(f"Resuming: {done} of {len(entries)} items are done. --restart starts afresh.")
    jobs = min(jobs, len(entries))
    with solvers(run.url, entries, jobs) as host:
        for_each(waiting, lambda entry: journal.record(entry, _score_on(host, entry, run)), jobs, "Solving")
        scores = [journal[entry] for entry in entries]
        summary = summarise(scores)
        if out:
            reports.write_tables(out, summary, scores)
            reports.write_gallery(out, summary, _misses(host, run, entries, scores, jobs))
    journal.discard()
    return summary


def _score_on(host: Host[Solver], entry: Entry, run: Run) -> Score:
    try:
        return patiently(lambda: host.call(score, entry, run))
    except (DeadlineError, StageError) as error:
        return failure(entry, error)


def _misses(
    host: Host[Solver], run: Run, entries: Sequence[Entry], scores: list[Score], jobs: int
) -> list[tuple[Score, str]]:
    """The misses that the gallery shows, each with its HTML."""
    shown = reports.worst_misses(scores)
    cards: dict[int, str] = {}

    def draw(index: int) -> None:
        with suppress(BusyError, DeadlineError, StageError):
            cards[index] = host.call(show, entries[index], run)

    for_each([index for index in shown if scores[index].outcome != "failed"], draw, jobs, "Drawing misses")
    return [(scores[index], cards.get(index, "")) for index in shown]
