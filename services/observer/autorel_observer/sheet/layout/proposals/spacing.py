"""Lattices of cells that nothing shows but the even spacing of their ink."""

import math
from collections import deque
from collections.abc import Iterator
from heapq import nlargest
from itertools import compress, pairwise
from statistics import fmean, median

import numpy as np

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.bounds import table, within
from autorel_observer.sheet.layout.lattice import MAX_ASPECT, SMALLEST_CELL, Lattice, evenly, grid, halves, pitches
from autorel_observer.sheet.layout.proposals.combs import BREATHING_ROOM, Band, Comb, bands_of, combs_of
from autorel_observer.sheet.rect import Point, Rect

SPLITS = 3
"""A region is split at this many of its widest gaps, in turn."""
LEAST_FIT = 0.25
LATTICES_PER_REGION = 7
SURROUNDINGS, ABREAST = 0.3, 1.5
"""In cells: how far around a lattice marks are its own, and how far above or below it a partner beside it may reach."""
MOST_EVEN_ROWS, EVEN_FIT, EVEN_LEEWAY = 4, 0.8, 1.05
SEPARATOR, CLEAR_OF_SEPARATORS, FOLDED_FIT = 0.2, 0.75, 0.9
"""A colon's greatest share of the widest figure, and the share of the pitch that a cell between colons has."""
FOLDED_PITCHES = 1.2
"""The pitches of an analogy's figures may differ by this factor, since ink shows their middles only roughly."""
CUTOUT_CORE = 0.7
"""The outline of a blank may exceed the room of a cell, so only this share of it is placed."""

Region = list[Rect]
"""The bounds of some marks, the largest first."""


class SpacingSearch:
    """Tries regions of a page, the largest first: what wide gaps, a border or another lattice set apart."""

    def __init__(self, figures: list[Rect], cutouts: list[Rect]) -> None:
        """Takes the bounds of the marks that may be figures."""
        if cutouts:
            held = within(table(figures), table(cutouts))
            cores = [cutout.scaled(CUTOUT_CORE) for cutout in compress(cutouts, np.count_nonzero(held, axis=1))]
            figures = [*compress(figures, np.count_nonzero(held, axis=0) == 0), *cores]
        self._marks = sorted(figures, key=lambda mark: -max(mark.width, mark.height))
        self._waiting: deque[Region] = deque()
        self._tried: set[tuple[Rect, ...]] = set()

    def beside(self, leads: list[Lattice], regions: int) -> Iterator[Lattice]:
        """The lattices in that many more regions, starting with what lies outside each of the leads."""
        self._waiting.append(self._marks)
        for lead in leads:
            own = lead.bounds.widened(SURROUNDINGS * lead.size[0], SURROUNDINGS * lead.size[1])
            outside = [mark for mark in self._marks if not own.holds(mark)]
            self._waiting.extendleft([*_sides(outside, lead), outside] if self._tried else [outside])
        limit = len(self._tried) + regions
        while self._waiting and len(self._tried) < limit:
            region = self._waiting.popleft()
            if len(region) > 1 and (key := tuple(region)) not in self._tried:
                self._tried.add(key)
                across, down = bands_of(region, 0), bands_of(region, 1)
                self._waiting.extendleft(_without_border(region, across, down))
                self._waiting.extend(_split(region, across, down))
                yield from nlargest(LATTICES_PER_REGION, _lattices(region, across, down), key=_promise)


def even_lattices(width: int, height: int, figures: list[Rect]) -> Iterator[Lattice]:
    """A picture of nothing but frameless cells is often divided evenly, which shows where wandering figures belong."""
    for rows in range(1, MOST_EVEN_ROWS + 1):
        cols = round(rows * width / height)
        if rows * cols > 2 and cols <= MAX_SIDE:
            across, down = width / cols, height / rows
            centres = grid(evenly(across / 2, across, cols), evenly(down / 2, down, rows))
            lattice = Lattice("spaced", rows, cols, centres, (across, down), EVEN_FIT)
            if _hold_all(lattice.cells(EVEN_LEEWAY), figures):
                yield lattice


def _hold_all(cells: list[Rect], marks: list[Rect]) -> bool:
    return all(any(cell.holds(mark) for cell in cells) for mark in marks)


