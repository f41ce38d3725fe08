"""Brings panels to the working size, and rubs out the guides and dividers that they all share."""

from functools import reduce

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

FAINT = 70
"""The most contrast of a guide."""
MIN_GUIDE_AREA = 40
MIN_DIVIDER_LENGTH = 0.55 * SIDE
MAX_DIVIDER_WIDTH = 7

Band = tuple[slice, slice]


def foregrounds(panels: list[Pixels]) -> list[View]:
    """A view of each panel, SIDE pixels wide and with a white margin, that shows only its figures."""
    views = [View(pixels, contrast(pixels), WHITE, -MARGIN, -MARGIN) for pixels in map(_framed, panels)]
    drawn = [grown(view.tone) for view in views if view.tone.max() > MIN_CONTRAST]
    if len(drawn) < 3:
        return views
    shared = reduce(cv2.min, drawn)
    dividers = _dividers(shared)
    guides = grown(_faint_lines(shared))
    if cv2.countNonZero(guides) >= MIN_GUIDE_AREA:
        views = [view.with_only(1 - (guides & _faint_lines(view.tone))) for view in views]
    for band in dividers:
        views = [_without_divider(view, band) for view in views]
    return views


def _framed(panel: Pixels) -> Pixels:
    if panel.shape[:2] != (SIDE, SIDE):
        smoothing = cv2.INTER_AREA if len(panel) > SIDE else cv2.INTER_CUBIC
        panel = np.asarray(cv2.resize(panel, (SIDE, SIDE), interpolation=smoothing), np.uint8)
    return np.asarray(cv2.copyMakeBorder(panel, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT, value=WHITE))


def _faint_lines(tone: Image) -> Image:
    """Faint ink that is neither the blur of strong ink nor part of a pale fill."""
    present = (tone > MIN_CONTRAST / 3).view(np.uint8)
    return np.asarray(present & (grown(tone, 2) < FAINT) & (1 - grown(opened(present, 4))))


def _dividers(shared: Image) -> list[Band]:
    """The bands across the panel that hold a long, straight and lone line of the shared ink."""
    bands: list[Band] = []
    for contour in outer_contours((shared > MIN_CONTRAST).view(np.uint8)):
        x, y, width, height = cv2.boundingRect(contour)
        if width > MIN_DIVIDER_LENGTH and height <= MAX_DIVIDER_WIDTH:
            bands.append(np.s_[max(0, y - 2) : y + height + 2, :])
        elif height > MIN_DIVIDER_LENGTH and width <= MAX_DIVIDER_WIDTH:
            bands.append(np.s_[:, max(0, x - 2) : x + width + 2])
    return bands


def _without_divider(view: View, band: Band) -> View:
    """Rubs out what is no stronger than the band's usual cross-section, except where other ink crosses it."""
    tone = view.tone[band]
    along = int(tone.shape[1] > tone.shape[0])
    usual = np.sort(tone, axis=along).take([int(0.6 * max(tone.shape))], axis=along)
    other = (tone > 1.15 * usual + MIN_CONTRAST).view(np.uint8)
    pixels = view.pixels.copy()
    pixels[band][(usual > MIN_CONTRAST / 3) & (closed(other, 2) & grown(other) == 0)] = 255
    return view.repainted(pixels)
