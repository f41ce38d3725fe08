"""The tree of contours round the dark side of every edge: silhouettes, the faces in them, and what those hold."""

import math
from collections import defaultdict
from collections.abc import Iterator

import cv2
import numpy as np

from autorel_common.base import Box
from autorel_observer.figures.ink import MIN_CONTRAST, NEARBY, WHITE, Image
from autorel_observer.figures.mosaic import Mosaic
from autorel_observer.figures.region import MAX_NESTING, MIN_MARK_AREA, Region
from autorel_observer.figures.view import MARGIN

MAX_FACES = 32
MAX_HELD = 10
"""A silhouette with more faces, or more marks in them, is patterned or tangled."""
MAX_SPECKS = 60
MAX_RIPPLE_LENGTH = 60
MAX_LOOPS = 2000
"""More marks than this are not looked into, which bounds the work on a picture of noise."""
COPY_CONTRAST, COPY_TINT = 16, 1
"""How much copies of a mark may differ: in one pixel, which may be noise, and on average, which is another shade."""
RIM = 2
"""How far the dark side of an edge reaches into a solid fill."""


class Loop:
    """A contour in the mosaic. A silhouette runs anticlockwise and a face clockwise, so the ink is to the left."""

    def __init__(self, contour: Image) -> None:
        self.contour = contour
        self.area = cv2.contourArea(contour)
        self.length = cv2.arcLength(contour, closed=True)
        self.breadth = 2 * self.area / (self.length + 1) + 0.5
        """The distance from the middle to the edge, for a circle or a regular polygon."""
        self.pixel_count = int(self.area + self.length / 2 + 1)
        self.speck = self.pixel_count < MIN_MARK_AREA

    @property
    def convex(self) -> bool:
        return cv2.contourArea(cv2.convexHull(self.contour)) < 1.04 * self.area + self.length / 4

    @property
    def smooth_length(self) -> float:
        return cv2.arcLength(cv2.approxPolyDP(self.contour, 1.5, closed=True), closed=True)


class Silhouette(Loop):
    """The outside of a mark, and what has been found out about it."""

    crowded = False
    ground = line_colour = WHITE
    line_width = 0.0
    mark: Region | None = None
    """Its largest figure, carrying the others and all that it holds, once these are known."""

    def __init__(self, contour: Image, mosaic: Mosaic) -> None:
        super().__init__(contour)
        x, y, width, height = cv2.boundingRect(contour)
        self.page, left = divmod(x, mosaic.pitch)
        self.panel = mosaic.views[self.page]
        self.origin = complex(x - left + MARGIN, MARGIN)
        """Where its panel begins in the mosaic."""
        self.box = left - MARGIN, y - MARGIN, width, height
        """In its panel."""
        self.pixels = mosaic.pixels[y - RIM : y + height + RIM, x - RIM : x + width + RIM]
        self.faces: list[Loop] = []
        self.held: list[Silhouette] = []
        """The silhouettes in its faces."""
        self.figures: list[Region] = []
        """What it has been read as, apart from what it holds."""

    def is_copy_of(self, other: "Silhouette") -> bool:
        """Both must have the same box."""
        alike = cv2.norm(self.pixels, other.pixels, cv2.NORM_INF) < COPY_CONTRAST
        return alike and math.dist(cv2.mean(self.pixels), cv2.mean(other.pixels)) < COPY_TINT

    def family(self) -> Iterator["Silhouette"]:
        """All that it holds, from the inside out, and then itself."""
        for each in self.held:
            yield from each.family()
        yield self

    def region(self, contour: Image) -> Region:
        """What a contour of the mosaic encloses, as a region of its panel that lies on the same ground."""
        region = Region.within(self.panel, contour, shift=MARGIN - int(self.origin.real))
        if min(self.ground) < 255 - MIN_CONTRAST / 3:
            region.view = region.view.against(self.ground)
        return region


def outermost_silhouettes(mosaic: Mosaic) -> list[list[Silhouette]]:
    """Of each panel. Panels that show the same mark share its silhouette."""
    tree = _Tree(mosaic)
    panels: list[list[Silhouette]] = [[] for _ in mosaic.views]
    roots = tree.children[-1]
    nesting = MAX_NESTING if len(roots) <= MAX_LOOPS else -1
    for index, found in tree.silhouettes(roots):
        panels[found.page].append(tree.opened(found, index, nesting))
    return panels


class _Tree:
    def __init__(self, mosaic: Mosaic) -> None:
        tone = mosaic.tone
        palest = cv2.erode(tone, NEARBY)
        self._steps = cv2.dilate(tone, NEARBY) - palest
        rims = (tone - palest > self._steps // 2) & (self._steps > MIN_CONTRAST)
        self._contours, links = cv2.findContours(rims.view(np.uint8), cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
        self.children: dict[int, list[int]] = defaultdict(list)
        for index, parent in enumerate(links[0, :, 3].tolist() if self._contours else ()):
            self.children[parent].append(index)
        self._mosaic = mosaic
        self._seen: dict[Box, list[Silhouette]] = defaultdict(list)

    def silhouettes(self, indices: list[int]) -> list[tuple[int, Silhouette]]:
        found = ((index, Silhouette(self._contours[index], self._mosaic)) for index in indices)
        return [(index, each) for index, each in found if not self._is_ripple(each)]

    def opened(self, found: Silhouette, index: int, nesting: int) -> Silhouette:
        """The silhouette with its faces and what they hold, or the one that it is a copy of."""
        for other in self._seen[found.box]:
            if found.is_copy_of(other):
                return other
        self._seen[found.box].append(found)
        faces = self.children[index]
        inner = [child for face in faces for child in self.children[face]]
        found.crowded = nesting < 0 or len(faces) > MAX_FACES or len(inner) > MAX_SPECKS
        if inner and not found.crowded:
            marks = self.silhouettes(inner)
            held = [(child, mark) for child, mark in marks if not mark.speck]
            found.crowded = len(held) > MAX_HELD or len(marks) > 2 * MAX_HELD
            found.held = [] if found.crowded else [self.opened(mark, child, nesting - 1) for child, mark in held]
        found.faces = [] if found.crowded else [Loop(self._contours[face]) for face in faces]
        return found

    def _is_ripple(self, loop: Loop) -> bool:
        """Whether it is one of the small, faint blots that JPEG leaves beside strong lines."""
        if loop.length >= MAX_RIPPLE_LENGTH or loop.breadth >= 2:
            return False
        x, y = loop.contour[0, 0].tolist()
        return bool(self._steps[y, x] < 2 * MIN_CONTRAST)
