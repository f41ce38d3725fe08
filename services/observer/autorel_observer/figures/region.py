"""One figure's pixels, and what they say about its paint."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.ink import MIN_CONTRAST, SIDE, Image, contrast, depth_in, grown, ink_of
from autorel_observer.panels import Pixels

MARGIN = 5
"""Room around a figure, so that its edge can be probed from outside."""
MAX_LINE_WIDTH = 14
MIN_LINE_CONTRAST = 10
"""How much darker than the fill an outline must be."""
LINE_BLUR = 1.5
"""How far an outline's colour bleeds into the fill."""
MIN_MARK_AREA = 9


@dataclass(frozen=True)
class View:
    """A window on a panel, with the colour of the ground that its figures lie on."""

    pixels: Pixels
    tone: Image
    """The pixels' contrast with the ground."""
    ground: Colour
    left: int
    top: int
    cover: Image | None = None
    """Where other figures may hide this view's."""

    @property
    def exposed(self) -> Image:
        return np.ones_like(self.tone) if self.cover is None else 1 - self.cover

    def under(self, cover: Image) -> Self:
        return replace(self, cover=cover if self.cover is None else cover | self.cover)

    def repainted(self, pixels: Pixels) -> Self:
        return replace(self, pixels=pixels, tone=contrast(pixels, self.ground))

    def against(self, ground: Colour) -> Self:
        return replace(self, tone=contrast(self.pixels, ground), ground=ground)

    def window_of(self, inner: "View") -> tuple[slice, slice]:
        """The rows and columns of this view that a view within it shows."""
        top, left = inner.top - self.top, inner.left - self.left
        return slice(top, top + inner.pixels.shape[0]), slice(left, left + inner.pixels.shape[1])

    def with_only(self, keep: Image) -> Self:
        """The same window with everything outside `keep` painted over by the ground."""
        blank = np.empty_like(self.pixels)
        cv2.rectangle(blank, (0, 0), blank.shape[1::-1], self.ground, cv2.FILLED)
        return replace(self, pixels=np.asarray(cv2.copyTo(self.pixels, keep, blank)), tone=self.tone * keep)


@dataclass(frozen=True)
class Coat:
    """How a figure is painted."""

    colour: Colour
    line_colour: Colour
    line_width: float
    """0 if no outline stands out from the fill."""
    clearance: float
    """How far its inside reaches beyond the outline's blur; the colour is uncertain if not at all."""


