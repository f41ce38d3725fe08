"""Wipes frames and rules from the edges of a stack of cells. Ink that touches them stays."""

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Flags, Floats
from autorel_observer.sheet.raster import runs, square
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


def peel_frames(pixels: Pixels, outline: MatLike | None) -> Floats:
    """Works in place on the shades of cell × height × width. Returns the bounds of what lay inside the frames."""
    height, width = pixels.shape[1:]
    sideways = pixels.transpose(0, 2, 1)
    sides = pixels, sideways[:, ::-1], pixels[:, ::-1], sideways  # each with one side on top
    top, right, bottom, left = insets = [_peel_top(side) for side in sides]
    if outline is not None:
        inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [cv2.convexHull(outline)], 1)
        thickness = sorted(insets)[2] + 1
        inside = cv2.erode(inside, square(2 * thickness + 1), borderType=cv2.BORDER_CONSTANT, borderValue=0)
        pixels |= (inside == 0) * np.uint8(255)
        _wipe_badge(pixels, outline[:, 0])
    return np.array([left, top, width - right, height - bottom], float)


def _wipe_badge(pixels: Pixels, outline: MatLike) -> None:
    """What sticks out of every frame at one place is a badge, and the rest of it lies in the cell."""
    size = np.array(pixels.shape[2:0:-1])
    beyond = outline[((outline < -STRAY) | (outline > size + STRAY)).any(axis=1)]
    if len(beyond) and (reach := np.ptp(beyond, axis=0).max()) < LARGEST_BADGE * size.min():
        left, top = (beyond.max(axis=0) - reach - 2 * STRAY).clip(0)
        right, bottom = beyond.min(axis=0) + reach + 2 * STRAY
        pixels[:, top:bottom, left:right] = 255


def _peel_top(pixels: Pixels) -> int:
    """Wipes the lines along the top of the cells, and returns how deep they went."""
    levels = _frame_levels(pixels)
    if not 0 < (depth := len(levels)) < pixels.shape[1] / 4:
        return 0
    band = pixels[:, : depth + SLIVER + 1]
    if band[:, depth:, depth:-depth].min(initial=255) >= BARE:
        band[:, :depth] = 255  # nothing comes near the frame
        return depth
    inked = band < BARE
    inked[:, :depth] = band[:, :depth] < levels[:, None] - STANDS_OUT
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


def _frame_levels(pixels: Pixels) -> Floats:
    """The shade of the frame in each row of pixels from the top, as deep as it goes.

    A row belongs to a line if nearly all its middle stretch is dark, and to the frame if that is so in most cells.
    """
    count, height, width = pixels.shape
    depth = min(height, round(THICKEST_FRAME * height) + 3)
    band = pixels[:, :depth, width // 5 : width - width // 5 : max(width // 32, 1)]
    if band[:, : int(HUGGING * height) + 1].min() >= 255 - FAINTEST:
        return np.empty(0)
    band = band.astype(np.int16)  # which sorts faster
    band[:, 1:] = np.minimum(band[:, 1:], band[:, :-1])  # a line may waver by a pixel
    along = np.sort(band, axis=2)[:, :, band.shape[2] * 4 // 5]
    darkest, usual = np.sort(along, axis=0)[[0, (count - 1) // 2]]
    end = 0
    for start, stop in runs(usual < 255 - FAINTEST):
        if start - end > HUGGING * height or stop == depth:
            break
        end = stop
    end += int((darkest[end : end + STRAY] < 255 - FAINTEST).cumprod().sum())
    return np.asarray(darkest[:end], float)
