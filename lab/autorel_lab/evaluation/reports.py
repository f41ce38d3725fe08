"""A run's results as a table on the terminal, as JSON and CSV, and as a page of its misses."""

import csv
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from pydantic import TypeAdapter
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from autorel_lab.evaluation.scoring import Score
from autorel_lab.evaluation.summary import Summary

MISSES_SHOWN = 200
"""More would make a page too heavy to open."""
HEADINGS = ("Group", "Items", "Right", "Wrong", "Undecided", "Failed", "Accuracy", "95% interval")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Misses</title>
<style>
  :root {{ color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }}
  body {{ max-width: 76em; margin: 2em auto; padding: 0 1em }}
  body > table :is(td, th) {{ padding: 0.15em 0.8em; text-align: right }}
  body > table :is(td, th):first-child {{ padding-left: 0; text-align: left }}
  section {{ border-top: 1px solid #8888; margin-top: 2em; overflow-x: auto }}
  h2 {{ font-size: 1.1em; margin-bottom: 0 }}
</style>
<h1>Misses</h1>
<table>{table}</table>
<p>{shown} of the {misses} misses follow: first the wrong answers, the surest at the top.</p>
{sections}
</html>
"""


def print_summary(summary: Summary) -> None:
    columns = [Column(heading, justify="right", no_wrap=True) for heading in HEADINGS[1:]]
    table = Table(Column(HEADINGS[0], overflow="fold"), *columns, box=box.SIMPLE_HEAD, padding=0, show_edge=False)
    for row in _rows(summary):
        table.add_row(*map(Text, row))
    Console().print(table)
    print(f"Sure answers: {summary.sure_right} right, {summary.sure_wrong} wrong.")


def write_tables(out: Path, summary: Summary, scores: list[Score]) -> None:
    (out / "summary.json").write_text(summary.model_dump_json(indent=1), encoding="utf-8")
    (out / "items.json").write_bytes(TypeAdapter(list[Score]).dump_json(scores, indent=1))
    with (out / "items.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(Score.model_fields)
        writer.writerows([_as_text(value) for _, value in score] for score in scores)


def worst_misses(scores: Sequence[Score]) -> list[int]:
    """The indices of the misses most worth a look."""
    misses = [index for index, score in enumerate(scores) if score.outcome != "right"]
    misses.sort(key=lambda index: (scores[index].outcome != "wrong", -(scores[index].confidence or 0)))
    return misses[:MISSES_SHOWN]


def write_gallery(out: Path, summary: Summary, misses: Sequence[tuple[Score, str]]) -> None:
    """`misses` pairs each score with the HTML that shows its puzzle."""
    rows = [_html_row("th", HEADINGS), *(_html_row("td", row) for row in _rows(summary))]
    sections = [
        f"<section><h2>{escape(score.id)}</h2><p>{escape(_verdict(score))}</p>{card}</section>"
        for score, card in misses
    ]
    page = PAGE.format(
        table="".join(rows), shown=len(misses), misses=summary.total - summary.right, sections="\n".join(sections)
    )
    (out / "misses.html").write_text(page, encoding="utf-8")


def _rows(summary: Summary) -> Iterator[list[str]]:
    for name, tally in [*summary.groups.items(), ("All", summary)]:
        counts = (tally.total, tally.right, tally.wrong, tally.undecided, tally.failed)
        low, high = tally.interval
        yield [name, *map(str, counts), f"{tally.accuracy:.1%}", f"{100 * low:.1f} to {100 * high:.1f}"]


def _html_row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _verdict(score: Score) -> str:
    if score.error:
        return f"Failed. {score.error}"
    label = f", labelled {score.key_label}" if score.key_label else ""
    return f"{score.outcome.capitalize()}. The key is option {score.key}{label}."


def _as_text(value: object) -> object:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
