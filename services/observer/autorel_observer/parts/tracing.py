"""Follow the skeleton's lines and break them, at corners and junctions, into straight and curved traces."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import BRANCHES, TILE, Indices, Ink, Points, square, surroundings

REACH = 4
"""How many points before and after a point give its direction."""
SHARPEST_BEND = np.radians(32)
"""A bend is a corner if it is this much sharper than the line around it."""
SHORTEST_TRACE = 5
WOBBLE = 0.5
"""How far the pixels of a straight line stray from it, as a root mean square."""


@dataclass(frozen=True)
class Traces:
    """Smooth stretches of line, end to end in flat arrays. Each is there twice, once from either side."""

    points: Points
    headings: NDArray[np.float32]
    """The line's direction at each point, in radians."""
    starts: Indices
    sizes: Indices
    panels: Indices
    middles: Points
    axes: Points
    """The unit direction of the straight line that fits each trace best."""
    straight: NDArray[np.bool_]

    def spread(self, values: NDArray[np.generic]) -> NDArray[np.generic]:
        """A value for each point, from one for each trace."""
        return np.repeat(values, self.sizes)


def trace(ink: Ink) -> Traces | None:
    """None if there are no lines."""
    loops = cv2.findContours(ink.skeleton, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    loops = [loop for loop in loops if len(loop) > 2 * SHORTEST_TRACE]
    if not loops:
        return None
    x, y = np.concatenate(loops)[:, 0].T
    ring = _Ring(np.array([len(loop) for loop in loops]))
    points = (x + 1j * (y % TILE)).astype(np.complex64)
    junctions = cv2.dilate(ink.skeleton & (cv2.LUT(surroundings(ink.skeleton), BRANCHES) > 2), square(3))
    smooth = (points[ring.step(-1)] + points + points[ring.step(1)]) / 3
    order, sizes = ring.stretches(_corners(smooth, ring) | (junctions[y, x] > 0))
    if not len(sizes):
        return None
    starts = np.cumsum(sizes) - sizes
    middles, axes, straight = _fit_lines(points[order], starts, sizes)
    tangents = (smooth[ring.step(2)] - smooth[ring.step(-2)])[order]
    headings = np.angle(np.where(np.repeat(straight, sizes), np.repeat(axes, sizes), tangents))
    return Traces(points[order], headings, starts, sizes, y[order[starts]] // TILE, middles, axes, straight)


class _Ring:
    """Index arithmetic for closed loops that lie end to end in one array."""

    def __init__(self, sizes: Indices) -> None:
        self._starts = np.cumsum(sizes) - sizes
        self._sizes = sizes
        self._first, self._size = np.repeat(self._starts, sizes), np.repeat(sizes, sizes)
        self._place = np.arange(sizes.sum()) - self._first

    def step(self, by: int | Indices) -> Indices:
        return np.asarray(self._first + (self._place + by) % self._size)

    def stretches(self, breaks: NDArray[np.bool_]) -> tuple[Indices, Indices]:
        """The indices of the points between breaks, stretch after stretch, and each stretch's size."""
        last_break = np.maximum.reduceat(self._place * breaks, self._starts)
        order = self.step(np.repeat(last_break, self._sizes))
        breaks = breaks[order]
        stretch = np.cumsum(breaks | (self._place == 0))[~breaks]
        sizes = np.bincount(stretch)
        return order[~breaks][sizes[stretch] >= SHORTEST_TRACE], sizes[sizes >= SHORTEST_TRACE]


def _corners(points: Points, ring: _Ring) -> NDArray[np.bool_]:
    """A small circle bends as sharply as an octagon's corner, but it does so everywhere."""
    before, after = ring.step(-REACH), ring.step(REACH)
    bend = np.abs(np.angle((points[after] - points) * np.conj(points - points[before])))
    around = np.minimum(bend[before], bend[after])
    peak = (bend >= bend[ring.step(-1)]) & (bend >= bend[ring.step(1)])
    return np.asarray(peak & ((bend - around > SHARPEST_BEND) | (bend > 2.2 * SHARPEST_BEND)))


def _fit_lines(points: Points, starts: Indices, sizes: Indices) -> tuple[Points, Points, NDArray[np.bool_]]:
    """The ends of a trace are left out of the fit, because thinning bends them toward what they meet."""
    weights = np.ones(len(points), np.float32)
    weights[starts] = weights[starts + sizes - 1] = 0
    middles = np.add.reduceat(points * weights, starts) / (sizes - 2)
    arms = (points - np.repeat(middles, sizes)) * weights
    stretch = np.add.reduceat(arms**2, starts)
    stray = (np.add.reduceat(np.abs(arms) ** 2, starts) - np.abs(stretch)) / 2 / (sizes - 2)
    return middles, np.exp(0.5j * np.angle(stretch)), stray < (WOBBLE + sizes / 400) ** 2
