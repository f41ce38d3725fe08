"""Rubs figures out of a tangle, so that what they leave can be read by itself."""

from functools import reduce

import cv2
import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.coat import usual_colour
from autorel_observer.figures.ink import MIN_CONTRAST, NEARBY, Image, closed, grown, opened, straight_runs
from autorel_observer.figures.region import MIN_MARK_AREA, Region
from autorel_observer.figures.view import View

FRINGE = 2
"""The blur around a figure that goes with it."""
MAX_GAP = 12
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
    view = mended = tangle.view
    bodies = [view.spread(shape.view, grown(shape.mask, FRINGE)) for shape in shapes]
    fills = opened(tangle.paint & (1 - reduce(cv2.max, bodies)), 2)
    rest, cover = tangle.paint.copy(), np.zeros_like(fills)
    for shape, body in zip(shapes, bodies, strict=True):
        marks = np.zeros_like(body) if shape.contents is None else view.spread(shape.view, shape.contents)
        cover |= body - marks
        # A mark in the ground's own colour would vanish with the fill around it.
        if not shape.hollow and (pale := marks & (view.tone < MIN_CONTRAST)).any():
            mended = mended.painted(pale, shape.coat.colour)
            rest |= pale
    rest &= 1 - cover
    joints = _bridged(rest) & cover & (view.tone > int(0.7 * view.tone.max()))
    for body in bodies:
        if underlay := _fill_under(view, body, fills):
            under, colour = underlay
            mended = mended.painted(under & cover, colour)
            rest |= under & cover
            joints &= 1 - body
    return mended.with_only(rest | joints).under(cover - joints)


def _bridged(rest: Image) -> Image:
    """With the gaps closed that an outline leaves. A disc alone slips through the gap in a thin line."""
    along = (cv2.morphologyEx(rest, cv2.MORPH_CLOSE, run, borderValue=0) for run in straight_runs(MAX_GAP + 1))
    return reduce(cv2.max, along, closed(rest, 4))


def _fill_under(view: View, body: Image, fills: Image) -> tuple[Image, Colour] | None:
    """If a figure lies on a fill, where that runs on under it, taken to be straight across, and its colour."""
    ring = grown(body, 2) - body
    if cv2.countNonZero(ring & fills) <= MIN_SURROUNDED * cv2.countNonZero(ring):
        return None
    colour = usual_colour(view, ring & fills)
    alike = cv2.inRange(view.pixels.copy(), np.subtract(colour, MIN_CONTRAST), np.add(colour, MIN_CONTRAST))
    return _hull(ring & (fills | alike)) & body, colour


def _hull(mask: Image) -> Image:
    return cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(cv2.findNonZero(mask)), 1)
