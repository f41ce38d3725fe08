"""Reads the plain figures of all panels at once, from one tree of contours.

A plain figure is a flat fill in an outline, or without one, that holds only plain figures. Most figures of most puzzles
are, and they need none of the work on pixels that takes other marks apart.
"""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.background import Mosaic
from autorel_observer.figures.coat import LINE_BLUR, MAX_SMALL_INRADIUS, Coat
from autorel_observer.figures.colours import MIN_CHROMA
from autorel_observer.figures.edges import PROBES, Edges
from autorel_observer.figures.groups import MIN_DASHES
from autorel_observer.figures.ink import MIN_CONTRAST, Image
from autorel_observer.figures.loops import Loop, outermost_loops
from autorel_observer.figures.matching import Match, matched
from autorel_observer.figures.overlaps import MIN_FACE_AREA, read_overlaps
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting import marks_on

MIN_BREADTH = 3
"""Anything narrower is a stroke or a dot."""
MIN_FOUND = 0.95
"""The share of a silhouette along which its edge must show."""
MIN_FACE_SHARE = 0.6
"""If its face is not this long beside its silhouette, strokes stick out of it."""
RINGING = 3
"""How far from a line JPEG disturbs a fill."""
RIM = 2
"""How far the dark side of an edge reaches into a solid fill."""
PEN_PLAY = 1.2
"""A line within this of the puzzle's usual width was drawn with the same pen."""


def marks_of(mosaic: Mosaic) -> list[list[Region]]:
    """The outermost marks of each panel. Those that could be read at once carry their figures."""
    outermost = outermost_loops(mosaic.tone)
    loops = [loop for mark in outermost for loop in mark.family() if loop.breadth > MIN_BREADTH and not loop.crowded]
    if loops:
        _read(mosaic, loops)
    panels: list[list[Loop]] = [[] for _ in mosaic.views]
    for loop in outermost:
        panels[loop.page(mosaic)].append(loop)
    marks = []
    for view, own in zip(mosaic.views, panels, strict=True):
        known = [mark for loop in own if (mark := loop.mark())]
        specks = sum(loop.speck for loop in own)
        if len(known) + specks < len(own) or specks >= MIN_DASHES:
            known = [next((each for each in known if _coincide(each, mark)), mark) for mark in marks_on(view)]
        marks.append(known)
    return marks


def _coincide(one: Region, other: Region) -> bool:
    return all(abs(a - b) <= RIM + 1 for a, b in zip(one.box, other.box, strict=True))


def _read(mosaic: Mosaic, loops: list[Loop]) -> None:
    edges = Edges.along([loop.contour for loop in loops], [mosaic.tone])
    breadths = np.array([loop.breadth for loop in loops])
    widths = edges.width * np.array([bool(loop.faces) for loop in loops])
    pen = float(np.median(widths[widths > 0])) if widths.any() else 0
    grounds = edges.colours(mosaic.pixels, -2.5)[..., PROBES // 2].tolist()
    lines = edges.colours(mosaic.pixels, np.minimum(widths / 2, 1.5))[..., PROBES // 8].tolist()
    for loop, ground, line in zip(loops, grounds, lines, strict=True):
        loop.ground, loop.line_colour = tuple(ground), tuple(line)
    strokes = (edges.width > 0) & (widths == 0)
    sharp = ((edges.found.mean(axis=1) > MIN_FOUND) & ~strokes).tolist()
    lone = [row for row, width in enumerate(widths.tolist()) if sharp[row] and _is_one_outline(loops[row], width)]
    if lone:
        pens = np.where((widths > 0) & (np.abs(widths - pen) > PEN_PLAY), widths, pen)
        fills = _fills(mosaic, edges[lone], widths[lone], breadths[lone])
        origins = np.array([loop.origin(mosaic) for loop in loops], np.complex64)
        matches = matched(replace(edges, points=edges.points - origins[:, None])[lone], pens[lone])
        for row, match, fill in zip(lone, matches, fills, strict=True):
            _settle(mosaic, loops[row], match, float(widths[row]), *fill)
    wholes = [region.match for loop in loops for region in loop.figures if region.match and region.match.clear]
    tangled = [
        loop for loop, width in zip(loops, widths, strict=True) if width and len(loop.faces) > 1 and not loop.figures
    ]
    read_overlaps(mosaic, tangled, wholes, pen)


def _is_one_outline(loop: Loop, width: float) -> bool:
    """Whether its faces follow its silhouette, so that no line or blot is joined to it inside."""
    if loop.area - sum(face.area for face in loop.faces) > (max(width, RIM) + 0.7) * loop.length:
        return False
    if width and sum(face.area >= MIN_FACE_AREA for face in loop.faces) > 1:
        return False
    return sum(face.length for face in loop.faces) < loop.length or (
        sum(face.smooth_length for face in loop.faces) < loop.smooth_length - width
    )


def _fills(mosaic: Mosaic, edges: Edges, widths: Image, breadths: Image) -> Iterator[tuple[list[int], bool]]:
    """The colour just inside each outline, and whether it is the same nearly all round."""
    clear = np.maximum(widths, 1) + LINE_BLUR + 0.5
    depths = np.minimum(np.clip(breadths / 2, clear, clear + RINGING), breadths)
    colours = edges.colours(mosaic.pixels, depths)
    flat = (colours[..., -3] - colours[..., PROBES // 3]).max(axis=1) < np.where(
        breadths > MAX_SMALL_INRADIUS, 1, 0.5
    ) * MIN_CONTRAST
    return zip(colours[..., PROBES * 3 // 5].tolist(), flat.tolist(), strict=True)


def _settle(mosaic: Mosaic, loop: Loop, match: Match, width: float, fill: list[int], flat: bool) -> None:
    """Gives the loop its figure, unless there may be more to it than one outline round one colour."""
    whiskered = sum(face.length for face in loop.faces) < MIN_FACE_SHARE * loop.length
    if (not flat and loop.breadth > MAX_SMALL_INRADIUS) if match.clear else (whiskered or not flat):
        return
    region = loop.region(mosaic, loop.contour)
    region.match = match
    region.settled = match.clear or cv2.contourArea(cv2.convexHull(loop.contour)) < 1.04 * loop.area + loop.length / 4
    if flat:
        colour = fill[0], fill[1], fill[2]
        region.coat = Coat(colour, loop.line_colour if width else colour, width, cramped=False)
    # Without outlines, colours that are equally dark leave no edge between them.
    tinted = not width and max(fill) - min(fill) > MIN_CHROMA
    if tinted and not (flat and (loop.held or region.contents is None)):
        return
    region.contents = None
    loop.figures = [region]
