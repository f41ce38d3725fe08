"""Splits a panel into regions, from the outside in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.groups import MIN_RING, with_dashes_joined
from autorel_observer.figures.ink import (
    MIN_CONTRAST,
    Image,
    area_within,
    closed,
    filled,
    grown,
    ink_of,
    is_thin,
    opened,
    outer_contours,
)
from autorel_observer.figures.region import MAX_NESTING, MIN_MARK_AREA, Region
from autorel_observer.figures.splitting.colours import colour_layers
from autorel_observer.figures.splitting.covering import faces
from autorel_observer.figures.splitting.hands import hands_of
from autorel_observer.figures.splitting.patterns import clearest_spot, is_patterned, on_pattern
from autorel_observer.figures.splitting.remainder import accounted_for, without
from autorel_observer.figures.splitting.tangles import looks_tangled, untangled
from autorel_observer.figures.view import View

MAX_MARKS = 150
"""Only the largest so many marks on one ground are read, which bounds the work on a picture of noise."""
MIN_REMNANT_RADIUS = 4
"""What is left of a tangle is crumbs of its shapes' corners, if it is smaller."""
MAX_EMBLEM_RADIUS = 14
"""A smaller figure is taken whole, with whatever is joined to it inside."""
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
    mended = outer_contours(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)))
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


def figures_in(marks: list[Region], nesting: int = 0) -> Iterator[Region]:
    """The marks, taken apart where they are several figures, and whatever lies on them."""
    for mark in marks:
        if not mark.settled and _is_crumb(mark):
            continue
        if nesting > MAX_NESTING or mark.pieces > 1 or mark.settled:
            yield mark
            yield from figures_in(mark.held, nesting + 1)
        elif is_patterned(mark):
            patches = on_pattern(mark)
            mark.patterned, mark.focus = True, clearest_spot(mark, patches)
            yield mark
            yield from figures_in(patches, nesting + 1)
        else:
            yield from _taken_apart(mark, nesting + 1)


def _is_crumb(mark: Region) -> bool:
    """Whether it is a speck, or a scrap of a frame or of print at the panel's very edge."""
    return mark.area < MIN_MARK_AREA or (mark.circle[2] < 8 and mark.inradius < 2.5 and mark.clipped)


def _taken_apart(mark: Region, nesting: int) -> Iterator[Region]:
    if layers := colour_layers(mark):
        for layer in layers:
            yield from figures_in(marks_on(layer), nesting)
        return
    if mark.circle[2] < MAX_EMBLEM_RADIUS and mark.contacts:
        mark.intricate = True
        yield mark
        return
    if looks_tangled(mark) and (shapes := faces(mark) or ([] if mark.entangled else untangled(mark))):
        yield from shapes
        if not accounted_for(mark, shapes):
            yield from figures_in(_remnants(without(mark, shapes)), nesting)
        return
    yield from _with_contents(mark, nesting)


def _with_contents(holder: Region, nesting: int) -> Iterator[Region]:
    if holder.contents is None:
        yield holder
        yield from figures_in(holder.held, nesting)
        return
    own = _own_lines(holder, holder.contents)
    holder.intricate = bool(own.any())
    yield holder
    view = holder.view.against(holder.coat.colour)
    loose = holder.contents - own
    if holder.contacts and not holder.hollow:
        loose = closed(loose, 1)  # An outline that runs into the holder's no longer encloses its own fill.
    marks = with_dashes_joined(view, marks_on(view, loose))
    marks = [each for mark in marks for each in hands_of(holder, mark) or [mark]]
    yield from figures_in([replace(mark, remnant=holder.remnant) for mark in marks], nesting)


def _remnants(view: View) -> list[Region]:
    marks = with_dashes_joined(view, marks_on(view, (view.tone > MIN_CONTRAST).view(np.uint8)))
    return [replace(mark, entangled=True, remnant=True) for mark in marks if mark.circle[2] >= MIN_REMNANT_RADIUS]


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
