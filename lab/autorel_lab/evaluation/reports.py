"""A run's results as a table on the terminal, as JSON and CSV, and as a page of its misses."""

import json
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from autorel_common.terminal import printable, remark
from autorel_lab.evaluation.scoring import Score
from autorel_lab.evaluation.summary import Summary
from autorel_lab.evaluation.writing import csv_text, html_page, html_table

FILES = ("summary.json", "items.json", "items.csv", "misses.html")
"""The three `tables`, and the `gallery`."""
MISSES_SHOWN = 200
"""More would make a page too heavy to open."""
FAILURES_SHOWN = 3
HEADINGS = ("Group", "Items", "Right", "Wrong", "Undecided", "Failed", "Accuracy", "95% interval")


def print_summary(summary: Summary) -> None:
    columns = [Column(heading, justify="right", no_wrap=True) for heading in HEADINGS[1:]]
    table = Table(Column(HEADINGS[0], overflow="fold"), *columns, box=box.SIMPLE_HEAD, padding=0, show_edge=False)
    for row in _rows(summary):
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)
    print(f"Sure answers: {summary.sure_right} right, {summary.sure_wrong} wrong.")


def print_failures(errors: Iterable[tuple[str, str | None]]) -> None:
    """Says on standard error why the first few items failed. Each is given as its name and its error, if any."""
    failed = [f"{name}: {error}" for name, error in errors if error]
    for line in failed[:FAILURES_SHOWN]:
        remark(line)
    if more := len(failed[FAILURES_SHOWN:]):
        remark(f"{more} more failed.")


def print_remarks(scores: Sequence[Score]) -> None:
    """What explains a low count better than the solver's skill does."""
    print_failures((score.id, score.error) for score in scores)
    if mislabelled := sum(score.outcome == "wrong" and score.answer == score.key for score in scores):
        remark(f"{mislabelled} wrong only in the label. --no-labels judges the position alone.")


def tables(summary: Summary, scores: list[Score]) -> list[str]:
    rows = [dict(score) for score in scores]
    items_csv = csv_text(Score.model_fields, (row.values() for row in rows))
    return [summary.model_dump_json(indent=1), json.dumps(rows, indent=1, ensure_ascii=False), items_csv]


def worst_misses(scores: Sequence[Score]) -> list[int]:
    """The indices of the misses most worth a look."""
    misses = [index for index, score in enumerate(scores) if score.outcome != "right"]
    misses.sort(key=lambda index: (scores[index].outcome != "wrong", -(scores[index].confidence or 0)))
    return misses[:MISSES_SHOWN]


def gallery(summary: Summary, misses: Sequence[tuple[Score, str]]) -> str:
    """`misses` pairs each score with the HTML that shows its puzzle."""
    count = f"{len(misses)} of the {summary.total - summary.right} misses"
    body = [
        html_table(HEADINGS, _rows(summary)),
        f"<p>{count} follow: first the wrong answers, the surest at the top.</p>",
        *(
            f"<section><h2>{escape(each.id)}</h2><p>{escape(_verdict(each))}</p>{card}</section>"
            for each, card in misses
        ),
    ]
    return html_page("Misses", body)


def _rows(summary: Summary) -> Iterator[list[str]]:
    for name, tally in [*summary.groups.items(), ("All", summary)]:
        counts = (tally.total, tally.right, tally.wrong, tally.undecided, tally.failed)
        low, high = tally.interval
        yield [name, *map(str, counts), f"{tally.accuracy:.1%}", f"{100 * low:.1f} to {100 * high:.1f}"]


def _verdict(score: Score) -> str:
    if score.error:
        return f"Failed. {score.error}"
    label = f", labelled {score.key_label}" if score.key_label else ""
    return f"{score.outcome.capitalize()}. The key is option {score.key}{label}."
