"""Wipes frames and rules from the edges of a stack of cells. Ink that touches them stays."""

from functools import lru_cache
from itertools import takewhile

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.runs import runs
from autorel_observer.sheet.bounds import Flags
from autorel_observer.sheet.raster import square
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.ink import FAINTEST

THICKEST_FRAME = 0.08
HUGGING = 0.03
"""Shares of a cell. A line that starts this close to the cell's edge, or to the line before it, is frame too."""
LARGEST_BADGE = 0.35
STANDS_OUT = 60
"""Ink that is this much darker than a pale frame is kept where it crosses it."""
BARE = 255 - 2 * FAINTEST
STRAY = 2
"""Pixels by which one cell's frame may lie deeper than the others'."""
SLIVER = 3
PROBES = np.linspace(0.2, 0.8, 20, endpoint=False)[None]
"""Where a row of pixels is looked at, as shares of its length."""
NEARLY_ALL = 16
"""Of those."""
LINE = 255 - FAINTEST


def peel_frames(pixels: Pixels, outline: MatLike | None) -> Rect:
    """Works in place on the shades of cell × height × width. Returns the bounds of what lay inside the frames."""
    height, width = pixels.shape[1:]
    sideways = pixels.transpose(0, 2, 1)
    sides = pixels, sideways[:, ::-1], pixels[:, ::-1], sideways  # each with one side on top
    top, right, bottom, left = insets = list(map(_peel_top, sides, _frame_levels(pixels)))
    if outline is not None:
        inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [cv2.convexHull(outline)], 1)
        thickness = sorted(insets)[2] + 1
        inside = cv2.erode(inside, square(2 * thickness + 1), borderType=cv2.BORDER_CONSTANT, borderValue=0)
        pixels |= (inside == 0) * np.uint8(255)
        _wipe_badge(pixels, outline[:, 0])
    return Rect(left, top, width - right, height - bottom)


def _wipe_badge(pixels: Pixels, outline: MatLike) -> None:
    """What sticks out of every frame at one place is a badge, and the rest of it lies in the cell."""
    size = np.array(pixels.shape[2:0:-1])
    beyond = outline[((outline < -STRAY) | (outline > size + STRAY)).any(axis=1)]
    if len(beyond) and (reach := np.ptp(beyond, axis=0).max()) < LARGEST_BADGE * size.min():
        left, top = (beyond.max(axis=0) - reach - 2 * STRAY).clip(0)
        right, bottom = beyond.min(axis=0) + reach + 2 * STRAY
        pixels[:, top:bottom, left:right] = 255


def _peel_top(pixels: Pixels, levels: list[int]) -> int:
    """Wipes the lines along the top of the cells, and returns how deep they went."""
    if not 0 < (depth := len(levels)) < pixels.shape[1] / 4:
        return 0
    band = pixels[:, : depth + SLIVER + 1]
    if band[:, depth:, depth:-depth].min(initial=255) >= BARE:
        band[:, :depth] = 255  # nothing comes near the frame
        return depth
    inked = band < BARE
    inked[:, :depth] = band[:, :depth] < np.array(levels)[:, None] - STANDS_OUT
    kept = _reaching_in(inked, depth + 2 * SLIVER)
    inked[:, :depth] = True
    band[inked & ~kept] = 255
    return depth


def _reaching_in(inked: Flags, corner: int) -> Flags:
    """The ink that reaches the band's last row between the corners. The rest is what a bent frame has left."""
    count, rows, width = inked.shape
    parted = np.zeros((count, rows + 1, width), np.uint8)
    parted[:, :rows] = inked
    total, labels = cv2.connectedComponents(parted.reshape(-1, width))
    pieces = np.asarray(labels, np.int32).reshape(parted.shape)[:, :rows]
    reaches = np.zeros(total, bool)
    reaches[pieces[:, -1, corner:-corner]] = True
    return np.asarray(reaches.take(pieces) & inked)


def _frame_levels(pixels: Pixels) -> list[list[int]]:
    """For each side, clockwise from the top: the shade of the frame in each row of pixels, as deep as it goes.

    A row belongs to a line if nearly all its middle stretch is dark, and to the frame if that is so in most cells.
    """
    count, height, width = pixels.shape
    bands = pixels.reshape(count, -1).take(_probes(height, width), axis=1)  # cell × side × row × probe
    if bands[:, :, : int(HUGGING * max(height, width)) + 1].min() >= LINE:
        return [[]] * 4
    rows = bands.astype(np.int16)  # which sorts faster
    rows[:, :, 1:] = np.minimum(bands[:, :, 1:], bands[:, :, :-1])  # a line may waver by a pixel
    rows.sort(axis=3)
    along = np.sort(rows[..., NEARLY_ALL], axis=0)
    darkest, is_line = along[0].tolist(), along[(count - 1) // 2] < LINE
    return list(map(_hugging, darkest, is_line, (height, width) * 2))


@lru_cache(maxsize=16)
def _probes(height: int, width: int) -> NDArray[np.intp]:
    """Places in a cell's flat pixels: side × row × probe."""
    rows = np.arange(_depth(max(height, width)))[:, None]
    top = np.minimum(rows, height - 1) * width + (PROBES * width).astype(np.intp)
    left = np.minimum(rows, width - 1) + (PROBES * height).astype(np.intp) * width
    last = height * width - 1
    return np.array([top, last - left, last - top, left])


def _depth(side: int) -> int:
    return min(side, round(THICKEST_FRAME * side) + 3)


def _hugging(darkest: list[int], is_line: Flags, side: int) -> list[int]:
    """The darkest shade of each row, as far as lines follow each other closely."""
    depth, end = _depth(side), 0
    for start, stop in runs(is_line[:depth]):
        if start - end > HUGGING * side or stop == depth:
            break
        end = stop
    return darkest[:end] + list(takewhile(lambda shade: shade < LINE, darkest[end : min(end + STRAY, depth)]))
