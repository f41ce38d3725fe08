"""A puzzle cut into panels: what finding the layout hands to reading the cells."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from autorel_common.base import Box, Caption

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Panels:
    """Cells and options as square pictures of one size, dark on white, without frames, rules or labels.

    Each is height × width × channel: RGB, or a single grey if the puzzle has no colour.
    All are at one scale and in register: the same ink in the same place of two cells lies on the same pixels.
    """

    rows: int
    cols: int
    blank: int
    """The blank's position in reading order, from 1."""
    cells: list[Pixels]
    """Every cell in reading order; the blank is all white."""
    boxes: list[Box | None]
    """Where each cell lies in the picture that it was cut from."""
    options: list[Pixels]
    """In reading order; a text option is all white."""
    captions: list[Caption]
