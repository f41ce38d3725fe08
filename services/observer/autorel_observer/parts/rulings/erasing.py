"""Rub ruled lines out of the panels, and mend the shapes that they cross.

A line is cut out as a strip, and each pixel of it is filled from the two sides: along a slope that finds ink on both,
if there is one. Where a shape's own outline runs within the line, it is drawn anew along that side.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import CENTRE, SIDE, Flags, Indices, above, dilated, eroded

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

_ACROSS = np.arange(-SEARCH, SEARCH + 1)[:, None, None]
_JUNCTION = 2 * OVERRUN + 2


@dataclass(eq=False)
class _Line:
    upright: bool
    """Whether it is more so than level. Its ends then have x and y exchanged."""
    first: complex
    last: complex
    panels: Flags

    def is_like(self, other: "_Line") -> bool:
        """Whether they run one way and are about as long."""
        return self.upright == other.upright and abs(self.last - self.first - other.last + other.first) <= 2 * OVERRUN


def erased(panels: list[Pixels], strokes: list[Piece]) -> list[Pixels]:
    """The strokes are straight. The level ones go first, which leaves the upright ones whole where they cross."""
    pages = np.stack(panels)
    batches: dict[_Line, list[_Line]] = {}
    for line in [*_dividers(_greens(pages)), *(_line(stroke, pages.shape[1]) for stroke in strokes)]:
        batches.setdefault(next(filter(line.is_like, batches), line), []).append(line)
    for lines in sorted(batches.values(), key=lambda lines: lines[0].upright):
        _erase(pages, _strips(lines, pages.shape[1]))
    return list(pages)


def _greens(colours: Pixels) -> Pixels:
    """The middle channel, which stands for all."""
    return colours[..., colours.shape[-1] // 2]


def _line(stroke: Piece, side: int) -> _Line:
    ends = [(complex(stroke.points[end]) - CENTRE) * side / SIDE + (side - 1) / 2 * (1 + 1j) for end in (0, -1)]
    upright = abs((ends[1] - ends[0]).imag) > abs((ends[1] - ends[0]).real)
    first, last = sorted((1j * end.conjugate() if upright else end for end in ends), key=lambda end: end.real)
    return _Line(upright, first, last, stroke.panels)


def _dividers(greys: Pixels) -> Iterator[_Line]:
    """Lines that halve all panels. They are no strokes, but would be left in pieces."""
    middle = (greys.shape[1] - 1) / 2
    for upright, view in enumerate([greys, greys.swapaxes(1, 2)]):
        strip = view[:, int(middle) - SEARCH : int(middle) + SEARCH, ::4]
        having = (strip.min(axis=1) < PAPER).mean(axis=1) > NEARLY_ALL
        if having.mean() > NEARLY_ALL:
            yield _Line(bool(upright), 1j * middle, (2 + 1j) * middle, having)


def _strips(lines: list[_Line], side: int) -> Indices:
    """The pixels round some like lines: by row across, place along, and each line in each panel that has it."""
    firsts, lasts = np.array([(line.first, line.last) for line in lines]).T
    starts, stops = np.rint([firsts.real - OVERRUN, lasts.real + OVERRUN]).clip(0, side - 1).astype(np.intp)
    along = np.minimum(starts + np.arange((stops - starts).max() + 1)[:, None], stops)
    middle = np.rint(firsts.imag) + np.rint((along - starts) * (lasts - firsts).imag / (lasts - firsts).real)
    across = (middle.astype(np.intp) + _ACROSS).clip(0, side - 1)
    places = along * side + across if lines[0].upright else across * side + along
    owners, panels = np.nonzero([line.panels for line in lines])
    return np.asarray(places.take(owners, axis=2) + panels * side**2)


def _erase(pages: Pixels, strips: Indices) -> None:
    pixels, inset = pages.reshape(-1, pages.shape[-1]), min(_JUNCTION, strips.shape[1] // 4)
    rows = _rows_of_line(_greens(pixels.take(strips[:, inset : strips.shape[1] - inset : 2], axis=0)))
    strips = strips[rows, :, np.arange(rows.shape[1])].swapaxes(1, 2)
    whole = f"V{pixels.shape[1]}"  # Whole pixels are written several times faster than their channels.
    pixels.view(whole).put(strips[1:-1], _mended(pixels.take(strips, axis=0)).view(whole))


def _rows_of_line(greys: Pixels) -> Indices:
    """By strip in the last axis, the rows that are dark from end to end, with one more on either side."""
    light = np.sort(greys, axis=1, kind="stable")[:, greys.shape[1] * 4 // 5].astype(np.intp)
    widths = sorted((light < light.max(axis=0) - FAINTEST).sum(axis=0).tolist())
    width = min(max(widths[-1], 1), widths[len(widths) // 2] + 1, SEARCH)
    totals = light[:-1].cumsum(axis=0)
    return np.asarray((totals[width:] - totals[:-width]).argmin(axis=0) + np.arange(width + 2)[:, None])


def _mended(strip: Pixels) -> Pixels:
    """By row, place, strip and channel, all but the first and last rows."""
    depths, places = np.arange(1, len(strip) - 1)[:, None], np.arange(strip.shape[1])
    near = strip[0].take(places - np.rint(SLOPES * depths).astype(np.intp), axis=0, mode="clip")
    far = strip[-1].take(places + np.rint(SLOPES * depths[::-1]).astype(np.intp), axis=0, mode="clip")
    filled = np.maximum(np.maximum(near, far).min(axis=0), strip[1:-1])
    gaps, pen, greens = _greens(filled).min(axis=0) > OUTLINE, strip[1:-1].min(axis=0), _greens(strip)
    for row in (0, -1):
        lost = gaps & (greens[row] > OUTLINE) & _held(greens[row], greens[~row])
        filled[row][lost] = pen[lost]
    return np.asarray(filled)


def _held(side: Pixels, other: Pixels) -> Flags:
    """By place and strip, where a shape lies on one side of the line, and has its outline there."""
    meeting = above(cv2.subtract(eroded(other, CROSSING), side), OTHER_TONE)
    painted = above(cv2.subtract(other, side), FAINTEST)
    meeting[:_JUNCTION] = meeting[-_JUNCTION:] = painted[:_JUNCTION] = painted[-_JUNCTION:] = 0
    between = np.maximum.accumulate(meeting) & np.maximum.accumulate(meeting[::-1])[::-1]
    return np.asarray(painted | between & eroded(dilated(meeting, CONTACT), CONTACT) > 0)
