"""Offers ways to split objects into categories. The reasoner decides which of them explains the matrix."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import nsmallest
from itertools import chain

from autorel_common.puzzle import MAX_CATEGORIES
from autorel_encoder.scene import Category, Scene
from autorel_encoder.traits import Members, Trait

MAX_WORK = 600
"""Bounds the reasoner's work on a large grid: the most categories times cells. The most regular splits are kept."""
MAX_REFINED = 8
"""Only so many splits are divided again, or the work would grow with the square of the traits."""
MAX_SPORADIC = 4
"""The most categories in a split none of whose categories is in every cell."""
SPORADIC_COST = 3.0
UNTIDY = 2.0
"""The disorder of a split none of whose categories is one object a cell."""

Name = str
"""A pattern for a category's name, with {} for the wider category's noun and | before what follows the noun."""


@dataclass(frozen=True)
class Key:
    """A way to tell objects apart."""

    trait: str
    sort: Callable[[Members], Mapping[int, Hashable]]
    """Gives objects that belong together the same value. It may leave some out."""
    name: Callable[[Hashable], Name]
    cost: float = 0
    sporadic: bool = False
    """Whether its categories mean something even when some cells lack them."""
    last_resort: bool = False
    """Whether it is tried only if no other key finds a category of one object a cell."""


def steadfast(scene: Scene, trait: Trait) -> Key:
    """Objects that follow one rule are a category for further rules: here, the one whose value lasts along its row."""

    def sort(members: Members) -> dict[int, bool]:
        cells = list(scene.by_cell(members).values())
        rows = [[cells[index] for index in row] for row in scene.known_rows]
        found: dict[int, bool] = {}
        for row in rows:
            if len(row) < 2:
                return {}
            lasting = set.intersection(*({trait.values.get(member) for member in cell} for cell in row)) - {None}
            options = cells[len(scene.known) :] if len(row) < scene.cols else []
            own = [[member for member in cell if trait.values.get(member) in lasting] for cell in [*row, *options]]
            if any(len(mine) != 1 or len(cell) == 1 for mine, cell in zip(own, row, strict=False)):
                return {}
            found |= dict.fromkeys(chain.from_iterable(own), True)
        return found

    return Key(trait.name, sort, lambda _: f"{{}}| that keeps its {trait.name}", cost=1.5, last_resort=True)


def splits(scene: Scene, everything: Category, keys: Iterable[Key]) -> list[list[Category]]:
    """Everything as one category, then as divided by one key or by two."""
    once: list[list[Category]] = []
    tried = []
    for key in keys:
        if key.last_resort and any(scene.one_a_cell(each.members) for split in once for each in split):
            break
        tried += [] if key.last_resort else [key]
        if found := _divide(scene, everything, key):
            if not _disorder(scene, found) and not found[-1].remainder:
                # Each cell has one object in each role, and nothing could be tidier.
                return [[replace(everything, roles=tuple(each.members for each in found))], found]
            once.append(found)
    sporadic = (found for key in tried if (found := _sporadic(scene, everything, key)))
    offered = _tidiest(scene, _distinct(scene, once), tried) if once else _distinct(scene, list(sporadic))
    return _affordable(scene, everything, offered)


def _tidiest(scene: Scene, once: list[list[Category]], keys: Sequence[Key]) -> list[list[Category]]:
    """The splits by one key and their refinements by a second. Beside a wholly tidy one, the untidy are left out."""
    disorder = partial(_disorder, scene)
    coarse = nsmallest(MAX_REFINED, (split for split in once if len(split) < _most_categories(scene)), key=disorder)
    twice = (found for split in once if split in coarse for found in _refinements(scene, split, keys))
    offered = sorted(_distinct(scene, [*once, *twice]), key=disorder)
    tidy = all(scene.one_a_cell(each.members) for each in offered[0])
    return [split for split in offered if not tidy or disorder(split) < UNTIDY]


