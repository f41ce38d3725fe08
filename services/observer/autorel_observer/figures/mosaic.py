"""Lays a puzzle's panels out as one picture."""

import cv2
import numpy as np

from autorel_observer.figures.backdrop import backdrop_of
from autorel_observer.figures.ink import SIDE, WHITE, contrast
from autorel_observer.figures.view import MARGIN, View
from autorel_observer.panels import Pixels

NEAR_SIDE = range(150, 177)
"""Panels of these sizes are read as they are, since resampling blurs the fill of a small figure."""


class Mosaic:
    """The panels in a row, each on a page with a white margin, and without their backdrop.

    One library call then serves them all. A row suits OpenCV's filters, which pay for each line of pixels.
    """

    def __init__(self, panels: list[Pixels]) -> None:
        side = len(panels[0]) if len(panels[0]) in NEAR_SIDE else SIDE
        self.pitch = side + 2 * MARGIN
        row = np.full((self.pitch, len(panels) * self.pitch, panels[0].shape[2]), 255, np.uint8)
        for left, panel in zip(range(MARGIN, row.shape[1], self.pitch), panels, strict=True):
            row[MARGIN:-MARGIN, left : left + side] = _resized(panel, side).reshape(side, side, -1)
        grey = row.shape[2] == 1
        self.pixels = np.asarray(cv2.cvtColor(row, cv2.COLOR_GRAY2RGB), np.uint8) if grey else row
        self.tone = ~row[..., 0] if grey else contrast(row)
        spots = backdrop_of(self.tone)
        self.tone.put(spots, 0)
        self.pixels.put(3 * spots + np.arange(3)[:, None], 255)
        pages = [np.s_[:, left : left + self.pitch] for left in range(0, row.shape[1], self.pitch)]
        self.views = [View(self.pixels[page], self.tone[page], WHITE, -MARGIN, -MARGIN, side) for page in pages]


def _resized(panel: Pixels, side: int) -> Pixels:
    if panel.shape[:2] == (side, side):
        return panel
    ratio = len(panel) / side
    if 1.25 < ratio < 2:  # As good as averaging areas at such a ratio, and several times as fast.
        panel = np.asarray(cv2.GaussianBlur(panel, (3, 3), 0.33 * ratio), np.uint8)
    smoothing = cv2.INTER_CUBIC if ratio < 1 else cv2.INTER_LINEAR if ratio < 2 else cv2.INTER_AREA
    return np.asarray(cv2.resize(panel, (side, side), interpolation=smoothing), np.uint8)
