"""A trait: the values that objects have in one respect, and what is known about those values."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from autorel_common.encoding import Label

Members = tuple[int, ...]
"""Some objects, in rising order."""

Motion = tuple[str, int | str]
"""Its kind and amount, as terms of the program."""

Images = dict[Motion, dict[int, int]]
"""For each motion, where it takes each value."""

H = TypeVar("H", bound=Hashable)

SET_WIDTH = 29
"""The most members of one set argument: the program holds a set in a 32-bit integer. Wider traits get several."""
LEAST_ODDS = 0.15
"""An alternative that is less likely than this, relative to the likeliest reading, is not worth a revision."""


@dataclass(eq=False)
class Trait:
    """The values that some objects have for one trait, as integers."""

    name: str
    values: dict[int, int]
    labels: Mapping[int, Label] = field(default_factory=dict)
    ordered: bool = False
    cycle: int | None = None
    words: tuple[str, str] | None = None
    """For a measured scale, what falling and rising look like."""
    adjective: Callable[[str], str] | None = None
    """Puts a label as it follows "the figure is", for traits that can be said that way."""
    images: Callable[[], Images] = dict
    """Works out where motions take its values, which most traits are never asked."""
    only_moves: bool = False
    """Whether it says nothing new unless one of those motions is seen."""
    stances: dict[int, tuple[int, int, int]] = field(default_factory=dict)
    """For a rotation among several forms: each object's form, degrees and period."""
    maybe: dict[int, list[tuple[int, float]]] = field(default_factory=dict)
    """Each doubtful object's other values, with their odds against the likeliest."""
    cost: float = 0
    """In bits: how far-fetched it is to look for a rule in this trait."""
    derived: bool = False
    """Whether it restates other traits."""
    by_product: bool = False
    """Whether it is a count that follows from what is drawn, and that authors seldom set on purpose."""
    topic: str | None = None
    """Traits of one topic are rival ways to say the same thing."""
    identifies: bool = False
    """Whether its value is the object itself, so that a set of values is a set of objects."""
    omits: tuple[str, ...] = ()
    """The traits in which objects may differ all the same."""
    implies: tuple[str, ...] = ()
    """The traits that a rule for this one settles."""

    @cached_property
    def motions(self) -> Images:
        return self.images()


COUNT = Trait("count", {}, ordered=True, derived=True)
"""The number of a category's objects, which the program works out."""


def numbered(keys: Mapping[int, H]) -> tuple[dict[int, int], list[H]]:
    """Each object's index among the distinct keys, and those keys."""
    index: dict[H, int] = {}
    return {member: index.setdefault(key, len(index)) for member, key in keys.items()}, list(index)


def joined(name: str, traits: Sequence[Trait], members: Members, cost: float) -> Trait:
    """A trait whose value is the combination of several others'."""
    columns = [list(map(trait.values.get, members)) for trait in traits]
    values, combinations = numbered(dict(zip(members, zip(*columns, strict=True), strict=True)))
    names = [{v: str(trait.labels.get(v, v)) for v in set(trait.values.values())} for trait in traits]
    labels = dict(enumerate([" ".join(filter(None, map(dict.get, names, each))) for each in combinations]))
    index = {each: value for value, each in enumerate(combinations)}
    maybe: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for k, trait in enumerate(traits):
        for member in trait.maybe.keys() & values.keys():
            own = combinations[values[member]]
            others = (
                ((*own[:k], value, *own[k + 1 :]), odds) for value, odds in trait.maybe[member] if odds >= LEAST_ODDS
            )
            maybe[member] += [(index[other], odds) for other, odds in others if other in index]
    return Trait(name, values, labels, maybe=maybe, cost=cost, derived=True, identifies=True)


def bits_against(odds: float) -> float:
    """What it costs to prefer a reading that has these odds against the likeliest."""
    return 1 - math.log2(odds)
