"""Lattices of cells with ruled lines between them, with or without a border."""

from collections.abc import Iterator

import cv2
import numpy as np

from autorel_common.base import MAX_SIDE
from autorel_observer.panels import Pixels
from autorel_observer.sheet.frames import MAX_ASPECT, SMALLEST_CELL
from autorel_observer.sheet.ink import Ink, sizes
from autorel_observer.sheet.lattice import Lattice, grid
from autorel_observer.sheet.page import Floats

SMALLEST_TABLE = 0.2
"""Of the page's longer side."""
MAX_TABLES = 6
LEAST_COVER = 0.8
"""The share of a table that a rule crosses."""
SOLID = 100
"""A rule that runs through ink this much darker than the paper counts as there."""
OVERHANG = 0.2
"""Without a border, the rules may be longer or shorter than the outer cells by this share of a cell."""


def ruled_lattices(ink: Ink) -> Iterator[Lattice]:
    """Each way in which a large mark is divided evenly by lines that cross the whole of it."""
    size = sizes(ink.marks)
    large = (size.max(axis=1) >= SMALLEST_TABLE * ink.span) & (size.min(axis=1) >= SMALLEST_CELL)
    for left, top, right, bottom in ink.marks[large][:MAX_TABLES].astype(int).tolist():
        table = np.s_[top:bottom, left:right]
        inked = ((ink.contrast[table] > ink.faintest) | (ink.grey[table] < ink.paper - SOLID)).view(np.uint8)
        downs = list(_divisions(_rules(inked, 1), bottom - top))
        for xs, width in _divisions(_rules(inked, 0), right - left):
            for ys, height in downs:
                if len(xs) * len(ys) > 1 and 1 / MAX_ASPECT <= width / height <= MAX_ASPECT:
                    centres = grid(left + xs, top + ys)
                    yield Lattice("ruled", len(ys), len(xs), centres, np.array([width, height]), 1.0)


def _rules(inked: Pixels, axis: int) -> Floats:
    """Where each upright (axis 0) or level (axis 1) rule starts and ends. It may stray by a pixel to either side."""
    widened = cv2.dilate(inked, np.ones((3, 1) if axis else (1, 3), np.uint8))
    crossed = cv2.reduce(widened, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() >= LEAST_COVER * inked.shape[axis]
    runs = np.flatnonzero(np.diff(crossed, prepend=False, append=False)).reshape(-1, 2)
    return np.where((runs == 0) | (runs == len(crossed)), runs, runs + np.array([1, -1])).astype(float)


def _divisions(rules: Floats, length: int) -> Iterator[tuple[Floats, float]]:
    """The cells' centres and their side, for each number of cells whose boundaries are all ruled."""
    yield np.array([length / 2]), length
    if not len(rules):
        return
    places, widths = rules.mean(axis=1), rules[:, 1] - rules[:, 0]
    border = min(widths[0], widths[-1]) if rules[0, 0] == 0 and rules[-1, 1] == length else 0
    for count in range(2, min(MAX_SIDE, len(rules) + 1, length // SMALLEST_CELL) + 1):
        pitch = (length - border) / count
        even = border / 2 + pitch * np.arange(1, count)
        nearest = np.abs(places - even[:, None]).argmin(axis=1)
        found = places[nearest]
        if pitch < 2 * widths[nearest].max() or np.abs(found - even).max() > OVERHANG * pitch:
            continue
        if (np.abs(found - even) <= widths[nearest] / 2).all():
            found = even
        elif count > 2:
            pitch = (found[-1] - found[0]) / (count - 2)
        if np.abs(np.diff(found) - pitch).max(initial=0) <= 2:
            yield found[0] + pitch * (np.arange(count) - 0.5), pitch
