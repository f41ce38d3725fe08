"""Reads the silhouettes that are one outline round one flat colour."""

import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.coat import LINE_BLUR, MAX_SMALL_INRADIUS, Coat
from autorel_observer.figures.fitting.edges import PROBES, Edges
from autorel_observer.figures.fitting.matching import Match, matched
from autorel_observer.figures.ink import MIN_CONTRAST, Image
from autorel_observer.figures.mosaic import Mosaic
from autorel_observer.figures.plain.loops import RIM, Silhouette
from autorel_observer.figures.plain.overlaps import MIN_FACE_AREA
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting.colours import MIN_CHROMA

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


def read_lone(mosaic: Mosaic, silhouettes: list[Silhouette], edges: Edges, pens: Image) -> None:
    """Gives each its figure. `edges` and `pens`, the widths of the outlines, have a row for each silhouette."""
    sharp = (edges.found.sum(axis=1) > MIN_FOUND * PROBES).tolist()
    rows = [
        row
        for row, (each, width) in enumerate(zip(silhouettes, edges.width.tolist(), strict=True))
        # Ink that ends within reach, with no face beyond it, is a stroke.
        if sharp[row] and (each.faces or not width) and _is_one_outline(each)
    ]
    if not rows:
        return
    lone, edges = [silhouettes[row] for row in rows], edges[np.array(rows)]
    origins = np.array([[each.origin] for each in lone], np.complex64)
    matches = matched(edges.moved(-origins), pens[rows])
    for each, match, fill in zip(lone, matches, _fills(mosaic, lone, edges), strict=True):
        if region := _figure(each, match, fill):
            each.figures = [region]


def _is_one_outline(mark: Silhouette) -> bool:
    """Whether its faces follow it, so that no line or blot is joined to it inside."""
    areas = [face.area for face in mark.faces]
    if mark.area - sum(areas) > (max(mark.line_width, RIM) + RAGGEDNESS) * mark.length:
        return False
    if mark.line_width and len(areas) > 1 and sorted(areas)[-2] >= MIN_FACE_AREA:
        return False
    return _inner_length(mark) < mark.length or (
        sum(face.smooth_length for face in mark.faces) < mark.smooth_length - mark.line_width
    )


def _inner_length(mark: Silhouette) -> float:
    return sum(face.length for face in mark.faces)


def _fills(mosaic: Mosaic, marks: list[Silhouette], edges: Edges) -> list[Colour | None]:
    """The colour inside each outline, if it is the same nearly all round. Some probes may end on a line."""
    breadths = np.array([mark.breadth for mark in marks])
    clear = np.maximum(edges.width, 1) + (LINE_BLUR + 0.5)
    colours = edges.colours(mosaic.pixels, np.minimum((breadths / 2).clip(clear, clear + RINGING), breadths))
    spreads = (colours[..., -3] - colours[..., PROBES // 3]).max(axis=1)
    flat = spreads < np.where(breadths > MAX_SMALL_INRADIUS, MIN_CONTRAST, MIN_CONTRAST / 2)
    usual = colours[..., PROBES * 3 // 5].tolist()
    return [tuple(colour) if even else None for colour, even in zip(usual, flat.tolist(), strict=True)]


def _figure(mark: Silhouette, match: Match, fill: Colour | None) -> Region | None:
    """None if there may be more to the mark than one outline round one colour."""
    if not match.clear and _inner_length(mark) < MIN_FACE_SHARE * mark.length:
        return None
    region = mark.region(mark.contour)
    region.match = match
    if fill:
        region.coat = Coat(fill, mark.line_colour if mark.line_width else fill, mark.line_width, cramped=False)
    if not _is_of_one_colour(region, mark, match.clear, probed=fill is not None):
        return None
    if (match.clear or mark.convex) if fill else (match.clear and mark.breadth <= MAX_SMALL_INRADIUS):
        region.settled, region.area = True, mark.pixel_count
    return region


def _is_of_one_colour(region: Region, mark: Silhouette, clear: bool, probed: bool) -> bool:
    """`probed` says that the probes agreed on a fill, which they cannot in a small figure or a pointed one.

    Where they leave it open the pixels decide. Without outlines, hues that are equally dark have no edge between them.
    """
    tinted = not mark.line_width and max(mark.line_colour) - min(mark.line_colour) > MIN_CHROMA
    if probed:
        return not tinted or bool(mark.held) or mark.breadth < 2 * MIN_BREADTH or region.contents is None
    if clear and not tinted and mark.breadth <= MAX_SMALL_INRADIUS:
        return True
    return (clear or not tinted) and not mark.held and region.contents is None
