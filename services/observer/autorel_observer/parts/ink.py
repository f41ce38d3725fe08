"""Separate each panel's ink into thin lines and filled areas.

All panels are stacked into one tall picture, so that each step is a single call to OpenCV.
"""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.panels import Pixels

Mask = NDArray[Any]
"""Bytes that are 0 or 1."""
Points = NDArray[np.complex64]
"""x + iy in pixels of a tile, so that multiplying by a unit number turns them clockwise."""
Indices = NDArray[np.intp]

SIDE = 120
"""The side at which panels are read. Every length in this package is in pixels at this scale."""
MARGIN = 4
"""White around each panel, which keeps its neighbours in the stack out of every filter's reach."""
TILE = SIDE + 2 * MARGIN
CENTRE = (TILE - 1) / 2 * (1 + 1j)

WIDEST_LINE = 6
FAINTEST_LINE = 40
"""How much darker than its surroundings a line is, at least. Less is a guide line or compression noise."""
PALEST_AREA = 20
DARKEST_GROUND = 200
"""On an area darker than this, a line cannot be seen."""


@dataclass(frozen=True)
class Ink:
    """A puzzle's panels, one under the other."""

    count: int
    colours: Pixels
    ground: Pixels
    """The darkness that is left when the lines are rubbed out."""
    lines: Mask
    skeleton: Mask
    """The lines, one pixel wide."""
    areas: Mask
    opaque: Mask
    """The areas that would hide a line."""


def square(side: int) -> Mask:
    return np.ones((side, side), np.uint8)


def above(picture: NDArray[Any], level: float) -> Mask:
    return cv2.threshold(picture, level, 1, cv2.THRESH_BINARY)[1]


def locate(mask: Mask) -> tuple[Indices, Points]:
    """The panel and the place of each set pixel of a stack."""
    panels, places = np.divmod(np.flatnonzero(mask.view(bool)), TILE * TILE)
    return panels, (places % TILE + 1j * (places // TILE)).astype(np.complex64)


def offsets(points: NDArray[Any]) -> NDArray[np.int32]:
    """The index of each point in a flattened tile. Points beyond the tile fall on its white edge."""
    x, y = (np.clip(axis + 0.5, 0, TILE - 1).astype(np.int32) for axis in (points.real, points.imag))
    return np.asarray(y * TILE + x)


def separate(panels: list[Pixels]) -> Ink:
    colours = np.full((len(panels), TILE, TILE, 3), 255, np.uint8)
    for tile, panel in zip(colours, panels, strict=True):
        tile[MARGIN:-MARGIN, MARGIN:-MARGIN] = _resized(panel)
    stack = colours.reshape(-1, TILE, 3)
    red, green, blue = cv2.split(stack)
    darkness = ~np.minimum(np.minimum(red, green), blue)
    ground = _rub_out_lines(darkness)
    relief = cv2.subtract(darkness, ground)
    # Measuring a line at half its own height gives faint and bold lines their true width.
    lines = above(relief, FAINTEST_LINE) & (relief > cv2.dilate(relief, square(3)) // 2)
    opaque = above(ground, DARKEST_GROUND)
    lines &= 1 - cv2.dilate(opaque, square(3))
    return Ink(len(panels), stack, ground, lines, _thin(lines), above(ground, PALEST_AREA), opaque)


def _resized(panel: Pixels) -> NDArray[Any]:
    while len(panel) >= 2 * SIDE:
        panel = np.asarray(cv2.resize(panel, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR))
    return cv2.resize(panel, (SIDE, SIDE), interpolation=cv2.INTER_LINEAR)


def _rub_out_lines(darkness: Pixels) -> NDArray[Any]:
    """Keep what is wider than a line, and give it back the corners that this rounds off."""
    ground = cv2.morphologyEx(darkness, cv2.MORPH_OPEN, square(WIDEST_LINE + 1))
    stout = cv2.morphologyEx(darkness, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    return np.minimum(cv2.dilate(ground, square(3)), np.maximum(stout, ground))


_NEIGHBOUR_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)
_RING = (np.arange(256)[:, None] >> np.arange(8)) & 1
"""For each code of a pixel's surroundings, which neighbours are set, clockwise from the one above."""
BRANCHES = (_RING > np.roll(_RING, 1, axis=1)).sum(axis=1).astype(np.uint8)
"""For each code, how many separate runs of neighbours there are: 1 at a line's end, 3 or more where lines meet."""


def surroundings(mask: Mask) -> NDArray[Any]:
    """Each pixel's eight neighbours as one byte."""
    return cv2.filter2D(mask, -1, _NEIGHBOUR_BITS, borderType=cv2.BORDER_CONSTANT)


def _survivors(ring: NDArray[Any]) -> Mask:
    """For each code, whether a pixel outlasts one pass of Guo and Hall's thinning."""
    sides, corners = ring[:, 0::2], ring[:, 1::2]
    following = np.roll(sides, -1, axis=1)
    simple = ((1 - sides) & (corners | following)).sum(axis=1) == 1
    bulk = np.minimum((sides | corners).sum(axis=1), (corners | following).sum(axis=1))
    sheltered = (ring[:, 4] | ring[:, 5] | (1 - ring[:, 7])) & ring[:, 6]
    return np.asarray(~(simple & (bulk >= 2) & (bulk <= 3) & (sheltered == 0)), np.uint8)


_PASSES = (_survivors(_RING), _survivors(np.roll(_RING, 4, axis=1)))


def _thin(mask: Mask) -> Mask:
    for survivors in _PASSES * (WIDEST_LINE // 2):
        mask = mask & cv2.LUT(surroundings(mask), survivors)
    return mask
