"""A puzzle's drawings, and a picture of them with the truth about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from PIL import Image

from autorel_common.base import Box
from autorel_lab.drawing.marks import Drawing


class Surround(NamedTuple):
    """A pattern from which the blank was cut. Its corners and points are in sides of the blank, from its centre."""

    drawing: Drawing
    top_left: complex
    bottom_right: complex


class Item(NamedTuple):
    cells: Sequence[Drawing | None]
    """In reading order, with None for the blank."""
    cols: int
    options: Sequence[Drawing | str]
    """Drawings, or words."""
    answer: int
    """From 1."""
    surround: Surround | None = None
    seamless: bool = False
    """Whether one design runs across the cells, which must then adjoin."""


class Slot(NamedTuple):
    """Where a cell or an option lies."""

    centre: complex
    size: complex
    framed: bool
    label: str | None = None
    """Without brackets or stops."""
    label_centre: complex = 0
    label_size: complex = 0
    """With its badge and its radio button."""

    @property
    def box(self) -> Box:
        corner = self.centre - self.size / 2
        return round(corner.real), round(corner.imag), round(self.size.real), round(self.size.imag)

    def moved(self, scale: float = 1, offset: complex = 0) -> Self:
        return self._replace(
            centre=self.centre * scale + offset,
            size=self.size * scale,
            label_centre=self.label_centre * scale + offset,
            label_size=self.label_size * scale,
        )


@dataclass(frozen=True)
class Sheet:
    """Its slots are in reading order. A blank that is not drawn has the slot that it would have had."""

    image: Image.Image
    cell_slots: list[Slot]
    option_slots: list[Slot]

    @property
    def cells(self) -> list[Box]:
        return [slot.box for slot in self.cell_slots]

    @property
    def options(self) -> list[Box]:
        return [slot.box for slot in self.option_slots]

    @property
    def labels(self) -> list[str | None]:
        return [slot.label for slot in self.option_slots]

    def moved(self, image: Image.Image, scale: float = 1, offset: complex = 0) -> Self:
        """The same truth, for a picture that holds this one at that scale and place."""
        cells, options = ([slot.moved(scale, offset) for slot in each] for each in (self.cell_slots, self.option_slots))
        return replace(self, image=image, cell_slots=cells, option_slots=options)
