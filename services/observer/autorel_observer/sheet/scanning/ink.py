"""The ink of a page, found by its edges, so that tints and shadows do not count."""

from bisect import bisect_left
from functools import cached_property
from operator import attrgetter

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Floats, table
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.raster import Sums, lightness, square, usual_shade
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.phrases import phrases
from autorel_observer.sheet.scanning.traces import Trace, traced

FAINTEST = 11
"""The least contrast of ink, above that of the grain. Pale rules have about twice as much."""
RINGING = 0.16
"""Compression leaves ripples of up to this share of an edge's contrast beside it."""
RINGING_REACH = 13
CLEAN = 1.2
"""A page has no ripples if it has fewer uneven pixels than this for each that is ink."""
LONG_LINE, LINE_STEP = 36, 4
"""Pixels. A long line is probed at this step."""
LEAST_PAPER = 0.4
PROSE = 0.2
"""Of the page's longer side."""
SAMPLED = np.s_[::16, ::16]


class Ink:
    """The dark side of every edge on a page, and its connected pieces, called marks."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.grey = lightness(page.pixels)
        self.paper = usual_shade(self.grey[SAMPLED])
        self.span = max(self.grey.shape)
        lightest = cv2.dilate(self.grey, square(5), borderType=cv2.BORDER_CONSTANT, borderValue=self.paper)
        self.contrast = cv2.subtract(lightest, self.grey, dst=lightest)
        self.faintest = FAINTEST + usual_shade(self.contrast[SAMPLED])
        _, self.edges = cv2.threshold(self.contrast, self.faintest, 1, cv2.THRESH_BINARY)
        self.total = cv2.countNonZero(self.edges)
        if cv2.countNonZero(self.contrast) >= CLEAN * self.total:
            self.edges = _without_ringing(self.edges, self.contrast)
            self.total = cv2.countNonZero(self.edges)
        self.traces = traced(self.edges)
        self.marks = [trace for trace in self.traces if not trace.is_hole]

    @cached_property
    def amounts(self) -> Sums:
        """Counts the edge pixels in rectangles."""
        return Sums(self.edges)

    @cached_property
    def mark_bounds(self) -> Floats:
        return table(mark.bounds for mark in self.marks)

    def marks_within(self, area: Rect) -> list[Trace]:
        """From the top down."""
        tops, marks = self._by_top
        return [
            it for it in marks[bisect_left(tops, area.top) : bisect_left(tops, area.bottom)] if area.holds(it.bounds)
        ]

    @cached_property
    def _by_top(self) -> tuple[list[float], list[Trace]]:
        marks = sorted(self.marks, key=attrgetter("bounds.top"))
        return [mark.bounds.top for mark in marks], marks

    def crop(self, bounds: Rect) -> Pixels:
        """The grey pixels of a mark, with the rim that smoothing leaves; dark on light, even if it is light on dark."""
        left, top, right, bottom = map(int, bounds)
        crop = self.grey[max(top - 1, 0) : max(bottom + 1, 0), max(left - 1, 0) : max(right + 1, 0)]
        if not crop.size:
            return crop
        rim = sorted(crop[0].tobytes() + crop[-1].tobytes())
        return ~crop if rim[len(rim) // 2] < 0.6 * cv2.minMaxLoc(crop)[1] else crop

    def is_paper(self, x: float, y: float) -> bool:
        """Whether the page is about as light as its paper there, or at the nearest place on it."""
        height, width = self.grey.shape
        shade: int = self.grey.item(min(max(int(y), 0), height - 1), min(max(int(x), 0), width - 1))
        return shade >= self.paper - 2 * FAINTEST

    @cached_property
    def is_on_paper(self) -> bool:
        """Whether much of the page is of one shade. Gaps mean nothing in a photo of the world."""
        return bool(np.mean(np.abs(self.grey[SAMPLED].astype(int) - self.paper) <= 2 * FAINTEST) >= LEAST_PAPER)

    @cached_property
    def phrases(self) -> list[Rect]:
        return phrases(self.marks, self.span)

    @cached_property
    def prose(self) -> list[Rect]:
        """The phrases that are too long for any cell."""
        return [line for line in self.phrases if line.width > PROSE * self.span]


def _without_ringing(faint: MatLike, contrast: MatLike) -> MatLike:
    """Faint ink beside strong ink is dropped, unless it is part of a long straight line."""
    ripple = cv2.convertScaleAbs(cv2.dilate(contrast, square(RINGING_REACH)), alpha=RINGING)
    kept = cv2.compare(contrast, ripple, cv2.CMP_GT)
    for lines in _upright_lines(faint), cv2.transpose(_upright_lines(cv2.transpose(faint))):
        cv2.bitwise_or(kept, lines, dst=kept)
    return cv2.bitwise_and(kept, faint, dst=kept)


def _upright_lines(ink: MatLike) -> Pixels:
    lines = cv2.morphologyEx(ink[::LINE_STEP], cv2.MORPH_OPEN, np.ones((LONG_LINE // LINE_STEP, 1), np.uint8))
    return np.asarray(lines.repeat(LINE_STEP, axis=0)[: len(ink)], np.uint8)
