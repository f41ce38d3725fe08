"""The puzzles on a page. Each is looked for on the whole page, and then again from close by if it is small there."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import Literal, NamedTuple

from autorel_observer.layout.lattice import BLANK, FIRM, Matrix, matrix_of, options_of, usual_size
from autorel_observer.layout.marks import Mark, Marker, overlap
from autorel_observer.layout.straightening import straightened
from autorel_observer.page import Page

Wanted = Literal["puzzle", "matrix", "options"]
CLOSER = 0.6
"""A puzzle that takes up less than this share of a page is looked at again."""
NEIGHBOURS = 1.9
"""Boxes of one block lie at most so many of their sizes from the next."""
PLAUSIBLE = 0.56
"""How sure the network must be of a puzzle's boxes, and of which are its options."""
UNDRAWN = 0.85
"""What is left of that in a series that draws no blank. For a matrix it counts twice."""
UPRIGHT = 0.965
"""A page that is less surely upright is tried on both its sides too."""


class Layout(NamedTuple):
    page: Page
    matrix: Matrix | None
    options: list[Mark]


class _Way(NamedTuple):
    """Of holding a page."""

    layouts: list[Layout]
    turns: list[float]


def layouts(page: Page, marker: Marker, wanted: Wanted = "puzzle") -> list[Layout]:
    """In reading order."""
    first = _facing(page := straightened(page), marker, wanted)
    if wanted != "puzzle" or (first.layouts and first.turns[0] > UPRIGHT):
        return first.layouts
    # The network knows a page on its side far better than it knows which side.
    turned = {quarters: _facing(page.turned(quarters), marker, wanted) for quarters in (1, -1)}
    ways = {0: first} | {quarters: way for quarters, way in turned.items() if way.turns[0] > 0.9}
    return ways[max(ways, key=lambda quarters: _merit(ways[quarters]) * first.turns[quarters] ** 0.02)].layouts


def _facing(page: Page, marker: Marker, wanted: Wanted) -> _Way:
    marks, turns = marker.marks(page.pixels)
    groups = _puzzles(marks) if wanted == "puzzle" else [marks]
    found = (_fitted(page, _closer(page, marker, group), wanted) or _fitted(page, group, wanted) for group in groups)
    return _Way([layout for layout in found if layout], turns)


def _merit(way: _Way) -> float:
    """Upside down, most matrices start with their blank."""
    if not way.layouts or not (matrix := way.layouts[0].matrix):
        return 0
    is_last = matrix.blank == len(matrix.marks) - 1
    return way.turns[0] * _plausibility(matrix, way.layouts[0].options) * (1 + 0.2 * is_last)


def _closer(page: Page, marker: Marker, marks: list[Mark]) -> list[Mark]:
    if (
        len(firm := [mark for mark in marks if mark.strength > FIRM / 1.5]) < 3
        or sum(mark.option < 0.5 for mark in firm) == 1
    ):
        return marks
    height, width, _ = page.pixels.shape
    xs, ys, margin = (
        [mark.centre.real for mark in firm],
        [mark.centre.imag for mark in firm],
        1.15 * max((m.size for m in firm), key=abs),
    )
    start, end = complex(min(xs), min(ys)) - margin, complex(max(xs), max(ys)) + margin
    share = (
        (min(end.real, width) - max(start.real, 0)) * (min(end.imag, height) - max(start.imag, 0)) / (width * height)
    )
    return (
        marker.marks(page.pixels, start, end)[0]
        if 0.001 < share < CLOSER and min(margin.real, margin.imag) > 2
        else marks
    )


def _fitted(page: Page, marks: list[Mark], wanted: Wanted) -> Layout | None:
    if wanted == "options":
        return Layout(page, None, options) if (options := options_of(marks)) else None
    if not (matrix := matrix_of([mark for mark in marks if mark.option < 0.5 or wanted == "matrix"])):
        return None
    options = options_of(
        [m for m in marks if m.option >= 0.5 and not any(overlap(m, cell) for cell in matrix.marks if cell.strength)]
    )
    if wanted == "matrix":
        return Layout(page, matrix, [])
    return Layout(page, matrix, options) if _plausibility(matrix, options) > PLAUSIBLE else None


def _plausibility(matrix: Matrix, options: list[Mark]) -> float:
    """Keyboards, tables and galleries have like boxes too, but no blank, or no clear divide into cells and options."""
    blank, cells = matrix.marks[matrix.blank], [mark for mark in matrix.marks if mark.strength]
    strength = fmean(mark.strength for mark in cells)
    if not options:
        return strength * blank.strength * (len(cells) > 1 and blank.blank > 0.5)
    divide = fmean(mark.option for mark in options) - fmean(mark.option for mark in cells)
    shown = 1 if blank.blank > 0.5 else UNDRAWN if matrix.rows == 1 else UNDRAWN**2 * (blank.blank >= BLANK)
    return sqrt(strength * fmean(mark.strength for mark in options)) * divide**2 * shown


def _puzzles(marks: list[Mark]) -> list[list[Mark]]:
    """The marks of each, if several blocks of cells have their own blank and their own options."""
    firm = [mark for mark in marks if mark.strength > FIRM]
    matrices = [
        block
        for block in _blocks([mark for mark in firm if mark.option < 0.5])
        if len(block) > 2 or max(mark.blank for mark in block) > 0.5
    ]
    offers = [block for block in _blocks([mark for mark in firm if mark.option >= 0.5]) if len(block) > 1]
    if len(matrices) < 2 or len(offers) < 2:
        return [marks]
    matrices.sort(key=lambda block: (round(_corner(block).imag / (3 * usual_size(firm).imag)), _corner(block).real))
    groups = [list(block) for block in matrices]
    for block in offers:  # options follow their matrix
        before = [k for k, cells in enumerate(matrices) if _follows(block, cells)] or range(len(matrices))
        groups[min(before, key=lambda k: min(abs(a.centre - b.centre) for a in block for b in matrices[k]))] += block
    whole = [group for group, cells in zip(groups, matrices, strict=True) if len(group) > len(cells)]
    return whole if len(whole) > 1 else [marks]


def _blocks(marks: Sequence[Mark]) -> list[list[Mark]]:
    blocks: list[list[Mark]] = []
    for mark in marks:
        near = [
            block
            for block in blocks
            if any(
                abs(mark.centre - other.centre) < NEIGHBOURS * max(mark.size.real, mark.size.imag) for other in block
            )
        ]
        blocks = [block for block in blocks if block not in near] + [
            [mark, *(other for block in near for other in block)]
        ]
    return blocks


def _corner(block: Sequence[Mark]) -> complex:
    return complex(min(mark.centre.real for mark in block), min(mark.centre.imag for mark in block))


def _follows(options: Sequence[Mark], cells: Sequence[Mark]) -> bool:
    away = _corner(options) - _corner(cells) + 2 * cells[0].size
    return away.real > 0 and away.imag > 0
