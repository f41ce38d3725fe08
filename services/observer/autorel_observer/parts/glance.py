"""A quick look at a few small panels, which tells what kind of reading a puzzle needs."""

from collections import Counter
from functools import cached_property

import cv2
import numpy as np

from autorel_common.observation import Figure
from autorel_observer.panels import Pixels
from autorel_observer.parts.outlines import Contour, open_lines
from autorel_observer.parts.plain import outline_band
from autorel_observer.parts.stack import CROSS, MARGIN, Mask, above, dilated, eroded, gradient, grey_of, stacked

SIDE = 80
PAGE = SIDE + 2 * MARGIN
SAMPLE = 8
"""About how many panels are looked at."""
SOME, MANY, NEARLY_ALL = 0.2, 0.35, 0.75
"""Shares of those panels."""

SMALLEST_FACE, LEAST_FACES = 20, 3
"""Two outlines that merely touch enclose two faces, and two that cross enclose more."""
MOST_OPEN = 0.06
"""The share of all line that may enclose nothing, as the tip of a sharp corner does."""
GREYS, MOST_GREY = (60, 235), 0.006
"""What is neither black nor white, and how much of it a drawing in black and white has for each pixel of line."""
LEAST_HUE, MOST_PAINT = 60, 0.04
BLACK = 10
CONVEX = 0.85
"""The share of its hull that a plain shape fills, however small it is."""
COMPACT = 26
"""The square of its outline over its area, which no regular shape exceeds."""
LEAST_RULED = 40
"""The pixels of a line a third of the way across a panel."""
FAINTEST_EDGE = 24
LEAST_LEFT = 40
"""Fewer pixels of edge than this, in a panel, are crumbs of its shapes."""

_DARKEST_LINE = (0.72 * np.arange(256) - 3).clip(min=0).astype(np.uint8)
"""The grey below which a pixel is line, by the lightest grey beside it."""


class Glance:
    def __init__(self, panels: list[Pixels]) -> None:
        self._picks = np.s_[:: max(1, len(panels) // SAMPLE)]
        self._colours = stacked(panels[self._picks], SIDE)
        self._grey = grey_of(self._colours)
        self._lines = (self._grey < cv2.LUT(dilated(self._grey, 3), _DARKEST_LINE)).view(np.uint8)
        self._contours, links = cv2.findContours(self._lines, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        self._holders: list[int] = links[0, :, 3].tolist() if self._contours else []
        self._outers = [each for each, holder in zip(self._contours, self._holders, strict=True) if holder < 0]
        self._drawn = len({outer[0, 0, 1] // PAGE for outer in self._outers})

    def shows_crossings(self) -> bool:
        """Whether the lines are those of closed shapes that cross in some panels, in greys that hide nothing."""
        holes = (each for each in zip(self._contours, self._holders, strict=True) if each[1] >= 0)
        faces = Counter(holder for hole, holder in holes if cv2.contourArea(hole) >= SMALLEST_FACE)
        if not self._in_some([self._contours[shape] for shape, count in faces.items() if count >= LEAST_FACES]):
            return False
        black = eroded(cv2.inRange(self._grey, 0, BLACK), 5)
        return self._share(black) <= MOST_PAINT and self._share(self._open) < MOST_OPEN and self._is_grey

    def shows_clumps(self) -> bool:
        """Whether it is in black and white, and some panels have ink that is no plain shape."""
        if self._share(eroded(cv2.inRange(self._grey, *GREYS), 3)) > MOST_GREY:
            return False
        return self._is_grey and self._in_some(list(filter(_is_clump, self._outers)))

    def shows_rulings(self) -> bool:
        """Whether many panels have long open lines, other than a divider, and nearly all have closed shapes."""
        if not self._in_some(list(filter(_is_straggling, self._outers))):
            return False
        sharers = dilated(self._lines, 3).reshape(-1, PAGE, PAGE).sum(axis=0, dtype=np.uint8)
        loose = self._open.reshape(-1, PAGE, PAGE) & (sharers < self._drawn)
        ruled = sum(cv2.countNonZero(page) >= LEAST_RULED for page in loose)
        return ruled >= MANY * self._drawn and self.shows_shapes()

    def shows_shapes(self, most_open: float = 1) -> bool:
        """Whether nearly all panels have closed shapes, and no more than that share of line is open."""
        closed = (self._lines > self._open).reshape(-1, PAGE * PAGE).any(axis=1)
        return bool(closed.mean() >= NEARLY_ALL) and self._share(self._open) <= most_open

    def shows_only(self, figures: list[list[Figure]]) -> bool:
        """Whether the edges in all but one panel are those of regular shapes, or of a divider that all share."""
        figures = figures[self._picks]
        edges = above(gradient(self._grey, CROSS), FAINTEST_EDGE)
        left = (edges > outline_band(figures, SIDE)).reshape(-1, PAGE, PAGE)
        sharers = dilated(edges, 3).reshape(left.shape).sum(axis=0, dtype=np.uint8)
        left &= sharers < NEARLY_ALL * self._drawn
        return sum(cv2.countNonZero(page) >= LEAST_LEFT for page in left.view(np.uint8)) <= 1

    @cached_property
    def _is_grey(self) -> bool:
        if self._colours.shape[2] == 1:
            return True
        red, green, blue = cv2.split(self._colours)
        coloured = above(cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue)), LEAST_HUE)
        return self._share(coloured) <= MOST_PAINT

    @cached_property
    def _open(self) -> Mask:
        return open_lines(self._lines, 4)

    def _share(self, mask: Mask) -> float:
        """Its pixels, for each pixel of line."""
        return cv2.countNonZero(mask) / max(cv2.countNonZero(self._lines), 1)

    def _in_some(self, contours: list[Contour]) -> bool:
        return len({contour[0, 0, 1] // PAGE for contour in contours}) >= max(SOME * self._drawn, 1)


def _is_straggling(outer: Contour) -> bool:
    outline = cv2.arcLength(outer, closed=True)
    return outline > SIDE / 2 and outline**2 > COMPACT * cv2.contourArea(outer)


def _is_clump(outer: Contour) -> bool:
    """A bare line is one too."""
    area, outline = cv2.contourArea(outer), cv2.arcLength(outer, closed=True)
    return outline > SIDE / 2 and (area < outline or area < CONVEX * cv2.contourArea(cv2.convexHull(outer)))
