"""Tells the marks that may be figures from the print, the bars and the specks of a page."""

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.sheet.ink import Ink, hull, middles, sizes, summed, within
from autorel_observer.sheet.page import Floats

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
    is_print = within(ink.marks, padded(phrases(ink.marks, ink.span))).any(axis=0)
    return np.asarray(is_bar | is_grain | is_print | (longer <= SPECK * ink.span))


def phrases(marks: Floats, span: int) -> Floats:
    """The bounds of each run of letters: marks that are small, upright, unlike each other, and close in a line."""
    size = sizes(marks)
    small = marks[(size[:, 1] <= TALLEST_PRINT * span) & (size[:, 0] <= 4 * size[:, 1])]
    if len(small) < SHORTEST_PHRASE:
        return small[:0]
    canvas = np.zeros((hull(small)[:1:-1] // 2 + 1).astype(int), np.uint8)
    reach = sizes(small)[:, 1:] * np.array([-0.35, 0.25, 0.35, -0.25])
    for left, top, right, bottom in ((small + reach) / 2).astype(int).tolist():
        cv2.rectangle(canvas, (left, top), (right, bottom), 1, cv2.FILLED)
    xs, ys = (middles(small) / 2).astype(int).T
    joined = cv2.connectedComponents(canvas)[1][ys, xs]
    groups = (small[joined == group] for group in np.flatnonzero(np.bincount(joined) >= SHORTEST_PHRASE))
    return np.reshape([hull(letters) for letters in groups if _is_phrase(letters)], (-1, 4))


def padded(lines: Floats) -> Floats:
    """The bounds of lines of print, with room for their dots and stops."""
    return np.asarray(lines + sizes(lines)[..., 1:] * np.array([-0.4, -0.4, 0.4, 0.4]))


def _is_phrase(letters: Floats) -> bool:
    size, (width, height) = sizes(letters), sizes(hull(letters))
    varied = np.ptp(size, axis=0).max() > 0.15 * height
    return bool(varied and width > 1.5 * height and np.median(size[:, 0]) < height < 1.8 * size[:, 1].max())
