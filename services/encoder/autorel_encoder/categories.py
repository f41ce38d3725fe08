"""Offers ways to split objects into categories. The reasoner decides which of them explains the matrix."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from autorel_encoder.scene import Category, Members, Scene

MAX_CATEGORIES = 20
"""Bounds the reasoner's work. The most regular splits are kept."""
MAX_SPORADIC = 4
"""The most categories in a split none of whose categories is in every cell."""
SPORADIC_COST = 3.0

Name = tuple[str, str]
"""An adjective to go before the noun and a phrase to go after it; either may be empty."""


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


def splits(scene: Scene, everything: Category, keys: Sequence[Key]) -> list[list[Category]]:
    """Everything as one category, then as divided by one key or by two."""
    once = [found for key in keys if (found := _divide(scene, everything, key))]
    twice = (found for first in _distinct(scene, once) for found in _refinements(scene, first, keys))
    offered = sorted(_distinct(scene, [*once, *twice]), key=lambda split: _disorder(scene, split))
    if offered and all(set(scene.counts(each.members)) == {1} for each in offered[0]):
        offered = [split for split in offered if not any(each.sporadic for each in split)]
    chosen = [[everything]]
    categories: dict[Members, Category] = {everything.members: everything}
    for split in offered:
        if len(categories.keys() | {each.members for each in split}) <= MAX_CATEGORIES:
            # Sporadic categories add to what is said of everything; they cannot replace it.
            whole = [everything] if all(each.sporadic for each in split) else []
            chosen.append(whole + [categories.setdefault(each.members, each) for each in split])
    return chosen


def _divide(scene: Scene, whole: Category, key: Key, *, singly: bool = False) -> list[Category]:
    """The categories that are in every cell, and the rest; nothing if the key does not divide the matrix's cells."""
    if max(scene.counts(whole.members)) < 2:
        return []
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for member, value in key.sort(whole.members).items():
        groups[value].append(member)
    counts = {value: scene.counts(members) for value, members in groups.items()}
    kept = [value for value in groups if min(counts[value]) > 0 and (not singly or max(counts[value]) == 1)]
    cost = whole.cost + key.cost
    sporadic = not kept and key.sporadic and not singly
    if sporadic:
        kept, cost = [value for value in groups if any(counts[value])], cost + SPORADIC_COST
        mixed = sum(sum(map(bool, cell)) > 1 for cell in zip(*counts.values(), strict=True))
        if len(kept) > MAX_SPORADIC or 2 * mixed < len(scene.known):
            return []
    found = []
    for value in kept:
        adjective, phrase = key.name(value)
        noun = f"{adjective} {whole.noun}".strip()
        found.append(Category(noun, tuple(groups[value]), whole.suffix + phrase, cost, key.trait, sporadic))
    taken = {member for each in found for member in each.members}
    rest = tuple(member for member in whole.members if member not in taken)
    if len(found) + any(scene.counts(rest)) < 2:
        return []
    others = Category(
        f"other {whole.noun}", rest, whole.suffix, cost, sporadic=2 * scene.counts(rest).count(0) > len(scene.known)
    )
    return [*found, others] if any(scene.counts(rest)) else found


def _refinements(scene: Scene, split: list[Category], keys: Sequence[Key]) -> Iterator[list[Category]]:
    """The split with its categories divided again, where a key picks out one object in every cell."""
    for key in keys:
        finer = [part for each in split for part in _divide(scene, each, key, singly=True) or [each]]
        if len(finer) > len(split):
            yield finer


def _distinct(scene: Scene, offered: Sequence[list[Category]]) -> list[list[Category]]:
    """The first of each group of splits that divide the matrix alike, whatever they do to the options."""
    last = scene.rows * scene.cols
    seen: dict[frozenset[Members], list[Category]] = {}
    for split in offered:
        known = (tuple(m for m in each.members if scene.objects[m - 1].cell <= last) for each in split)
        seen.setdefault(frozenset(filter(None, known)), split)
    return list(seen.values())


def _disorder(scene: Scene, split: list[Category]) -> float:
    """Least for cheap splits whose categories each have one object in every cell."""
    return sum(each.cost + 2 * (set(scene.counts(each.members)) != {1}) for each in split) / len(split)
