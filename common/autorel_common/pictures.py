"""The picture files of one request, as the observer takes them."""

import math
from dataclasses import dataclass

LAYOUT_FIELDS = ("rows", "cols", "blank")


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
        """What the sender said of the grid."""
        return {field: value for field in LAYOUT_FIELDS if (value := getattr(self, field)) is not None}
