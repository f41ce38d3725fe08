"""Finds the outermost marks of all panels, and reads at once those that are plain.

A plain figure is a flat fill in an outline, or without one. Most figures of most puzzles are, and they need none of the
work on pixels that takes other marks apart.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from autorel_observer.figures.coat import LINE_BLUR, pen_widths
from autorel_observer.figures.fitting.edges import PROBES, Edges
from autorel_observer.figures.grouping.dashes import MIN_DASHES
from autorel_observer.figures.mosaic import Mosaic
from autorel_observer.figures.plain.lone import MIN_BREADTH, read_lone
from autorel_observer.figures.plain.loops import MAX_LOOPS, RIM, Silhouette, outermost_silhouettes
from autorel_observer.figures.plain.overlaps import read_overlaps
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting.finding import marks_held_by, marks_on
from autorel_observer.figures.splitting.patterns import is_patterned


def marks_of(mosaic: Mosaic) -> list[list[Region]]:
    """The outermost marks of each panel. Those that could be read at once carry their figures."""
    panels = outermost_silhouettes(mosaic)
    silhouettes = dict.fromkeys(each for panel in panels for outermost in panel for each in outermost.family())
    legible = [each for each in silhouettes if each.breadth > MIN_BREADTH and not each.crowded]
    if 0 < len(legible) <= MAX_LOOPS:
        _read(mosaic, legible)
    for silhouette in legible:
        silhouette.mark = _mark(silhouette)
    return [_marks(own, partial(marks_on, view)) for view, own in zip(mosaic.views, panels, strict=True)]


def _read(mosaic: Mosaic, silhouettes: list[Silhouette]) -> None:
    edges = Edges.along([each.contour for each in silhouettes], [mosaic.tone])
    widths = edges.width * np.array([bool(each.faces) for each in silhouettes])
    pen, pens = pen_widths(widths)
    grounds = edges.colours(mosaic.pixels, -RIM - 0.5, step=3)[..., PROBES // 6].tolist()
    lines = edges.colours(mosaic.pixels, np.minimum(widths / 2, LINE_BLUR), step=2)[..., PROBES // 16].tolist()
    for each, ground, line, width in zip(silhouettes, grounds, lines, widths.tolist(), strict=True):
        each.ground, each.line_colour, each.line_width = tuple(ground), tuple(line), width
    read_lone(mosaic, silhouettes, edges, pens)
    if tangled := [each for each in silhouettes if each.line_width and len(each.faces) > 1 and not each.figures]:
        matches = [figure.match for each in silhouettes for figure in each.figures]
        read_overlaps(mosaic, tangled, [match for match in matches if match and match.clear], pen)


def _mark(silhouette: Silhouette) -> Region | None:
    """None if it has not been read, or not surely enough to look for the unread marks that it holds."""
    if not silhouette.figures:
        return None
    mark, *others = silhouette.figures
    held = [each.mark for each in silhouette.held if each.mark]
    if len(held) == len(silhouette.held):
        mark.held, mark.contents = others + held, None
    elif silhouette.line_width and not others and _only_holds(mark):
        mark.held = _marks(silhouette.held, partial(marks_held_by, mark))
    else:
        return None
    return mark


def _only_holds(figure: Region) -> bool:
    """Whether its pixels too show marks on it, which neither reach its outline nor make a pattern."""
    return figure.settled and figure.contents is not None and not (figure.contacts or is_patterned(figure))


def _marks(silhouettes: list[Silhouette], find: Callable[[], list[Region]]) -> list[Region]:
    """If any is left unread, the marks are found again from their ink, which mends broken lines."""
    unread = [each for each in silhouettes if not each.mark]
    if len(unread) < MIN_DASHES and all(each.speck for each in unread):
        return [each.mark for each in silhouettes if each.mark]
    marks, traced = find(), [each for each in silhouettes if not each.speck]
    if marks and traced:
        apart = np.abs(np.array([[mark.box] for mark in marks]) - [each.box for each in traced]).max(axis=2)
        for row, column in enumerate(apart.argmin(axis=1).tolist()):
            if apart[row, column] <= RIM + 1 and apart[:, column].argmin() == row:
                # A silhouette keeps its mark, for the other panels that show it.
                marks[row] = traced[column].mark = traced[column].mark or marks[row]
    return marks
