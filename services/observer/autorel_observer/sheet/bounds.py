"""Upright rectangles, many at a time.

A row of bounds is left, top, right, bottom. Coordinates count pixel edges: the first pixel spans 0 to 1.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

OUTWARDS = np.array([-1.0, -1.0, 1.0, 1.0])
"""Added to bounds, it widens them by a pixel on every side."""
BOTH_CORNERS = np.array([0, 1, 0, 1])


def sizes(bounds: Floats) -> Floats:
    return bounds[..., 2:] - bounds[..., :2]


def middles(bounds: Floats) -> Floats:
    return (bounds[..., 2:] + bounds[..., :2]) / 2


def twice(points: Floats) -> Floats:
    """Each x, y as x, y, x, y: the bounds of a point, or what moves or scales both corners of others."""
    return points.take(BOTH_CORNERS, axis=-1)


def around(centres: Floats, size: Floats) -> Floats:
    half = size / 2
    return np.concatenate([centres - half, centres + half], axis=-1)


def hull(bounds: Floats) -> Floats:
    """The smallest bounds that hold them all."""
    lefts, tops, rights, bottoms = bounds.T.tolist()
    return np.array([min(lefts), min(tops), max(rights), max(bottoms)])


def within(marks: Floats, bounds: Floats) -> Flags:
    """For each of the bounds (a row), which marks (a column) lie wholly inside it."""
    left, top, right, bottom = bounds.T[..., None]
    return np.asarray((marks[:, 0] >= left) & (marks[:, 1] >= top) & (marks[:, 2] <= right) & (marks[:, 3] <= bottom))
