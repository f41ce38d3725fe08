"""Set aside the regular shapes that the first reading has already described in full.

Where a puzzle has no other figures, taking the shapes apart would only repeat that reading, with noise. What may be
left for the second is a set of lines laid over them.
"""

import cv2
import numpy as np

from autorel_common.observation import Figure
from autorel_observer.parts.ink import FAINTEST_LINE_ON_BLACK, Ink
from autorel_observer.parts.stack import (
    MARGIN,
    PAGE,
    SIDE,
    Mask,
    above,
    dilated,
)
from autorel_observer.shapes import REGULAR, SHAPES, placed

ODD_SHARE = 1 / 8
"""The share of panels that may hold some other figure, such as a misread one, in a puzzle of plain shapes."""
PLAY = 3
"""How much wider than its line the band is in which an outline lies."""
LEAST_LEFT = 30
"""Fewer pixels of line than this, in a panel, are crumbs of its shapes."""
_SUBPIXEL_BITS = 3


def is_plain(figures: list[list[Figure]]) -> bool:
    odd = sum(any(figure.shape[0].value not in REGULAR for figure in panel) for panel in figures)
    return any(figures) and odd <= ODD_SHARE * len(figures)


def outlines_of(ink: Ink, figures: list[list[Figure]]) -> Mask:
    """Where the shapes' outlines and patterns lie."""
    drawn = np.zeros_like(ink.lines)
    shapes = [(page, each) for page, panel in enumerate(figures) for each in panel if each.shape[0].value in REGULAR]
    for page, figure in shapes:
        x, y = MARGIN + figure.x * SIDE - 0.5, MARGIN + figure.y * SIDE - 0.5 + page * PAGE
        radius = (figure.size - figure.line_width) * SIDE / 2
        corners = placed(SHAPES[figure.shape[0].value], x, y, radius, figure.pose.rotation)
        outline = [(corners * 2**_SUBPIXEL_BITS).round().astype(np.int32)]
        if figure.fill[0].value in ("hollow", "solid"):
            cv2.polylines(drawn, outline, isClosed=True, color=1, shift=_SUBPIXEL_BITS)
        else:
            cv2.fillPoly(drawn, outline, 1, shift=_SUBPIXEL_BITS)
    width = SIDE * np.median([figure.line_width for _, figure in shapes] or [0])
    return dilated(drawn, int(width + PLAY) // 2 * 2 + 1)


def has_loose_lines(ink: Ink, outlines: Mask) -> bool:
    """Whether some panels have other lines than those, and than a divider that nearly all share, however faintly."""
    near = dilated(above(ink.relief, FAINTEST_LINE_ON_BLACK) | ink.opaque, 5).reshape(-1, PAGE, PAGE)
    drawn = np.count_nonzero(near.any(axis=(1, 2)))
    shared = near.sum(axis=0, dtype=np.uint8) >= drawn * (1 - ODD_SHARE)
    loose = (ink.lines & ~outlines).reshape(near.shape) & ~shared
    return bool(sum(cv2.countNonZero(panel) >= LEAST_LEFT for panel in loose) > ODD_SHARE * drawn)
