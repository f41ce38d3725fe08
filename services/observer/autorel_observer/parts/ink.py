"""Separate ink into thin lines and filled areas."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.dashes import with_dashes_joined
from autorel_observer.parts.skeleton import thin
from autorel_observer.parts.stack import CROSS, PAGE, Mask, above, dilated, eroded

WIDEST_LINE, WIDEST_BOLD_LINE = 6, 10
"""Each is about twice a line's width, so that the blot where lines meet is no area."""
BOLD_SHARE = 0.35
"""The share of all edges that must belong to lines 3 to 6 wide, for a puzzle to count as drawn in bold."""
FAINTEST_LINE = 40
"""How much darker than white paper a line is, at least. Less is a guide line or compression noise."""
FAINTEST_LINE_ON_BLACK = 14
MID_GREY = 127
PALEST_AREA = 20
OPAQUE = 200
"""On an area darker than this, a line may be there and not be seen."""

_FAINTEST = np.linspace(FAINTEST_LINE, FAINTEST_LINE_ON_BLACK, 256).astype(np.uint8)


@dataclass(frozen=True)
class Ink:
    """The layers of a stack of panels."""

    count: int
    colours: Pixels
    ground: Pixels
    """The darkness that is left when the lines are rubbed out."""
    relief: Pixels
    """The darkness of the lines over their ground."""
    lines: Mask
    widest: int
    """The width up to which ink counts as a line."""
    areas: Mask
    opaque: Mask

    @cached_property
    def skeleton(self) -> Mask:
        """The lines, one pixel wide."""
        return thin(self.lines, self.widest)


def separate(colours: Pixels) -> Ink:
    """Darkness is that of the darkest channel, so that yellow is ink too."""
    red, green, blue = cv2.split(colours)
    darkness = ~np.minimum(np.minimum(red, green), blue)
    width = WIDEST_BOLD_LINE if _is_bold(darkness) else WIDEST_LINE
    ground = _rub_out_lines(darkness, width)
    relief = darkness - ground
    opaque = above(ground, OPAQUE)
    # Cutting a line at half its own height gives faint and bold lines their true width.
    lines = (relief > np.maximum(cv2.LUT(ground, _FAINTEST), dilated(relief, 3) // 2)).view(np.uint8)
    areas = above(ground, PALEST_AREA)
    return Ink(len(colours) // PAGE, colours, ground, relief, with_dashes_joined(lines, areas), width, areas, opaque)


def _is_bold(darkness: Pixels) -> bool:
    """Peel the ink layer by layer: an area's layers shrink slowly, and a line's stop at half its width."""
    peeled = [above(darkness, MID_GREY)]
    for element in (3, CROSS, 3, CROSS):
        peeled.append(eroded(peeled[-1], element))
    first, second, _, fourth = -np.diff([cv2.countNonZero(mask) for mask in peeled])
    return bool(second - fourth > BOLD_SHARE * first)


def _rub_out_lines(darkness: Pixels, width: int) -> Pixels:
    """Keep what is wider than a line, with the corners that this rounds off, and dots."""
    inner = eroded(darkness, CROSS)
    core = eroded(inner, width - 1)
    stout = dilated(inner, CROSS)
    ground = np.minimum(dilated(dilated(dilated(core, width + 1), CROSS), CROSS), stout)
    for window in _dots(above(stout, 2 * FAINTEST_LINE), above(darkness, 2 * FAINTEST_LINE), width + 4):
        ground[window] = stout[window]
    return ground


def _dots(stout: Mask, inked: Mask, widest: int) -> Iterator[tuple[slice, slice]]:
    """Windows on the small, compact marks that touch nothing."""
    for contour in cv2.findContours(inked, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        if max(width, height) <= min(widest, 1.5 * min(width, height)) and cv2.contourArea(contour, oriented=True) < 0:
            window = np.s_[y - 1 : y + height + 1, x - 1 : x + width + 1]
            if stout[y + height // 2, x + width // 2] and stout[window].sum() > width * height / 2:
                yield window
