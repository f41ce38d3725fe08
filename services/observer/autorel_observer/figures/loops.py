"""The tree of contours round the dark side of every edge: silhouettes, the faces in them, and what those hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.background import Mosaic
from autorel_observer.figures.ink import MIN_CONTRAST, NEARBY, WHITE, Image
from autorel_observer.figures.region import MIN_MARK_AREA, Region
from autorel_observer.figures.view import MARGIN

MAX_FACES = 16
MAX_HELD = 10
"""A silhouette with more faces, or more marks in them, is patterned or tangled."""
MAX_NESTING = 10
MAX_LOOPS = 2000
"""More outermost marks than this are not looked into, which bounds the work on a picture of noise."""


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
    figures: list[Region] = field(default_factory=list)
    """What it has been read as, apart from what it holds."""

    @property
    def breadth(self) -> float:
        """The distance from the middle to the edge, for a circle or a regular polygon."""
        return 2 * self.area / (self.length + 1) + 0.5

    @property
    def speck(self) -> bool:
        return _is_speck(self.contour)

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
    rims = (tone - palest > darkest - tone) & (darkest - palest > MIN_CONTRAST)
    contours, tree = cv2.findContours(rims.view(np.uint8), cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return []
    children: dict[int, list[int]] = {}
    for index, parent in enumerate(tree[0, :, 3].tolist()):
        children.setdefault(parent, []).append(index)
    nesting = MAX_NESTING if len(children[-1]) <= MAX_LOOPS else -1
    return [_silhouette(contours, children, index, nesting) for index in children[-1]]


def _silhouette(contours: Sequence[Image], children: dict[int, list[int]], index: int, nesting: int) -> Loop:
    loop, faces = _loop(contours[index]), children.get(index, [])
    loop.crowded = nesting < 0 or len(faces) > MAX_FACES
    if loop.crowded:
        return loop
    inner = [child for face in faces for child in children.get(face, ())]
    held = [child for child in inner if not _is_speck(contours[child])]
    loop.crowded = len(held) > MAX_HELD or len(inner) > 2 * MAX_HELD
    if not loop.crowded:
        loop.faces = [_loop(contours[face]) for face in faces]
        loop.held = [_silhouette(contours, children, child, nesting - 1) for child in held]
    return loop


def _is_speck(contour: Image) -> bool:
    return cv2.contourArea(contour) + cv2.arcLength(contour, closed=True) / 2 + 1 < MIN_MARK_AREA


def _loop(contour: Image) -> Loop:
    return Loop(contour, cv2.contourArea(contour), cv2.arcLength(contour, closed=True))
