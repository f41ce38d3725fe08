"""Tells the marks that may be figures from the print, the bars and the specks of a page."""

import cv2
import numpy as np

from autorel_observer.sheet.bounds import Flags, sizes, within
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded

SPECK = 0.004
LARGEST_GRAIN = 0.02
LONGEST_STROKE = 0.3
"""Shares of the page's longer side. A longer thin mark is a rule or a bar of the page."""
BOLD = 2.5
"""A small mark is grain unless some of it has this many times the least contrast."""


def is_clutter(ink: Ink) -> Flags:
    """A flag for each of the page's marks."""
    shorter, longer = np.sort(sizes(ink.marks)).T
    is_bar = (longer > LONGEST_STROKE * ink.span) & (longer > 8 * shorter)
    is_grain = shorter < LARGEST_GRAIN * ink.span
    is_grain[is_grain] = [
        cv2.minMaxLoc(ink.contrast[top:bottom, left:right])[1] <= BOLD * ink.faintest
        for left, top, right, bottom in ink.marks[is_grain].astype(int).tolist()
    ]
    is_print = within(ink.marks, padded(ink.phrases)).any(axis=0)
    return np.asarray(is_bar | is_grain | is_print | (longer <= SPECK * ink.span))
