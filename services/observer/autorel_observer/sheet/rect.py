"""Upright rectangles, one at a time. For the dozen cells of a lattice, plain numbers are quicker than arrays.

Coordinates count pixel edges: the first pixel spans 0 to 1.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

Point = tuple[float, float]
"""Across and down: a place or a size."""


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: Point, width: float, height: float) -> Self:
        x, y = middle
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def hull(cls, rects: Iterable["Rect"]) -> Self:
        """The smallest that holds them all."""
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def widened(self, across: float, down: float) -> "Rect":
        """By so much on each side."""
        return Rect(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def scaled(self, factor: float) -> "Rect":
        """About its middle."""
        left, top, right, bottom = self
        across, down = (factor - 1) * (right - left) / 2, (factor - 1) * (bottom - top) / 2
        return Rect(left - across, top - down, right + across, bottom + down)

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def holds(self, other: "Rect") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )

    def meets(self, other: "Rect") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def area(self) -> tuple[slice, slice]:
        """As an index into a picture."""
        left, top, right, bottom = (int(edge) if edge > 0 else 0 for edge in self)
        return slice(top, bottom), slice(left, right)
