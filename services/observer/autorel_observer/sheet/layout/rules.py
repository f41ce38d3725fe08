"""Lattices of cells with ruled lines between them, with or without a border."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.layout.lattice import MAX_ASPECT, SMALLEST_CELL, Lattice, evenly, grid, pitches
from autorel_observer.sheet.layout.tiles import LEAST_FILL, is_held
from autorel_observer.sheet.raster import runs, square
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.traces import Trace, traced

SMALLEST_TABLE = 0.12
"""Of the page's longer side."""
MAX_TABLES, MOST_ALIKE = 6, 3
"""More large marks of one size are the frames of cells."""
CONVEX, ROUND_FILL = 0.95, 0.8
"""A mark that fills this much of its hull, and no more of its bounds than a disc does, is a figure."""
COVERS = {0.8: 1.0, 0.45: 0.7}
"""The share of a table that its rules cross, and how well that fits. Some end early if the last row is short."""
END = 0.06
"""A rule runs through this share of the table at one end, at least."""
AT_END = 0.7
"""The share of that stretch that it must cover. The sides of frames within a border do not."""
SOLID = 100
"""A rule that runs through ink this much darker than the paper counts as there."""
NOISE = 60
"""Lines can be found anywhere on a page whose grain has this much contrast."""
OVERHANG = 0.2
"""Without a border, the rules may be longer or shorter than the outer cells by this share of a cell."""
WAVER = 2
"""Pixels by which the rules of one table may miss an even spacing."""
THINNESS, LOOSE_FIT = 15, 0.8
"""A loose rule is this many times as long as it is wide, and is weaker evidence than a table."""


Rule = tuple[int, int]
"""Where a line starts and ends, across its length."""


class Division(NamedTuple):
    """Cells along one axis of a table."""

    centres: list[float]
    side: float
    fit: float
    length: float


def ruled_lattices(ink: Ink) -> Iterator[Lattice]:
    """Each way in which lines divide a large mark evenly, and each row of cells with loose lines between them."""
    if ink.faintest > NOISE:
        return
    yield from _divided_rows([it.bounds for it in ink.marks if SMALLEST_CELL <= it.height >= THINNESS * it.width])
    for bounds in _candidates(ink.marks, ink.span):
        tables = list(_tables(ink, bounds))
        yield from tables
        if max(bounds.width, bounds.height) > ink.span / 2 and not any(table.fit == 1 for table in tables):
            for part in _candidates(_dark_parts(ink, bounds), ink.span):
                yield from _tables(ink, part.moved(bounds.left, bounds.top))


def _candidates(marks: list[Trace], span: int) -> list[Rect]:
    """The largest marks, less the frames of cells, what those hold, and plain figures."""
    least = SMALLEST_TABLE * span
    large = [it for it in marks if (it.width >= least or it.height >= least) and it.width >= SMALLEST_CELL <= it.height]
    counts = Counter((mark.width, mark.height) for mark in large)
    common = {size for size in counts if _alike(size, counts) > MOST_ALIKE}
    frames = [mark for mark in large if (mark.width, mark.height) in common and mark.fill >= LEAST_FILL]
    others = [mark for mark in large if (mark.width, mark.height) not in common and not is_held(mark, frames)]
    return [mark.bounds for mark in others[:MAX_TABLES] if not _is_figure(mark)]


def _alike(size: Point, counts: Counter[Point]) -> int:
    width, height = size
    return sum(count for (w, h), count in counts.items() if abs(w - width) <= WAVER >= abs(h - height))


def _is_figure(mark: Trace) -> bool:
    if mark.fill >= ROUND_FILL:
        return False
    outline = mark.contour[::8].copy()
    return cv2.contourArea(outline) > CONVEX * cv2.contourArea(cv2.convexHull(outline))


def _dark_parts(ink: Ink, bounds: Rect) -> list[Trace]:
    """The marks into which one falls without its faint ink, from its corner. Rules may run into a card's pale edge."""
    _, dark = cv2.threshold(ink.contrast[bounds.area()], 3 * ink.faintest, 1, cv2.THRESH_BINARY)
    return traced(dark, SMALLEST_CELL, cv2.RETR_EXTERNAL)


