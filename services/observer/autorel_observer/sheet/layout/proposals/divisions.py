"""The ways in which lines divide a table evenly, along one axis."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_common.base import MAX_SIDE
from autorel_observer.runs import runs
from autorel_observer.sheet.layout.lattice import SMALLEST_CELL, evenly, pitches

COVERS = {0.8: 1.0, 0.45: 0.7}
"""The share of a table that its rules cross, and how well that fits. Some end early if the last row is short."""
END = 0.06
"""A rule runs through this share of the table at one end, at least."""
AT_END = 0.7
"""The share of that stretch that it must cover. The sides of frames within a border do not."""
OVERHANG = 0.2
"""Without a border, the rules may be longer or shorter than the outer cells by this share of a cell."""
WAVER = 2
"""Pixels by which the rules of one table may miss an even spacing."""

Rule = tuple[int, int]
"""Where a line starts and ends, across its length."""


class Division(NamedTuple):
    """Cells along one axis of a table."""

    centres: list[float]
    side: float
    fit: float
    length: float


def undivided(length: float) -> Division:
    return Division([length / 2], length, 1, length)


def divisions(inked: MatLike, axis: int) -> list[Division]:
    """Each number of columns (axis 0) or rows (axis 1) whose boundaries are all ruled. A rule may stray by a pixel."""
    widened = cv2.dilate(inked, np.ones((3, 1) if axis else (1, 3), np.uint8))
    reach, length = inked.shape[axis], inked.shape[1 - axis]
    stretch = max(1, round(END * reach))
    ends = (widened[:, :stretch], widened[:, -stretch:]) if axis else (widened[:stretch], widened[-stretch:])
    cover, head, tail = (cv2.reduce(part, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S) for part in (widened, *ends))
    cover[np.maximum(head, tail) < math.ceil(AT_END * stretch)] = 0
    found = {1: undivided(length)}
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
