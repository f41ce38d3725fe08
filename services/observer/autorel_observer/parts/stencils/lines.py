"""The dark lines of see-through shapes, on paper or on paint."""

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.stack import Mask, dilated, eroded

BLACK = 12
PALEST_LINE = 130

_DARKEST_LINE = np.minimum(0.55 * np.arange(256) - 3, PALEST_LINE).clip(min=0).astype(np.uint8)
"""How dark the middle of a line is at least, by the lightest grey beside it."""


def dark_lines(grey: Pixels) -> Mask:
    """Each is cut at half its own height. Edges of dark areas count, and blots where lines run together."""
    lightest, darkest = dilated(grey, 5), eroded(grey, 3)
    blots = (grey < BLACK) & (dilated(lightest, 5) > 4 * BLACK)
    halfway = cv2.addWeighted(lightest, 0.5, darkest, 0.5, 0)
    return np.asarray((darkest < cv2.LUT(lightest, _DARKEST_LINE)) & (grey < halfway) | blots).view(np.uint8)


def line_width(lines: Mask) -> float:
    """Making lines a pixel wider adds their length, or somewhat more where they slant."""
    area = cv2.countNonZero(lines)
    return 1.2 * area / max(cv2.countNonZero(dilated(lines, 2)) - area, 1)
