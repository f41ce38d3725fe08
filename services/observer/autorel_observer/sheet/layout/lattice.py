"""A guess at where like cells lie."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

import cv2
from cv2.typing import MatLike

from autorel_observer.sheet.rect import Point, Rect

SMALLEST_CELL = 24
"""Pixels."""
MAX_ASPECT = 2.5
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
    centres: list[Point]
    """In reading order."""
    size: Point
    fit: float
    """How well the page bears it out, from 0 to 1."""
    outline: MatLike | None = None
    """The frames' shape, from the top left of a cell, if they are not rectangles."""
    extent: Point | None = None
    """The width and the height that its rules reach across."""
    painted: bool = False
    """Whether its frames are filled with a deep colour."""
    pale: bool = False
    """Whether its frames are too faint to count as ink."""

    def cells(self, scale: float = 1) -> list[Rect]:
        """Each at that many times its size."""
        across, down = scale * self.size[0] / 2, scale * self.size[1] / 2
        return [Rect(x - across, y - down, x + across, y + down) for x, y in self.centres]

    @cached_property
    def bounds(self) -> Rect:
        (xs, ys), (width, height) = zip(*self.centres, strict=True), self.size
        return Rect(min(xs) - width / 2, min(ys) - height / 2, max(xs) + width / 2, max(ys) + height / 2)

    @cached_property
    def gaps(self) -> tuple[float | None, float | None]:
        """The room between neighbouring cells, across and down, where there are any."""
        (width, height), rows, cols = self.size, self.rows, self.cols
        across = (self.bounds.width - cols * width) / (cols - 1) if cols > 1 else None
        return across, (self.bounds.height - rows * height) / (rows - 1) if rows > 1 else None

    @property
    def pitch(self) -> Point:
        """From one cell's centre to the next, across and down; a cell's size where there is no next."""
        (width, height), (across, down) = self.size, self.gaps
        return width + (across or 0), height + (down or 0)

    def with_frames(self) -> list[Rect]:
        """Each cell with its frame, of which neighbours that touch have half each."""
        across, down = (FRAME_REACH if gap is None else min(max(gap / 2, 0), FRAME_REACH) for gap in self.gaps)
        inner = self.bounds.widened(-FRAME_REACH, -FRAME_REACH)
        return [
            Rect(
                left - (FRAME_REACH if left < inner.left else across),
                top - (FRAME_REACH if top < inner.top else down),
                right + (FRAME_REACH if right > inner.right else across),
                bottom + (FRAME_REACH if bottom > inner.bottom else down),
            )
            for left, top, right, bottom in self.cells()
        ]

    @property
    def is_folded(self) -> bool:
        """Whether its two rows are written on one line."""
        return self.rows == 2 and self.centres[0][1] == self.centres[-1][1]

    @property
    def is_notched(self) -> bool:
        """Whether the frames' outline is concave, as that of overlaid figures is."""
        if self.outline is None:
            return False
        return cv2.contourArea(self.outline) < CONVEX * cv2.contourArea(cv2.convexHull(self.outline))

    def with_next_column(self) -> Self:
        """A single row, with one more cell at its right."""
        return replace(self, cols=self.cols + 1, centres=[*self.centres, beyond(*self.centres[-2:])])

    def frameless(self) -> Self:
        """With its frames taken for figures."""
        width, height = map(max, self.pitch, self.size)
        return replace(self, kind="spaced", size=(width, height))

    def only(self, places: list[int]) -> Self:
        """With some of its cells."""
        centres = [self.centres[place] for place in places]
        return replace(self, centres=centres, cols=len(places) if self.rows == 1 else self.cols)


def grid(xs: list[float], ys: list[float]) -> list[Point]:
    """Every crossing of the columns and rows, in reading order."""
    return [(x, y) for y in ys for x in xs]


def evenly(first: float, pitch: float, count: int) -> list[float]:
    return [first + pitch * k for k in range(count)]


def beyond(before: Point, last: Point) -> Point:
    """One more step."""
    return 2 * last[0] - before[0], 2 * last[1] - before[1]


def pitches(places: list[float]) -> list[float]:
    """From each place to the next."""
    return [after - before for before, after in pairwise(places)]


def halves(xs: list[float], tolerance: float) -> list[list[float]]:
    """The two rows of an analogy on one line, as in A : B :: C : ?, if their pitches agree to within a factor."""
    if len(xs) not in (4, 6):
        return []
    steps = pitches(xs)
    between = steps.pop(len(steps) // 2)
    is_folded = max(steps) < tolerance * min(steps) and between > 1.1 * max(steps)
    return [xs[: len(xs) // 2], xs[len(xs) // 2 :]] if is_folded else []
