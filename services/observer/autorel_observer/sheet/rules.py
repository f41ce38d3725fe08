"""Lattices of cells with ruled lines between them, with or without a border."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from autorel_common.base import MAX_SIDE
from autorel_observer.panels import Pixels
from autorel_observer.sheet.frames import MAX_ASPECT, SMALLEST_CELL
from autorel_observer.sheet.ink import Ink, middles, runs, sizes
from autorel_observer.sheet.lattice import Lattice, grid
from autorel_observer.sheet.page import Floats

SMALLEST_TABLE = 0.2
"""Of the page's longer side."""
MAX_TABLES = 6
COVERS = {0.8: 1.0, 0.45: 0.7}
"""The share of a table that its rules cross, and how well that fits. Some end early if the last row is short."""
SOLID = 100
"""A rule that runs through ink this much darker than the paper counts as there."""
OVERHANG = 0.2
"""Without a border, the rules may be longer or shorter than the outer cells by this share of a cell."""
WAVER = 2
"""Pixels by which the rules of one table may miss an even spacing."""
THINNESS = 15


class Division(NamedTuple):
    """Cells along one axis of a table."""

    centres: Floats
    side: float
    fit: float


def ruled_lattices(ink: Ink) -> Iterator[Lattice]:
    """Each way in which lines divide a large mark evenly, and each row of cells with loose lines between them."""
    size = sizes(ink.marks)
    large = (size.max(axis=1) >= SMALLEST_TABLE * ink.span) & (size.min(axis=1) >= SMALLEST_CELL)
    for left, top, right, bottom in ink.marks[large][:MAX_TABLES].astype(int).tolist():
        table = np.s_[top:bottom, left:right]
        inked = ((ink.contrast[table] > ink.faintest) | (ink.grey[table] < int(ink.paper) - SOLID)).view(np.uint8)
        downs = _divisions(inked, 1)
        for across in _divisions(inked, 0):
            for down in downs:
                yield from _lattice(across, down, (left, top))
    yield from _divided_rows(ink.marks[size[:, 1] >= np.maximum(THINNESS * size[:, 0], SMALLEST_CELL)])


def _lattice(across: Division, down: Division, corner: tuple[float, float]) -> Iterator[Lattice]:
    rows, cols = len(down.centres), len(across.centres)
    if rows * cols > 1 and 1 / MAX_ASPECT <= across.side / down.side <= MAX_ASPECT:
        centres, size = grid(across.centres, down.centres) + corner, np.array([across.side, down.side])
        yield Lattice("ruled", rows, cols, centres, size, across.fit * down.fit)


def _divided_rows(lines: Floats) -> Iterator[Lattice]:
    while len(lines) > 1:
        alike = (np.abs(lines - lines[0])[:, 1::2] <= WAVER).all(axis=1)
        places, (_, top, _, bottom) = np.sort(middles(lines[alike])[:, 0]), lines[0]
        if 1 < len(places) < MAX_SIDE and np.ptp(pitches := np.diff(places)) <= WAVER:
            across = Division(places[0] + pitches.mean() * (np.arange(len(places) + 1) - 0.5), pitches.mean(), 0.8)
            yield from _lattice(across, Division(np.array([(top + bottom) / 2]), bottom - top, 1), (0, 0))
        lines = lines[~alike]


def _divisions(inked: Pixels, axis: int) -> list[Division]:
    """Each number of columns (axis 0) or rows (axis 1) whose boundaries are all ruled. A rule may stray by a pixel."""
    widened = cv2.dilate(inked, np.ones((3, 1) if axis else (1, 3), np.uint8))
    cover = cv2.reduce(widened, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() / inked.shape[axis]
    length = len(cover)
    found = {1: Division(np.array([length / 2]), length, 1)}
    for least, fit in COVERS.items():
        rules = [[start + (start > 0), end - (end < length)] for start, end in runs(cover >= least)]
        for count in range(2, min(MAX_SIDE, len(rules) + 1, length // SMALLEST_CELL) + 1):
            if count not in found and (division := _division(rules, length, count)):
                found[count] = division._replace(fit=fit)
    return list(found.values())


def _division(rules: list[list[int]], length: int, count: int) -> Division | None:
    """`count` cells, if there is a rule (its start and end) at each boundary."""
    (first, first_end), (last_start, last) = rules[0], rules[-1]
    border = min(first_end - first, last - last_start) if first == 0 and last == length else 0
    pitch = (length - border) / count
    places, thickest = [], 0
    for k in range(1, count):
        even = border / 2 + pitch * k
        start, end = min(rules, key=lambda rule: abs(sum(rule) - 2 * even))
        if abs((start + end) / 2 - even) > OVERHANG * pitch:
            return None
        places.append(even if start <= even <= end else (start + end) / 2)
        thickest = max(thickest, end - start)
    if count > 2:
        pitch = (places[-1] - places[0]) / (count - 2)
    if pitch < 4 * thickest or np.abs(np.diff(places) - pitch).max(initial=0) > WAVER:
        return None
    return Division(places[0] + pitch * (np.arange(count) - 0.5), pitch, 1)
