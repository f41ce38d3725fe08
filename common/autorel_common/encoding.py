"""What the encoder made of a puzzle.

Cells are numbered from 1 in reading order, and the options continue that count.
"""

from typing import Annotated, Literal

from pydantic import Field

from autorel_common.base import MAX_OPTIONS, MAX_SIDE, Caption, Contract, Patch

Label = int | str
"""A value as a person would say it."""


class Entity(Contract):
    """One object."""

    id: int
    cell: int
    box: Patch | None = None
    traits: dict[str, Label]


class Category(Contract):
    """Objects that may follow rules together."""

    id: int
    name: str
    plural: bool
    """Whether the name takes a plural verb."""
    objects: list[int]


class Argument(Contract):
    """One trait of one category, which has a value in every cell."""

    id: int
    category: int
    trait: str
    subject: str
    """Its name in a sentence, such as "the size of the inner figure"."""
    members: str
    """The name of its values together, such as "the shapes of the figures"."""
    kind: Literal["number", "set"]
    labels: dict[int, Label]
    """What each number, or each member's code, stands for. A number without a label stands for itself."""
    bearer: str
    """What is said to be one of its values: a figure is green, but a number of figures is three."""
    shown: list[Label]
    """The values in the matrix as they follow "is", if there is one a cell and they have everyday names."""
    variety: int = 0
    """How many different values, or sets, the matrix shows."""
    several: bool = False
    """Whether a cell of the matrix holds several values."""
    words: tuple[str, str] | None = None
    """What a falling and a rising number look like, such as "smaller" and "larger"."""


class Hierarchy(Contract):
    """Objects, traits, values and categories."""

    rows: int = Field(ge=1, le=MAX_SIDE)
    cols: int = Field(ge=1, le=MAX_SIDE)
    blank: int
    options: list[Caption] = Field(max_length=MAX_OPTIONS)
    objects: list[Entity]
    categories: list[Category]
    arguments: list[Argument]


class Encoding(Contract):
    """The encoder's reply, and the body for the reasoner."""

    hierarchy: Hierarchy
    atoms: str
    """Ground facts, which plain clingo runs with the reasoner's program."""
    withheld: list[Annotated[int, Field(ge=1, le=MAX_OPTIONS)]] = Field([], max_length=MAX_OPTIONS)
    """Options that are judged like the others, but may not be the answer. It shows what speaks for a runner-up."""
