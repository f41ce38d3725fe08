"""Set aside the regular shapes that the first reading has already described in full.

Where a puzzle has no other figures, taking the shapes apart would only repeat that reading, with noise. So the shapes
are drawn again and compared with the ink. What may be left for the second reading is a set of lines laid over them.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import Figure
from autorel_observer.parts.ink import FAINTEST_LINE_ON_BLACK, PALEST_AREA, Ink
from autorel_observer.parts.stack import MARGIN, PAGE, SIDE, Mask, above, dilated, eroded
from autorel_observer.shapes import REGULAR, SHAPES, placed

ODD_SHARE = 1 / 8
"""The share of panels that may hold something else, such as a misread figure, in a puzzle of plain shapes."""
PLAY = 3
"""How much wider than its line the band is in which an outline lies."""
LEAST_LEFT = 30
"""Fewer pixels than this, in a panel, are crumbs of its shapes."""
_SUBPIXEL_BITS = 3


def is_plain(figures: list[list[Figure]]) -> bool:
    odd = sum(any(figure.shape[0].value not in REGULAR for figure in panel) for panel in figures)
    return any(figures) and odd <= ODD_SHARE * len(figures)


class Redrawing:
    """The regular shapes of a first reading, beside the ink that they were read from."""

    def __init__(self, ink: Ink, figures: list[list[Figure]]) -> None:
        self._ink, self._drawn = ink, np.count_nonzero(ink.colours.reshape(ink.count, -1).min(axis=1) < 255)
        self._painted, lines = np.zeros_like(ink.lines), np.zeros_like(ink.lines)
        shapes = [(page, each) for page, own in enumerate(figures) for each in own if each.shape[0].value in REGULAR]
        for page, figure in shapes:
            corners = [_corners(figure, page)]
            cv2.fillPoly(self._painted, corners, int(255 - min(figure.colour) > PALEST_AREA), shift=_SUBPIXEL_BITS)
            cv2.polylines(lines, corners, isClosed=True, color=1, shift=_SUBPIXEL_BITS)
            if figure.fill[0].value not in ("hollow", "solid"):
                cv2.fillPoly(lines, corners, 1, shift=_SUBPIXEL_BITS)
        widths = sorted(figure.line_width for _, figure in shapes) or [0]
        self.outlines = dilated(lines, int(SIDE * widths[len(widths) // 2] + PLAY) // 2 * 2 + 1)
        """Where the shapes' outlines and patterns lie."""

    def misses_areas(self) -> bool:
        """Whether the shapes are painted otherwise than the panels, as when a board was read without its squares."""
        wrong = self._ink.areas ^ self._painted
        return self._varies(eroded(wrong & ~self.outlines, PLAY), wrong)

    def misses_lines(self) -> bool:
        """Whether there are other lines than the shapes' own, and than a divider that all share, however faintly."""
        faint = above(self._ink.relief, FAINTEST_LINE_ON_BLACK) | self._ink.opaque
        return self._varies(self._ink.lines & ~self.outlines, faint)

    def _varies(self, left: Mask, traces: Mask) -> bool:
        """Whether more than the odd panel has something left, away from where nearly all have traces of it."""
        near = dilated(traces, 2 * PLAY - 1).reshape(-1, PAGE, PAGE)
        shared = near.sum(axis=0, dtype=np.uint8) >= self._drawn * (1 - ODD_SHARE)
        amounts = map(cv2.countNonZero, left.reshape(near.shape) & ~shared)
        return bool(sum(amount >= LEAST_LEFT for amount in amounts) > ODD_SHARE * self._drawn)


def _corners(figure: Figure, page: int) -> NDArray[np.int32]:
    """Along the middle of its line, in the stack's fractions of a pixel."""
    x, y = MARGIN + figure.x * SIDE - 0.5, MARGIN + figure.y * SIDE - 0.5 + page * PAGE
    radius = (figure.size - figure.line_width) * SIDE / 2
    corners = placed(SHAPES[figure.shape[0].value], x, y, radius, figure.pose.rotation)
    return np.asarray(np.rint(corners * 2**_SUBPIXEL_BITS), np.int32)
