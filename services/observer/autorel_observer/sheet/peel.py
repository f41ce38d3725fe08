"""Wipes frames and rules from the edges of a stack of cells. Ink that touches them stays."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.sheet.ink import FAINTEST, runs
from autorel_observer.sheet.page import Floats, grey, square

THICKEST_FRAME = 0.08
HUGGING = 0.03
"""Shares of a cell. A line that starts this close to the cell's edge, or to the line before it, is frame too."""
LARGEST_BADGE = 0.35
STANDS_OUT = 60
"""Ink that is this much darker than a pale frame is kept where it crosses it."""
STRAY = 2
"""Pixels by which one cell's frame may lie deeper than the others'."""
SLIVER = 3
PROBES = 20


def peel_frames(pixels: Pixels, outline: MatLike | None) -> Floats:
    """Works in place on cell × height × width × channel. Returns the bounds of what lay inside the frames."""
    height, width = pixels.shape[1:3]
    top, right, bottom, left = insets = [_peel_top(np.rot90(pixels, turns, axes=(1, 2))) for turns in range(4)]
    if outline is not None:
        inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [cv2.convexHull(outline)], 1)
        thickness = sorted(insets)[2] + 1
        inside = cv2.erode(inside, square(2 * thickness + 1), borderType=cv2.BORDER_CONSTANT, borderValue=0)
        pixels |= np.dstack([(inside == 0) * np.uint8(255)] * 3)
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
    darkness = 255 - grey(band)
    inked = darkness > 2 * FAINTEST
    inked[:, :depth] = darkness[:, :depth] > levels[:, None] + STANDS_OUT
    kept = _reaching_in(inked, depth + 2 * SLIVER)
    cells, rows, columns = np.nonzero(kept[:, :depth])
    crossing = band[cells, rows, columns]
    band[:, :depth] = 255
    band[cells, rows, columns] = crossing
    band[np.nonzero(inked & ~kept)] = 255
    return depth


def _reaching_in(inked: NDArray[np.bool_], corner: int) -> NDArray[np.bool_]:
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
