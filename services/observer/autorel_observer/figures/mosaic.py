"""Lays a puzzle's panels out as one picture, and rubs out the guides and dividers that they all share."""

from functools import reduce
from itertools import compress

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import middle
from autorel_observer.figures.ink import (
    MIN_CONTRAST,
    NEARBY,
    SIDE,
    WHITE,
    Image,
    closed,
    contrast,
    grown,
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
FLANK = 12
MAX_FLANKED = 0.6
"""A line with more ink beside it, in every panel, is one of a pattern's."""
_FILL = np.ones((7, 7), np.uint8)
"""No guide is broad enough to hold this."""


class Mosaic:
    """The panels one below another, each in a white margin, so that one library call serves them all."""

    def __init__(self, panels: list[Pixels]) -> None:
        self.side = len(panels[0]) if len(panels[0]) in NEAR_SIDE else SIDE
        self.pitch = self.side + 2 * MARGIN
        pages = np.empty((len(panels), self.pitch, self.pitch, 3), np.uint8)
        for panel, page in zip(panels, pages, strict=True):
            cv2.copyMakeBorder(
                _resized(panel, self.side), MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT, page, WHITE
            )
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
    drawn = tones.reshape(len(tones), -1).max(axis=1) > MIN_CONTRAST
    if drawn.sum() < 3:
        return
    column = tones.reshape(-1, tones.shape[2])
    shared = reduce(cv2.min, compress(grown(column).reshape(tones.shape), drawn))
    if cv2.countNonZero(guides := grown(_faint_lines(shared))) >= MIN_GUIDE_AREA:
        _rub_out(pages, tones, guides & _faint_lines(column).reshape(tones.shape))
    for contour in outer_contours((shared > MIN_CONTRAST).view(np.uint8)):
        x, y, width, height = cv2.boundingRect(contour)
        _rub_out_divider(pages, tones, drawn, (x, y, width, height))
        _rub_out_divider(pages.swapaxes(1, 2), tones.swapaxes(1, 2), drawn, (y, x, height, width))


def _rub_out(pages: Pixels, tones: Image, mask: Image) -> None:
    spots = np.unravel_index(np.flatnonzero(mask.view(bool)), mask.shape)
    pages[spots], tones[spots] = 255, 0


def _faint_lines(tone: Image) -> Image:
    """Faint ink that is neither the blur of strong ink nor part of a pale fill."""
    present = (tone > MIN_CONTRAST // 3).view(np.uint8)
    fills: Image = cv2.dilate(cv2.erode(present, _FILL), np.ones(np.add(_FILL.shape, 4), np.uint8))
    return np.asarray(present & (cv2.dilate(tone, NEARBY) < FAINT) & (1 - fills))


def _rub_out_divider(pages: Pixels, tones: Image, drawn: Image, box: cv2.typing.Rect) -> None:
    """If the box holds a long, level and lone line, rubs out all but the ink that crosses it."""
    x, y, length, width = box
    if length < MIN_DIVIDER_LENGTH or width > MAX_DIVIDER_WIDTH:
        return
    band = np.s_[:, max(0, y - 2) : y + width + 2]
    flanks = (tones[:, max(0, start) : start + FLANK, x : x + length] for start in (y - FLANK - 1, y + width + 1))
    flanked = np.logical_or(*(flank.max(axis=1, initial=0) > MIN_CONTRAST for flank in flanks))
    if flanked[drawn].mean(axis=1).min() > MAX_FLANKED:
        return
    lines = tones[band].astype(np.float32, order="C").reshape(-1, tones.shape[2])
    usual = np.sort(lines)[:, [int(0.6 * lines.shape[1])]]
    weights = tones[band].sum(axis=1, dtype=np.float32)  # A line that only wanders in its band keeps its weight.
    heavy = (weights > 1.2 * middle(weights)[:, None] + MIN_CONTRAST).repeat(len(lines) // len(tones), axis=0)
    other = (heavy & (lines > 1.15 * usual + MIN_CONTRAST)).view(np.uint8)
    own = ((usual > MIN_CONTRAST / 3) | ~heavy) & (lines > 0) & (closed(other, 2) & grown(other) == 0)
    _rub_out(pages[band], tones[band], own.reshape(tones[band].shape))
