"""The contours of a page's ink."""

from operator import itemgetter
from typing import NamedTuple

import cv2
from cv2.typing import MatLike

from autorel_observer.sheet.rect import Rect

SMALLEST_TRACE = 3
"""Pixels."""
MAX_TRACES = 2000
"""Only the longest are kept, which bounds the work on a noisy picture."""


class Trace(NamedTuple):
    """Around a connected piece of ink, called a mark, or around a hole in one."""

    bounds: Rect
    width: float
    height: float
    fill: float
    """The share of its bounds that it encloses."""
    is_hole: bool
    contour: MatLike
    """Each pixel on it."""


def traced(edges: MatLike, shortest: int = SMALLEST_TRACE, mode: int = cv2.RETR_LIST) -> list[Trace]:
    """The longest first, down to so many pixels."""
    found = []
    for contour in cv2.findContours(edges, mode, cv2.CHAIN_APPROX_NONE)[0]:
        if len(contour) > shortest:
            box = cv2.boundingRect(contour)
            if (length := max(box[2:])) >= shortest:
                found.append((length, box, contour))
    found.sort(key=itemgetter(0), reverse=True)
    traces = []
    for _, (left, top, width, height), contour in found[:MAX_TRACES]:
        area = cv2.contourArea(contour, True)  # holes run the other way
        fill = abs(area) / ((width - 1) * (height - 1) or 1)
        traces.append(Trace(Rect(left, top, left + width, top + height), width, height, fill, area > 0, contour))
    return traces
