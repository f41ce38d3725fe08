"""A whole run, from its entries to its reports."""

from collections.abc import Sequence
from functools import partial

from autorel_common.outputs import Outputs
from autorel_lab.evaluation import reports
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.scoring import Run, Score, failure, score, show
from autorel_lab.evaluation.solvers import Solvers, Venue, solvers
from autorel_lab.evaluation.summary import Summary, summarise
from autorel_lab.journal import Journal


def evaluate(
    run: Run, entries: Sequence[Entry], venue: Venue, out: Outputs | None = None, restart: bool = False
) -> Summary:
    """Scores the entries that an interrupted run has not scored, and writes the reports to `out` if it is given."""
    command = f"eval {run.folder.resolve()} {run.mode} {run.labels}"
    if out:
        out.claim(command, *reports.FILES)
    with Journal(f"{command} {venue.url}", restart) as journal, solvers(venue, entries) as pool:
        scores = pool.resume(journal, Score, partial(score, run=run), entries, failure)
        summary = summarise(scores)
        reports.print_remarks(scores)
        if out:
            contents = *reports.tables(summary, scores), reports.gallery(summary, _misses(pool, run, entries, scores))
            for name, content in zip(reports.FILES, contents, strict=True):
                out.write(command, name, content)
    return summary


def _misses(pool: Solvers, run: Run, entries: Sequence[Entry], scores: list[Score]) -> list[tuple[Score, str]]:
    """The misses that the gallery shows, each with its HTML."""
    shown = reports.worst_misses(scores)
    drawn = [index for index in shown if scores[index].outcome != "failed"]
    pages = pool.map(partial(show, run=run), [entries[index] for index in drawn], "Drawing misses", lambda *_: "")
    cards = dict(zip(drawn, pages, strict=True))
    return [(scores[index], cards.get(index, "")) for index in shown]
