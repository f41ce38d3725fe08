"""Finds the marks that lie on one ground: on a panel, or on the fill of a figure."""

from collections.abc import Sequence

import cv2
import numpy as np

from autorel_observer.figures.grouping.dashes import with_dashes_joined
from autorel_observer.figures.grouping.rings import MIN_RING
from autorel_observer.figures.ink import (
    Image,
    area_within,
    closed,
    filled,
    grown,
    ink_of,
    is_thin,
    opened,
    outer_contours,
    shrunk,
)
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting.hands import hands_of
from autorel_observer.figures.view import View

MAX_MARKS = 128
"""Only the largest so many marks on one ground are read, which bounds the work on a picture of noise."""
OUTLINE_REACH = 4
MIN_LEAK = 60
"""The least area that a bridged break must enclose."""


def marks_on(view: View, ink: Image | None = None) -> list[Region]:
    """Each outermost piece of ink, with all that it encloses."""
    contours = _mended_contours(ink_of(view.tone) if ink is None else ink)
    largest = sorted(contours, key=cv2.contourArea, reverse=True)[:MAX_MARKS] if len(contours) > MAX_MARKS else contours
    return [Region.within(view, contour) for contour in largest]


def _mended_contours(ink: Image) -> Sequence[Image]:
    """The outer contours of the ink, with hairline breaks bridged where they would open up a whole figure."""
    contours = outer_contours(ink)
    mended = outer_contours(shrunk(grown(ink)))
    if sum(map(cv2.contourArea, mended)) < sum(map(cv2.contourArea, contours)) + MIN_LEAK:
        return contours
    solid = filled(ink)
    for contour in mended:
        whole = area_within(contour, ink)
        pieces: Image = whole & solid
        if cv2.countNonZero(whole) > 1.5 * cv2.countNonZero(pieces) + MIN_LEAK and not _are_beads(pieces):
            solid |= whole
    return outer_contours(solid)


def _are_beads(pieces: Image) -> bool:
    """Whether they are like marks that stand close in a ring, and not the stretches of a broken line."""
    areas = [cv2.contourArea(contour) for contour in outer_contours(pieces)]
    return len(areas) >= MIN_RING and max(areas) < 1.5 * min(areas)


def marks_held_by(holder: Region) -> list[Region]:
    """The marks on its fill. Thin ones that join its outline are its own, and make it intricate."""
    if holder.contents is None:
        return []
    own = _own_lines(holder, holder.contents)
    holder.intricate = bool(own.any())
    view = holder.view.against(holder.coat.colour)
    loose = holder.contents - own
    if holder.contacts and not holder.hollow:
        loose = closed(loose, 1)  # An outline that runs into the holder's no longer encloses its own fill.
    marks = with_dashes_joined(view, marks_on(view, loose))
    marks = [each for mark in marks for each in hands_of(holder, mark) or [mark]]
    for mark in marks:
        mark.remnant = holder.remnant
    return marks


def _own_lines(holder: Region, contents: Image) -> Image:
    """The thin contents that join the outline, and so are part of the holder's drawing."""
    own = np.zeros_like(contents)
    if holder.contacts:
        count, labels = cv2.connectedComponents(contents)
        for label in range(1, min(count, MAX_MARKS)):
            piece = (labels == label).view(np.uint8)
            if (piece & holder.rim).any() and is_thin(piece) and not _outlines_a_fill(piece, contents):
                own |= piece
    return own


def _outlines_a_fill(line: Image, contents: Image) -> bool:
    """Blur parts a dark outline from its pale fill by a seam in the colour of a grey holder."""
    beside = grown(opened(contents - line, 2), OUTLINE_REACH)
    return cv2.countNonZero(cv2.min(line, beside)) > 0.65 * cv2.countNonZero(line)
