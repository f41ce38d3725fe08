"""A symbolic puzzle: objects with traits that the user names."""

import unicodedata
from functools import partial
from operator import not_
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictStr, model_validator

from autorel_common.base import MAX_OBJECTS, MAX_OPTIONS, MAX_SIDE, Contract, Guess

MAX_TRAITS = 32
MAX_NUMBER = 10_000_000
MAX_CATEGORIES = 20
"""Bounds the reasoner's work, also where the encoder finds the categories."""

Name = Annotated[StrictStr, Field(max_length=200), AfterValidator(partial(unicodedata.normalize, "NFC"))]
"""An accented letter is the same name however it was typed."""
_BOUNDS = Field(ge=-MAX_NUMBER, le=MAX_NUMBER)
Value = Name | Annotated[int, _BOUNDS] | Annotated[float, _BOUNDS]
Uncertain = Annotated[list[Guess[Value]], Field(min_length=1, max_length=16)]
Thing = Annotated[dict[Name, Value | Uncertain], Field(max_length=MAX_TRAITS)]
"""One object: its traits and their values."""
Things = Annotated[list[Thing], Field(max_length=MAX_OBJECTS)]
Row = Annotated[list[Things | None], Field(min_length=1, max_length=MAX_SIDE)]
Selection = Annotated[dict[Name, Value | Annotated[list[Value], Field(max_length=1000)]], Field(max_length=MAX_TRAITS)]
"""The objects that have all these traits, each with the given value or one of the given values."""


class Prior(Contract):
    """What the user knows of a trait beforehand."""

    cycle: int | None = Field(None, ge=2, le=MAX_NUMBER)
    """Its values wrap around after this many."""
    order: list[Name] | None = Field(None, max_length=1000)
    """Its names, from least to greatest."""


class Puzzle(Contract):
    """A matrix with one blank (null), and the options for it."""

    grid: list[Row] = Field(min_length=1, max_length=MAX_SIDE)
    options: list[Things] = Field([], max_length=MAX_OPTIONS)
    traits: dict[Name, Prior] = Field({}, max_length=1000)
    categories: dict[Name, Selection] = Field({}, max_length=MAX_CATEGORIES, exclude_if=not_)
    """Named groups of objects that follow rules of their own. Without them, the solver looks for such groups."""
    operators: list[Name] = Field([], max_length=100, exclude_if=not_)
    """The only operators to use, by their names in the reply. Without them, all are used."""

    @model_validator(mode="after")
    def _is_a_matrix(self) -> Self:
        if len({len(row) for row in self.grid}) > 1:
            raise ValueError("every row of `grid` must have the same number of cells")
        cells = [cell for row in self.grid for cell in row]
        if (blanks := cells.count(None)) != 1:
            raise ValueError(f"`grid` must have exactly one null, the blank, but has {blanks}")
        if len(cells) < 3:
            raise ValueError("`grid` must have at least three cells")
        traits = {trait for cell in [*cells, *self.options] for thing in cell or [] for trait in thing}
        if len(traits) > MAX_TRAITS:
            raise ValueError(f"a puzzle may use at most {MAX_TRAITS} traits, but this one has {len(traits)}")
        return self