def _affordable(scene: Scene, everything: Category, offered: list[list[Category]]) -> list[list[Category]]:
    chosen, categories = [[everything]], {everything.members: everything}
    for split in offered:
        if len(categories.keys() | {each.members for each in split}) <= _most_categories(scene):
            chosen.append([categories.setdefault(each.members, each) for each in split])
    return chosen


def _most_categories(scene: Scene) -> int:
    return min(MAX_CATEGORIES, MAX_WORK // len(scene.known))


def _groups(scene: Scene, whole: Category, key: Key) -> dict[Hashable, Members]:
    """The objects that have each value of the key that the matrix shows."""
    if sum(count > 1 for count in scene.counts(whole.members)) < 2:
        return {}
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for member, value in key.sort(whole.members).items():
        groups[value].append(member)
    return {value: tuple(sorted(members)) for value, members in groups.items() if scene.shows(min(members))}


def _narrowed(whole: Category, members: Members, key: Key, name: Name) -> Category:
    head, _, phrase = name.partition("|")
    noun = " ".join(dict.fromkeys(head.replace("{}", whole.noun).split()))
    return Category(noun, members, whole.suffix + phrase, whole.cost + key.cost, key.trait)


def _divide(scene: Scene, whole: Category, key: Key, *, singly: bool = False) -> list[Category]:
    """The categories that are in every cell and in some option, and the rest; nothing if the key divides no cell."""
    groups = _groups(scene, whole, key)
    tallies = {value: scene.counts(own) for value, own in groups.items() if len(own) >= len(scene.known)}
    values = [value for value, counts in tallies.items() if min(counts) and not (singly and max(counts) > 1)]
    if len(values) < len(groups):
        # Among many values, some are in every cell by chance; few are there equally often by chance.
        steady = [value for value in values if len(set(tallies[value])) == 1]
        values = values if steady and len(groups) - len(values) < 2 else steady
    values = [value for value in values if not (scene.options and scene.shows(groups[value][-1]))]
    if not values:
        return []
    found = [_narrowed(whole, groups[value], key, key.name(value)) for value in values]
    rest = tuple(sorted(set(whole.members).difference(*(each.members for each in found))))
    if any(counts := scene.counts(rest)):
        others = _narrowed(whole, rest, key, "other {}")
        found.append(replace(others, sporadic=2 * counts.count(0) > len(counts), remainder=True))
    return found if len(found) > 1 else []


def _sporadic(scene: Scene, everything: Category, key: Key) -> list[Category]:
    """A few categories that come and go side by side. They add to what is said of everything."""
    groups = _groups(scene, everything, key) if key.sporadic else {}
    tallies = list(map(scene.counts, groups.values())) if len(groups) <= MAX_SPORADIC else []
    mixed = sum(sum(map(bool, cell)) > 1 for cell in zip(*tallies, strict=True))
    if 2 * mixed < len(scene.known) or max(map(max, tallies)) < 2:
        return []
    found = (_narrowed(everything, members, key, key.name(value)) for value, members in groups.items())
    return [everything, *(replace(each, cost=each.cost + SPORADIC_COST, sporadic=True) for each in found)]


def _refinements(scene: Scene, split: list[Category], keys: Sequence[Key]) -> Iterator[list[Category]]:
    """The split with its categories divided again, where a key picks out one object in every cell."""
    for key in keys:
        finer = [part for each in split for part in _divide(scene, each, key, singly=True) or [each]]
        if len(finer) > len(split):
            yield finer


def _distinct(scene: Scene, offered: Sequence[list[Category]]) -> list[list[Category]]:
    """The first of each group of splits that divide the matrix alike, whatever they do to the options."""
    seen: dict[frozenset[Members], list[Category]] = {}
    for split in offered:
        known = (tuple(filter(scene.shows, each.members)) for each in split)
        seen.setdefault(frozenset(filter(None, known)), split)
    return list(seen.values())


def _disorder(scene: Scene, split: list[Category]) -> float:
    """Least for cheap splits whose categories each have one object in every cell."""
    return sum(each.cost + UNTIDY * (not scene.one_a_cell(each.members)) for each in split) / len(split)
