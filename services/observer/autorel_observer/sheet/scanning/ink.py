"""The ink of a page, found by its edges, so that tints and shadows do not count."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import OUTWARDS, Flags, Floats, sizes
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.raster import Sums, lightness, square, usual_shade
from autorel_observer.sheet.scanning.phrases import phrases

FAINTEST = 11
"""The least contrast of ink, above that of the grain. Pale rules have about twice as much."""
PALEST = 2
RINGING = 0.16
"""Compression leaves ripples of up to this share of an edge's contrast beside it."""
RINGING_REACH = 13
CLEAN = 1.2
"""A page has no ripples if it has fewer uneven pixels than this for each that is ink."""
LONG_LINE, LINE_STEP = 36, 4
"""Pixels. A long line is probed at this step."""
WIDEST_BREAK = 0.009
"""In a dashed frame, as a share of the page's longer side."""
ROOMY = 0.8
"""A hole that fills less of its bounds is inside no frame."""
GRAINY = 0.08
"""The share of a page that pale edges cover if they are grain."""
LEAST_PAPER = 0.4
PROSE = 0.2
"""Of the page's longer side."""
SMALLEST_MARK = 3
MAX_MARKS = 2000
"""Only the largest marks are kept, which bounds the work on a noisy picture."""
SAMPLED = np.s_[::16, ::16]


class Traces(NamedTuple):
    """The contours of marks and of the holes in them, the largest first."""

    contours: list[MatLike]
    bounds: Floats
    fills: Floats
    """The share of its bounds that each encloses."""
    is_hole: Flags

    def only(self, kept: Flags) -> "Traces":
        contours = list(compress(self.contours, kept.tolist()))
        return Traces(contours, self.bounds[kept], self.fills[kept], self.is_hole[kept])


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
        self.edges = _without_ringing(self.contrast, self.faintest)
        self.amounts = Sums(self.edges)
        """The number of edge pixels within each of some bounds."""
        self.traces = _traced(self.edges)
        self.outlines, self.marks, self.fills, _ = self.traces.only(~self.traces.is_hole)

    def crop(self, bounds: Sequence[float]) -> Pixels:
        """The grey pixels of a mark, with the rim that smoothing leaves; dark on light, even if it is light on dark."""
        left, top, right, bottom = map(int, bounds)
        crop = self.grey[max(top - 1, 0) : max(bottom + 1, 0), max(left - 1, 0) : max(right + 1, 0)]
        if not crop.size:
            return crop
        rim = sorted(crop[0].tobytes() + crop[-1].tobytes())
        return ~crop if rim[len(rim) // 2] < 0.6 * cv2.minMaxLoc(crop)[1] else crop

    @cached_property
    def pale_traces(self) -> Traces:
        """With the palest edges too, such as those of cards that only cast a soft shadow. Empty if they add nothing."""
        _, pale = cv2.threshold(self.contrast, PALEST, 1, cv2.THRESH_BINARY)
        apart = cv2.countNonZero(cv2.subtract(pale, cv2.dilate(self.edges, square(7))))
        return _traced(pale if self.span / 4 < apart < GRAINY * pale.size else pale[:1, :1])

    @cached_property
    def enclosures(self) -> Traces:
        """The holes that there would be if dashes, dots and fading shadows were unbroken lines."""
        reach = max(3, round(WIDEST_BREAK * self.span / 2))
        traces = _traced(cv2.dilate(self.edges, square(2 * reach + 1)))
        holes = traces.only(traces.is_hole & (traces.fills > ROOMY))
        grown = holes.bounds + (reach - 1) * OUTWARDS
        stretched = [
            (points - old[:2]) * (sizes(new) - 1) / (sizes(old) - 1) + new[:2]
            for points, old, new in zip(holes.contours, holes.bounds, grown, strict=True)
        ]
        return holes._replace(contours=[points.round().astype(np.int32) for points in stretched], bounds=grown)

    @cached_property
    def is_on_paper(self) -> bool:
        """Whether much of the page is of one shade. Gaps mean nothing in a photo of the world."""
        return bool(np.mean(np.abs(self.grey[SAMPLED].astype(int) - self.paper) <= 2 * FAINTEST) >= LEAST_PAPER)

    @cached_property
    def mark_amounts(self) -> Floats:
        return self.amounts(self.marks)

    @cached_property
    def phrases(self) -> Floats:
        return phrases(self.marks, self.span)

    @cached_property
    def prose(self) -> Floats:
        """The phrases that are too long for any cell."""
        return self.phrases.compress(sizes(self.phrases)[:, 0] > PROSE * self.span, axis=0)


def _without_ringing(contrast: MatLike, faintest: float) -> Pixels:
    """1 for ink. Faint ink beside strong ink is dropped, unless it is part of a long straight line."""
    _, faint = cv2.threshold(contrast, faintest, 1, cv2.THRESH_BINARY)
    if cv2.countNonZero(contrast) < CLEAN * cv2.countNonZero(faint):
        return np.asarray(faint, np.uint8)
    ripple = cv2.convertScaleAbs(cv2.dilate(contrast, square(RINGING_REACH)), alpha=RINGING)
    kept = cv2.compare(contrast, ripple, cv2.CMP_GT)
    for lines in _upright_lines(faint), cv2.transpose(_upright_lines(cv2.transpose(faint))):
        cv2.bitwise_or(kept, lines, dst=kept)
    return np.asarray(cv2.bitwise_and(kept, faint, dst=kept), np.uint8)


def _upright_lines(ink: MatLike) -> Pixels:
    lines = cv2.morphologyEx(ink[::LINE_STEP], cv2.MORPH_OPEN, np.ones((LONG_LINE // LINE_STEP, 1), np.uint8))
    return np.asarray(lines.repeat(LINE_STEP, axis=0)[: len(ink)], np.uint8)


def _traced(edges: MatLike) -> Traces:
    contours, _ = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    boxes = np.array([cv2.boundingRect(contour) for contour in contours], float).reshape(-1, 4)
    lengths = np.maximum(boxes[:, 2], boxes[:, 3])
    kept = np.argsort(-lengths, kind="stable")[: min(MAX_MARKS, np.count_nonzero(lengths >= SMALLEST_MARK))]
    largest, boxes = [contours[k] for k in kept.tolist()], boxes[kept]
    areas = np.array([cv2.contourArea(contour, oriented=True) for contour in largest])  # holes run the other way
    fills = np.abs(areas) / np.maximum((boxes[:, 2] - 1) * (boxes[:, 3] - 1), 1)
    boxes[:, 2:] += boxes[:, :2]
    return Traces(largest, boxes, fills, areas > 0)
