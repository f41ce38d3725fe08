"""The ink of a page, found by its edges, so that tints and shadows do not count."""

from functools import cached_property
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.sheet.page import Floats, Page, grey, square

FAINTEST = 11
"""The least contrast of ink, above that of the grain. Pale rules have about twice as much."""
RINGING = 0.16
"""Compression leaves ripples of up to this share of an edge's contrast beside it."""
RINGING_REACH = 13
LONG_LINE = 33
WIDEST_BREAK = 0.009
"""In a dashed frame, as a share of the page's longer side."""
LEAST_PAPER = 0.4
SMALLEST_MARK = 3
MAX_MARKS = 2000
"""Only the largest marks are kept, which bounds the work on a noisy picture."""


class Traces(NamedTuple):
    """The contours of marks and of the holes in them, the largest first."""

    contours: list[MatLike]
    bounds: Floats
    is_hole: NDArray[np.bool_]


class Ink:
    """The dark side of every edge on a page, and its connected pieces, called marks."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.grey = grey(page.pixels)
        self.paper = float(np.median(self.grey[::16, ::16]))
        self.span = max(self.grey.shape)
        lightest = cv2.dilate(self.grey, square(5), borderType=cv2.BORDER_CONSTANT, borderValue=self.paper)
        self.contrast = cv2.subtract(lightest, self.grey)
        self.faintest = FAINTEST + float(np.median(self.contrast[::16, ::16]))
        self.edges = _without_ringing(self.contrast, self.faintest)
        self.traces = _traced(self.edges)
        self.marks = self.traces.bounds[~self.traces.is_hole]
        self.outlines = list(compress(self.traces.contours, ~self.traces.is_hole))

    def amounts(self, bounds: Floats) -> Floats:
        """The number of edge pixels within each of the bounds."""
        return summed(self._sums, bounds) / 255

    def crop(self, bounds: Floats) -> Pixels:
        """The grey pixels of a mark, with the rim that smoothing leaves; dark on light, even if it is light on dark."""
        left, top, right, bottom = (bounds + np.array([-1, -1, 1, 1])).clip(0).astype(int)
        crop = self.grey[top:bottom, left:right]
        return ~crop if crop.size and np.median(crop[[0, -1]]) < 0.6 * crop.max() else crop

    def enclosures(self) -> Traces:
        """The holes that there would be if dashes, dots and fading shadows were unbroken lines."""
        reach = max(3, round(WIDEST_BREAK * self.span / 2))
        contours, bounds, is_hole = _traced(cv2.dilate(self.edges, square(2 * reach + 1)))
        holes, grown = bounds[is_hole], bounds[is_hole] + (reach - 1) * np.array([-1, -1, 1, 1])
        stretches = zip(compress(contours, is_hole), holes, grown, strict=True)
        stretched = [
            (points - old[:2]) * (sizes(new) - 1) / (sizes(old) - 1) + new[:2] for points, old, new in stretches
        ]
        return Traces([points.round().astype(np.int32) for points in stretched], grown, is_hole[is_hole])

    @property
    def is_on_paper(self) -> bool:
        """Whether much of the page is of one shade. Gaps mean nothing in a photo of the world."""
        return bool(np.mean(np.abs(self.grey[::16, ::16] - self.paper) <= 2 * FAINTEST) >= LEAST_PAPER)

    @cached_property
    def mark_amounts(self) -> Floats:
        return self.amounts(self.marks)

    @cached_property
    def _sums(self) -> MatLike:
        return cv2.integral(self.edges)


def summed(integral: MatLike, bounds: Floats) -> Floats:
    """The sum of a picture within each of the bounds, from its integral."""
    left, top, right, bottom = bounds.round().clip(0, np.array(integral.shape[::-1] * 2) - 1).astype(np.intp).T
    return np.asarray(
        integral[bottom, right] - integral[top, right] - integral[bottom, left] + integral[top, left], float
    )


def within(marks: Floats, bounds: Floats) -> NDArray[np.bool_]:
    """For each of the bounds (a row), which marks (a column) lie wholly inside it."""
    left, top, right, bottom = bounds.T[..., None]
    return np.asarray((marks[:, 0] >= left) & (marks[:, 1] >= top) & (marks[:, 2] <= right) & (marks[:, 3] <= bottom))


def sizes(bounds: Floats) -> Floats:
    return bounds[..., 2:] - bounds[..., :2]


def middles(bounds: Floats) -> Floats:
    return (bounds[..., 2:] + bounds[..., :2]) / 2


def around(centres: Floats, size: Floats) -> Floats:
    return np.concatenate([centres - size / 2, centres + size / 2], axis=-1)


def hull(bounds: Floats) -> Floats:
    """The smallest bounds that hold them all."""
    return np.concatenate([bounds[:, :2].min(axis=0), bounds[:, 2:].max(axis=0)])


def runs(flags: NDArray[np.bool_]) -> list[list[int]]:
    """The start and the end of each stretch of true flags."""
    padded = np.concatenate([[False], flags, [False]])
    changes: list[list[int]] = np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2).tolist()
    return changes


def _without_ringing(contrast: MatLike, faintest: float) -> MatLike:
    """Faint ink beside strong ink is dropped, unless it is part of a long straight line."""
    _, faint = cv2.threshold(contrast, faintest, 255, cv2.THRESH_BINARY)
    ripple = cv2.convertScaleAbs(cv2.dilate(contrast, square(RINGING_REACH)), alpha=RINGING)
    kept = cv2.compare(contrast, ripple, cv2.CMP_GT)
    for shape in (1, LONG_LINE), (LONG_LINE, 1):
        kept = cv2.bitwise_or(kept, cv2.morphologyEx(faint, cv2.MORPH_OPEN, np.ones(shape, np.uint8)))
    return cv2.bitwise_and(kept, faint)


def _traced(edges: MatLike) -> Traces:
    contours, hierarchy = cv2.findContours(edges, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    if not contours:
        return Traces([], np.empty((0, 4)), np.empty(0, bool))
    boxes = np.array([cv2.boundingRect(contour) for contour in contours], float)
    lengths = boxes[:, 2:].max(axis=1)
    kept = np.argsort(-lengths, kind="stable")[: min(MAX_MARKS, np.count_nonzero(lengths >= SMALLEST_MARK))]
    boxes[:, 2:] += boxes[:, :2]
    return Traces([contours[k] for k in kept], boxes[kept], hierarchy[0, kept, 3] >= 0)
