"""Brings panels to the working size, and rubs out the guides and dividers that they all share."""

from functools import reduce

import cv2
import numpy as np

from autorel_observer.figures.ink import MIN_CONTRAST, SIDE, WHITE, Image, grown, opened, outer_contours
from autorel_observer.figures.region import MARGIN, View
from autorel_observer.panels import Pixels

FAINT = 70
"""The most contrast of a guide."""
MIN_GUIDE_AREA = 40
MIN_DIVIDER_LENGTH = 0.55 * SIDE
MAX_DIVIDER_WIDTH = 7


def foregrounds(panels: list[Pixels]) -> list[View]:
    """A view of each panel, SIDE pixels wide and with a white margin, that shows only its figures."""
    views = [View(_framed(panel), WHITE, -MARGIN, -MARGIN) for panel in panels]
    drawn = [grown(view.tone) for view in views if view.tone.max() > MIN_CONTRAST]
    if len(drawn) < 3:
        return views
    shared = reduce(cv2.min, drawn)
    dividers = _dividers(shared)
    guides = grown(_faint_lines(shared))
    if cv2.countNonZero(guides) >= MIN_GUIDE_AREA:
        views = [view.with_only(1 - (guides & _faint_lines(view.tone))) for view in views]
    if dividers.any():
        views = [view.with_only(_clear_of(dividers, view.tone)) for view in views]
    return views


def _framed(panel: Pixels) -> Pixels:
    if panel.shape[:2] != (SIDE, SIDE):
        smoothing = cv2.INTER_AREA if len(panel) > SIDE else cv2.INTER_CUBIC
        panel = np.asarray(cv2.resize(panel, (SIDE, SIDE), interpolation=smoothing), np.uint8)
    return np.asarray(cv2.copyMakeBorder(panel, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT, value=WHITE))


def _faint_lines(tone: Image) -> Image:
    """Faint ink that is neither the blur of strong ink nor part of a pale fill."""
    faint = (tone > MIN_CONTRAST / 3).view(np.uint8) & (grown(tone, 2) < FAINT)
    return faint & (1 - grown(opened((tone > MIN_CONTRAST / 3).view(np.uint8), 4)))


def _dividers(shared: Image) -> Image:
    """The long, straight and lone lines of the shared ink."""
    dividers = np.zeros_like(shared)
    for contour in outer_contours((shared > MIN_CONTRAST).view(np.uint8)):
        x, y, width, height = cv2.boundingRect(contour)
        if max(width, height) > MIN_DIVIDER_LENGTH and min(width, height) <= MAX_DIVIDER_WIDTH:
            reach_x, reach_y = (SIDE, 1) if width > height else (1, SIDE)
            dividers[max(0, y - reach_y) : y + height + reach_y, max(0, x - reach_x) : x + width + reach_x] = 1
    return dividers


def _clear_of(dividers: Image, tone: Image) -> Image:
    """All but the dividers, which are kept next to other ink, so that a figure that touches one stays whole."""
    beside = grown((tone > FAINT).view(np.uint8) & (1 - dividers), 3)
    return (1 - dividers) | beside