@dataclass(eq=False)
class Region:
    """A figure's silhouette, in a view that just holds it."""

    view: View
    mask: Image
    pieces: int = 1
    patterned: bool = False
    """Whether marks cover its inside evenly."""
    intricate: bool = False
    """Whether the marks inside belong to it, so that its ink tells more than its silhouette."""
    entangled: bool = False
    """Whether it was joined to another figure by ink."""
    remnant: bool = False
    """Whether it is what remained of such a tangle when the regular shapes had been taken out."""

    @classmethod
    def cut(cls, view: View, mask: Image) -> Self:
        """The region under a mask as large as the view."""
        window, cropped = _cropped(view, cv2.boundingRect(mask))
        return cls(cropped, np.ascontiguousarray(mask[window]))

    @classmethod
    def within(cls, view: View, contour: Image) -> Self:
        _, cropped = _cropped(view, cv2.boundingRect(contour))
        mask = np.zeros(cropped.pixels.shape[:2], np.uint8)
        offset = (view.left - cropped.left, view.top - cropped.top)
        return cls(cropped, cv2.drawContours(mask, [contour], -1, 1, cv2.FILLED, offset=offset))

    @cached_property
    def area(self) -> int:
        return cv2.countNonZero(self.mask)

    @cached_property
    def depth(self) -> Image:
        return depth_in(self.mask)

    @cached_property
    def inradius(self) -> float:
        return float(self.depth.max())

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
        return np.concatenate(cv2.findContours(self.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])[:, 0]

    @cached_property
    def circle(self) -> tuple[float, float, float]:
        """The centre, in the panel, and the radius of the smallest circle around it."""
        (x, y), radius = cv2.minEnclosingCircle(self.border)
        return self.view.left + x, self.view.top + y, radius + 0.35  # The edge lies beyond the pixels' centres.

    @property
    def pulled_out(self) -> bool:
        """Whether it is a regular shape that was found in a tangle."""
        return self.entangled and not self.remnant

    @cached_property
    def covered(self) -> bool:
        """Whether it borders on a figure that may hide some of it."""
        return self.view.cover is not None and bool((grown(self.mask) & (1 - self.mask) & self.view.cover).any())

    @property
    def clipped(self) -> bool:
        """Whether it reaches the edge of the panel."""
        x, y, width, height = cv2.boundingRect(self.border)
        left, top = self.view.left + x, self.view.top + y
        return min(left, top, SIDE - left - width, SIDE - top - height) < 2

    @cached_property
    def elongation(self) -> float:
        """From 0 for a disc or a regular polygon to 1 for a line."""
        moments = cv2.moments(self.mask)
        return abs(complex(moments["mu20"] - moments["mu02"], 2 * moments["mu11"])) / (
            moments["mu20"] + moments["mu02"] + 1
        )

    def covers(self, x: float, y: float) -> bool:
        row, column = round(y) - self.view.top, round(x) - self.view.left
        return 0 <= row < self.mask.shape[0] and 0 <= column < self.mask.shape[1] and bool(self.mask[row, column])

    @cached_property
    def coat(self) -> Coat:
        """Read from the mean contrast at each depth: an outline is a peak at the edge that soon settles."""
        near = np.flatnonzero(self.mask.view(bool) & (self.depth < MAX_LINE_WIDTH + 6))
        near = near[:: 1 + 2 * (len(near) // 1500)]  # A sample of a large figure says as much.
        depth, tone = self.depth.ravel()[near], self.view.tone.ravel()[near]
        rings = (depth - 0.5).astype(np.intp)
        width = _line_width((np.bincount(rings, tone) / np.maximum(1, np.bincount(rings))).tolist())
        start = min((width or 2) + LINE_BLUR, self.inradius - 0.9)
        colours = self.view.pixels.reshape(-1, 3)
        band = np.flatnonzero((depth >= start) & (depth < start + 4))
        cramped = width and self.inradius < width + LINE_BLUR + 1.5
        if cramped or (self.entangled and self.inradius < 11):
            # The blur of a small shape's outline, or lines across it, leave the fill's colour to its palest pixels.
            deep = np.flatnonzero(depth > min(3, start))
            palest = deep[np.argsort(tone[deep])[: max(10, len(deep) // 4)]]
            if cramped or np.median(tone[band]) > np.median(tone[palest]) + 30:
                band = palest
        colour = _median(colours[near[band]])
        if not width:
            return Coat(colour, colour, 0, self.inradius - LINE_BLUR)
        line = depth < width + 0.5
        strongest = line & (tone >= 0.85 * tone[line].max())
        return Coat(colour, _median(colours[near[strongest]]), width, self.inradius - width - LINE_BLUR)

    def ink_colour(self, within: Image) -> Colour:
        """The colour of the strongest marks within a mask."""
        tone = self.view.tone[within > 0]
        return _median(self.view.pixels[within > 0][tone >= 0.85 * np.sort(tone)[len(tone) * 19 // 20]])

    @cached_property
    def hollow(self) -> bool:
        return max(abs(a - b) for a, b in zip(self.coat.colour, self.view.ground, strict=True)) < MIN_CONTRAST / 2

    @cached_property
    def inside(self) -> Image:
        """The mask of what lies clear of the outline."""
        return (self.depth > max(self.coat.line_width, 1) + LINE_BLUR + 0.5).view(np.uint8)

    @cached_property
    def contents(self) -> Image | None:
        """The mask of the marks on its fill, if there are any."""
        spread = cv2.meanStdDev(self.view.pixels, mask=self.inside)[1].max()
        if spread**2 * self.area < MIN_MARK_AREA * MIN_CONTRAST**2:
            return None
        tone = contrast(self.view.pixels, self.coat.colour)
        if np.count_nonzero(tone * self.inside > 1.5 * MIN_CONTRAST) < MIN_MARK_AREA:
            return None
        marks: Image = ink_of(tone) & self.inside & self.view.exposed
        clear = self.depth > self.coat.line_width + LINE_BLUR + 3
        count, labels = cv2.connectedComponents(marks)
        # Marks that only hug the outline are its own sharp corners and uneven width.
        real = np.bincount(labels[clear], minlength=count) >= MIN_MARK_AREA // 2
        real[0] = False
        return real.view(np.uint8).take(labels) if real.any() else None

    @cached_property
    def contacts(self) -> int:
        """At how many places the contents reach the outline."""
        if self.contents is None:
            return 0
        return cv2.connectedComponents(self.contents & grown(1 - self.inside))[0] - 1


def holders(cell: list[Region]) -> list[int | None]:
    """For each region, the index of the smallest of the larger ones that covers its centre."""
    return [
        min(
            (
                index
                for index, other in enumerate(cell)
                if other.area > region.area and other.covers(*region.circle[:2])
            ),
            key=lambda index: cell[index].area,
            default=None,
        )
        for region in cell
    ]


def _cropped(view: View, box: cv2.typing.Rect) -> tuple[tuple[slice, slice], View]:
    x, y, width, height = box
    left, top = max(0, x - MARGIN), max(0, y - MARGIN)
    window = slice(top, y + height + MARGIN), slice(left, x + width + MARGIN)
    cover = None if view.cover is None else view.cover[window]
    pixels, tone = view.pixels[window].copy(), view.tone[window].copy()
    return window, View(pixels, tone, view.ground, view.left + left, view.top + top, cover)


def _line_width(profile: list[float]) -> float:
    """The width of the peak at the start of a profile, or 0 if it has none."""
    peak = max(profile[:3])
    top = profile.index(peak)
    falling = next((ring for ring in range(top, len(profile)) if profile[ring] < peak - MIN_LINE_CONTRAST), None)
    if falling is None or falling > MAX_LINE_WIDTH:
        return 0
    settled = falling
    while settled + 1 < len(profile) and profile[settled + 1] < profile[settled] - 0.04 * (peak - profile[settled]) - 2:
        settled += 1
    floor = profile[settled]
    if falling > 4 and (settled - falling > 4 or floor > 0.6 * peak):
        return 0  # A slow or slight fall so far in is a figure on a solid fill.
    outer = sum(profile[: top + 1]) / peak
    return outer + sum(min(1, (level - floor) / (peak - floor)) for level in profile[top + 1 : settled])


def _median(colours: Image) -> Colour:
    sample = colours[:: 1 + len(colours) // 200]
    red, green, blue = np.sort(sample, axis=0)[len(sample) // 2].tolist()
    return red, green, blue
