"""Tells the marks that may be figures from the print, the bars and the specks of a page."""

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.sheet.ink import Ink, hull, middles, sizes, summed, within

SPECK = 0.004
LARGEST_GRAIN = 0.02
TALLEST_PRINT = 0.05
LONGEST_STROKE = 0.3
"""Shares of the page's longer side. A longer thin mark is a rule or a bar of the page."""
SHORTEST_PHRASE = 4
BOLD = 2.5
"""A small mark is grain unless some of it has this many times the least contrast."""


def is_clutter(ink: Ink) -> NDArray[np.bool_]:
    """A flag for each of the page's marks."""
    shorter, longer = np.sort(sizes(ink.marks)).T
    is_bar = (longer > LONGEST_STROKE * ink.span) & (longer > 8 * shorter)
    sums = cv2.integral((ink.contrast > int(BOLD * ink.faintest)).view(np.uint8))
    is_grain = (shorter < LARGEST_GRAIN * ink.span) & (summed(sums, ink.marks) == 0)
    return np.asarray(is_bar | is_grain | (longer <= SPECK * ink.span) | _is_print(ink))


def _is_print(ink: Ink) -> NDArray[np.bool_]:
    """Which marks are letters: small, upright, unlike each other, and close together in a line."""
    marks, size = ink.marks, sizes(ink.marks)
    small = np.flatnonzero((size[:, 1] <= TALLEST_PRINT * ink.span) & (size[:, 0] <= 4 * size[:, 1]))
    is_print = np.zeros(len(marks), bool)
    canvas = np.zeros([side // 2 + 1 for side in ink.grey.shape], np.uint8)
    reach = size[small, 1:] * np.array([-0.35, 0.25, 0.35, -0.25])
    for left, top, right, bottom in ((marks[small] + reach) / 2).astype(int).tolist():
        cv2.rectangle(canvas, (left, top), (right, bottom), 1, cv2.FILLED)
    xs, ys = (middles(marks[small]) / 2).astype(int).T
    phrases = cv2.connectedComponents(canvas)[1][ys, xs]
    for phrase in np.flatnonzero(np.bincount(phrases) >= SHORTEST_PHRASE):
        letters = small[phrases == phrase]
        bounds = hull(marks[letters])
        width, height = sizes(bounds)
        varied = np.ptp(size[letters], axis=0).max() > 0.2 * height
        if varied and width > 1.5 * height and np.median(size[letters, 0]) < height < 1.8 * size[letters, 1].max():
            is_print |= within(marks, bounds[None] + height * np.array([-0.4, -0.4, 0.4, 0.4]))[0]
    return is_print