def _tables(ink: Ink, bounds: Rect) -> Iterator[Lattice]:
    area = bounds.area()
    _, edges = cv2.threshold(ink.contrast[area], ink.faintest, 1, cv2.THRESH_BINARY)
    _, solid = cv2.threshold(ink.grey[area], ink.paper - SOLID - 1, 1, cv2.THRESH_BINARY_INV)
    inked = cv2.bitwise_or(edges, solid, dst=edges)
    downs = _divisions(inked, 1)
    for across in _divisions(inked, 0):
        for down in downs:
            yield from _lattice(across, down, (bounds.left, bounds.top))


def _lattice(across: Division, down: Division, corner: Point) -> Iterator[Lattice]:
    rows, cols = len(down.centres), len(across.centres)
    is_ruled = rows * cols > 1 and max(across.fit, down.fit) == 1  # rules that end early both ways are chance
    if is_ruled and 1 / MAX_ASPECT <= across.side / down.side <= MAX_ASPECT:
        centres = grid([corner[0] + x for x in across.centres], [corner[1] + y for y in down.centres])
        size, extent = (across.side, down.side), (across.length, down.length)
        yield Lattice("ruled", rows, cols, centres, size, across.fit * down.fit, extent=extent)


def _divided_rows(lines: list[Rect]) -> Iterator[Lattice]:
    while len(lines) > 1:
        _, top, _, bottom = lines[0]
        alike = [line for line in lines if abs(line.top - top) <= WAVER and abs(line.bottom - bottom) <= WAVER]
        places = sorted(line.middle[0] for line in alike)
        if 1 < len(places) < MAX_SIDE and max(steps := pitches(places)) - min(steps) <= WAVER:
            count, pitch = len(places) + 1, sum(steps) / len(steps)
            across = Division(evenly(places[0] - pitch / 2, pitch, count), pitch, LOOSE_FIT, count * pitch)
            yield from _lattice(across, _undivided(bottom - top), (0, top))
        lines = list(filterfalse(set(alike).__contains__, lines))


def _undivided(length: float) -> Division:
    return Division([length / 2], length, 1, length)


def _divisions(inked: MatLike, axis: int) -> list[Division]:
    """Each number of columns (axis 0) or rows (axis 1) whose boundaries are all ruled. A rule may stray by a pixel."""
    widened = cv2.dilate(inked, square(3)[:, :1] if axis else square(3)[:1])
    reach, length = inked.shape[axis], inked.shape[1 - axis]
    stretch = max(1, round(END * reach))
    ends = (widened[:, :stretch], widened[:, -stretch:]) if axis else (widened[:stretch], widened[-stretch:])
    cover, head, tail = (cv2.reduce(part, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S) for part in (widened, *ends))
    cover[np.maximum(head, tail) < math.ceil(AT_END * stretch)] = 0
    found = {1: _undivided(length)}
    for least, fit in COVERS.items():
        rules = [(start + (start > 0), end - (end < length)) for start, end in runs(cover >= math.ceil(least * reach))]
        for count in range(2, min(MAX_SIDE, len(rules) + 1, length // SMALLEST_CELL) + 1):
            if count not in found and (division := _division(rules, length, count, fit)):
                found[count] = division
    return list(found.values())


def _division(rules: list[Rule], length: int, count: int, fit: float) -> Division | None:
    """`count` cells, if there is a rule at each boundary."""
    start, end = _span(rules, length)
    pitch = (end - start) / count
    places, thickest = [], 0
    for even in evenly(start + pitch, pitch, count - 1):
        miss, near, far = min([(abs((near + far) / 2 - even), near, far) for near, far in rules])
        if miss > OVERHANG * pitch:
            return None
        places.append(even if near <= even <= far else (near + far) / 2)
        thickest = max(thickest, far - near)
    if count > 2:
        pitch = (places[-1] - places[0]) / (count - 2)
    if pitch < 4 * thickest or any(abs(step - pitch) > WAVER for step in pitches(places)):
        return None
    return Division(evenly(places[0] - pitch / 2, pitch, count), pitch, fit, end - start)


def _span(rules: list[Rule], length: int) -> tuple[float, float]:
    """Where the first cell starts and the last one ends: at a border, as if it were as thin as the other rules."""
    if len(rules) < 3 or max(rules[0][0], length - rules[-1][1]) > WAVER + 1:
        return 0, length
    (first, first_end), *inner, (last_start, last) = rules
    thickness = min(far - near for near, far in inner)
    if min(first_end - first, last - last_start) < thickness - WAVER:  # a frame within the cells
        return 0, length
    return first_end - thickness / 2, last_start + thickness / 2
