"""Upright rectangles, many at a time. A row of bounds has the four numbers of a `Rect`."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

BOTH_CORNERS = np.array([0, 1, 0, 1])
INWARDS = np.array([1.0, 1.0, -1.0, -1.0])
"""The way into a rectangle from each of its sides."""


def table(rects: Iterable[Sequence[float]]) -> Floats:
    return np.fromiter(chain.from_iterable(rects), float).reshape(-1, 4)


def sizes(bounds: Floats) -> Floats:
    return bounds[..., 2:] - bounds[..., :2]


def middles(bounds: Floats) -> Floats:
    return (bounds[..., 2:] + bounds[..., :2]) / 2


def twice(points: Floats) -> Floats:
    """Each x, y as x, y, x, y: what moves or scales both corners of bounds."""
    return points.take(BOTH_CORNERS, axis=-1)


def within(marks: Floats, bounds: Floats) -> Flags:
    """For each of the bounds (a row), which marks (a column) lie wholly inside it."""
    inner, outer = (marks * INWARDS).T.copy(), (bounds * INWARDS).T.copy()
    return np.asarray((inner[:, None] >= outer[..., None]).all(axis=0))
