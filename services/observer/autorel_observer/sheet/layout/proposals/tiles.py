"""Sets of contours of one size that could be the frames of cells."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_observer.sheet.layout.lattice import MAX_ASPECT, SMALLEST_CELL
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.traces import Trace

SMALLEST_SHARE = 0.02
"""Of the page's longer side."""
LEAST_FILL = 0.85
"""A frame fills this much of its bounds: a tab or a rounded square does, and an octagon does not."""
PLAIN_FILL = 0.997
"""One that fills this much is a rectangle with nothing on it."""
SHARP_CORNER = 2.2
"""Pixels by which blur may round a corner."""
STRAIGHT = 0.45
"""A side is straight if this share of it is."""
LIKE_SIZE = 0.07
SAME_PLACE = 1.5
"""Pixels."""
MAX_TILES = MAX_SIDE * MAX_SIDE + MAX_OPTIONS


class Tile(NamedTuple):
    """A contour that could be a cell's frame."""

    middle: Point
    size: Point
    outline: MatLike | None
    shade: int
    """The lightest inside it."""


def boxlike(traces: list[Trace], span: int, least_fill: float = LEAST_FILL) -> list[Trace]:
    """Those that have the size and the shape of a frame, on a page whose longer side is `span`."""
    least = max(SMALLEST_CELL, SMALLEST_SHARE * span)
    return [
        it
        for it in traces
        if it.fill >= least_fill
        and least <= it.width <= MAX_ASPECT * it.height
        and least <= it.height <= MAX_ASPECT * it.width
    ]


def like_tiles(ink: Ink, traces: list[Trace]) -> Iterator[list[Tile]]:
    """Sets of tiles of one size, the largest first. What lies inside a set's tiles is their content."""
    waiting = boxlike(traces, ink.span)
    while len(waiting) > 1:
        like, waiting = _like_the_first(waiting)
        if len(outermost := _outermost(like)) < 2:
            continue
        tiles = [_tile(ink, trace) for trace in outermost]
        if len(tiles) > 2:  # a frame's inside is spared, since a label may have enlarged its outside
            least = (1 - LIKE_SIZE) * min(min(tile.size) for tile in tiles)
            frames = [trace.bounds for trace in outermost]
            waiting = [it for it in waiting if min(it.width, it.height) > least or not is_held(it, frames)]
        if len(tiles) <= MAX_TILES:
            yield tiles


def are_same(these: list[Tile], those: list[Tile]) -> bool:
    """Whether two sets are the same frames, traced in two ways."""
    if len(these) != len(those) or math.dist(these[0].size, those[0].size) > 2 * LIKE_SIZE * max(those[0].size):
        return False
    return all(any(math.dist(this.middle, that.middle) <= SAME_PLACE for that in those) for this in these)


def is_held(trace: Trace, holders: list[Rect]) -> bool:
    left, top, right, bottom = trace.bounds
    for outer_left, outer_top, outer_right, outer_bottom in holders:
        if outer_left <= left and right <= outer_right and outer_top <= top and bottom <= outer_bottom:
            return True
    return False


def _like_the_first(traces: list[Trace]) -> tuple[list[Trace], list[Trace]]:
    """Those of about its size, and the others."""
    width, height = traces[0].width, traces[0].height
    across, down = LIKE_SIZE * width + 1, LIKE_SIZE * height + 1
    like: list[Trace] = []
    others: list[Trace] = []
    for trace in traces:
        (like if abs(trace.width - width) <= across and abs(trace.height - height) <= down else others).append(trace)
    return like, others


def _outermost(traces: list[Trace]) -> list[Trace]:
    """No more than it takes to tell that they are too many."""
    kept: list[Trace] = []
    frames: list[Rect] = []
    for trace in traces:
        if len(kept) <= MAX_TILES and not is_held(trace, frames):
            kept.append(trace)
            frames.append(trace.bounds)
    return kept


def _tile(ink: Ink, trace: Trace) -> Tile:
    bounds, outline = (trace.bounds, None) if trace.fill >= PLAIN_FILL else _measured(trace.contour)
    left, top, right, bottom = map(int, bounds)
    inset = min(right - left, bottom - top) // 10 + 1
    shade = max(ink.grey[top + inset : bottom - inset : inset, left + inset : right - inset : inset].tobytes())
    return Tile(bounds.middle, (right - left, bottom - top), outline, shade)


def _measured(contour: MatLike) -> tuple[Rect, MatLike | None]:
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
    outline = None if is_rectangle else contour - np.array([left, top], np.int32)
    return Rect(left, top, right + 1, bottom + 1), outline


def _fewest_along(ordered: MatLike, near: int, far: int) -> int:
    """How many of the coordinates are within a pixel of the near side or of the far one, whichever has fewer."""
    first, second, third, fourth = ordered.searchsorted([near - 1, near + 2, far - 1, far + 2]).tolist()
    return int(min(second - first, fourth - third))
