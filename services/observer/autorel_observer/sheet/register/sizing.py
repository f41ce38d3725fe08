"""Brings the options to the matrix's scale and place, with one transform for them all."""

import math

import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.sheet.cells.stack import Stack
from autorel_observer.sheet.raster import centred, in_colour, scaled
from autorel_observer.sheet.register.placement import Placement, placement_of
from autorel_observer.sheet.register.weight import in_one_weight

NATIVE_SIDES = range(96, 233)
"""Cells of these sizes are not resampled, which would blur their smallest figures."""
SCALED_SIDE = 160
"""Others are brought to the size at which figures are read, so that they are resampled only once."""
MARGIN = 2
"""Pixels around the ink of frameless options."""
BOX_AS_FIGURE = {True: 0.75, False: 0.5}
"""If a framed, or a frameless, cell has a box this large, a box in every option is a figure and no frame."""


def registered(matrix: Stack, options: Stack | None, cutout: float | None) -> tuple[list[Pixels], list[Pixels]]:
    """The panels of the cells and of the options. `cutout` is the height of a frame that the options would fill."""
    if matrix.side > NATIVE_SIDES[-1]:
        scale = SCALED_SIDE / matrix.side
        matrix, options = matrix.resized(scale, scale), options and options.resized(scale, scale)
        cutout = cutout and cutout * scale
    centre = Placement(1, matrix.interior.middle)
    if not options:
        return _panels(matrix, centre, matrix.side), []
    if options.has_inner_frame and not matrix.boxed(BOX_AS_FIGURE[matrix.bounded]):
        options = options.inside_inner_frame()
    placement, room = placement_of(options, matrix, cutout), matrix.side
    if not (matrix.bounded and options.bounded):
        room = max(room, 2 * (math.ceil(placement.reach(options)) + MARGIN))
    cells, choices = _panels(matrix, centre, room), _panels(options, placement, room)
    if placement.scale != 1:
        cells, choices = in_one_weight(cells, choices)
    if matrix.pixels.shape[3] != options.pixels.shape[3]:
        return list(map(in_colour, cells)), list(map(in_colour, choices))
    return cells, choices


def _panels(stack: Stack, placement: Placement, room: int) -> list[Pixels]:
    """Squares that show so many of the matrix's pixels a side."""
    side = room if room in NATIVE_SIDES else SCALED_SIDE
    scale, (x, y) = placement.scale * side / room, placement.anchor
    pictures = stack.pixels if scale == 1 else (scaled(picture, scale, scale) for picture in stack.pixels)
    return [np.ascontiguousarray(centred(picture, (scale * x, scale * y), side, 255)) for picture in pictures]