def _sides(outside: Region, lead: Lattice) -> list[Region]:
    """The marks to the left of a lattice, to its right, above it and below it."""
    (left, top, right, bottom), reach = lead.bounds, ABREAST * lead.size[1]
    abreast = [mark for mark in outside if mark.top > top - reach and mark.bottom < bottom + reach]
    return [
        [mark for mark in abreast if mark.left + mark.right < 2 * left],
        [mark for mark in abreast if mark.left + mark.right > 2 * right],
        [mark for mark in outside if mark.top + mark.bottom < 2 * top],
        [mark for mark in outside if mark.top + mark.bottom > 2 * bottom],
    ]


def _promise(lattice: Lattice) -> float:
    """A first opinion, before the cells are looked into: well spaced and square."""
    return lattice.fit - abs(math.log(lattice.size[0] / lattice.size[1]))


def _without_border(marks: Region, across: list[Band], down: list[Band]) -> list[Region]:
    """If the largest mark goes around much of the rest: all the rest, and what lies inside it."""
    border, *rest = marks
    if border.width * border.height <= 0.25 * (across[-1][1] - across[0][0]) * (down[-1][1] - down[0][0]):
        return []
    inside = list(filter(border.holds, rest))
    return [rest, inside] if len(inside) > 2 else []


def _split(marks: Region, *bands: list[Band]) -> Iterator[Region]:
    gaps = [(start - end, axis, start) for axis in (0, 1) for (_, end), (start, _) in pairwise(bands[axis])]
    for _, axis, start in sorted(gaps, reverse=True)[:SPLITS]:
        yield [mark for mark in marks if mark[axis] < start]
        yield [mark for mark in marks if mark[axis] >= start]


def _lattices(marks: Region, across: list[Band], down: list[Band]) -> Iterator[Lattice]:
    columns = list(combs_of(across))
    for rows in combs_of(down):
        for cols in columns:
            if size := _cell_size(cols, rows):
                yield _lattice(cols, rows, grid(cols.places, rows.places), size)
        if len(rows.places) == 1:
            yield from _folded(across, rows)
        elif rows.fit >= LEAST_FIT:
            yield from _with_centred_last_row(marks, rows)


def _folded(bands: list[Band], row: Comb) -> Iterator[Lattice]:
    """The two rows of an analogy that is written on one line. Narrow bands are its colons or its dividing line."""
    widest = max(end - start for start, end in bands)
    xs = [(start + end) / 2 for start, end in bands if end - start > SEPARATOR * widest]
    if rows := halves(xs, FOLDED_PITCHES):
        pitch, cols = median(step for half in rows for step in pitches(half)), len(rows[0])
        side = max(BREATHING_ROOM * widest, CLEAR_OF_SEPARATORS * pitch, SMALLEST_CELL)
        xs = [x for half in rows for x in evenly(fmean(half) - pitch * (cols - 1) / 2, pitch, cols)]
        yield Lattice("spaced", 2, cols, grid(xs, row.places), (side, side), FOLDED_FIT)


def _with_centred_last_row(marks: Region, rows: Comb) -> Iterator[Lattice]:
    boundary = 2 * rows.places[-1] - rows.pitch
    upper = [mark for mark in marks if mark.top + mark.bottom <= boundary]
    if not 0 < len(upper) < len(marks):
        return
    full, short = Rect.hull(upper), Rect.hull(mark for mark in marks if mark.top + mark.bottom > boundary)
    if short.left < full.left or short.right > full.right or full.width - short.width < rows.pitch / 3:
        return
    for cols in combs_of(bands_of(upper, 0)):
        if len(cols.places) > 1 and (size := _cell_size(cols, rows)):
            last = [(before + after) / 2 for before, after in pairwise(cols.places)]
            lattice = _lattice(cols, rows, grid(cols.places, rows.places[:-1]) + grid(last, rows.places[-1:]), size)
            if _hold_all(lattice.cells(), marks):
                yield lattice


def _cell_size(cols: Comb, rows: Comb) -> Point | None:
    """None unless the two combs make a fair lattice."""
    shorter, longer = sorted((cols.pitch or rows.pitch, rows.pitch or cols.pitch))
    if min(cols.fit, rows.fit) < LEAST_FIT or shorter < SMALLEST_CELL or longer > MAX_ASPECT * shorter:
        return None
    width, height = (min(max(shorter, BREATHING_ROOM * it.reach), it.pitch or math.inf) for it in (cols, rows))
    return (width, height) if 1 / MAX_ASPECT <= width / height <= MAX_ASPECT else None


def _lattice(cols: Comb, rows: Comb, centres: list[Point], size: Point) -> Lattice:
    return Lattice("spaced", len(rows.places), len(cols.places), centres, size, min(cols.fit, rows.fit))
