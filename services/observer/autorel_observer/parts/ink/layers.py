"""Separate ink into thin lines and filled areas."""

from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.ink.marks import dots, small_marks, with_dashes_joined
from autorel_observer.parts.outlines import Shape, components
from autorel_observer.parts.stack import CROSS, Mask, above, dilated, eroded

WIDEST_LINE, WIDEST_BOLD_LINE = 6, 10
"""Each is about twice a line's width, so that the blot where lines meet is no area."""
BOLD_SHARE = 0.35
"""The share of all edges that must belong to lines 3 to 6 wide, for a puzzle to count as drawn in bold."""
FAINTEST_LINE = 39.5
"""How much darker than white paper a line is, at least. Less is a guide line or compression noise."""
FAINTEST_LINE_ON_BLACK = 13.5
MID_GREY = 127
PALEST_AREA = 20
OPAQUE = 200
"""On an area darker than this, a line may be there and not be seen."""


class Ink(NamedTuple):
    """The layers of a stack of panels."""

    ground: Pixels
    """The darkness that is left when the lines are rubbed out."""
    relief: Pixels
    """The darkness of the lines over their ground."""
    lines: Mask
    widest: int
    """The width up to which ink counts as a line."""
    areas: Mask
    opaque: Mask
    shapes: list[Shape]
    """The lines and areas together, by their corners."""


def separate(darkness: Pixels) -> Ink:
    """The ground is what is wider than a line, with the corners that this rounds off, and dots."""
    widest = WIDEST_BOLD_LINE if _is_bold(darkness) else WIDEST_LINE
    inner = eroded(darkness, CROSS)
    stout, core = dilated(inner, CROSS), eroded(inner, widest - 1)
    ground = np.minimum(dilated(dilated(dilated(core, widest + 1), CROSS), CROSS), stout)
    relief, lines, areas = _layers(darkness, ground)
    shapes = components(lines | areas, whole=False)
    marks = small_marks(shapes)
    if windows := dots(marks, ground, stout, widest + 4):
        for window in windows:
            ground[window] = stout[window]
        relief, lines, areas = _layers(darkness, ground)
    if (joined := with_dashes_joined(lines, marks, areas)) is not lines:
        shapes = components(joined | areas, whole=False)
    return Ink(ground, relief, joined, widest, areas, above(ground, OPAQUE), shapes)


def _layers(darkness: Pixels, ground: Pixels) -> tuple[Pixels, Mask, Mask]:
    """The relief, lines and areas. Cutting a line at half its height gives faint and bold lines their true width."""
    relief = darkness - ground
    faintest = cv2.convertScaleAbs(ground, None, (FAINTEST_LINE_ON_BLACK - FAINTEST_LINE) / 255, FAINTEST_LINE)
    return relief, (relief > np.maximum(faintest, dilated(relief, 3) // 2)).view(np.uint8), above(ground, PALEST_AREA)


def _is_bold(darkness: Pixels) -> bool:
    """Peel the ink layer by layer: an area's layers shrink slowly, and a line's stop at half its width."""
    ink = above(darkness, MID_GREY)
    inner = eroded(ink, 3)
    least = BOLD_SHARE * cv2.countNonZero(ink - inner)
    if cv2.countNonZero(inner) <= least:
        return False
    third = eroded(inner, CROSS)
    fourth = eroded(third, 3)
    return cv2.countNonZero(inner - third) - cv2.countNonZero(fourth - eroded(fourth, CROSS)) > least
