"""Lattices of cells that nothing shows but the even spacing of their ink."""

import math
from bisect import bisect
from collections import deque
from collections.abc import Iterator
from heapq import nlargest
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.bounds import OUTWARDS, Floats, around, hull, middles, sizes, within
from autorel_observer.sheet.layout.lattice import Lattice, grid, halves
from autorel_observer.sheet.layout.tiles import MAX_ASPECT, SMALLEST_CELL

SPLITS = 3
"""A region is split at this many of its widest gaps, in turn."""
MAX_STRAY = 0.2
"""How far the middle of a row's or column's ink may lie from its place, as a share of the pitch."""
LEAST_FIT = 0.25
LATTICES_PER_REGION = 7
ABREAST = 1.5
"""In cells: how far above or below a lattice its partner may reach, if that is beside it."""
MOST_EVEN_ROWS, EVEN_FIT, EVEN_LEEWAY = 4, 0.8, 1.05
SEPARATOR, CLEAR_OF_SEPARATORS, FOLDED_FIT = 0.2, 0.75, 0.9
"""A colon's greatest share of the widest figure, and the share of the pitch that a cell between colons has."""
FOLDED_PITCHES = 1.2
"""The pitches of an analogy's figures may differ by this factor, since ink shows their middles only roughly."""
BREATHING_ROOM = 1.1
CUTOUT_CORE = 0.7
"""The outline of a blank may exceed the room of a cell, so only this share of it is placed."""

Band = tuple[float, float]
"""Where a stretch of ink starts and ends, along one axis."""


class Comb(NamedTuple):
    """Evenly spaced places along one axis."""

    places: Floats
    pitch: float
    """0 if there is one place."""
    reach: float
    """The side of a cell that holds all the ink."""
    fit: float


class SpacingSearch:
    """Tries regions of a page, the largest first: what wide gaps, a border or another lattice set apart."""

    def __init__(self, figures: Floats, cutouts: list[list[float]]) -> None:
        """Takes the bounds of the marks that may be figures, the largest first."""
        outlines = np.reshape(cutouts, (-1, 4))
        cores = around(middles(outlines), CUTOUT_CORE * sizes(outlines))
        marks = np.vstack(
            [figures[~within(figures, outlines).any(axis=0)], cores[within(figures, outlines).any(axis=1)]]
        )
        self._marks = marks[np.argsort(-sizes(marks).max(axis=1), kind="stable")]
        self._waiting: deque[Floats] = deque()
        self._tried: set[bytes] = set()

    def beside(self, leads: list[Lattice], regions: int) -> Iterator[Lattice]:
        """The lattices in that many more regions, starting with what lies outside each of the leads."""
        marks = self._marks
        self._waiting.append(marks)
        for lead in leads:
            *sides, outside = _beside(marks, lead)
            self._waiting.extendleft([*sides, outside] if self._tried else [outside])
        limit = len(self._tried) + regions
        while self._waiting and len(self._tried) < limit:
            region = self._waiting.popleft()
            if len(region) > 1 and (key := region.tobytes()) not in self._tried:
                self._tried.add(key)
                bands = _bands(region, 0), _bands(region, 1)
                self._waiting.extendleft(_without_border(region))
                self._waiting.extend(_split(region, bands))
                yield from nlargest(LATTICES_PER_REGION, _lattices(region, *bands), key=_promise)


def even_lattices(width: int, height: int, figures: Floats) -> Iterator[Lattice]:
    """A picture of nothing but frameless cells is often divided evenly, which shows where wandering figures belong."""
    for rows in range(1, MOST_EVEN_ROWS + 1):
        cols = round(rows * width / height)
        if rows * cols > 2 and cols <= MAX_SIDE:
            size = np.array([width / cols, height / rows])
            centres = grid(np.arange(0.5, cols), np.arange(0.5, rows)) * size
            if within(figures, around(centres, EVEN_LEEWAY * size)).any(axis=0).all():
                yield Lattice("spaced", rows, cols, centres, size, EVEN_FIT)


def _beside(marks: Floats, lead: Lattice) -> list[Floats]:
    """The marks on each side of a lattice, and last all those outside it."""
    surroundings = around(middles(lead.bounds), sizes(lead.bounds) + 0.6 * lead.size)
    outside = marks[~within(marks, surroundings[None])[0]]
    (left, top, right, bottom), reach = lead.bounds, ABREAST * lead.size[1]
    abreast = (outside[:, 1] > top - reach) & (outside[:, 3] < bottom + reach)
    xs, ys = middles(outside).T
    return [
        *(outside[side] for side in (abreast & (xs < left), abreast & (xs > right), ys < top, ys > bottom)),
        outside,
    ]


def _promise(lattice: Lattice) -> float:
    """A first opinion, before the cells are looked into: well spaced and square."""
    return lattice.fit - abs(math.log(lattice.size[0] / lattice.size[1]))


def _without_border(marks: Floats) -> list[Floats]:
    """If the largest mark goes around much of the rest: all the rest, and what lies inside it."""
    inside = within(marks[1:], marks[:1])[0]
    is_border = sizes(marks[0]).prod() > 0.25 * sizes(hull(marks)).prod() and inside.sum() > 2
    return [marks[1:], marks[1:][inside]] if is_border else []


def _split(marks: Floats, bands: tuple[list[Band], list[Band]]) -> Iterator[Floats]:
    gaps = [(start - end, axis, start) for axis in (0, 1) for (_, end), (start, _) in pairwise(bands[axis])]
    for _, axis, start in sorted(gaps, reverse=True)[:SPLITS]:
        yield from (marks[marks[:, axis] < start], marks[marks[:, axis] >= start])


