"""What the readers of strokes and of areas find, before it is sorted into families."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from autorel_observer.parts.stack import Flags, Indices, Mask, Points

LINE = 0
"""The tone of a line. Those of areas count from 1."""


@dataclass(frozen=True)
class Piece:
    """Some ink in a fixed place, and the panels that have it."""

    kind: Literal["stroke", "area", "whole"]
    points: Points
    """Along the middle of a stroke, or the edges of an area or a whole drawing."""
    panels: Flags
    tones: int | Mask = LINE
    """Its paint, or that at each of its points."""
    origin: int = 0
    """Pieces of different origins are known to be different things, however alike they look."""


def flagged(panels: Indices, count: int) -> Flags:
    return np.bincount(panels, minlength=count) > 0
