"""Turns a family's design into a puzzle.

The options are made first, and the key is then drawn from among them by lot. Only after that is the matrix chosen,
as one that leads to the key. So the options alone say nothing of the answer.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Literal, Self

from pydantic import Field, model_validator

from autorel_common.base import MAX_OPTIONS, Contract
from autorel_lab.puzzles.families import FAMILIES, PAPER_FAMILIES, Design
from autorel_lab.puzzles.generated import GeneratedPuzzle, TrueRule
from autorel_lab.puzzles.patterns import Spot, Table, same_everywhere
from autorel_lab.puzzles.pieces import Scene

DEFAULT_FAMILIES = (*PAPER_FAMILIES, *["combination"] * (len(PAPER_FAMILIES) - 2))
"""Equal shares, except that half of all puzzles combine three or more rules."""
DRAWS_PER_OPTION = 4
"""Tables drawn for each trait and option, to find values that the blank could have had."""

Trait = tuple[int, str]
"""The index of a category, and the name of one of its traits."""
Outcomes = dict[Hashable, Table]
"""For each value of the blank, a table that leads to it."""


class Settings(Contract):
    """What puzzles to make."""

    families: tuple[str, ...] = Field(DEFAULT_FAMILIES, min_length=1)
    """One is drawn for each puzzle, so a family named twice comes up twice as often."""
    difficulty: int = Field(2, ge=1, le=3)
    size: int = Field(3, ge=3, le=5)
    """The rows, and the columns, of the matrix. An analogy always has two."""
    options: int = Field(8, ge=2, le=MAX_OPTIONS)
    blank: Literal["last", "anywhere"] = "last"
    """`anywhere` keeps to the last column where an operator such as the union does not determine its operands."""

    @model_validator(mode="after")
    def _families_exist(self) -> Self:
        if unknown := set(self.families) - set(FAMILIES):
            raise ValueError(f"there is no family {min(unknown)!r}; choose from {', '.join(FAMILIES)}")
        return self


DEFAULT_SETTINGS = Settings()


@dataclass(frozen=True)
class _Draft:
    design: Design
    size: int
    blank: Spot
    outcomes: dict[Trait, Outcomes]
    widths: dict[Trait, int]
    """How many values of each trait the options show."""

    def scene(self, values: dict[Trait, Hashable]) -> Scene:
        return tuple(
            piece
            for index, category in enumerate(self.design)
            for piece in category.scene({name: value for (owner, name), value in values.items() if owner == index})
        )


def make_puzzle(seed: int | str, settings: Settings = DEFAULT_SETTINGS) -> GeneratedPuzzle:
    """The same seed and settings give the same puzzle."""
    rng = Random(seed)
    family = rng.choice(settings.families)
    draft = _draft(rng, family, settings)
    while math.prod(draft.widths.values()) < settings.options:
        draft = _draft(rng, family, settings)

    shown = [_close_values(list(draft.outcomes[trait]), width) for trait, width in draft.widths.items()]
    options = [dict(zip(draft.widths, v, strict=True)) for v in rng.sample(list(product(*shown)), settings.options)]
    key = rng.randrange(settings.options)
    tables = {trait: draft.outcomes[trait][value] for trait, value in options[key].items()}
    side = range(draft.size)
    return GeneratedPuzzle(
        family=family,
        grid=[[draft.scene({t: table[row][col] for t, table in tables.items()}) for col in side] for row in side],
        blank=draft.blank,
        options=[draft.scene(values) for values in options],
        rules=[
            TrueRule(category.name, trait, pattern.operator, pattern.direction)
            for category in draft.design
            for trait, pattern in category.rules.items()
        ],
    )


def _draft(rng: Random, family: str, settings: Settings) -> _Draft:
    design = FAMILIES[family](rng, settings.difficulty)
    rules = {(n, trait): rule for n, category in enumerate(design) for trait, rule in category.rules.items()}
    fixed = {
        (n, t): same_everywhere(values) for n, category in enumerate(design) for t, values in category.fixed.items()
    }
    size = 2 if family == "analogy" else settings.size
    row = col = size - 1
    if settings.blank == "anywhere":
        row = rng.randrange(size)
        col = rng.randrange(size) if all(rule.invertible for rule in rules.values()) else col

    outcomes = {}
    for trait, pattern in (rules | fixed).items():
        tables = (pattern.draw(rng, size, (row, col)) for _ in range(DRAWS_PER_OPTION * settings.options))
        outcomes[trait] = {table[row][col]: table for table in tables if not pattern.misleads(table, (row, col))}
    widths = {trait: min(1, len(tables)) for trait, tables in outcomes.items()}
    for traits in (rules, fixed):
        _widen(
            widths, {trait: len(outcomes[trait]) for trait in rng.sample(list(traits), len(traits))}, settings.options
        )
    return _Draft(design, size, (row, col), outcomes, widths)


def _widen(widths: dict[Trait, int], limits: dict[Trait, int], options: int) -> None:
    """Give the traits one more value each, in turn, until there are enough combinations or no more values."""
    while math.prod(widths.values()) < options and (spare := [t for t, limit in limits.items() if widths[t] < limit]):
        widths[min(spare, key=lambda trait: widths[trait])] += 1


def _close_values(values: list[Hashable], count: int) -> list[Hashable]:
    """Sets that differ in the fewest members, so that wrong options are near misses; any values of another kind."""
    first = values[0]
    if isinstance(first, frozenset):
        values = sorted(values, key=lambda members: len(first ^ members) if isinstance(members, frozenset) else 0)
    return values[:count]
