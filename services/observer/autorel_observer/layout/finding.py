"""The puzzles on a page. Each is looked for on the whole page, and then again from close by if it is small there."""

from collections.abc import Sequence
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


class Layout(NamedTuple):
    page: Page
    matrix: Matrix | None
    options: list[Mark]


def layouts(page: Page, marker: Marker, wanted: Wanted = "puzzle") -> list[Layout]:
    """In reading order."""
    page = straightened(page)
    marks, turns = marker.marks(page.pixels)
    if turns and wanted == "puzzle":
        page = page.turned(turns)
        marks, _ = marker.marks(page.pixels)
    found = []
    for group in _puzzles(marks) if wanted == "puzzle" else [marks]:
        if layout := _fitted(page, _closer(page, marker, group), wanted) or _fitted(page, group, wanted):
            found.append(layout)
    return found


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
    is_marked = matrix.marks[matrix.blank].blank > BLANK and len(matrix.marks) > 1
    return Layout(page, matrix, options * (wanted == "puzzle")) if options or is_marked or wanted == "matrix" else None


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
