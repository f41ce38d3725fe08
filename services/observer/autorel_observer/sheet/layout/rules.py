"""Lattices of cells with ruled lines between them, with or without a border."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_common.base import MAX_SIDE
from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Floats, middles, sizes
from autorel_observer.sheet.layout.lattice import Lattice, grid
from autorel_observer.sheet.layout.tiles import MAX_ASPECT, SMALLEST_CELL
from autorel_observer.sheet.raster import runs
from autorel_observer.sheet.scanning.ink import Ink

SMALLEST_TABLE = 0.12
"""Of the page's longer side."""
MAX_TABLES, MOST_ALIKE = 6, 3
"""More large marks of one size are the frames of cells."""
COVERS = {0.8: 1.0, 0.45: 0.7}
"""The share of a table that its rules cross, and how well that fits. Some end early if the last row is short."""
END = 0.06
"""A rule runs through this share of the table at one end, at least."""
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


class Division(NamedTuple):
    """Cells along one axis of a table."""

    centres: Floats
    side: float
    fit: float
    length: float


def ruled_lattices(ink: Ink) -> Iterator[Lattice]:
    """Each way in which lines divide a large mark evenly, and each row of cells with loose lines between them."""
    if ink.faintest > NOISE:
        return
    size = sizes(ink.marks)
    yield from _divided_rows(ink.marks[size[:, 1] >= np.maximum(THINNESS * size[:, 0], SMALLEST_CELL)])
    for bounds in _large(ink.marks, ink.span):
        tables = list(_tables(ink, bounds))
        yield from tables
        if max(sizes(bounds)) > ink.span / 2 and not any(table.fit == 1 for table in tables):
            for part in _large(_dark_parts(ink, bounds), ink.span):
                yield from _tables(ink, part)


def _large(marks: Floats, span: int) -> Floats:
    size = sizes(marks)
    is_large = (size.max(axis=1) >= SMALLEST_TABLE * span) & (size.min(axis=1) >= SMALLEST_CELL)
    large, size = marks[is_large], size[is_large]
    is_tile = (np.abs(size - size[:, None]) <= WAVER).all(axis=2).sum(axis=1) > MOST_ALIKE
    return np.asarray(large[~is_tile][:MAX_TABLES])


def _dark_parts(ink: Ink, bounds: Floats) -> Floats:
    """The marks into which one falls without its faint ink. Rules may run into the pale edge of a card."""
    left, top, right, bottom = bounds.astype(int).tolist()
    dark = (ink.contrast[top:bottom, left:right] > 3 * ink.faintest).view(np.uint8)
    contours, _ = cv2.findContours(dark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))
    return np.array([(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, contours)], float).reshape(-1, 4)


def _tables(ink: Ink, bounds: Floats) -> Iterator[Lattice]:
    left, top, right, bottom = bounds.astype(int).tolist()
    area = np.s_[top:bottom, left:right]
    inked = ((ink.contrast[area] > ink.faintest) | (ink.grey[area] < max(ink.paper - SOLID, 0))).view(np.uint8)
    downs = _divisions(inked, 1)
    for across in _divisions(inked, 0):
        for down in downs:
            yield from _lattice(across, down, (left, top))


def _lattice(across: Division, down: Division, corner: tuple[float, float]) -> Iterator[Lattice]:
    rows, cols = len(down.centres), len(across.centres)
    if rows * cols > 1 and 1 / MAX_ASPECT <= across.side / down.side <= MAX_ASPECT:
        centres, size = grid(across.centres, down.centres) + corner, np.array([across.side, down.side])
        extent = np.array([across.length, down.length])
        yield Lattice("ruled", rows, cols, centres, size, across.fit * down.fit, extent=extent)


def _divided_rows(lines: Floats) -> Iterator[Lattice]:
    while len(lines) > 1:
        alike = (np.abs(lines - lines[0])[:, 1::2] <= WAVER).all(axis=1)
        places, (_, top, _, bottom) = np.sort(middles(lines[alike])[:, 0]), lines[0]
        if 1 < len(places) < MAX_SIDE and np.ptp(pitches := np.diff(places)) <= WAVER:
            count, pitch = len(places) + 1, pitches.mean()
            across = Division(places[0] + pitch * (np.arange(count) - 0.5), pitch, LOOSE_FIT, count * pitch)
            yield from _lattice(across, Division(np.array([(top + bottom) / 2]), bottom - top, 1, bottom - top), (0, 0))
        lines = lines[~alike]


def _divisions(inked: Pixels, axis: int) -> list[Division]:
    """Each number of columns (axis 0) or rows (axis 1) whose boundaries are all ruled. A rule may stray by a pixel."""
    widened = cv2.dilate(inked, np.ones((3, 1) if axis else (1, 3), np.uint8))
    stretch = max(1, round(END * inked.shape[axis]))
    ends = (widened[:, :stretch], widened[:, -stretch:]) if axis else (widened[:stretch], widened[-stretch:])
    cover, head, tail = (_cover(part, axis) for part in (widened, *ends))
    cover *= np.maximum(head, tail) >= 0.7  # the sides of frames within a border do not reach it
    length = len(cover)
    found = {1: Division(np.array([length / 2]), length, 1, length)}
    for least, fit in COVERS.items():
        rules = [[start + (start > 0), end - (end < length)] for start, end in runs(cover >= least)]
        for count in range(2, min(MAX_SIDE, len(rules) + 1, length // SMALLEST_CELL) + 1):
            if count not in found and (division := _division(rules, length, count)):
                found[count] = division._replace(fit=fit)
    return list(found.values())


def _cover(inked: MatLike, axis: int) -> Floats:
    return np.asarray(cv2.reduce(inked, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() / inked.shape[axis])


def _division(rules: list[list[int]], length: int, count: int) -> Division | None:
    """`count` cells, if there is a rule (its start and end) at each boundary."""
    start, end = _span(rules, length)
    pitch = (end - start) / count
    places, thickest = [], 0
    for k in range(1, count):
        even = start + pitch * k
        near, far = min(rules, key=lambda rule: abs(sum(rule) - 2 * even))
        if abs((near + far) / 2 - even) > OVERHANG * pitch:
            return None
        places.append(even if near <= even <= far else (near + far) / 2)
        thickest = max(thickest, far - near)
    if count > 2:
        pitch = (places[-1] - places[0]) / (count - 2)
    if pitch < 4 * thickest or np.abs(np.diff(places) - pitch).max(initial=0) > WAVER:
        return None
    return Division(places[0] + pitch * (np.arange(count) - 0.5), pitch, 1, end - start)


def _span(rules: list[list[int]], length: int) -> tuple[float, float]:
    """Where the first cell starts and the last one ends: at a border, as if it were as thin as the other rules."""
    if len(rules) < 3 or max(rules[0][0], length - rules[-1][1]) > WAVER + 1:
        return 0, length
    (first, first_end), *inner, (last_start, last) = rules
    thickness = min(far - near for near, far in inner)
    if min(first_end - first, last - last_start) < thickness - WAVER:  # a frame within the cells
        return 0, length
    return first_end - thickness / 2, last_start + thickness / 2
