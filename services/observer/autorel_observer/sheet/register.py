"""Brings the options to the matrix's scale and place, with one transform for them all."""

from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.sheet.ink import middles, sizes
from autorel_observer.sheet.page import WHITE, Floats
from autorel_observer.sheet.stack import Stack

NATIVE_SIDES = (96, 232)
"""Cells of these sizes are not resampled, which would blur their smallest figures."""
SCALED_SIDES = (128, 176)
SAME_SCALE = 0.035


class Placement(NamedTuple):
    """Puts the `anchor` of a stack's pictures at the middle of the panel, at a scale."""

    scale: float
    anchor: Floats


def registered(matrix: Stack, options: Stack | None) -> tuple[list[Pixels], list[Pixels]]:
    """The panels of the cells and of the options."""
    native = max(matrix.pixels.shape[1:3])
    side = native if NATIVE_SIDES[0] <= native <= NATIVE_SIDES[1] else int(np.clip(native, *SCALED_SIDES))
    zoom = side / native
    cells = _panels(matrix, Placement(zoom, middles(matrix.interior)), side)
    if options is None:
        return cells, []
    scale = float((sizes(matrix.interior) / sizes(options.interior)).mean())
    if abs(scale - 1) < SAME_SCALE:
        scale = 1
    return cells, _panels(options, Placement(zoom * scale, middles(options.interior)), side)


def _panels(stack: Stack, placement: Placement, side: int) -> list[Pixels]:
    scale = placement.scale
    shift = np.floor(side / 2 - scale * placement.anchor + 0.5)
    move = np.array([[1, 0, shift[0]], [0, 1, shift[1]]])
    smoothing = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    scaled = (cv2.resize(picture, None, fx=scale, fy=scale, interpolation=smoothing) for picture in stack.pixels)
    return [
        cv2.warpAffine(picture, move, (side, side), flags=cv2.INTER_NEAREST, borderValue=WHITE) for picture in scaled
    ]
