"""A whole run, from its entries to its reports."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.console import Console

from autorel_lab.evaluation import reports
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.journal import Journal
from autorel_lab.evaluation.scoring import Run, Score, failure, score, show
from autorel_lab.evaluation.solvers import Solvers, Venue, solvers
from autorel_lab.evaluation.summary import Summary, summarise


def evaluate(
    run: Run, entries: Sequence[Entry], venue: Venue, out: Path | None = None, restart: bool = False
) -> Summary:
    """Scores the entries that an interrupted run has not scored, and writes the reports to `out` if it is given."""
    if out:
        out.mkdir(parents=True, exist_ok=True)  # fail now, and not after the run
    with Journal(run, venue.url, restart) as journal, solvers(venue, entries) as pool:
        waiting = [entry for entry in entries if entry not in journal]
        if done := len(entries) - len(waiting):
            Console(stderr=True).print(f"Resuming: {done} of {len(entries)} items are done. --restart starts afresh.")
        for entry, result in zip(waiting, pool.map(partial(score, run=run), waiting, "Solving", failure), strict=True):
            journal.record(entry, result)
        scores = [journal[entry] for entry in entries]
        summary = summarise(scores)
        reports.print_remarks(scores)
        if out:
            reports.write_tables(out, summary, scores)
            reports.write_gallery(out, summary, _misses(pool, run, entries, scores))
    return summary


def _misses(pool: Solvers, run: Run, entries: Sequence[Entry], scores: list[Score]) -> list[tuple[Score, str]]:
    """The misses that the gallery shows, each with its HTML."""
    shown = reports.worst_misses(scores)
    drawn = [index for index in shown if scores[index].outcome != "failed"]
    pages = pool.map(partial(show, run=run), [entries[index] for index in drawn], "Drawing misses", lambda *_: "")
    cards = dict(zip(drawn, pages, strict=True))
    return [(scores[index], cards.get(index, "")) for index in shown]
