"""Break a skeleton's lines, at corners and junctions, into straight and curved traces."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.outlines import Outlines
from autorel_observer.parts.stack import PAGE_AREA, Flags, Indices, Mask, Points

CORNER = np.radians(32, dtype=np.float32)
"""A bend is a corner if it is this much sharper than the line around it."""
SHARP_CORNER = np.radians(70, dtype=np.float32)
"""A bend this sharp is a corner wherever it is."""
SHORTEST_TRACE = 5
WOBBLE = 0.5
"""How far the pixels of a short straight line stray from it, as a root mean square."""
WOBBLE_PER_PIXEL = 1 / 400
HALF_TURN = 256

Headings = NDArray[np.uint8]
"""Directions of lines, clockwise from level. A byte wraps round at `HALF_TURN`, as they do."""


class Traces(NamedTuple):
    """Smooth stretches of line, end to end. Each is there twice, because a contour passes it on either side."""

    points: Points
    pixels: Indices
    headings: Headings
    starts: Indices
    """By trace, as are the rest."""
    sizes: Indices
    panels: Indices
    middles: Points
    axes: Points
    """The unit direction of the straight line that fits it best."""
    straight: Flags

    def span(self, index: int) -> slice:
        return slice(self.starts[index], self.starts[index] + self.sizes[index])


def trace(contours: Outlines, junctions: Mask) -> Traces:
    before, after = _neighbours(contours)
    smooth = contours.points.take(before) + contours.points + contours.points.take(after)
    back, on = before.take(before), after.take(after)
    corners = _corners(smooth, before, after, back.take(back), on.take(on))
    order, sizes = _stretches(contours, corners | junctions.take(contours.pixels).view(bool))
    points, pixels, starts = contours.points.take(order), contours.pixels.take(order), sizes.cumsum() - sizes
    middles, axes, straight = _fit_lines(points, starts, sizes)
    tangents = np.where(straight.repeat(sizes), axes.repeat(sizes), (smooth.take(on) - smooth.take(back)).take(order))
    panels = pixels[starts] // PAGE_AREA
    return Traces(points, pixels, _headings(tangents), starts, sizes, panels, middles, axes, straight)


def _headings(tangents: Points) -> Headings:
    steps = _angles(tangents.real, tangents.imag) * np.float32(HALF_TURN / np.pi) + np.float32(0.5)
    return np.asarray(steps, np.int32).astype(np.uint8)


def _angles(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """From 0 to a full turn. OpenCV is ten times quicker at this than NumPy."""
    return cv2.phase(np.ascontiguousarray(x), np.ascontiguousarray(y)).ravel() if len(x) else x


def _neighbours(contours: Outlines) -> tuple[Indices, Indices]:
    """The index of the point before each on its closed contour, and of the one after."""
    before, after = np.arange(-1, len(contours.points) - 1), np.arange(1, len(contours.points) + 1)
    lasts = contours.starts + contours.sizes - 1
    before[contours.starts], after[lasts] = lasts, contours.starts
    return before, after


def _corners(points: Points, before: Indices, after: Indices, behind: Indices, ahead: Indices) -> Flags:
    """A small circle bends as sharply as an octagon's corner, but it does so everywhere."""
    chords = points.take(ahead) - points
    turns = chords * chords.take(behind).conj()
    bend = _angles(turns.real, np.abs(turns.imag))
    sharp = (bend - np.minimum(bend.take(behind), bend.take(ahead)) > CORNER) | (bend > SHARP_CORNER)
    return np.asarray(sharp & (bend >= bend.take(before)) & (bend >= bend.take(after)))


def _stretches(contours: Outlines, breaks: Flags) -> tuple[Indices, Indices]:
    """The indices of the points between breaks, stretch after stretch, and each stretch's size."""
    ends, cuts = contours.starts + contours.sizes, np.flatnonzero(breaks)
    owners = contours.starts.searchsorted(cuts, side="right") - 1
    following = np.roll(cuts, -1)
    last = (following >= ends[owners]) | (following <= cuts)
    following[last] = cuts[cuts.searchsorted(contours.starts[owners[last]])] + contours.sizes[owners[last]]
    unbroken = np.flatnonzero(np.bincount(owners, minlength=len(contours)) == 0)
    firsts = np.concatenate([cuts + 1, contours.starts[unbroken]])
    sizes = np.concatenate([following, ends[unbroken]]) - firsts
    long = sizes >= SHORTEST_TRACE
    firsts, sizes, owners = firsts[long], sizes[long], np.concatenate([owners, unbroken])[long]
    order = np.arange(sizes.sum()) + (firsts + sizes - sizes.cumsum()).repeat(sizes)
    return order - (order >= ends[owners].repeat(sizes)) * contours.sizes[owners].repeat(sizes), sizes


def _fit_lines(points: Points, starts: Indices, sizes: Indices) -> tuple[Points, Points, Flags]:
    """The ends of a trace are left out of the fit, because thinning bends them toward what they meet."""
    lasts = starts + sizes - 1
    middles = ((np.add.reduceat(points, starts) - points[starts] - points[lasts]) / (sizes - 2)).astype(np.complex64)
    arms = points - middles.repeat(sizes)
    arms[starts] = arms[lasts] = 0
    squares = arms * arms
    stretch = np.add.reduceat(squares, starts)
    stray = (np.add.reduceat(np.abs(squares), starts) - np.abs(stretch)) / 2 / (sizes - 2)
    return middles, np.exp(0.5j * np.angle(stretch)), stray < (WOBBLE + sizes * WOBBLE_PER_PIXEL) ** 2
