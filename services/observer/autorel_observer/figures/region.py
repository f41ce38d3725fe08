"""One figure's pixels, and what they say about its paint."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import cv2
import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.coat import LINE_BLUR, Coat, coat_of, sample_of, strongest_colour
from autorel_observer.figures.fitting.matching import Match
from autorel_observer.figures.fitting.polar import PolarMap
from autorel_observer.figures.ink import MIN_CONTRAST, Image, depth_in, grown, ink_of, outer_contours
from autorel_observer.figures.view import View
from autorel_observer.figures.weave import weave_of

MIN_MARK_AREA = 9
MAX_NESTING = 10
MAX_STROKE_INRADIUS = 2
MAX_EMBLEM_RADIUS = 14
"""A smaller figure is taken whole, with whatever is joined to it inside."""
MAX_CUSP_AREA = 7
"""In squared line widths."""


@dataclass(eq=False)
class Region:
    """A figure's silhouette, in a view that just holds it."""

    view: View
    corners: Image
    """Of its outer edges, as OpenCV lists a contour, in its view."""
    pieces: int = 1
    line: str | None = None
    """The style of its outline, if it was joined up from dashes or dots."""
    patterned: bool = False
    """Whether marks cover its inside evenly."""
    focus: tuple[float, float] | None = None
    """Where in its view the pattern shows best, if figures lie on it."""
    intricate: bool = False
    """Whether the marks inside belong to it, so that its ink tells more than its silhouette."""
    entangled: bool = False
    """Whether it was joined to another figure by ink."""
    remnant: bool = False
    """Whether it is what remained of such a tangle when the regular shapes had been taken out."""
    settled: bool = False
    """Whether it is known to be one figure, with nothing on it but what it is known to hold."""
    held: list["Region"] = field(default_factory=list)
    """The marks that are already known to lie on it or against it."""
    match: Match | None = None
    text: str | None = None

    @classmethod
    def masked(cls, view: View, mask: Image, **flags: Any) -> Self:
        """The region under a mask that fills the view. It may have holes, and be in pieces."""
        region = cls(view, np.concatenate(outer_contours(mask)), **flags)
        region.mask = mask
        return region

    @classmethod
    def cut(cls, view: View, mask: Image, **flags: Any) -> Self:
        """The same, in as much of the view as it needs."""
        cropped = view.around(cv2.boundingRect(mask))
        return cls.masked(cropped, mask[view.window_of(cropped)].copy(), **flags)

    @classmethod
    def within(cls, view: View, contour: Image, shift: int = 0) -> Self:
        """The region that a contour encloses, once it is moved into the view by `shift` to the right."""
        x, y, width, height = cv2.boundingRect(contour)
        cropped = view.around((x + shift, y, width, height))
        region = cls(cropped, contour + np.array((view.left - cropped.left + shift, view.top - cropped.top), np.int32))
        region.box = view.left + x + shift, view.top + y, width, height
        return region

    @cached_property
    def mask(self) -> Image:
        """Drawn only when it is needed, which for most plain figures is never."""
        return cv2.fillPoly(np.zeros(self.view.tone.shape, np.uint8), [self.corners], 1)

    @cached_property
    def area(self) -> int:
        return cv2.countNonZero(self.mask)

    @cached_property
    def depth(self) -> Image:
        return depth_in(self.mask)

    @cached_property
    def inradius(self) -> float:
        return cv2.minMaxLoc(self.depth)[1]

    @cached_property
    def ink(self) -> Image:
        return ink_of(self.view.tone) & self.mask

    @cached_property
    def paint(self) -> Image:
        """Its ink, and also the pale fills that dark lines outshine."""
        return self.mask & (self.view.tone > MIN_CONTRAST)

    @cached_property
    def border(self) -> Image:
        """The x and y of the pixels along its outer edges, in its view."""
        return np.concatenate(cv2.findContours(self.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]).reshape(-1, 2)

    @cached_property
    def circle(self) -> tuple[float, float, float]:
        """The centre, in the panel, and the radius of the smallest circle around it."""
        if (match := self.match) and match.clear:
            return match.centre.real, match.centre.imag, abs(match.turn) + match.line_width / 2
        (x, y), radius = cv2.minEnclosingCircle(self.corners)
        return self.view.left + x, self.view.top + y, radius + 0.35  # The edge lies beyond the pixels' centres.

    @property
    def stroke(self) -> bool:
        """Whether it is too thin to have an inside."""
        return not self.settled and self.inradius < MAX_STROKE_INRADIUS

    @property
    def pulled_out(self) -> bool:
        """Whether it is a regular shape that was found in a tangle."""
        return self.entangled and not self.remnant

    @cached_property
    def covered(self) -> bool:
        """Whether it borders on a figure that may hide some of it."""
        return self.view.cover is not None and bool((grown(self.mask) & (1 - self.mask) & self.view.cover).any())

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        """Its left, top, width and height in the panel."""
        x, y, width, height = cv2.boundingRect(self.corners)
        return self.view.left + x, self.view.top + y, width, height

    @property
    def clipped(self) -> bool:
        """Whether it reaches the edge of the panel."""
        left, top, width, height = self.box
        return min(left, top, self.view.side - left - width, self.view.side - top - height) < 2

    @cached_property
    def convex(self) -> bool:
        return cv2.contourArea(cv2.convexHull(self.corners)) < 1.02 * self.area

    @cached_property
    def dent(self) -> float:
        """How far its edge lies from the band that could be stretched around it, at the most."""
        hull = cv2.fillConvexPoly(np.zeros_like(self.mask), cv2.convexHull(self.corners), 1)
        return float(depth_in(hull)[self.border[:, 1], self.border[:, 0]].max()) - 1

    @cached_property
    def elongation(self) -> float:
        """From 0 for a disc or a regular polygon to 1 for a line."""
        moments = cv2.moments(self.mask)
        across, down, skew = moments["mu20"], moments["mu02"], moments["mu11"]
        return abs(complex(across - down, 2 * skew)) / (across + down + 1)

    def covers(self, x: float, y: float) -> bool:
        row, column = round(y) - self.view.top, round(x) - self.view.left
        height, width = self.view.tone.shape
        return 0 <= row < height and 0 <= column < width and bool(self.mask[row, column])

    @cached_property
    def coat(self) -> Coat:
        return coat_of(self.view, self.depth, self.entangled)

    def ink_colour(self, within: Image) -> Colour:
        return strongest_colour(self.view.pixels.reshape(-1, 3), self.view.tone, sample_of(within))

    @cached_property
    def hollow(self) -> bool:
        return max(abs(a - b) for a, b in zip(self.coat.colour, self.view.ground, strict=True)) < MIN_CONTRAST / 2

    @cached_property
    def inside(self) -> Image:
        """The mask of what lies clear of the outline."""
        return (self.depth > max(self.coat.line_width, 1) + LINE_BLUR + 0.5).view(np.uint8)

    @cached_property
    def rim(self) -> Image:
        """All but the inside, and the outermost pixels of that."""
        return grown(1 - self.inside)

    @cached_property
    def contents(self) -> Image | None:
        """The mask of the marks on its fill, if there are any."""
        spread = cv2.meanStdDev(self.view.pixels, mask=self.inside)[1].max()
        if spread**2 * self.area < MIN_MARK_AREA * MIN_CONTRAST**2:
            return None
        tone = self.view.against(self.coat.colour).tone
        if np.count_nonzero(tone * self.inside > MIN_CONTRAST * 3 // 2) < MIN_MARK_AREA:
            return None
        marks = self._apart_from_outline(self.view.uncovered(ink_of(tone) & self.inside))
        return marks if cv2.countNonZero(marks) else None

    def _apart_from_outline(self, marks: Image) -> Image:
        """Marks that only hug the outline are its uneven width, and a few small ones on a dented one are its cusps."""
        count, labels = cv2.connectedComponents(marks)
        width = self.coat.line_width
        (spots,) = marks.view(bool).ravel().nonzero()
        owners = labels.take(spots).astype(np.intp)
        real = np.bincount(owners, self.depth.take(spots) > width + 3 * LINE_BLUR, count) >= MIN_MARK_AREA // 2
        if not self.convex:
            areas = np.bincount(owners, minlength=count)
            cusps = (np.bincount(owners, self.rim.take(spots), count) > 0) & (areas < MAX_CUSP_AREA * width**2)
            if areas[cusps & real].sum() < 2 * MAX_CUSP_AREA * width**2:
                real &= ~cusps
        marks.put(spots, real[owners])
        return marks

    @cached_property
    def silhouette_map(self) -> PolarMap:
        return PolarMap(self.mask)

    @cached_property
    def ink_map(self) -> PolarMap:
        return PolarMap(self.ink) if self.ink.any() else self.silhouette_map

    @cached_property
    def weave(self) -> dict[str, float]:
        """The chances of each pattern, if its fill repeats evenly."""
        return weave_of(self.view.tone, self.inside)

    @cached_property
    def contacts(self) -> int:
        """At how many places the contents reach the outline."""
        if self.contents is None:
            return 0
        return len(outer_contours(self.contents & self.rim))


def holder_of(region: Region, cell: list[Region]) -> int | None:
    """The index of the smallest of the larger regions that covers its centre."""
    area, (x, y, _) = region.area, region.circle
    around = [(other.area, index) for index, other in enumerate(cell) if other.area > area and other.covers(x, y)]
    return min(around)[1] if around else None
