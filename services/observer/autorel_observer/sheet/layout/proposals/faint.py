"""Frames that the ink's own traces miss: those that are too pale, and those that are broken."""

import cv2
import numpy as np

from autorel_observer.sheet.layout.lattice import SMALLEST_CELL
from autorel_observer.sheet.layout.proposals.tiles import LEAST_FILL, boxlike
from autorel_observer.sheet.raster import square
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.traces import Trace, traced

PALEST = 2
"""The least contrast of a pale edge."""
GRAINY = 0.08
"""The share of a page that pale edges cover if they are grain."""
WIDEST_BREAK = 0.009
"""In a dashed frame, as a share of the page's longer side."""
LEAST_LINE = 2
"""The dashes of a frame are together at least this many times as long as its side."""


def pale_traces(ink: Ink) -> list[Trace]:
    """With the palest edges too, such as those of cards that only cast a soft shadow. Empty if they add nothing."""
    _, pale = cv2.threshold(ink.contrast, PALEST, 1, cv2.THRESH_BINARY)
    if cv2.countNonZero(pale) - ink.total <= ink.span / 4:
        return []
    apart = cv2.countNonZero(cv2.subtract(pale, cv2.dilate(ink.edges, square(7))))
    return traced(pale, SMALLEST_CELL) if ink.span / 4 < apart < GRAINY * pale.size else []


def enclosures(ink: Ink) -> list[Trace]:
    """The boxlike holes that there would be if dashes, dots and fading shadows were unbroken lines."""
    reach = max(3, round(WIDEST_BREAK * ink.span / 2))
    if sum(len(mark.contour) / 2 for mark in ink.marks if _is_stroke(mark, reach)) < LEAST_LINE * SMALLEST_CELL:
        return []
    traces = traced(cv2.dilate(ink.edges, square(2 * reach + 1)), SMALLEST_CELL - 2 * reach)
    holes = [trace for trace in traces if trace.is_hole and trace.fill >= LEAST_FILL]
    grown = [_widened(hole, reach - 1) for hole in holes]
    return [_with_stretched_contour(hole, reach - 1) for hole in boxlike(grown, ink.span)]


def _is_stroke(mark: Trace, reach: int) -> bool:
    """Whether it could be a piece of a broken line: it encloses nothing wider than a break."""
    return mark.fill * mark.width * mark.height < reach * len(mark.contour)


def _widened(hole: Trace, by: int) -> Trace:
    return hole._replace(bounds=hole.bounds.widened(by, by), width=hole.width + 2 * by, height=hole.height + 2 * by)


def _with_stretched_contour(hole: Trace, by: int) -> Trace:
    """Its contour is brought out to its widened bounds."""
    across, down = ((side - 1) / (side - 1 - 2 * by) for side in (hole.width, hole.height))
    left, top, _, _ = hole.bounds
    stretch = np.array([[across, 0, left - across * (left + by)], [0, down, top - down * (top + by)]])
    return hole._replace(contour=cv2.transform(hole.contour, stretch))
