"""What the encoder made of a puzzle.

Cells are numbered from 1 in reading order, and the options continue that count.
"""

from typing import Annotated, Literal

from pydantic import Field

from autorel_common.base import MAX_OPTIONS, MAX_SIDE, Caption, Contract, Patch

Label = int | float | str
"""A value as a person would say it."""


class Entity(Contract):
    """One object."""

    id: int
    cell: int
    view: str
    """`figures`, another of the observer's views, or `given` in a symbolic puzzle."""
    box: Patch | None = None
    traits: dict[str, Label]


class Category(Contract):
    """Objects that may follow rules together."""

    id: int
    name: str
    plural: bool
    """Whether the name takes a plural verb."""
    objects: list[int]
    view: str
    selector: str
    """How it was picked, such as `all`, `colour` or `largest`."""


class Argument(Contract):
    """One trait of one category, which has a value in every cell."""

    id: int
    category: int
    trait: str
    measure: str
    """What sort of trait it is, whatever a user calls it."""
    kind: Literal["name", "number", "set"]
    values: list[int | None]
    """For each cell and then each option. A set is the sum of its members' codes, which are powers of two."""
    labels: dict[int, Label]
    """What each value, or each member's code, stands for. A number without a label stands for itself."""
    unit: int = Field(1, ge=1)
    """The number that stands for 1."""
    cycle: int | None = None
    motions: dict[int, tuple[str, str]] = Field({})
    """For each motion in the atoms, its operator and its words."""
    words: tuple[str, str] | None = None
    """What a falling and a rising measurement look like, such as "smaller" and "larger"."""
    basic: bool = False
    """Whether it is a trait of the objects themselves, and is derived from no other."""
    ink: int = Field(0, ge=0)
    """If its members are patches of ink, how much of that there is."""
    echoes: int = Field(1, ge=1)
    """How many arguments had these same values, and were made one."""


class Hierarchy(Contract):
    """Objects, traits, values and categories."""

    rows: int = Field(ge=1, le=MAX_SIDE)
    cols: int = Field(ge=1, le=MAX_SIDE)
    blank: int
    options: list[Caption] = Field(max_length=MAX_OPTIONS)
    objects: list[Entity]
    categories: list[Category]
    arguments: list[Argument]
    operators: list[str] = Field([], max_length=100)
    """The only ones to use, if any are named."""
    notes: list[str] = Field([])

    def category_of(self, argument: Argument) -> Category:
        return self.categories[argument.category - 1]

    def drawn_options(self) -> list[int]:
        """The positions, from 1, of those that are no words."""
        return [index for index, caption in enumerate(self.options, 1) if caption.text is None]


class Reading(Contract):
    """One way to see a puzzle."""

    hierarchy: Hierarchy
    atoms: str
    """Ground facts, which plain clingo runs with the reasoner's program."""


class Encoding(Reading):
    """The encoder's reply, and the body for the reasoner. It is the reading of a first look."""

    further: list[Reading] = Field([], max_length=3)
    """Those of a second look, which the reasoner takes up only if the first leaves doubt."""
    withheld: list[Annotated[int, Field(ge=1, le=MAX_OPTIONS)]] = Field([], max_length=MAX_OPTIONS)
    """Options that are judged like the others, but may not be the answer. It shows what speaks for a runner-up."""
