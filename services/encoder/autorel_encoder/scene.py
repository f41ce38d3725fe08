"""A puzzle as the encoder holds it, whether it came as a picture or as symbols.

Objects are numbered from 1. Cells are numbered from 1 in reading order, and the options continue that count.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from autorel_common.base import Caption
from autorel_common.encoding import Entity, Label
from autorel_encoder.traits import Images, Members, Motion, Trait

Cells = list[frozenset[int]]
"""A set of values for each of some cells."""


@dataclass(frozen=True, eq=False)
class Category:
    """Objects that may follow rules together."""

    noun: str
    """What one of them is called, with any adjectives."""
    members: Members
    suffix: str = ""
    """What follows the noun, such as " on the left"."""
    cost: float = 0
    key: str | None = None
    """The trait by which it was chosen for being in every cell, so that this is no evidence."""
    sporadic: bool = False
    """Whether it is missing from cells, so that only which of its objects are there can follow a rule."""
    remainder: bool = False
    """Whether it is what the other categories of its split leave over."""
    miscount: float = 0
    """The odds that one of its objects in a cell was missed, or that one is spurious."""
    roles: tuple[Members, ...] = ()
    """Its objects by role, if every cell has one in each. Little is then left to say of them together."""


@dataclass(eq=False)
class Argument:
    """One trait of one category."""

    category: Category
    trait: Trait
    cells: Cells
    """Its values in each known cell, then in each drawn option."""
    codes: dict[int, int] | None
    """The bit of each value that its sets are made of; None if it is a number."""
    images: Images = field(default_factory=dict)
    composed: list[Motion] = field(default_factory=list)
    """Those of its motions that may follow a combination of cells."""
    splits: set[tuple[str, int]] = field(default_factory=set)
    implies: set["Argument"] = field(default_factory=set)

    @property
    def cost(self) -> float:
        return self.category.cost + self.trait.cost


@dataclass(frozen=True)
class Layer:
    """One reading of the cells, with the rival ways to split its objects into categories."""

    name: str
    splits: list[list[Category]]
    traits: Callable[[Category], Iterable[Trait]]
    tangled: bool = False
    """Whether its objects are mostly drawings that occur only once."""
    supplementary: bool = False
    """Whether it is heard only on what no earlier layer says."""


@dataclass
class Scene:
    """A matrix and its options."""

    rows: int
    cols: int
    blank: int
    captions: list[Caption]
    objects: list[Entity] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    operators: Sequence[str] = ()
    """The only operators that may be used, if any are named."""

    def __post_init__(self) -> None:
        size = self.rows * self.cols
        self.known = [cell for cell in range(1, size + 1) if cell != self.blank]
        self.options = {index: size + index for index, each in enumerate(self.captions, 1) if each.text is None}
        """The cell of each drawn option."""
        self._sorted: dict[Members, dict[int, list[int]]] = {}

    @cached_property
    def known_rows(self) -> list[list[int]]:
        """The known cells of each row. Here and below, a cell is given by its index in `known`."""
        return [[k for k, cell in enumerate(self.known) if (cell - 1) // self.cols == row] for row in range(self.rows)]

    @cached_property
    def known_columns(self) -> list[list[int]]:
        return [[k for k, cell in enumerate(self.known) if (cell - 1) % self.cols == col] for col in range(self.cols)]

    @cached_property
    def lined_up(self) -> dict[tuple[int, int], list[Hashable]]:
        """The pairs of known cells that share a row or a column, each with marks that its fellows share.

        Fellows lie at the same place in two lines, or are two steps running in one.
        """
        spots = [divmod(cell - 1, self.cols) for cell in self.known]
        marks: dict[tuple[int, int], list[Hashable]] = {}
        for axis, lines in enumerate((self.known_columns, self.known_rows)):
            for a, b in (pair for line in lines for pair in combinations(line, 2)):
                start, end = spots[a][axis], spots[b][axis]
                marks[a, b] = [(axis, start, end), *([(axis, a), (axis, b)] if end == start + 1 else [])]
        return marks

    @cached_property
    def threes(self) -> list[list[list[int]]]:
        """The full rows, and the full columns, if they are of three cells and there are several."""
        ways = ((self.known_rows, self.cols), (self.known_columns, self.rows))
        full = ([line for line in lines if len(line) == length == 3] for lines, length in ways)
        return [lines for lines in full if len(lines) > 1]

    def add(self, cell: int, traits: dict[str, Label], box: tuple[float, float, float, float] | None = None) -> int:
        """Adds an object and returns its number."""
        self.objects.append(Entity(id=len(self.objects) + 1, cell=cell, box=box, traits=traits))
        return len(self.objects)

    def shows(self, member: int) -> bool:
        """Whether an object is in the matrix, and not in an option."""
        return self.objects[member - 1].cell <= self.rows * self.cols

    def by_cell(self, members: Iterable[int]) -> Mapping[int, list[int]]:
        """The members in each known cell, then in each drawn option."""
        if (key := tuple(members)) not in self._sorted:
            cells = self._sorted[key] = {cell: [] for cell in (*self.known, *self.options.values())}
            for member in key:
                cells[self.objects[member - 1].cell].append(member)
        return self._sorted[key]

    def counts(self, members: Iterable[int]) -> list[int]:
        """How many of the members each known cell holds."""
        return list(map(len, self.by_cell(members).values()))[: len(self.known)]

    def one_a_cell(self, members: Iterable[int]) -> bool:
        """Whether every known cell holds exactly one of the members."""
        return set(self.counts(members)) == {1}
