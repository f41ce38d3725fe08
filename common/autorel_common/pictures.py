"""The picture files of one request, as the observer takes them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from autorel_common.errors import SeveralPuzzlesError, UnreadableError

LAYOUT_FIELDS = ("rows", "cols", "blank", "puzzle")

T = TypeVar("T")


@dataclass(frozen=True)
class Pictures:
    """A whole sheet (`image`), a `matrix` with `options`, or the known `cells` with `options`."""

    image: bytes | None = None
    matrix: bytes | None = None
    cells: tuple[bytes, ...] = ()
    options: tuple[bytes, ...] = ()
    rows: int | None = None
    cols: int | None = None
    blank: int | None = None
    """The blank's position in reading order, from 1."""
    puzzle: int | None = None
    """Which puzzle of an `image` that holds several, in reading order over its pages, from 1."""

    def __post_init__(self) -> None:
        if self.image is None:
            chosen([self], self.puzzle)

    def files(self) -> list[tuple[str, bytes]]:
        """Each file with the name of its form field."""
        named = [("image", self.image), ("matrix", self.matrix)]
        named += [("cells", cell) for cell in self.cells] + [("options", option) for option in self.options]
        return [(field, data) for field, data in named if data is not None]

    def grid(self) -> tuple[int, int, int]:
        """The rows, columns and blank that go with `cells`: square and with the blank last, unless told otherwise."""
        count = len(self.cells) + 1
        rows = self.rows or (count // self.cols if self.cols else math.isqrt(count))
        return rows, self.cols or (count // rows if self.rows else rows), count if self.blank is None else self.blank

    def layout(self) -> dict[str, int]:
        """What the sender said of where things are."""
        return {field: value for field in LAYOUT_FIELDS if (value := getattr(self, field)) is not None}


def chosen(puzzles: Sequence[T], number: int | None) -> T:
    """The one of a file's puzzles that was asked for, or its only one."""
    count = len(puzzles)
    if number is None and count > 1:
        error = SeveralPuzzlesError(
            f"The file holds {count} puzzles. Send one at a time, or choose with `puzzle`, from 1 to {count}."
        )
        error.puzzles = count
        raise error
    if number is not None and not 1 <= number <= count:
        raise UnreadableError(f"There is no puzzle {number}: the file holds {count}. Count them from 1.")
    return puzzles[(number or 1) - 1]
