"""Lattices of cells that each have a frame or a tile of their own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from operator import itemgetter
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.bounds import OUTWARDS, Flags, Floats, sizes, twice, within
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.scanning.ink import FAINTEST, Ink, Traces

SMALLEST_CELL = 24
SMALLEST_SHARE = 0.03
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
ALIGNED = 0.2
"""Centres within this share of a cell are in one row or column."""
LEAST_FRAMED = 0.55
"""The other cells of a lattice may have a frame that ink has spoilt, or none."""
DEEPEST_TINT = 50
MAX_TILES = MAX_SIDE * MAX_SIDE
SIDES = np.array([[-1, -1, 1, -1], [-1, 1, 1, 1], [-1, -1, -1, 1], [1, -1, 1, 1]]) / 2
"""The bounds of each side of a cell, from its centre."""


class Tile(NamedTuple):
    """A contour that could be a cell's frame."""

    x: float
    y: float
    width: float
    height: float
    outline: MatLike | None
    shade: int
    """The lightest inside it."""


def framed_lattices(ink: Ink, traces: Traces) -> Iterator[Lattice]:
    """Each set of like frames that lies in rows and columns, whole or on one side of a straight cut."""
    for tiles in _like_tiles(ink, traces):
        for part in _parts(tiles):
            for lattice in _arranged(part, ink.paper):
                yield lattice
                yield from _grown(ink, lattice)


def boxlike(bounds: Floats, fills: Floats, span: int, least_fill: float = LEAST_FILL) -> Flags:
    """Which contours have the size and the shape of a frame, on a page whose longer side is `span`."""
    width, height = sizes(bounds).T
    shorter = np.minimum(width, height)
    is_large = shorter >= max(SMALLEST_CELL, SMALLEST_SHARE * span)
    return np.asarray(is_large & (np.maximum(width, height) <= MAX_ASPECT * shorter) & (fills >= least_fill))


def _like_tiles(ink: Ink, traces: Traces) -> Iterator[list[Tile]]:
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
            side = min(min(tile.width, tile.height) for tile in tiles)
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
    return Tile(left + width / 2, top + height / 2, width, height, outline, shade)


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


def _parts(tiles: list[Tile]) -> Iterator[list[Tile]]:
    """The whole, and both sides of each straight cut at which the tiles' rhythm breaks."""
    yield tiles
    for axis in (0, 1):
        lines = _lines(tiles, axis)
        gaps = [(after[0][axis] - before[-1][axis]) / _side(tiles, axis) for before, after in pairwise(lines)]
        for cut, gap in enumerate(gaps, 1):
            wider = gap > 1.04 * min(gaps[max(cut - 2, 0) : cut + 1]) or len(gaps) == 1
            breaks = wider or len(lines[cut - 1]) != len(lines[cut])
            for side in (lines[:cut], lines[cut:]) if gap > 0.9 and breaks else ():
                if len(part := [tile for line in side for tile in line]) >= 2:
                    yield part


def _lines(tiles: list[Tile], axis: int) -> list[list[Tile]]:
    """The tiles in columns (axis 0) or rows (axis 1)."""
    ordered, reach = sorted(tiles, key=itemgetter(axis)), ALIGNED * _side(tiles, axis)
    starts = [k for k in range(1, len(tiles)) if ordered[k][axis] - ordered[k - 1][axis] > reach]
    return [ordered[start:end] for start, end in pairwise([0, *starts, None])]


