"""Finds lines of print among the marks of a page, without reading them."""

from itertools import accumulate
from statistics import median

import cv2
import numpy as np

from autorel_observer.sheet.bounds import OUTWARDS, Floats, hull, sizes, twice, within

TALLEST_PRINT, SMALL_PRINT = 0.05, 0.02
"""Of the page's longer side. Blur runs the letters of small print together."""
SHORTEST_PHRASE = 4
WIDEST_WORD = 7
"""In its heights."""
REACH = np.array([-0.35, 0.25, 0.35, -0.25])
"""Letters are in one phrase if they touch when widened and flattened by these shares of their height."""


def phrases(marks: Floats, span: int) -> Floats:
    """The bounds of each run of letters: marks that are small, upright, unlike each other, and close in a line."""
    size = sizes(marks)
    small = marks[(size[:, 1] <= TALLEST_PRINT * span) & (size[:, 0] <= WIDEST_WORD * size[:, 1])]
    if len(small) < SHORTEST_PHRASE:
        return small[:0]
    reaches = ((small + sizes(small)[:, 1:] * REACH) / 2).astype(int)
    reaches -= twice(reaches[:, :2].min(axis=0))
    canvas = np.zeros(reaches[:, :1:-1].max(axis=0) + 1, np.uint8)
    for left, top, right, bottom in reaches.tolist():
        canvas[top : bottom + 1, left : right + 1] = 1
    outlines, _ = cv2.findContours(canvas, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    lines = np.array([cv2.boundingRect(outline) for outline in outlines], float)
    lines[:, 2:] += lines[:, :2]
    held = within(reaches, lines)
    groups = (small[own] for own in held[held.sum(axis=1) >= SHORTEST_PHRASE])
    return np.array([hull(letters) for letters in groups if _is_phrase(letters, span)]).reshape(-1, 4)


def padded(lines: Floats) -> Floats:
    """The bounds of lines of print, with room for their dots and stops."""
    return np.asarray(lines + sizes(lines)[..., 1:] * 0.4 * OUTWARDS)


def _is_phrase(letters: Floats, span: int) -> bool:
    """Whether the marks are one line of unlike letters."""
    rights = letters[letters[:, 0].argsort(), 2].tolist()
    (widths, heights), (width, height) = sizes(letters).T.tolist(), sizes(hull(letters)).tolist()
    beside = 1 + sum(right > reached for right, reached in zip(rights[1:], accumulate(rights, max), strict=False))
    is_varied = max(max(widths) - min(widths), max(heights) - min(heights)) > 0.15 * height
    is_even = median(heights) > 0.45 * height and max(heights) > height / 1.8
    is_narrow = median(widths) < height or height < SMALL_PRINT * span
    return bool(beside >= SHORTEST_PHRASE and width > 1.5 * height and is_varied and is_even and is_narrow)
