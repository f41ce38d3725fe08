"""Sets of contours of one size that could be the frames of cells."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_observer.sheet.bounds import Flags, Floats, sizes, within
from autorel_observer.sheet.scanning.ink import Ink, Traces

SMALLEST_CELL = 24
SMALLEST_SHARE = 0.02
"""Of the page's longer side."""
MAX_ASPECT = 2.5
LEAST_FILL = 0.85
"""A frame fills this much of its bounds: a tab or a rounded square does, and an octagon does not."""
PLAIN_FILL = 0.997
"""One that fills this much is a rectangle with nothing on it."""
SHARP_CORNER = 2.2
"""Pixels by which blur may round a corner."""
STRAIGHT = 0.45
"""A side is straight if this share of it is."""
LIKE_SIZE = 0.07
MAX_TILES = MAX_SIDE * MAX_SIDE + MAX_OPTIONS


class Tile(NamedTuple):
    """A contour that could be a cell's frame."""

    middle: tuple[float, float]
    size: tuple[float, float]
    outline: MatLike | None
    shade: int
    """The lightest inside it."""


def boxlike(bounds: Floats, fills: Floats, span: int, least_fill: float = LEAST_FILL) -> Flags:
    """Which contours have the size and the shape of a frame, on a page whose longer side is `span`."""
    width, height = sizes(bounds).T
    shorter = np.minimum(width, height)
    is_large = shorter >= max(SMALLEST_CELL, SMALLEST_SHARE * span)
    return np.asarray(is_large & (np.maximum(width, height) <= MAX_ASPECT * shorter) & (fills >= least_fill))


def like_tiles(ink: Ink, traces: Traces) -> Iterator[list[Tile]]:
    """Sets of tiles of one size, the largest first. What lies inside a set's tiles is their content."""
    traces = traces.only(boxlike(traces.bounds, traces.fills, ink.span))
    size, waiting = sizes(traces.bounds), np.ones(len(traces.bounds), bool)
    for k in range(len(size)):
        if not waiting[k]:
            continue
        like = np.flatnonzero(waiting & (np.abs(size - size[k]) <= LIKE_SIZE * size[k] + 1).all(axis=1))
        waiting[like] = False
        if len(like) < 2:
            continue
        holds = within(traces.bounds, traces.bounds[like])
        outermost = like[~(holds[:, like] & (like[:, None] < like)).any(axis=0)].tolist()
        tiles = [_tile(ink, traces, j) for j in outermost[: MAX_TILES + 1]] if len(outermost) > 1 else []
        if len(tiles) > 2:  # a frame's inside is spared, since a label may have enlarged its outside
            side = min(min(tile.size) for tile in tiles)
            waiting &= ~holds.any(axis=0) | (size.min(axis=1) > (1 - LIKE_SIZE) * side)
        if 0 < len(tiles) <= MAX_TILES:
            yield tiles


def _tile(ink: Ink, traces: Traces, index: int) -> Tile:
    if traces.fills[index] >= PLAIN_FILL:
        bounds, outline = traces.bounds[index].astype(int).tolist(), None
    else:
        bounds, outline = _measured(traces.contours[index])
    left, top, right, bottom = bounds
    width, height = right - left, bottom - top
    inset = min(width, height) // 10 + 1
    shade = max(ink.grey[top + inset : bottom - inset : inset, left + inset : right - inset : inset].tobytes())
    return Tile((left + width / 2, top + height / 2), (width, height), outline, shade)


def _measured(contour: MatLike) -> tuple[list[int], MatLike | None]:
    """A frame's bounds, and its outline unless that is a rectangle.

    One with four straight sides is measured along them, so that a speck or a badge on it does no harm.
    """
    xs, ys = points = np.sort(contour[:, 0].T)
    (left, right), (top, bottom) = points[:, [len(xs) // 8, -len(xs) // 8]].tolist()
    upright, level = _fewest_along(xs, left, right), _fewest_along(ys, top, bottom)
    if upright < STRAIGHT * (bottom - top) or level < STRAIGHT * (right - left):
        (left, right), (top, bottom) = points[:, [0, -1]].tolist()
    is_rectangle = abs(cv2.contourArea(contour) / ((right - left) * (bottom - top)) - 1) <= 0.04 and all(
        abs(cv2.pointPolygonTest(contour, corner, True)) <= SHARP_CORNER for corner in ((left, top), (right, bottom))
    )
    return [left, top, right + 1, bottom + 1], None if is_rectangle else contour - np.array([left, top], np.int32)


def _fewest_along(ordered: MatLike, near: int, far: int) -> int:
    """How many of the coordinates are within a pixel of the near side or of the far one, whichever has fewer."""
    first, second, third, fourth = ordered.searchsorted([near - 1, near + 2, far - 1, far + 2]).tolist()
    return int(min(second - first, fourth - third))