def _middle(line: list[Tile], axis: int) -> float:
    """The median place of a column or a row, whose tiles are in order of it."""
    before, after = line[(len(line) - 1) // 2], line[len(line) // 2]
    return (before.y + after.y if axis else before.x + after.x) / 2


def _side(tiles: list[Tile], axis: int) -> float:
    return tiles[0].height if axis else tiles[0].width


def _arranged(tiles: list[Tile], paper: float) -> Iterator[Lattice]:
    _, _, widths, heights, all_outlines, shades = zip(*tiles, strict=True)
    size = np.array([median(widths), median(heights)])
    outlines = [outline for outline in all_outlines if outline is not None]
    outline = outlines[len(outlines) // 2] if len(outlines) > len(tiles) / 2 else None
    shade = median(shades)
    # Squares of many colours are figures rather than frames.
    motley = 2 * max(sum(abs(own - shade) > 2 * FAINTEST for own in shades) - 1, 0) / len(tiles)
    painted = shade < paper - DEEPEST_TINT
    for xs_by_row, ys in _placings(tiles, *size.tolist()):
        centres = [(x, y) for y, xs in zip(ys, xs_by_row, strict=True) for x in xs]
        if len(tiles) >= LEAST_FRAMED * len(centres):
            fit = 1 - _unevenness(xs_by_row[0]) - _unevenness(ys) - motley
            yield Lattice("framed", len(ys), len(xs_by_row[0]), np.array(centres), size, fit, outline, painted=painted)


def _placings(tiles: list[Tile], width: float, height: float) -> Iterator[tuple[list[list[float]], list[float]]]:
    """Each way to read the tiles as rows: the x of each row's cells, and each row's y."""
    rows = _lines(tiles, 1)
    if not (ys := _steps([_middle(row, 1) for row in rows], height)):
        return
    if xs := _steps([_middle(column, 0) for column in _lines(tiles, 0)], width):
        yield [xs] * len(ys), ys
    first, last = sorted(tile.x for tile in rows[0]), sorted(tile.x for tile in rows[-1])
    if len(ys) == 1:
        if xs:  # a series may end in a blank that has no frame
            yield [[*xs, 2 * xs[-1] - xs[-2]]], ys
        if halves := _halves(first):
            yield halves, ys * 2
    elif not xs:  # a short last row may be centred
        full, short = _steps(first, width), _steps(last, width)
        if 0 < len(short) < len(full) and full[0] <= short[0] and short[-1] <= full[-1]:
            yield [full] * (len(ys) - 1) + [short], ys


def _grown(ink: Ink, lattice: Lattice) -> Iterator[Lattice]:
    """With one more row or column, where ink runs around each of its cells: frames that touch make no tiles."""
    if min(lattice.rows, lattice.cols) < 2 or len(lattice.centres) != lattice.rows * lattice.cols:
        return
    if lattice.rows == lattice.cols > 2:  # a square is complete
        return
    centres = lattice.centres.reshape(lattice.rows, lattice.cols, 2)
    sides = SIDES * twice(lattice.size) + 3 * OUTWARDS
    for axis, end in product((0, 1), (0, -1)):
        line = 2 * centres.take([end], axis) - centres.take([-2 if end else 1], axis)
        if ink.amounts(twice(line.reshape(-1, 1, 2)) + sides).min() >= 0.8 * min(lattice.size):
            grown = np.concatenate([centres, line] if end else [line, centres], axis)
            yield replace(lattice, rows=grown.shape[0], cols=grown.shape[1], centres=grown.reshape(-1, 2))


def _halves(xs: list[float]) -> list[list[float]]:
    """The two rows of an analogy that is written on one line, as in A : B :: C : ?"""
    if len(xs) not in (4, 6):
        return []
    pitches = [after - before for before, after in pairwise(xs)]
    between = pitches.pop(len(pitches) // 2)
    return [xs[: len(xs) // 2], xs[len(xs) // 2 :]] if max(pitches) < 1.05 * min(pitches) < between / 1.1 else []


def _steps(places: list[float], side: float) -> list[float]:
    """Evenly spaced places with any single gap filled in; none if they are uneven or their cells would overlap."""
    if len(places) == 1:
        return places
    pitch = min(after - before for before, after in pairwise(places))
    if not 0.9 * side <= pitch <= MAX_ASPECT * side:
        return []
    filled = places[:1]
    for before, after in pairwise(places):
        steps = (after - before) / pitch
        if steps > 2 + ALIGNED or abs(steps - round(steps)) > ALIGNED:
            return []
        filled += [(before + after) / 2, after][-round(steps) :]
    return filled


def _unevenness(places: list[float]) -> float:
    pitches = [after - before for before, after in pairwise(places) if after > before] or [1]
    return 3 * (max(pitches) / min(pitches) - 1)
