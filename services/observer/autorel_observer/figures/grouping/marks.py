"""What the ways of joining marks share."""

import math
from collections.abc import Iterator

import numpy as np

from autorel_observer.figures.ink import Image
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MIN_REGULARITY = 0.75
"""The share of the like marks that must keep to an arrangement; the rest may be spoilt by overlap."""
MAX_HUE_DISTANCE = 0.17
"""About ten degrees between two inks' directions from white."""

Group = list[Region]


def centres_of(marks: Group) -> Image:
    return np.array([complex(*mark.circle[:2]) for mark in marks])


def same_mark(one: Region, other: Region) -> bool:
    """Judged loosely, since a few pixels make much of a small mark."""
    radius, area = one.circle[2], one.area
    return (
        abs(radius - other.circle[2]) < 0.8 + 0.08 * radius
        and abs(area - other.area) < 2.5 * radius + 0.12 * area
        and abs(one.elongation - other.elongation) < 0.3
    )


def like_sets(marks: list[Region]) -> Iterator[Group]:
    """The marks, sorted by size and hue."""
    hues = {mark: _hue(mark) for mark in marks}
    while marks:
        first = marks[0]
        like = [
            mark for mark in marks if math.dist(hues[mark], hues[first]) < MAX_HUE_DISTANCE and same_mark(first, mark)
        ]
        marks = [mark for mark in marks if mark not in like]
        yield like


def _hue(mark: Region) -> list[float]:
    ink = [256 - channel for channel in (mark.coat.line_colour if mark.hollow else mark.coat.colour)]
    return [channel / math.hypot(*ink) for channel in ink]


def union(view: View, marks: Group) -> Image:
    mask = np.zeros(view.pixels.shape[:2], np.uint8)
    for mark in marks:
        mask[view.window_of(mark.view)] |= mark.mask
    return mask


def joined(view: View, group: Group) -> Region:
    return Region.cut(view, union(view, group), pieces=len(group), intricate=True)


def with_joined(view: View, marks: list[Region], groups: list[Group]) -> list[Region]:
    wholes = [joined(view, group) for group in groups]
    return [mark for mark in marks if not any(mark in group for group in groups)] + wholes
