"""Objects, their traits and their categories, whether they were seen or given.

Cells are indexed from 0 in reading order, and the options continue that count.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from autorel_common.base import Caption, Patch
from autorel_common.encoding import Label


@dataclass(eq=False, slots=True)
class Thing:
    """One object. It lacks the traits that do not apply to it."""

    id: int
    cell: int
    values: dict[str, Any]
    box: Patch | None = None
    doubts: Mapping[str, Sequence[tuple[Any, int]]] = field(default_factory=dict)
    """For a trait, its less likely values, each with its cost in tenths of a bit."""


class Motion(NamedTuple):
    operator: str
    words: str
    degrees: int | None = None
    """Of a turn."""


Images = Callable[[Collection[Any]], Iterable[tuple[Any, Any, Motion]]]
"""Of some values, each two with a motion that takes the one to the other."""


@dataclass(frozen=True)
class Trait:
    key: str
    """Under which things hold its value."""
    name: str
    measure: str
    """What sort of trait it is, for the reasoner's weights."""
    label: Callable[[Any], Label] = lambda value: value
    ordered: bool = False
    cycle: int | None = None
    unit: int = 1
    noise: tuple[float, float] | None = None
    """Of a measurement: values are one if they differ by less than so much, and such a share of themselves."""
    scaled: bool = False
    """Whether its measurements are read off a scale of equal steps."""
    words: tuple[str, str] | None = None
    basic: bool = False
    collects: bool = False
    """Whether several objects with different values make a set of them."""
    passes: bool = False
    """Whether its values may pass from one category to another."""
    cancels: bool = False
    """Whether objects are counted, those with one of its two values against those with the other."""
    images: Images | None = None
    """Of single values, or of sets if it collects."""


Cells = Sequence[Sequence[Thing]]


@dataclass(frozen=True)
class Category:
    name: str
    """With {} for the view's noun, and without an article."""
    selector: str
    cells: Cells
    family: Hashable = None
    """Equal for categories that share out the same objects."""


@dataclass(frozen=True)
class View:
    """One way to take the cells apart."""

    name: str
    noun: str
    shown: Sequence[Trait]
    """The traits that the hierarchy lists for an object."""
    cells: Cells
    categories: Iterable[Category]
    traits_of: Callable[[Category], Iterable[Trait]]


@dataclass(frozen=True)
class Grid:
    rows: int
    cols: int
    blank: int
    options: list[Caption]

    @cached_property
    def known(self) -> list[int]:
        return [cell for cell in range(self.size) if cell != self.blank]

    @cached_property
    def offered(self) -> list[int]:
        """The cells of the options that are drawings."""
        return [cell for cell, caption in enumerate(self.options, self.size) if caption.text is None]

    @cached_property
    def live(self) -> list[int]:
        return self.known + self.offered

    @property
    def size(self) -> int:
        return self.rows * self.cols

    def lines(self, across: bool) -> Iterator[tuple[list[int], list[int]]]:
        """The known cells of each row or column, and those with the options if the blank is in it."""
        for line in range(self.rows if across else self.cols):
            cells = range(line * self.cols, (line + 1) * self.cols) if across else range(line, self.size, self.cols)
            known = [cell for cell in cells if cell != self.blank]
            yield known, known + self.offered * (self.blank in cells)
