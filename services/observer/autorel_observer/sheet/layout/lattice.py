"""A guess at where like cells lie."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.sheet.bounds import OUTWARDS, Floats, around, hull, sizes, twice

LEEWAY = 1.15
"""Ink belongs to a frameless cell if it lies within this many times its size."""
FRAME_REACH = 4
"""Pixels. A frame that was measured on its inside lies this far outside its cell."""
CONVEX = 0.97


@dataclass(frozen=True, eq=False)
class Lattice:
    """Cells of one size, in rows. The last row may be short."""

    kind: Literal["framed", "ruled", "spaced"]
    """What shows the cells: a frame around each, lines between them, or only the paper between their ink."""
    rows: int
    cols: int
    centres: Floats
    """In reading order."""
    size: Floats
    fit: float
    """How well the page bears it out, from 0 to 1."""
    outline: MatLike | None = None
    """The frames' shape, from the top left of a cell, if they are not rectangles."""
    extent: Floats | None = None
    """The width and the height that its rules reach across."""
    painted: bool = False
    """Whether its frames are filled with a deep colour."""
    pale: bool = False
    """Whether its frames are too faint to count as ink."""

    @cached_property
    def cells(self) -> Floats:
        return around(self.centres, self.size)

    @cached_property
    def bounds(self) -> Floats:
        return hull(self.cells)

    @property
    def with_frames(self) -> Floats:
        """The bounds of each cell with its frame, of which neighbours that touch have half each."""
        inner = np.maximum(np.fmin(self.gaps / 2, FRAME_REACH), 0)
        margins = np.where(np.abs(self.cells - self.bounds) < FRAME_REACH, FRAME_REACH, twice(inner))
        return np.asarray(self.cells + margins * OUTWARDS)

    @property
    def with_leeway(self) -> Floats:
        return around(self.centres, LEEWAY * self.size)

    @property
    def is_folded(self) -> bool:
        """Whether its two rows are written on one line."""
        return self.rows == 2 and bool(self.centres[0, 1] == self.centres[-1, 1])

    @property
    def is_notched(self) -> bool:
        """Whether the frames' outline is concave, as that of overlaid figures is."""
        if self.outline is None:
            return False
        return cv2.contourArea(self.outline) < CONVEX * cv2.contourArea(cv2.convexHull(self.outline))

    @cached_property
    def gaps(self) -> Floats:
        """The room between neighbouring cells, across and down; not a number where there are none."""
        axes = zip(sizes(self.bounds).tolist(), self.size.tolist(), (self.cols, self.rows), strict=True)
        return np.array([(span - count * side) / (count - 1) if count > 1 else np.nan for span, side, count in axes])

    @cached_property
    def pitch(self) -> Floats:
        """From one cell's centre to the next, across and down; a cell's size where there is no next."""
        return self.size + np.where(np.isnan(self.gaps), 0, self.gaps)

    def with_next_column(self) -> Self:
        """A single row, with one more cell at its right."""
        following = self.centres[-1] + (self.centres[-1] - self.centres[-2])
        return replace(self, cols=self.cols + 1, centres=np.vstack([self.centres, following]))

    def frameless(self) -> Self:
        """With its frames taken for figures."""
        return replace(self, kind="spaced", size=np.maximum(self.pitch, self.size))

    def only(self, places: list[int]) -> Self:
        """With some of its cells."""
        return replace(self, centres=self.centres[places], cols=len(places) if self.rows == 1 else self.cols)


def grid(xs: Floats, ys: Floats) -> Floats:
    """Every crossing of the columns and rows, in reading order."""
    return np.array([(x, y) for y in ys.tolist() for x in xs.tolist()]).reshape(-1, 2)


def halves(xs: list[float], tolerance: float) -> list[list[float]]:
    """The two rows of an analogy on one line, as in A : B :: C : ?, if their pitches agree to within a factor."""
    if len(xs) not in (4, 6):
        return []
    pitches = [after - before for before, after in pairwise(xs)]
    between = pitches.pop(len(pitches) // 2)
    is_folded = max(pitches) < tolerance * min(pitches) and between > 1.1 * max(pitches)
    return [xs[: len(xs) // 2], xs[len(xs) // 2 :]] if is_folded else []
