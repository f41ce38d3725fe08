"""The boxes that a form prints beside its options, to be ticked."""

import numpy as np

from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.lettering.places import FARTHEST, NEAREST, SAME_PLACE, TALLEST_INSIDE, near
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import Ink

ROUND, SMALLEST_BOX = 0.7, 9
"""The share of its bounds that a tick box fills, and its least size in pixels."""


def tick_boxes(ink: Ink, lattice: Lattice) -> list[Rect]:
    """Small, empty rings or boxes, at one offset from each option and nowhere else on the page."""
    count, tallest = len(lattice.centres), TALLEST_INSIDE * min(lattice.size)
    boxes = [
        bounds
        for bounds, width, height, fill, _, _ in ink.marks
        if SMALLEST_BOX <= height < tallest
        and abs(width - height) <= 1
        and fill > ROUND
        and ink.is_paper(*bounds.middle)
    ]
    if len(close := near(boxes, lattice, FARTHEST)) < count:
        return []
    # The letter "o" is a ring too.
    boxes = [box for box in boxes if box in close or not any(line.holds(box) for line in ink.phrases)]
    for height in {box.height for box in close}:
        found = [box for box in boxes if abs(box.height - height) <= 1]
        if len(found) == count and _are_at_one_offset([box.middle for box in found], lattice):
            return found
    return []


def _are_at_one_offset(points: list[Point], lattice: Lattice) -> bool:
    """Whether each cell has one of the points at the same place near its edge."""
    own, centres = np.array(points) / lattice.size, np.array(lattice.centres) / lattice.size
    usual = own.mean(axis=0) - centres.mean(axis=0)
    misses = np.abs(own - centres[:, None] - usual).max(axis=2).min(axis=1)
    return bool(NEAREST < np.abs(usual).max() < FARTHEST and misses.max() <= SAME_PLACE)
