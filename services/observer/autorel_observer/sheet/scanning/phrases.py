"""Finds lines of print among the marks of a page, without reading them."""

from itertools import accumulate, compress
from statistics import median

import cv2
import numpy as np

from autorel_observer.sheet.bounds import sizes, table, twice, within
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.traces import Trace

TALLEST_PRINT, SMALL_PRINT = 0.05, 0.02
"""Of the page's longer side. Blur runs the letters of small print together."""
SHORTEST_PHRASE = 4
WIDEST_WORD = 7
"""In its heights."""
REACH = np.array([-0.35, 0.25, 0.35, -0.25])
"""Letters are in one phrase if they touch when widened and flattened by these shares of their height."""


def phrases(marks: list[Trace], span: int) -> list[Rect]:
    """The bounds of each run of letters: marks that are small, upright, unlike each other, and close in a line."""
    tallest = TALLEST_PRINT * span
    small = [mark.bounds for mark in marks if mark.height <= tallest and mark.width <= WIDEST_WORD * mark.height]
    if len(small) < SHORTEST_PHRASE:
        return []
    return [Rect.hull(letters) for letters in _touching(small) if _is_phrase(letters, span)]


def padded(line: Rect) -> Rect:
    """The bounds of a line of print, with room for its dots and stops."""
    return line.widened(0.4 * line.height, 0.4 * line.height)


def _touching(letters: list[Rect]) -> list[list[Rect]]:
    """The groups that are long enough for a phrase. They are found by painting each letter's reach, at half size."""
    bounds = table(letters)
    reaches = ((bounds + sizes(bounds)[:, 1:] * REACH) / 2).astype(int)
    reaches -= twice(reaches[:, :2].min(axis=0))
    canvas = np.zeros(reaches[:, :1:-1].max(axis=0) + 1, np.uint8)
    for left, top, right, bottom in reaches.tolist():
        canvas[top : bottom + 1, left : right + 1] = 1
    outlines, _ = cv2.findContours(canvas, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if len(outlines) > len(letters) - SHORTEST_PHRASE + 1:  # too few have run together
        return []
    held = within(reaches, table((x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outlines)))
    return [list(compress(letters, own)) for own in held[held.sum(axis=1) >= SHORTEST_PHRASE].tolist()]


def _is_phrase(letters: list[Rect], span: int) -> bool:
    """Whether the marks are one line of unlike letters."""
    rights, line = [letter.right for letter in sorted(letters)], Rect.hull(letters)
    widths, heights, height = [it.width for it in letters], [it.height for it in letters], line.height
    beside = 1 + sum(right > reached for right, reached in zip(rights[1:], accumulate(rights, max), strict=False))
    is_varied = max(max(widths) - min(widths), max(heights) - min(heights)) > 0.15 * height
    is_even = median(heights) > 0.45 * height and max(heights) > height / 1.8
    is_narrow = median(widths) < height or height < SMALL_PRINT * span
    return beside >= SHORTEST_PHRASE and line.width > 1.5 * height and is_varied and is_even and is_narrow
