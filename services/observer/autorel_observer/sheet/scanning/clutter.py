"""Tells the marks that may be figures from the print, the buttons, the bars and the specks of a page."""

from statistics import median

import cv2

from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded
from autorel_observer.sheet.scanning.traces import Trace

SPECK = 0.004
LARGEST_GRAIN = 0.02
TALLEST_BUTTON, LARGEST_KEY = 0.08, 0.05
LONGEST_STROKE = 0.3
"""Shares of the page's longer side. A longer thin mark is a rule or a bar of the page."""
LOWEST_PRINT = 8
"""Pixels."""
PARAGRAPH = (12, 1.8)
"""How far beside and above or below a line, in its heights, small marks are taken for its words."""
PRINT_DENSITY = 0.25
"""A word has ink on at least this share of its bounds."""
BOX_FILL = 0.75
"""A button or a key fills this share of its bounds, however round its corners."""
BUTTON_ASPECT, FEWEST_KEYS = 1.8, 15
BOLD = 2.5
"""A small mark is grain unless some of it has this many times the least contrast."""


def is_clutter(ink: Ink) -> list[bool]:
    """A flag for each of the page's marks."""
    furniture = [*map(padded, ink.phrases), *_buttons(ink), *_keys(ink)]
    known = {mark.bounds for area in furniture for mark in ink.marks_within(area)} | _stray_words(ink)
    return [mark.bounds in known or _is_bar_or_speck(mark, ink.span) or _is_grain(ink, mark) for mark in ink.marks]


def own_amount(ink: Ink, clutter: Trace) -> float:
    """What lies within a border or a bar is not its own ink."""
    return min(ink.amounts.within(clutter.bounds), 1.5 * len(clutter.contour))


def _is_bar_or_speck(mark: Trace, span: int) -> bool:
    shorter, longer = sorted((mark.width, mark.height))
    return longer <= SPECK * span or (longer > LONGEST_STROKE * span and longer > 8 * shorter)


def _is_grain(ink: Ink, mark: Trace) -> bool:
    is_small = min(mark.width, mark.height) < LARGEST_GRAIN * ink.span
    return is_small and cv2.minMaxLoc(ink.contrast[mark.bounds.area()])[1] <= BOLD * ink.faintest


def _stray_words(ink: Ink) -> set[Rect]:
    """The first and the last words of a paragraph's lines may stand apart from its phrases."""
    across, down = PARAGRAPH
    return {
        mark.bounds
        for line in ink.prose
        for mark in ink.marks_within(line.widened(across * line.height, down * line.height))
        if mark.height <= line.height
    }


def _buttons(ink: Ink) -> list[Rect]:
    """Low, wide boxes with a line of dense ink in them."""
    return [
        mark.bounds
        for mark in ink.marks
        if mark.fill >= BOX_FILL
        and mark.width >= BUTTON_ASPECT * mark.height
        and 2 * LOWEST_PRINT < mark.height <= TALLEST_BUTTON * ink.span
        and _holds_word(ink, mark.bounds)
    ]


def _holds_word(ink: Ink, box: Rect) -> bool:
    if not (letters := [mark.bounds for mark in ink.marks_within(box.widened(-1, -1))]):
        return False
    word = Rect.hull(letters)
    is_line = word.width > 1.5 * word.height and LOWEST_PRINT < word.height < 0.65 * box.height
    return is_line and ink.amounts.within(word) > PRINT_DENSITY * word.width * word.height


def _keys(ink: Ink) -> list[Rect]:
    """The bounds of a pad of many small, like boxes that each hold something, such as the numbers of the questions."""
    boxes = [
        mark.bounds
        for mark in ink.marks
        if mark.fill >= BOX_FILL
        and min(mark.width, mark.height) > 2 * LOWEST_PRINT
        and max(mark.width, mark.height) <= LARGEST_KEY * ink.span
        and ink.amounts.within(mark.bounds.scaled(0.5))
    ]
    if len(boxes) < FEWEST_KEYS:
        return []
    width, height = median(box.width for box in boxes), median(box.height for box in boxes)
    keys = [box for box in boxes if max(abs(box.width - width), abs(box.height - height)) <= 3]
    if len(keys) < FEWEST_KEYS:
        return []
    pad = Rect.hull(keys)
    return [pad.widened(1, 1)] if sum(key.width * key.height for key in keys) > pad.width * pad.height / 2 else []
