"""Wipes frames and rules from the edges of a stack of cells. Ink that touches them stays."""

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.ink import FAINTEST, runs
from autorel_observer.sheet.page import Floats, grey, square

THICKEST_FRAME = 0.08
HUGGING = 0.03
"""Shares of a cell. A line that starts this close to the cell's edge, or to the line before it, is frame too."""
STANDS_OUT = 60
"""Ink that is this much darker than a pale frame is kept where it crosses it."""
STRAY = 2
"""Pixels by which one cell's frame may lie deeper than the others'."""
SLIVER = 3
PROBES = 20


def peel_frames(pixels: Pixels, outline: MatLike | None) -> Floats:
    """Works in place on cell × height × width × channel. Returns the bounds of what lay inside the frames."""
    height, width = pixels.shape[1:3]
    sides = [np.rot90(pixels, turns, axes=(1, 2)) for turns in range(4)]
    top, right, bottom, left = insets = [_peel_top(side) for side in sides]
    if outline is not None:
        inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [cv2.convexHull(outline)], 1)
        thickness = sorted(insets)[2] + 1
        inside = cv2.erode(inside, square(2 * thickness + 1), borderType=cv2.BORDER_CONSTANT, borderValue=0)
        pixels |= np.dstack([(inside == 0) * np.uint8(255)] * 3)
    for side, inset in zip(sides, insets, strict=True):
        if inset:
            _wipe_slivers(side[:, : inset + SLIVER + 1], max(insets) + SLIVER)
    return np.array([left, top, width - right, height - bottom], float)


def _peel_top(pixels: Pixels) -> int:
    """Wipes the lines along the top of the cells, and returns how deep they went."""
    levels = _frame_levels(pixels)
    band = pixels[:, : len(levels)]
    if len(levels) and levels.min() < 255 - STANDS_OUT:
        band[255 - grey(band) <= levels[:, None] + STANDS_OUT] = 255
    else:
        band[...] = 255
    return len(levels)


def _wipe_slivers(band: Pixels, corner: int) -> None:
    """Wipes what a bent or blurred frame has left: ink that does not reach the band's last row, between the corners."""
    inked = grey(band) < 255 - 2 * FAINTEST
    if not inked.any():
        return
    parted = np.pad(inked, ((0, 0), (0, 1), (0, 0))).view(np.uint8)
    count, pieces = cv2.connectedComponents(parted.reshape(-1, parted.shape[2]))
    pieces = pieces.reshape(parted.shape)[:, :-1]
    is_sliver = np.ones(count, bool)
    is_sliver[pieces[:, -1, corner:-corner]] = is_sliver[0] = False
    band[is_sliver[pieces]] = 255


def _frame_levels(pixels: Pixels) -> Floats:
    """The darkness of the frame in each row of pixels from the top, as deep as it goes.

    A row belongs to a line if nearly all its middle stretch is dark, and to the frame if that is so in most cells.
    """
    count, height, width = pixels.shape[:3]
    depth = min(height, round(THICKEST_FRAME * height) + 3)
    band = grey(pixels[:, :depth, np.linspace(0.2 * width, 0.8 * width, PROBES).astype(int)])
    band[:, 1:] = np.minimum(band[:, 1:], band[:, :-1])  # a line may waver by a pixel
    along = np.sort(band, axis=2)[:, :, PROBES * 5 // 6]
    darkest, usual = 255.0 - np.sort(along, axis=0)[[0, (count - 1) // 2]]
    end = 0
    for start, stop in runs(usual > FAINTEST):
        if start - end > HUGGING * height or stop == depth:
            break
        end = stop
    end += int(np.cumprod(darkest[end : end + STRAY] > FAINTEST).sum())
    return np.asarray(darkest[:end])
