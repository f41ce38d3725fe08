"""A puzzle and its reply as a piece of HTML, for notebooks and reports. All text is escaped here."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING

from autorel.showing.wording import headline, sections
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle, Things, Uncertain, Value
from autorel_common.solution import Reply
from autorel_common.statements import Statement

if TYPE_CHECKING:
    from PIL.Image import Image

SHOWN_SIZE = (720, 720)
CELL_STYLE = "border: 1px solid #999; padding: 0.3em 0.6em; text-align: left; font-size: 0.85em"


def card(puzzle: Pictures | Statement | None, reply: Reply, key: int | None = None) -> str:
    """The puzzle beside the answer and why."""

    def draw(pictures: Pictures) -> "Image":
        from autorel.showing.illustration import (
            illustrate,
        )  # loads the observer's decoders, which symbolic puzzles do not need

        return illustrate(pictures, reply, key)

    return beside(puzzle, draw, headline(reply), sections(reply))


def beside(
    puzzle: Pictures | Statement | None, draw: Callable[[Pictures], "Image"], lead: str, titled: dict[str, list[str]]
) -> str:
    """The puzzle beside a lead sentence and lines under titles. It needs no style sheet and loads nothing."""
    shown = ""
    if isinstance(puzzle, Pictures):
        shown = _picture(draw(puzzle))
    elif isinstance(puzzle, Puzzle):
        shown = _tables(puzzle)
    why = "".join(
        f"<p><b>{escape(title)}</b><br>{'<br>'.join(map(escape, entries))}</p>" for title, entries in titled.items()
    )
    return (
        f'<div style="display: flex; flex-wrap: wrap; gap: 1.5em"><div>{shown}</div>'
        f'<div style="flex: 1 1 20em"><p><b>{escape(lead)}</b></p>{why}</div></div>'
    )


def _picture(picture: "Image") -> str:
    file = BytesIO()
    picture.thumbnail(SHOWN_SIZE)
    picture.save(file, "WEBP", quality=85, method=0)
    source = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
    return f'<img alt="The puzzle" style="max-width: min(100%, 34em)" src="{source}">'


def _tables(puzzle: Puzzle) -> str:
    grid = [["?" if cell is None else _cell(cell) for cell in row] for row in puzzle.grid]
    options = [[str(index), _cell(option)] for index, option in enumerate(puzzle.options, 1)]
    return _table(grid) + "<br>" + _table(options)


def _table(rows: list[list[str]]) -> str:
    cells = ("".join(f'<td style="{CELL_STYLE}">{cell}</td>' for cell in row) for row in rows)
    return f'<table style="border-collapse: collapse">{"".join(f"<tr>{row}</tr>" for row in cells)}</table>'


def _cell(things: Things) -> str:
    lines = (", ".join(f"{trait} {_value(value)}" for trait, value in thing.items()) for thing in things)
    return "<br>".join(map(escape, lines))


def _value(value: Value | Uncertain) -> str:
    return " or ".join(str(guess.value) for guess in value) if isinstance(value, list) else str(value)
