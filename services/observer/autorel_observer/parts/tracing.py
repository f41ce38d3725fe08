"""Break a skeleton's lines, at corners and junctions, into straight and curved traces."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.outlines import Outlines
from autorel_observer.parts.stack import PAGE, Flags, Indices, Mask, Points

REACH = 4
"""How many points before and after a point tell how the line bends there."""
CORNER = np.radians(32)
"""A bend is a corner if it is this much sharper than the line around it."""
SHARP_CORNER = np.radians(70)
"""A bend this sharp is a corner wherever it is."""
SHORTEST_TRACE = 5
WOBBLE = 0.5
"""How far the pixels of a short straight line stray from it, as a root mean square."""
WOBBLE_PER_PIXEL = 1 / 400


@dataclass(frozen=True)
class Traces:
    """Smooth stretches of line, end to end. Each is there twice, because a contour passes it on either side."""

    points: Points
    headings: NDArray[np.float32]
    """The line's direction at each point, in radians."""
    starts: Indices
    sizes: Indices
    panels: Indices
    middles: Points
    axes: Points
    """The unit direction of the straight line that fits each trace best."""
    straight: Flags

    def span(self, index: int) -> slice:
        return slice(self.starts[index], self.starts[index] + self.sizes[index])

    @cached_property
    def owners(self) -> Indices:
        """The panel of each point."""
        return np.repeat(self.panels, self.sizes)


def trace(contours: Outlines, junctions: Mask) -> Traces:
    ring = _Ring(contours)
    before, after = ring.step(-1), ring.step(1)
    smooth = (contours.points[before] + contours.points + contours.points[after]) / 3
    bend = _bends(smooth, ring)
    corners = (bend >= bend[before]) & (bend >= bend[after]) & _sharp(bend, ring)
    order, sizes = ring.stretches(corners | (junctions[contours.y, contours.x] > 0))
    points, starts = contours.points[order], np.cumsum(sizes) - sizes
    middles, axes, straight = _fit_lines(points, starts, sizes)
    tangents = smooth[after[after[order]]] - smooth[before[before[order]]]
    headings = np.angle(np.where(np.repeat(straight, sizes), np.repeat(axes, sizes), tangents))
    return Traces(points, headings, starts, sizes, contours.y[order[starts]] // PAGE, middles, axes, straight)


class _Ring:
    """Index arithmetic for closed contours that lie end to end in one array."""

    def __init__(self, contours: Outlines) -> None:
        self._contours = contours
        self._first, self._size = np.repeat(contours.starts, contours.sizes), np.repeat(contours.sizes, contours.sizes)
        self._place = np.arange(len(contours.points)) - self._first
        self.behind, self.ahead = self.step(-REACH), self.step(REACH)

    def step(self, by: int | Indices) -> Indices:
        return np.asarray(self._first + (self._place + by) % self._size)

    def stretches(self, breaks: Flags) -> tuple[Indices, Indices]:
        """The indices of the points between breaks, stretch after stretch, and each stretch's size."""
        last_break = np.maximum.reduceat(self._place * breaks, self._contours.starts)
        order = self.step(np.repeat(last_break, self._contours.sizes))
        breaks = breaks[order]
        stretch = np.cumsum(breaks | (self._place == 0))[~breaks]
        sizes = np.bincount(stretch)
        return order[~breaks][sizes[stretch] >= SHORTEST_TRACE], sizes[sizes >= SHORTEST_TRACE]


def _bends(points: NDArray[Any], ring: _Ring) -> NDArray[Any]:
    return np.asarray(np.abs(np.angle((points[ring.ahead] - points) * np.conj(points - points[ring.behind]))))


def _sharp(bend: NDArray[Any], ring: _Ring) -> Flags:
    """A small circle bends as sharply as an octagon's corner, but it does so everywhere."""
    return np.asarray((bend - np.minimum(bend[ring.behind], bend[ring.ahead]) > CORNER) | (bend > SHARP_CORNER))


def _fit_lines(points: Points, starts: Indices, sizes: Indices) -> tuple[Points, Points, Flags]:
    """The ends of a trace are left out of the fit, because thinning bends them toward what they meet."""
    weights = np.ones(len(points), np.float32)
    weights[starts] = weights[starts + sizes - 1] = 0
    middles = (np.add.reduceat(points * weights, starts) / (sizes - 2)).astype(np.complex64)
    arms = (points - np.repeat(middles, sizes)) * weights
    stretch = np.add.reduceat(arms**2, starts)
    stray = (np.add.reduceat(np.abs(arms) ** 2, starts) - np.abs(stretch)) / 2 / (sizes - 2)
    return middles, np.exp(0.5j * np.angle(stretch)), stray < (WOBBLE + sizes * WOBBLE_PER_PIXEL) ** 2
