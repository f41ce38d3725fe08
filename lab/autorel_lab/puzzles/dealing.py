"""Fills a matrix and its options from a pattern for each trait.

The options are made first, and the key is then drawn from among them by lot. Only after that is the matrix chosen,
as one that leads to the key. So the options alone say nothing of the answer.
"""

import math
from collections.abc import Hashable, Mapping
from itertools import product
from random import Random
from typing import NamedTuple

from autorel_lab.puzzles.patterns import Pattern, Spot

DRAWS_PER_OPTION = 4
"""Tables drawn for each trait and option, to find values that the blank could have had."""

Trait = tuple[int, str]
"""The index of a category, and the name of one of its traits."""
Values = dict[Trait, Hashable]


class Deal(NamedTuple):
    grid: list[list[Values]]
    """With the key in the blank's place."""
    options: list[Values]
    key: int
    """Its index."""


def deal(
    rng: Random, rules: Mapping[Trait, Pattern], fixed: Mapping[Trait, Pattern], shape: Spot, blank: Spot, count: int
) -> Deal | None:
    """The `fixed` traits give near misses only when the `rules` run out. None if there are too few for the options."""
    outcomes, (row, col) = {}, blank
    for trait, pattern in {**rules, **fixed}.items():
        tables = (pattern.draw(rng, max(shape), blank) for _ in range(DRAWS_PER_OPTION * count))
        outcomes[trait] = {table[row][col]: table for table in tables if not pattern.misleads(table, blank)}
    widths = {trait: min(1, len(tables)) for trait, tables in outcomes.items()}
    for traits in (rules, fixed):
        _widen(widths, {trait: len(outcomes[trait]) for trait in rng.sample(list(traits), len(traits))}, count)
    if math.prod(widths.values()) < count:
        return None
    shown = [_close_values(list(outcomes[trait]), width) for trait, width in widths.items()]
    options = [dict(zip(widths, values, strict=True)) for values in rng.sample(list(product(*shown)), count)]
    key = rng.randrange(count)
    chosen = {trait: outcomes[trait][value] for trait, value in options[key].items()}
    grid = [[{trait: table[r][c] for trait, table in chosen.items()} for c in range(shape[1])] for r in range(shape[0])]
    return Deal(grid, options, key)


def own_values(values: Values, category: int) -> dict[str, Hashable]:
    return {name: value for (owner, name), value in values.items() if owner == category}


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
