"""The tree of contours round the dark side of every edge: silhouettes, the faces in them, and what those hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from autorel_common.observation import Colour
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


@dataclass(eq=False)
class Loop:
    """A contour in the mosaic. A silhouette runs anticlockwise and a face clockwise, so the ink is to the left."""

    contour: Image
    area: float
    length: float
    faces: list["Loop"] = field(default_factory=list)
    held: list["Loop"] = field(default_factory=list)
    """The silhouettes in its faces."""
    crowded: bool = False
    ground: Colour = WHITE
    line_colour: Colour = WHITE
    line_width: float = 0
    figures: list[Region] = field(default_factory=list)
    """What it has been read as, apart from what it holds."""

    @property
    def breadth(self) -> float:
        """The distance from the middle to the edge, for a circle or a regular polygon."""
        return 2 * self.area / (self.length + 1) + 0.5

    @property
    def speck(self) -> bool:
        return self.area + self.length / 2 + 1 < MIN_MARK_AREA

    @property
    def convex(self) -> bool:
        return cv2.contourArea(cv2.convexHull(self.contour)) < 1.04 * self.area + self.length / 4

    @property
    def smooth_length(self) -> float:
        return cv2.arcLength(cv2.approxPolyDP(self.contour, 1.5, closed=True), closed=True)

    def family(self) -> Iterator["Loop"]:
        yield self
        for loop in self.held:
            yield from loop.family()

    def page(self, mosaic: Mosaic) -> int:
        return int(self.contour[0, 0, 1]) // mosaic.pitch

    def origin(self, mosaic: Mosaic) -> complex:
        """Where its panel begins in the mosaic."""
        return complex(MARGIN, MARGIN + self.page(mosaic) * mosaic.pitch)

    def region(self, mosaic: Mosaic, contour: Image) -> Region:
        """What a contour of the mosaic encloses, as a region of its panel that lies on this loop's ground."""
        page = self.page(mosaic)
        region = Region.within(mosaic.views[page], contour, -page * mosaic.pitch)
        if min(self.ground) < 255 - MIN_CONTRAST / 3:
            region.view = region.view.against(self.ground)
        return region

    def mark(self) -> Region | None:
        """Its silhouette, carrying its figures and all that it holds, if they have all been read."""
        held = [mark for loop in self.held if (mark := loop.mark())]
        if not self.figures or len(held) < len(self.held):
            return None
        mark, *others = self.figures
        mark.held = others + held
        return mark


def outermost_loops(tone: Image) -> list[Loop]:
    darkest, palest = cv2.dilate(tone, NEARBY), cv2.erode(tone, NEARBY)
    steps = darkest - palest
    rims = (tone - palest > darkest - tone) & (steps > MIN_CONTRAST)
    contours, links = cv2.findContours(rims.view(np.uint8), cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    children: dict[int, list[int]] = defaultdict(list)
    for index, parent in enumerate(links[0, :, 3].tolist() if contours else ()):
        children[parent].append(index)
    tree = _Tree(contours, children, steps)
    return tree.silhouettes(children[-1], MAX_NESTING if len(children[-1]) <= MAX_LOOPS else -1)


@dataclass(frozen=True)
class _Tree:
    contours: Sequence[Image]
    children: dict[int, list[int]]
    steps: Image
    """The height of the edge at each pixel."""

    def silhouettes(self, indices: list[int], nesting: int) -> list[Loop]:
        loops = {index: self._loop(index) for index in indices}
        return [self._opened(loop, index, nesting) for index, loop in loops.items() if not self._is_ripple(loop)]

    def _opened(self, loop: Loop, index: int, nesting: int) -> Loop:
        faces = self.children[index]
        inner = [child for face in faces for child in self.children[face]]
        loop.crowded = nesting < 0 or len(faces) > MAX_FACES or len(inner) > MAX_SPECKS
        if not loop.crowded:
            marks = self.silhouettes(inner, nesting - 1)
            held = [mark for mark in marks if not mark.speck]
            loop.crowded = len(held) > MAX_HELD or len(marks) > 2 * MAX_HELD
            if not loop.crowded:
                loop.faces, loop.held = [self._loop(face) for face in faces], held
        return loop

    def _loop(self, index: int) -> Loop:
        contour = self.contours[index]
        return Loop(contour, cv2.contourArea(contour), cv2.arcLength(contour, closed=True))

    def _is_ripple(self, loop: Loop) -> bool:
        """Whether it is one of the small, faint blots that JPEG leaves beside strong lines."""
        x, y = loop.contour[0, 0].tolist()
        return loop.length < MAX_RIPPLE_LENGTH and loop.breadth < 2 and self.steps[y, x] < 2 * MIN_CONTRAST
