"""From the network's marks to a matrix with its blank, and to options in reading order."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_observer.layout.marks import Mark, overlap

FIRM = 0.33
"""The strength from which a mark needs no support from its row or column."""
BLANK, INSIDE = 0.25, 0.6
"""The chance from which a box is the blank, and from which it is inside a series, which need not draw one."""
VAGUE = 0.5
"""Cells that are so much fainter than their blank are only the pattern around a hole."""
LIKE = 1.45
"""Boxes of one block differ in size by less than this factor."""


class Matrix(NamedTuple):
    rows: int
    cols: int
    blank: int
    """Its index."""
    marks: list[Mark]


def median_point(points: Sequence[complex]) -> complex:
    return complex(median(point.real for point in points), median(point.imag for point in points))


def usual_size(marks: Sequence[Mark]) -> complex:
    firm = [mark for mark in marks if mark.strength >= min(FIRM, max(each.strength for each in marks))]
    return median_point([mark.size for mark in firm])


def alike(marks: Sequence[Mark]) -> list[Mark]:
    size = usual_size(marks) if marks else 0
    return [m for m in marks if 1 / LIKE < m.size.real / size.real < LIKE and 1 / LIKE < m.size.imag / size.imag < LIKE]


def lines(marks: Sequence[Mark], axis: str) -> list[list[Mark]]:
    """Rows for the axis `imag`, and columns for `real`."""
    found: list[list[Mark]] = []
    for mark in sorted(marks, key=lambda mark: getattr(mark.centre, axis)):
        if not found or getattr(mark.centre - found[-1][-1].centre, axis) > 0.4 * getattr(mark.size, axis):
            found.append([])
        found[-1].append(mark)
    return found


def matrix_of(marks: Sequence[Mark]) -> Matrix | None:
    """Rows and columns that the marks mostly bear out. A place in them that has no mark is a cell all the same."""
    marks = alike(marks)
    for axis in ("imag", "real") * 2:
        strengths = [(sum(mark.strength for mark in line), line) for line in lines(marks, axis)]
        most = max((strength for strength, _ in strengths), default=0)
        marks = [mark for strength, line in strengths if strength >= max(FIRM, 0.42 * most) for mark in line]
    if not marks:
        return None
    hole = max(marks, key=lambda mark: mark.blank * mark.strength)
    if (
        hole.blank > 0.5
        and len(marks) > 1
        and fmean(mark.strength for mark in marks if mark is not hole) < VAGUE * hole.strength
    ):
        marks = [hole]
    size = usual_size(marks)
    ys, xs = (
        [fmean([getattr(m.centre, axis) for m in line], [m.strength for m in line]) for line in lines(marks, axis)]
        for axis in ("imag", "real")
    )
    is_analogy = len(ys) == 1 and fmean(mark.analogy for mark in marks) > 0.5 and len(xs) in (3, 4)
    xs = xs if is_analogy else _without_gaps(xs)
    unmarked = [Mark(complex(x, y), size, 0, 0, INSIDE if len(ys) == 1 else BLANK) for y in ys for x in xs]
    cells = [next((mark for mark in marks if overlap(mark, place)), place) for place in unmarked]
    blank = max(range(len(cells)), key=lambda k: (cells[k].blank, k))
    if len(ys) == 1 and len(xs) > 2 and cells[blank].blank < (BLANK if blank == len(xs) - 1 else INSIDE):
        # a series that ends with its last known cell
        blank, cells = len(cells), [*cells, Mark(complex(2 * xs[-1] - xs[-2], ys[0]), size, 0, 0)]
    rows = 2 if is_analogy and len(cells) == 4 else len(ys)
    is_whole = cells[blank].blank > 0.5 if len(cells) == 1 else len(cells) > 2 and 2 * len(marks) > len(cells)
    return (
        Matrix(rows, len(cells) // rows, blank, cells)
        if is_whole and max(rows, len(cells) // rows) <= MAX_SIDE
        else None
    )


def options_of(marks: Sequence[Mark]) -> list[Mark]:
    """In reading order. A faint mark counts if it has firm ones in its row, and lies a usual step from one."""
    marks = alike(marks)
    firm = [mark for mark in marks if mark.strength > FIRM]
    steps = [
        b.centre.real - a.centre.real
        for row in lines(firm, "imag")
        for a, b in pairwise(sorted(row, key=lambda m: m.centre.real))
    ]
    step = median(steps) if steps else 0
    faint = [
        m
        for m in marks
        if FIRM >= m.strength > FIRM / 2
        and any(
            abs(abs(m.centre - other.centre) - step) < 0.1 * step and abs((m.centre - other.centre).imag) < 0.1 * step
            for other in firm
        )
    ]
    rows = [sorted(row, key=lambda mark: mark.centre.real) for row in lines(firm + faint, "imag")]
    if len(rows) > 2 and len(rows[-1]) == 1 and (rows[-1][0].centre - rows[-2][-1].centre).real > -0.3 * step < 0:
        rows.pop()  # a short last row starts at the left, or is centred
    ordered = [mark for row in rows for mark in _in_columns(row, max(rows, key=len))]
    return ordered[:MAX_OPTIONS] if len(ordered) > 1 else []


def _in_columns(row: list[Mark], longest: list[Mark]) -> list[Mark]:
    """A row that keeps to the columns of another in part is taken to do so throughout."""
    is_under = [any(abs((mark.centre - other.centre).real) < 0.3 * mark.size.real for other in longest) for mark in row]
    if all(is_under) or not any(is_under) or min(mark.framed for mark in row) < 0.5:
        return row
    places = [
        other.centre.real for other in longest if other.centre.real < row[-1].centre.real + 0.7 * row[-1].size.real
    ]
    return [row[0]._replace(centre=complex(x, row[0].centre.imag)) for x in places]


def _without_gaps(places: list[float]) -> list[float]:
    """With a place added where one step is twice the others."""
    steps = [b - a for a, b in pairwise(places)]
    return sorted(
        places
        + [(a + b) / 2 for a, b in pairwise(places) if len(steps) > 2 and abs((b - a) / median(steps) - 2) < 0.15]
    )
