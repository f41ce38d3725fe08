"""Reads the plain figures of all panels at once, from one tree of contours.

A plain figure is a flat fill in an outline, or without one, that holds only plain figures. Most figures of most puzzles
are, and they need none of the work on pixels that takes other marks apart.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.coat import LINE_BLUR, MAX_SMALL_INRADIUS, Coat, pen_widths
from autorel_observer.figures.fitting.edges import PROBES, Edges
from autorel_observer.figures.fitting.matching import Match, matched
from autorel_observer.figures.groups import MIN_DASHES
from autorel_observer.figures.ink import MIN_CONTRAST, Image
from autorel_observer.figures.mosaic import Mosaic
from autorel_observer.figures.plain.loops import MAX_LOOPS, Loop, outermost_loops
from autorel_observer.figures.plain.overlaps import MIN_FACE_AREA, read_overlaps
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting.colours import MIN_CHROMA
from autorel_observer.figures.splitting.marks import marks_on
from autorel_observer.figures.view import View

MIN_BREADTH = 3
"""Anything narrower is a stroke or a dot."""
MIN_FOUND = 0.95
"""The share of a silhouette along which its edge must show."""
MIN_FACE_SHARE = 0.6
"""If its face is not this long beside its silhouette, strokes stick out of it."""
RAGGEDNESS = 0.7
"""What pixels add to the width of a line."""
RINGING = 3
"""How far from a line JPEG disturbs a fill."""
RIM = 2
"""How far the dark side of an edge reaches into a solid fill."""


def marks_of(mosaic: Mosaic) -> list[list[Region]]:
    """The outermost marks of each panel. Those that could be read at once carry their figures."""
    outermost = outermost_loops(mosaic.tone)
    loops = [loop for mark in outermost for loop in mark.family() if loop.breadth > MIN_BREADTH and not loop.crowded]
    if 0 < len(loops) <= MAX_LOOPS:
        _read(mosaic, loops)
    panels: list[list[Loop]] = [[] for _ in mosaic.views]
    for loop in outermost:
        panels[loop.page(mosaic)].append(loop)
    return [
        _marks(view, own, page * mosaic.pitch)
        for page, (view, own) in enumerate(zip(mosaic.views, panels, strict=True))
    ]


def _marks(view: View, loops: list[Loop], top: int) -> list[Region]:
    """If anything is left unread, the panel's marks are found again from its ink, which mends broken lines."""
    known = {loop: mark for loop in loops if (mark := loop.mark())}
    specks = sum(loop.speck for loop in loops)
    if len(known) + specks == len(loops) and specks < MIN_DASHES:
        return list(known.values())
    boxes = [np.add(cv2.boundingRect(loop.contour), (view.left, view.top - top, 0, 0)).tolist() for loop in known]
    read = list(zip(known.values(), boxes, strict=True))
    return [next((each for each, box in read if _coincide(box, mark.box)), mark) for mark in marks_on(view)]


def _coincide(one: Sequence[int], other: Sequence[int]) -> bool:
    return all(abs(a - b) <= RIM + 1 for a, b in zip(one, other, strict=True))


def _read(mosaic: Mosaic, loops: list[Loop]) -> None:
    edges = Edges.along([loop.contour for loop in loops], [mosaic.tone])
    widths = edges.width * np.array([bool(loop.faces) for loop in loops])
    pen, pens = pen_widths(widths)
    grounds = edges.colours(mosaic.pixels, -RIM - 0.5)[..., PROBES // 2].tolist()
    lines = edges.colours(mosaic.pixels, np.minimum(widths / 2, LINE_BLUR))[..., PROBES // 8].tolist()
    for loop, ground, line, width in zip(loops, grounds, lines, widths.tolist(), strict=True):
        loop.ground, loop.line_colour, loop.line_width = tuple(ground), tuple(line), width
    # Ink that ends within reach, with no face beyond it, is a stroke.
    sharp = (edges.found.mean(axis=1) > MIN_FOUND) & (edges.width == widths)
    if rows := [row for row in np.flatnonzero(sharp).tolist() if _is_one_outline(loops[row])]:
        _read_lone(mosaic, [loops[row] for row in rows], edges[rows], pens[rows])
    wholes = [region.match for loop in loops for region in loop.figures if region.match and region.match.clear]
    tangled = [loop for loop in loops if loop.line_width and len(loop.faces) > 1 and not loop.figures]
    read_overlaps(mosaic, tangled, wholes, pen)


def _read_lone(mosaic: Mosaic, loops: list[Loop], edges: Edges, pens: Image) -> None:
    origins = np.array([loop.origin(mosaic) for loop in loops], np.complex64)
    matches = matched(replace(edges, points=edges.points - origins[:, None]), pens)
    for loop, match, fill in zip(loops, matches, _fills(mosaic, loops, edges), strict=True):
        if region := _figure(mosaic, loop, match, fill):
            loop.figures = [region]


def _is_one_outline(loop: Loop) -> bool:
    """Whether its faces follow its silhouette, so that no line or blot is joined to it inside."""
    if loop.area - sum(face.area for face in loop.faces) > (max(loop.line_width, RIM) + RAGGEDNESS) * loop.length:
        return False
    if loop.line_width and sum(face.area >= MIN_FACE_AREA for face in loop.faces) > 1:
        return False
    return sum(face.length for face in loop.faces) < loop.length or (
        sum(face.smooth_length for face in loop.faces) < loop.smooth_length - loop.line_width
    )


def _fills(mosaic: Mosaic, loops: list[Loop], edges: Edges) -> list[Colour | None]:
    """The colour inside each outline, if it is the same nearly all round. Some probes may end on a line."""
    breadths = np.array([loop.breadth for loop in loops])
    clear = np.maximum(edges.width, 1) + LINE_BLUR + 0.5
    colours = edges.colours(mosaic.pixels, np.minimum(np.clip(breadths / 2, clear, clear + RINGING), breadths))
    spreads = (colours[..., -3] - colours[..., PROBES // 3]).max(axis=1)
    flat = spreads < np.where(breadths > MAX_SMALL_INRADIUS, MIN_CONTRAST, MIN_CONTRAST / 2)
    usual = colours[..., PROBES * 3 // 5].tolist()
    return [tuple(colour) if even else None for colour, even in zip(usual, flat.tolist(), strict=True)]


def _figure(mosaic: Mosaic, loop: Loop, match: Match, fill: Colour | None) -> Region | None:
    """None if there may be more to the loop than one outline round one colour."""
    cramped = match.clear and loop.breadth <= MAX_SMALL_INRADIUS  # Its fill is then looked for pixel by pixel.
    whiskered = not match.clear and sum(face.length for face in loop.faces) < MIN_FACE_SHARE * loop.length
    if whiskered or not (fill or cramped):
        return None
    region = loop.region(mosaic, loop.contour)
    region.match, region.settled = match, match.clear or loop.convex
    if fill:
        region.coat = Coat(fill, loop.line_colour if loop.line_width else fill, loop.line_width, cramped=False)
    # Without outlines, colours that are equally dark leave no edge between them.
    tinted = not loop.line_width and max(loop.line_colour) - min(loop.line_colour) > MIN_CHROMA
    if tinted and not (fill and (loop.held or loop.breadth < 2 * MIN_BREADTH or region.contents is None)):
        return None
    region.contents = None
    return region
