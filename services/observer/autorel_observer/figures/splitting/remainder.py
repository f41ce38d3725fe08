"""Rubs figures out of a tangle, so that what they leave can be read by itself."""

import cv2
import numpy as np

from autorel_observer.figures.coat import usual_colour
from autorel_observer.figures.ink import MIN_CONTRAST, NEARBY, Image, closed, grown, opened
from autorel_observer.figures.region import MIN_MARK_AREA, Region
from autorel_observer.figures.view import View

FRINGE = 2
"""The blur around a figure that goes with it."""
MIN_SURROUNDED = 0.12
"""A figure lies on a fill if that borders on this share of it."""


def accounted_for(tangle: Region, shapes: list[Region]) -> bool:
    """Whether every edge in the tangle lies along the outline of one of the shapes."""
    steps = cv2.morphologyEx(tangle.view.tone, cv2.MORPH_GRADIENT, NEARBY[:2, :2]) > MIN_CONTRAST
    left: Image = tangle.mask & steps
    for shape in shapes:
        outline = shape.mask & (shape.depth < max(shape.coat.line_width, 3) + FRINGE + 1)
        left[tangle.view.window_of(shape.view)] &= 1 - grown(outline, FRINGE)
    return cv2.countNonZero(left) < MIN_MARK_AREA


def without(tangle: Region, shapes: list[Region]) -> View:
    """The tangle's view without the shapes, with the lines and fills that they interrupted joined up again."""
    view = tangle.view
    bodies = [view.spread(shape.view, grown(shape.mask, FRINGE)) for shape in shapes]
    fills = opened(tangle.paint & (1 - np.max(bodies, axis=0)), 2)
    pixels, rest, cover = view.pixels.copy(), tangle.paint.copy(), np.zeros_like(fills)
    for shape, body in zip(shapes, bodies, strict=True):
        marks = np.zeros_like(body) if shape.contents is None else view.spread(shape.view, shape.contents)
        cover |= body - marks
        if not shape.hollow:  # A mark in the ground's own colour would vanish with the fill around it.
            pale = marks & (view.tone < MIN_CONTRAST)
            pixels[pale > 0] = shape.coat.colour
            rest |= pale
    rest &= 1 - cover
    joints = closed(rest, 4) & cover & (view.tone > 0.7 * view.tone.max())
    for body in bodies:
        ring = grown(body, 2) - body
        if cv2.countNonZero(ring & fills) > MIN_SURROUNDED * cv2.countNonZero(ring):
            colour = np.array(usual_colour(view, ring & fills))
            border = ring & (fills | cv2.inRange(view.pixels, colour - MIN_CONTRAST, colour + MIN_CONTRAST))
            under = _hull(border) & body & cover  # The fill is taken to run straight across.
            pixels[under > 0] = colour
            rest |= under
            joints &= 1 - body
    return view.repainted(pixels).with_only(rest | joints).under(cover - joints)


def _hull(mask: Image) -> Image:
    return cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(cv2.findNonZero(mask)), 1)
