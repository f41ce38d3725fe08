"""What the readers of strokes and of areas find, before it is sorted into families."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import Points


@dataclass(frozen=True)
class Piece:
    """Some ink in a fixed place, and the panels that have it."""

    kind: Literal["stroke", "area", "whole"]
    points: Points
    """A stroke's centre line, or an area's outline."""
    panels: NDArray[np.bool_]
    tone: int = 0
    """Equal for pieces that are painted alike."""
