"""Lays a puzzle's panels out as one picture, and rubs out the guides and dividers that they all share."""

import cv2
import numpy as np

from autorel_observer.figures.ink import (
    MIN_CONTRAST,
    SIDE,
    WHITE,
    Image,
    closed,
    contrast,
    grown,
    opened,
    outer_contours,
)
from autorel_observer.figures.view import MARGIN, View
from autorel_observer.panels import Pixels

NEAR_SIDE = range(150, 177)
"""Panels of these sizes are read as they are, since resampling blurs the fill of a small figure."""
FAINT = 70
"""The most contrast of a guide."""
MIN_GUIDE_AREA = 40
MIN_DIVIDER_LENGTH = 0.55 * SIDE
MAX_DIVIDER_WIDTH = 7

Band = tuple[slice, slice, slice]


class Mosaic:
    """The panels one below another, each in a white margin, so that one library call serves them all."""

    def __init__(self, panels: list[Pixels]) -> None:
        self.side = len(panels[0]) if len(panels[0]) in NEAR_SIDE else SIDE
        self.pitch = self.side + 2 * MARGIN
        pages = np.empty((len(panels), self.pitch, self.pitch, 3), np.uint8)
        for panel, page in zip(panels, pages, strict=True):
            cv2.copyMakeBorder(_resized(panel, self.side), *[MARGIN] * 4, cv2.BORDER_CONSTANT, page, WHITE)
        self.pixels = pages.reshape(-1, self.pitch, 3)
        self.tone = contrast(self.pixels)
        tones = self.tone.reshape(pages.shape[:3])
        _rub_out_shared(pages, tones)
        self.views = [View(*page, WHITE, -MARGIN, -MARGIN, self.side) for page in zip(pages, tones, strict=True)]


def _resized(panel: Pixels, side: int) -> Pixels:
    if panel.shape[:2] == (side, side):
        return panel
    ratio = len(panel) / side
    if 1.25 < ratio < 2:  # As good as averaging areas at such a ratio, and several times as fast.
        panel = np.asarray(cv2.GaussianBlur(panel, (3, 3), 0.33 * ratio), np.uint8)
    smoothing = cv2.INTER_CUBIC if ratio < 1 else cv2.INTER_LINEAR if ratio < 2 else cv2.INTER_AREA
    return np.asarray(cv2.resize(panel, (side, side), interpolation=smoothing), np.uint8)


def _rub_out_shared(pages: Pixels, tones: Image) -> None:
    drawn = [grown(tone) for tone in tones if tone.max() > MIN_CONTRAST]
    if len(drawn) < 3:
        return
    shared = np.min(drawn, axis=0)
    if cv2.countNonZero(guides := grown(_faint_lines(shared))) >= MIN_GUIDE_AREA:
        _rub_out(pages, tones, guides & _faint_lines(tones.reshape(-1, len(shared))).reshape(tones.shape))
    for band in _dividers(shared):
        _rub_out(pages[band], tones[band], _divider_in(tones[band]))


def _rub_out(pages: Pixels, tones: Image, mask: Image) -> None:
    spots = np.unravel_index(np.flatnonzero(mask.view(bool)), mask.shape)
    pages[spots], tones[spots] = 255, 0


def _faint_lines(tone: Image) -> Image:
    """Faint ink that is neither the blur of strong ink nor part of a pale fill."""
    present = (tone > MIN_CONTRAST // 3).view(np.uint8)
    faint: Image = present & (grown(tone, 2) < FAINT)
    return faint & (1 - grown(opened(present, 4))) if faint.any() else faint


def _dividers(shared: Image) -> list[Band]:
    """The bands across the panels that hold a long, straight and lone line of the shared ink."""
    bands: list[Band] = []
    for contour in outer_contours((shared > MIN_CONTRAST).view(np.uint8)):
        x, y, width, height = cv2.boundingRect(contour)
        if width > MIN_DIVIDER_LENGTH and height <= MAX_DIVIDER_WIDTH:
            bands.append(np.s_[:, max(0, y - 2) : y + height + 2, :])
        elif height > MIN_DIVIDER_LENGTH and width <= MAX_DIVIDER_WIDTH:
            bands.append(np.s_[:, :, max(0, x - 2) : x + width + 2])
    return bands


def _divider_in(bands: Image) -> Image:
    """What is no stronger than its band's usual cross-section, except where other ink crosses it."""
    if bands.shape[1] > bands.shape[2]:
        return _divider_in(bands.transpose(0, 2, 1)).transpose(0, 2, 1)
    length = bands.shape[2]
    tones = bands.astype(np.float32, order="C").reshape(-1, length)
    usual = np.sort(tones)[:, [int(0.6 * length)]]
    other = (tones > 1.15 * usual + MIN_CONTRAST).view(np.uint8)
    return np.asarray((usual > MIN_CONTRAST / 3) & (closed(other, 2) & grown(other) == 0)).reshape(bands.shape)
