"""Tells the marks that may be figures from the print, the buttons, the bars and the specks of a page."""

from itertools import compress

import cv2
import numpy as np

from autorel_observer.sheet.bounds import OUTWARDS, Flags, Floats, around, hull, middles, sizes, within
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded

SPECK = 0.004
LARGEST_GRAIN = 0.02
TALLEST_BUTTON, LARGEST_KEY = 0.08, 0.05
LONGEST_STROKE = 0.3
"""Shares of the page's longer side. A longer thin mark is a rule or a bar of the page."""
LOWEST_PRINT = 8
"""Pixels."""
PARAGRAPH = np.array([-12, -1.8, 12, 1.8])
"""How far from a line, in its heights, small marks are taken for its words."""
PRINT_DENSITY = 0.25
"""A word has ink on at least this share of its bounds."""
BOX_FILL = 0.75
"""A button or a key fills this share of its bounds, however round its corners."""
BUTTON_ASPECT, FEWEST_KEYS = 1.8, 15
BOLD = 2.5
"""A small mark is grain unless some of it has this many times the least contrast."""


def is_clutter(ink: Ink) -> Flags:
    """A flag for each of the page's marks."""
    shorter, longer = np.sort(sizes(ink.marks)).T
    is_bar = (longer > LONGEST_STROKE * ink.span) & (longer > 8 * shorter)
    is_furniture = within(ink.marks, np.vstack([padded(ink.phrases), _buttons(ink), _keys(ink)])).any(axis=0)
    return np.asarray(is_bar | is_furniture | _is_stray_word(ink) | _is_grain(ink) | (longer <= SPECK * ink.span))


def clutter_amount(ink: Ink, clutter: Flags) -> float:
    """The ink of those marks. What lies within a border or a bar is not its own."""
    lengths = np.array([len(outline) for outline in compress(ink.outlines, clutter.tolist())])
    return float(np.minimum(ink.mark_amounts[clutter], 1.5 * lengths).sum())


def _is_grain(ink: Ink) -> Flags:
    found: Flags = sizes(ink.marks).min(axis=1) < LARGEST_GRAIN * ink.span
    found[found] = [
        cv2.minMaxLoc(ink.contrast[top:bottom, left:right])[1] <= BOLD * ink.faintest
        for left, top, right, bottom in ink.marks[found].astype(int).tolist()
    ]
    return found


def _is_stray_word(ink: Ink) -> Flags:
    """The first and the last words of a paragraph's lines may stand apart from its phrases."""
    line_height = sizes(ink.prose)[:, 1:]
    is_near = within(ink.marks, ink.prose + line_height * PARAGRAPH)
    return np.asarray((is_near & (sizes(ink.marks)[:, 1] <= line_height)).any(axis=0))


def _buttons(ink: Ink) -> Floats:
    """Low, wide boxes with a line of dense ink in them."""
    width, height = sizes(ink.marks).T
    is_low = (height <= TALLEST_BUTTON * ink.span) & (height > 2 * LOWEST_PRINT)
    boxes = ink.marks[is_low & (width >= BUTTON_ASPECT * height) & (ink.fills >= BOX_FILL)]
    held = within(ink.marks, boxes - OUTWARDS)
    words = np.array([hull(ink.marks[own]) for own in held if own.any()]).reshape(-1, 4)
    boxes, (width, height) = boxes[held.any(axis=1)], sizes(words).T
    is_line = (width > 1.5 * height) & (height < 0.65 * sizes(boxes)[:, 1]) & (height > LOWEST_PRINT)
    return np.asarray(boxes[is_line & (ink.amounts(words) > PRINT_DENSITY * width * height)])


def _keys(ink: Ink) -> Floats:
    """The bounds of a pad of many small, like boxes that each hold something, such as the numbers of the questions."""
    shorter, longer = np.sort(sizes(ink.marks)).T
    boxes = ink.marks[(ink.fills >= BOX_FILL) & (longer <= LARGEST_KEY * ink.span) & (shorter > 2 * LOWEST_PRINT)]
    boxes = boxes[ink.amounts(around(middles(boxes), sizes(boxes) / 2)) > 0]
    if len(boxes) >= FEWEST_KEYS:
        keys = boxes[np.abs(sizes(boxes) - np.median(sizes(boxes), axis=0)).max(axis=1) <= 3]
        if len(keys) >= FEWEST_KEYS and sizes(keys).prod(axis=1).sum() > sizes(hull(keys)).prod() / 2:
            return hull(keys + OUTWARDS).reshape(1, 4)
    return np.empty((0, 4))
