"""The dark lines of see-through shapes, on paper or on paint."""

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.stack import Mask, dilated, eroded

BLACK = 12
PALEST_LINE, LINE_SHARE = 130, 0.55
"""The lightest grey in the middle of a line: outright, and as a share of the lightest grey beside it."""
HATCH_STEPS = range(4, 13)
COLUMN_STEP = 4
HATCHED = 0.25
"""The share of the level lines that have three more below them at equal steps."""


def dark_lines(grey: Pixels) -> Mask:
    """Each is cut at half its own height. Edges of dark areas count, and blots where lines run together."""
    lightest, darkest = dilated(grey, 5), eroded(grey, 3)
    blots = (grey < BLACK) & (dilated(lightest, 5) > 4 * BLACK)
    halfway = cv2.addWeighted(lightest, 0.5, darkest, 0.5, 0)
    dark = (darkest < PALEST_LINE) & (darkest < cv2.addWeighted(lightest, LINE_SHARE, lightest, 0, -3.5))
    return np.asarray(dark & (grey < halfway) | blots).view(np.uint8)


def is_hatched(lines: Mask) -> bool:
    """Whether much of the line is level ones at equal steps, between which any stack of trapezoids would fit."""
    level = np.ascontiguousarray(eroded(lines, np.ones((1, 9), np.uint8))[:, ::COLUMN_STEP])
    tops = level[1:] & ~level[:-1]
    near = tops | np.roll(tops, 1, axis=0) | np.roll(tops, -1, axis=0)
    runs = (
        tops[: -3 * step] & near[step : -2 * step] & near[2 * step : -step] & near[3 * step :] for step in HATCH_STEPS
    )
    return max(map(cv2.countNonZero, runs)) > HATCHED * max(cv2.countNonZero(tops), HATCHED * len(lines) / COLUMN_STEP)


def line_width(lines: Mask) -> float:
    """Making lines a pixel wider adds their length, or somewhat more where they slant."""
    area = cv2.countNonZero(lines)
    return 1.2 * area / max(cv2.countNonZero(dilated(lines, 2)) - area, 1)
