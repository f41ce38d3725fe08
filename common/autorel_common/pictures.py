"""The picture files of one request, as the observer takes them."""

from dataclasses import dataclass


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