def _bands(marks: Floats, axis: int) -> list[Band]:
    bands: list[Band] = []
    for start, end in sorted(marks[:, axis::2].tolist()):
        if bands and start <= bands[-1][1]:
            bands[-1] = (bands[-1][0], max(end, bands[-1][1]))
        else:
            bands.append((start, end))
    return bands


def _lattices(marks: Floats, across: list[Band], down: list[Band]) -> Iterator[Lattice]:
    columns = list(_combs(across))
    for rows in _combs(down):
        for cols in columns:
            yield from _lattice(cols, rows, grid(cols.places, rows.places))
        if len(rows.places) > 1:
            yield from _with_centred_last_row(marks, rows)
        else:
            yield from _folded(across, rows)


def _folded(bands: list[Band], row: Comb) -> Iterator[Lattice]:
    """The two rows of an analogy that is written on one line. Narrow bands are its colons or its dividing line."""
    widest = max(end - start for start, end in bands)
    xs = [(start + end) / 2 for start, end in bands if end - start > SEPARATOR * widest]
    if rows := halves(xs, FOLDED_PITCHES):
        pitch = median(after - before for half in rows for before, after in pairwise(half))
        side = max(BREATHING_ROOM * widest, CLEAR_OF_SEPARATORS * pitch, SMALLEST_CELL)
        steps = pitch * (np.arange(len(rows[0])) - (len(rows[0]) - 1) / 2)
        centres = grid(np.concatenate([np.mean(half) + steps for half in rows]), row.places)
        yield Lattice("spaced", 2, len(steps), centres, np.full(2, side), FOLDED_FIT)


def _with_centred_last_row(marks: Floats, rows: Comb) -> Iterator[Lattice]:
    in_last = middles(marks)[:, 1] > rows.places[-1] - rows.pitch / 2
    if not 0 < np.count_nonzero(in_last) < len(marks):
        return
    indents = (hull(marks[~in_last]) - hull(marks[in_last])) * OUTWARDS
    if indents[::2].min() < 0 or indents[::2].sum() < rows.pitch / 3:
        return
    for cols in _combs(_bands(marks[~in_last], 0)):
        if len(cols.places) < 2:
            continue
        last = (cols.places[1:] + cols.places[:-1]) / 2
        centres = np.concatenate([grid(cols.places, rows.places[:-1]), grid(last, rows.places[-1:])])
        for lattice in _lattice(cols, rows, centres):
            if within(marks, lattice.cells).any(axis=0).all():
                yield lattice


def _lattice(cols: Comb, rows: Comb, centres: Floats) -> Iterator[Lattice]:
    pitches = [comb.pitch for comb in (cols, rows) if comb.pitch]
    if not pitches or min(pitches) < SMALLEST_CELL or max(pitches) > MAX_ASPECT * min(pitches):
        return
    width, height = (min(max(min(pitches), BREATHING_ROOM * c.reach), c.pitch or np.inf) for c in (cols, rows))
    fit = min(cols.fit, rows.fit)
    if 1 / MAX_ASPECT <= width / height <= MAX_ASPECT and fit >= LEAST_FIT:
        yield Lattice("spaced", len(rows.places), len(cols.places), centres, np.array([width, height]), fit)


def _combs(bands: list[Band]) -> Iterator[Comb]:
    """Each way to gather the bands into evenly spaced groups: parted at the widest gaps, or at the most even ones."""
    first, last = bands[0][0], bands[-1][1]
    yield Comb(np.array([(first + last) / 2]), 0, last - first, 1)
    gaps = [(end, start) for (_, end), (start, _) in pairwise(bands)]
    halfways = [(start + end) / 2 for start, end in bands[1:-1]]
    widest = sorted(gaps, key=lambda gap: gap[0] - gap[1])
    for count in range(2, min(MAX_SIDE, len(bands)) + 1):
        places = [first + (last - first) * k / count for k in range(1, count)]
        even = sorted({gaps[bisect(halfways, place)] for place in places})  # the nearest gap to each
        for cuts in dict.fromkeys([tuple(sorted(widest[: count - 1])), tuple(even)]):
            edges = [first, *(edge for cut in cuts for edge in cut), last]
            if len(cuts) == count - 1 and (comb := _comb(list(zip(edges[::2], edges[1::2], strict=True)), gaps)):
                yield comb


def _comb(groups: list[Band], gaps: list[Band]) -> Comb | None:
    centres = [(start + end) / 2 for start, end in groups]
    pitch = (centres[-1] - centres[0]) / (len(groups) - 1)
    origin = (sum(centres) - pitch * sum(range(len(groups)))) / len(groups)
    places = [origin + pitch * k for k in range(len(groups))]
    stray = max(abs(centre - place) for centre, place in zip(centres, places, strict=True)) / pitch
    reach = 2 * max(max(place - start, end - place) for (start, end), place in zip(groups, places, strict=True))
    if stray > MAX_STRAY or reach > BREATHING_ROOM * pitch:
        return None
    between = [(end, start) for (_, end), (start, _) in pairwise(groups)]
    narrowest = min(start - end for end, start in between)
    widest_inside = max((start - end for end, start in gaps if (end, start) not in between), default=0)
    clearness = narrowest / max(narrowest, 2 * widest_inside)
    return Comb(np.array(places), pitch, reach, (1 - stray / MAX_STRAY) * (0.4 + 0.6 * clearness))
