"""CSV files and self-contained HTML pages, in which users' text stays text."""

import csv
from collections.abc import Iterable
from html import escape
from io import StringIO

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
  :root {{ color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }}
  body {{ max-width: 76em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }}
  body > table {{ display: block; overflow-x: auto }}
  body > table :is(td, th) {{ padding: 0.15em 1.6em 0.15em 0; text-align: left; vertical-align: top }}
  .numbers :is(td, th):not(:first-child) {{ text-align: right }}
  section {{ border-top: 1px solid #8888; margin-top: 2em; overflow-x: auto }}
  section h2 {{ font-size: 1.1em }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


class Markup(str):
    """HTML, which a table does not escape again."""


def html_page(title: str, body: Iterable[str]) -> str:
    """`body` is pieces of HTML."""
    return PAGE.format(title=escape(title), body="\n".join(body))


def html_table(headings: Iterable[str], rows: Iterable[Iterable[object]], *, numbers: bool = True) -> str:
    """With `numbers`, the columns after the first are set flush right."""
    lines = [_html_row("th", headings), *(_html_row("td", row) for row in rows)]
    return f'<table class="{"numbers" if numbers else "words"}">{"".join(lines)}</table>'


def csv_text(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    file = StringIO()
    csv.writer(file).writerows([headings, *(map(_as_text, row) for row in rows)])
    return file.getvalue()


def _html_row(tag: str, cells: Iterable[object]) -> str:
    contents = (cell if isinstance(cell, Markup) else escape(str(cell)) for cell in cells)
    return f"<tr>{''.join(f'<{tag}>{content}</{tag}>' for content in contents)}</tr>"


def _as_text(value: object) -> object:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
