"""A quick look at a few small panels, which tells what kind of reading a puzzle needs."""

import math
from functools import cached_property

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.outlines import Contour, Shape, components, open_lines
from autorel_observer.parts.plain import FAINTEST_EDGE, Figures, is_regular
from autorel_observer.parts.stack import CROSS, MARGIN, Mask, dilated, eroded, fixed_point, gradient, grey_of, stacked
from autorel_observer.shapes import REGULAR, SHAPES

SIDE = 80
PAGE = SIDE + 2 * MARGIN
SAMPLE = 8
"""About how many panels are looked at."""
SOME, MANY, NEARLY_ALL = 0.2, 0.35, 0.75
"""Shares of those panels."""

DARKEST_LINE = 0.72, -3.5
"""The grey below which a pixel is line: a share of the lightest grey beside it, and an offset."""
SMALLEST_FACE, LEAST_FACES = 20, 3
"""Two outlines that merely touch enclose two faces, and two that cross enclose more."""
THINNEST_SHAPE, MOST_OPEN = 4, 0.06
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
LEAST_LEFT = 40
"""Fewer pixels of edge than this, in a panel, are crumbs of its shapes."""

_CORNERS = 24
_UNIT = {name: (SHAPES[name] @ (1, 1j))[np.arange(_CORNERS) * len(SHAPES[name]) // _CORNERS] for name in REGULAR}
"""Each shape with some corners repeated or left out, so that all fit one array."""


class Glance:
    def __init__(self, panels: list[Pixels]) -> None:
        self._picks = np.s_[:: max(1, len(panels) // SAMPLE)]
        # At just over twice the side, resizing would step right over a fine line. So those panels lose their rim.
        spare = len(panels[0]) - 2 * SIDE
        kept = np.s_[spare // 2 : spare // 2 + 2 * SIDE] if 0 < spare <= MARGIN else np.s_[:]
        self._scale = SIDE * len(panels[0]) / len(panels[0][kept])
        self._colours = stacked([panel[kept, kept] for panel in panels[self._picks]], SIDE)
        self._grey = grey_of(self._colours)
        lightest, (share, offset) = dilated(self._grey, 3), DARKEST_LINE
        self._lines = (self._grey < cv2.addWeighted(lightest, share, lightest, 0, offset)).view(np.uint8)
        self._shapes = components(self._lines, whole=False)
        self._outers = [shape[0] for shape in self._shapes]
        self._drawn = _panel_count(self._outers)

    def shows_crossings(self) -> bool:
        """Whether the lines are those of closed shapes that cross in some panels, in greys that hide nothing."""
        if not self._in_some([shape[0] for shape in self._shapes if _has_crossings(shape)]):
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
        ruled = _panels_with(self._open, self._lines, self._drawn, LEAST_RULED)
        return ruled >= MANY * self._drawn and self.shows_shapes()

    def shows_shapes(self, most_open: float = 1) -> bool:
        """Whether nearly all panels have closed shapes, and no more than that share of line is open."""
        closed = (self._lines > self._open).reshape(-1, PAGE * PAGE).any(axis=1)
        return bool(closed.mean() >= NEARLY_ALL) and self._share(self._open) <= most_open

    def shows_only(self, figures: Figures) -> bool:
        """Whether the edges in all but one panel are those of regular shapes, or of a divider that all share."""
        edges = (gradient(self._grey, CROSS) > FAINTEST_EDGE).view(np.uint8)
        left = (edges > self._outline_band(figures[self._picks])).view(np.uint8)
        return _panels_with(left, edges, NEARLY_ALL * self._drawn, LEAST_LEFT) <= 1

    def _outline_band(self, figures: Figures) -> Mask:
        """Where the regular shapes' outlines and patterns lie."""
        band = np.zeros_like(self._grey)
        shapes = [(panel, figure) for panel, own in enumerate(figures) for figure in own if is_regular(figure)]
        if not shapes:
            return band
        middle = (PAGE - 1 - self._scale) / 2 * (1 + 1j)
        centres = [middle + 1j * PAGE * panel + complex(each.x, each.y) * self._scale for panel, each in shapes]
        # Half a pixel more, since a circle lies outside the corners that stand for it.
        radii = [((each.size - each.line_width) * self._scale + 1) / 2 for _, each in shapes]
        arms = radii * np.exp(1j * np.radians([each.pose.rotation for _, each in shapes]))
        corners = fixed_point((np.array([_UNIT[each.shape[0].value] for _, each in shapes]).T * arms + centres).T)
        cv2.polylines(band, list(corners), isClosed=True, color=1, shift=3)
        for (_, figure), own in zip(shapes, corners, strict=True):
            if figure.fill[0].value not in ("hollow", "solid"):
                cv2.fillConvexPoly(band, own, 1, shift=3)
        width = SIDE * sum(each.line_width for _, each in shapes) / len(shapes)
        return dilated(band, 5 + 2 * int(width / 4))

    @cached_property
    def _is_grey(self) -> bool:
        if self._colours.shape[2] == 1:
            return True
        red, green, blue = cv2.split(self._colours)
        hues = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue))
        return self._share((hues > LEAST_HUE).view(np.uint8)) <= MOST_PAINT

    @cached_property
    def _open(self) -> Mask:
        return open_lines(self._lines, THINNEST_SHAPE)

    def _share(self, mask: Mask) -> float:
        """Its pixels, for each pixel of line."""
        return cv2.countNonZero(mask) / max(cv2.countNonZero(self._lines), 1)

    def _in_some(self, contours: list[Contour]) -> bool:
        return _panel_count(contours) >= max(SOME * self._drawn, 1)


def _panels_with(some: Mask, ink: Mask, sharers: float, least: int) -> int:
    """How many panels have so many pixels of `some` ink, in places where fewer than `sharers` have `ink`."""
    if cv2.countNonZero(some) < least:
        return 0
    counts = dilated(ink, 3).reshape(-1, PAGE * PAGE).sum(axis=0, dtype=np.uint8)
    own = some.reshape(-1, PAGE * PAGE) & (counts < math.ceil(sharers))
    return sum(cv2.countNonZero(page) >= least for page in own)


def _panel_count(contours: list[Contour]) -> int:
    return len({contour.item(1) // PAGE for contour in contours})


def _has_crossings(shape: Shape) -> bool:
    holes = shape[1:]
    return len(holes) >= LEAST_FACES and sum(cv2.contourArea(hole) >= SMALLEST_FACE for hole in holes) >= LEAST_FACES


def _is_straggling(outer: Contour) -> bool:
    outline = cv2.arcLength(outer, closed=True)
    return outline > SIDE / 2 and outline**2 > COMPACT * cv2.contourArea(outer)


def _is_clump(outer: Contour) -> bool:
    """A bare line is one too."""
    area, outline = cv2.contourArea(outer), cv2.arcLength(outer, closed=True)
    return outline > SIDE / 2 and (area < outline or area < CONVEX * cv2.contourArea(cv2.convexHull(outer)))
