"""Rub ruled lines out of the panels, and mend the shapes that they cross.

A line is cut out as a strip, and each pixel of it is filled from the two sides: along a slope that finds ink on both,
if there is one. Where a shape's own outline runs within the line, it is drawn anew along that side.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from autorel_common.observation import Figure
from autorel_observer.panels import Pixels
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import MARGIN, SIDE, Flags, Indices, above, eroded, morphed

SEARCH = 6
"""How far to either side of a stroke its pixels are looked for. Lengths here are in the panels' own pixels."""
OVERRUN = 4
"""How far a line may go on beyond the end of its stroke."""
PAPER, OUTLINE = 235, 70
FAINTEST, OTHER_TONE = 12, 60
"""The least differences of grey that show a line or a paint, and an outline that meets the line."""
SLOPES = np.array([0, 0.3, -0.3, 0.6, -0.6, 1, -1, 1.4, -1.4, 1.9, -1.9])[:, None, None]
"""Along the line, for each step across it. Shallower ones would join neighbouring shapes."""
CROSSING = np.ones((25, 1), np.uint8)
"""The stretch within which an outline that meets one side of a line comes out on the other."""
CONTACT = np.ones((31, 1), np.uint8)
"""The longest stretch of a line in which a curved outline may be lost."""
NEARLY_ALL = 0.88
GRAZING, GRAZED_DOUBT = (0.45, 1.15), 0.012
"""How far from its centre, in radii, a line may run along a figure's outline, and the doubt that this leaves."""

_ACROSS = np.arange(-SEARCH, SEARCH + 1)[:, None]
_ORIGIN = (MARGIN - 0.5) * (1 + 1j)
_JUNCTION = 2 * OVERRUN + 2


class _Line(NamedTuple):
    upright: bool
    """Whether it is more so than level. Its ends then have x and y exchanged."""
    first: complex
    last: complex
    panels: Flags


def erased(panels: list[Pixels], strokes: list[Piece]) -> list[Pixels]:
    """The strokes are straight. The level ones go first, which leaves the upright ones whole where they cross."""
    pages = np.stack(panels)
    lines = [*_dividers(pages), *(_line(stroke, pages.shape[1] / SIDE) for stroke in strokes)]
    for line in sorted(lines, key=lambda line: line.upright):
        _erase(pages, line)
    return list(pages)


def with_doubts(figures: list[list[Figure]], strokes: list[Piece]) -> list[list[Figure]]:
    """Those that a rubbed-out stroke grazed are less sure of their size."""
    found = []
    for panel, own in enumerate(figures):
        points = np.concatenate([[-SIDE], *(stroke.points for stroke in strokes if stroke.panels[panel])])
        places = (points - _ORIGIN) / SIDE
        found.append([_doubted(each, np.abs(places - complex(each.x, each.y)).min()) for each in own])
    return found


def _doubted(figure: Figure, distance: float) -> Figure:
    if not GRAZING[0] * figure.size < 2 * distance < GRAZING[1] * figure.size or figure.doubt.size > GRAZED_DOUBT:
        return figure
    return figure.model_copy(update={"doubt": figure.doubt.model_copy(update={"size": GRAZED_DOUBT})})


def _line(stroke: Piece, scale: float) -> _Line:
    ends = (stroke.points[[0, -1]] - _ORIGIN) * scale - (0.5 + 0.5j)
    upright = bool(np.ptp(ends.imag) > np.ptp(ends.real))
    first, last = np.sort(1j * ends.conj() if upright else ends).tolist()
    return _Line(upright, first, last, stroke.panels)


def _dividers(pages: Pixels) -> Iterator[_Line]:
    """Lines that halve all panels. They are no strokes, but would be left in pieces."""
    middle = (pages.shape[1] - 1) / 2
    for upright, view in enumerate([pages, pages.swapaxes(1, 2)]):
        strip = view[:, int(middle) - SEARCH : int(middle) + SEARCH, ::4, 1]
        having = (strip.min(axis=1) < PAPER).mean(axis=1) > NEARLY_ALL
        if having.mean() > NEARLY_ALL:
            yield _Line(bool(upright), 1j * middle, (2 + 1j) * middle, having)


def _erase(pages: Pixels, line: _Line) -> None:
    side, step = pages.shape[1], line.last - line.first
    along = np.arange(max(round(line.first.real) - OVERRUN, 0), min(round(line.last.real) + OVERRUN + 1, side))
    middle = round(line.first.imag) + np.rint((along - along[0]) * step.imag / step.real).astype(np.intp)
    across = np.minimum(np.maximum(middle + _ACROSS, 0), side - 1)
    where = (along * side + across if line.upright else across * side + along)[..., None]
    where = where + np.flatnonzero(line.panels) * side**2
    inset = min(_JUNCTION, len(along) // 4)
    rows = _rows_of_line(pages.ravel().take(3 * where[:, inset : len(along) - inset : 2] + 1))
    where = where[rows, :, np.arange(rows.shape[1])].swapaxes(1, 2)
    pixels = pages.reshape(-1, 3).view("V3")[:, 0]
    pixels[where[1:-1]] = _mended(pixels.take(where)[..., None].view(np.uint8)).view("V3")[..., 0]


def _rows_of_line(greys: Pixels) -> Indices:
    """By panel in the last axis, the rows that are dark from end to end, with one more on either side."""
    light = np.sort(greys, axis=1)[:, greys.shape[1] * 4 // 5].astype(np.intp)
    widths = sorted((light < light.max(axis=0) - FAINTEST).sum(axis=0).tolist())
    width = min(max(widths[-1], 1), widths[len(widths) // 2] + 1, SEARCH)
    totals = light[:-1].cumsum(axis=0)
    return np.asarray((totals[width:] - totals[:-width]).argmin(axis=0) + np.arange(width + 2)[:, None])


def _mended(strip: Pixels) -> Pixels:
    """By row, place, panel and channel, all but the first and last rows."""
    depths, places = np.arange(1, len(strip) - 1)[:, None], np.arange(strip.shape[1])
    near = strip[0].take(places - np.rint(SLOPES * depths).astype(np.intp), axis=0, mode="clip")
    far = strip[-1].take(places + np.rint(SLOPES * depths[::-1]).astype(np.intp), axis=0, mode="clip")
    filled = np.maximum(np.maximum(near, far).min(axis=0), strip[1:-1])
    gaps, pen, greens = filled[..., 1].min(axis=0) > OUTLINE, strip[1:-1].min(axis=0), strip[..., 1]
    for row in (0, -1):
        lost = gaps & (greens[row] > OUTLINE) & _held(greens[row], greens[~row])
        filled[row][lost] = pen[lost]
    return np.asarray(filled)


def _held(side: Pixels, other: Pixels) -> Flags:
    """By place and panel, where a shape lies on one side of the line, and has its outline there."""
    meeting = above(cv2.subtract(eroded(other, CROSSING), side), OTHER_TONE)
    painted = above(cv2.subtract(other, side), FAINTEST)
    meeting[:_JUNCTION] = meeting[-_JUNCTION:] = painted[:_JUNCTION] = painted[-_JUNCTION:] = 0
    between = np.maximum.accumulate(meeting) & np.maximum.accumulate(meeting[::-1])[::-1]
    return np.asarray(painted | between & morphed(meeting, cv2.MORPH_CLOSE, CONTACT) > 0)
