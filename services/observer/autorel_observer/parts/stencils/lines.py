"""The dark lines of see-through shapes, on paper or on paint."""

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.stack import Mask, dilated, eroded, morphed

BLACK = 12
PALEST_LINE = 130
SMALLEST_FACE = 20
LEAST_FACES = 3
"""Two outlines that merely touch enclose two faces."""
LEAST_CROSSED = 0.2
"""The share of panels in which shapes must cross."""
MOST_OPEN = 0.06
"""The share of all line that may enclose nothing, as the tip of a sharp corner does."""

_DARKEST_LINE = np.minimum(0.55 * np.arange(256) - 3, PALEST_LINE).clip(min=0).astype(np.uint8)
"""How dark the middle of a line is at least, by the lightest grey beside it."""
_DARKEST_GLANCED = (0.72 * np.arange(256) - 3).clip(min=0).astype(np.uint8)
"""The same in a small picture, where a fine line is paler."""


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


def are_crossing(grey: Pixels) -> bool:
    """Whether the lines of a stack are those of closed shapes, which cross in some of its panels."""
    lines, page = (grey < cv2.LUT(dilated(grey, 3), _DARKEST_GLANCED)).view(np.uint8), grey.shape[1]
    contours, links = cv2.findContours(lines, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return False
    holders = links[0, :, 3]
    faces = [holders[hole] for hole in np.flatnonzero(holders >= 0) if cv2.contourArea(contours[hole]) >= SMALLEST_FACE]
    crossed = {contours[shape][0, 0, 1] // page for shape in np.flatnonzero(np.bincount(faces) >= LEAST_FACES)}
    if len(crossed) < LEAST_CROSSED * len(grey) / page:
        return False
    bodies = np.zeros_like(lines)
    for shape in np.flatnonzero(holders < 0):
        cv2.fillPoly(bodies, [contours[shape]], 1)
    loose = lines & ~dilated(morphed(bodies, cv2.MORPH_OPEN, 4), 5)
    return cv2.countNonZero(loose) < MOST_OPEN * cv2.countNonZero(lines)
