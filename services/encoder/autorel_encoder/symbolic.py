"""Makes a scene of a symbolic puzzle. Trait names mean nothing here: only their values' kinds do."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import partial

from autorel_common.base import Caption
from autorel_common.encoding import Label
from autorel_common.errors import UnreadableError
from autorel_common.puzzle import Prior, Puzzle, Selection, Uncertain
from autorel_encoder.categories import Key, Name, splits, steadfast
from autorel_encoder.motions import shifts
from autorel_encoder.scene import Category, Layer, Scene
from autorel_encoder.traits import COUNT, SET_WIDTH, Members, Trait, joined

Readings = list[tuple[Label, float]]
"""Readings of a value, the likelier first, with their odds against the likeliest."""


def symbolic_scene(puzzle: Puzzle) -> Scene:
    cells = [cell for row in puzzle.grid for cell in row]
    scene = Scene(len(puzzle.grid), len(puzzle.grid[0]), cells.index(None) + 1, [Caption() for _ in puzzle.options])
    given: dict[str, dict[int, Label]] = defaultdict(dict)
    doubts: dict[str, dict[int, Readings]] = defaultdict(dict)
    for cell, things in enumerate([*cells, *puzzle.options], 1):
        for thing in things or []:
            member, likeliest = len(scene.objects) + 1, {}
            for name, value in thing.items():
                if isinstance(value, list):
                    (value, _), *doubts[name][member] = _readings(value)
                given[name][member] = likeliest[name] = value
            scene.add(cell, likeliest)
    traits = [_trait(name, given[name], doubts[name], puzzle.traits.get(name) or Prior()) for name in sorted(given)]

    def traits_of(category: Category) -> Iterable[Trait]:
        yield from traits
        yield COUNT
        if len(traits) > 1 and max(scene.counts(category.members)) > 1:
            yield joined("make-up", traits, category.members, cost=1)

    everything = Category("object", tuple(each.id for each in scene.objects))
    keys = [*map(_key, traits), *(steadfast(scene, trait) for trait in traits if len(traits) > 1)]
    divisions = [_given(scene, puzzle.categories)] if puzzle.categories else splits(scene, everything, keys)
    scene.layers.append(Layer("objects", divisions, traits_of))
    scene.operators = puzzle.operators
    return scene


def _given(scene: Scene, categories: dict[str, Selection]) -> list[Category]:
    """The user's own categories, and one for the objects that are in none of them."""
    split = []
    for name, selection in categories.items():
        wanted = {trait: each if isinstance(each, list) else [each] for trait, each in selection.items()}
        members = tuple(o.id for o in scene.objects if all(o.traits.get(t) in each for t, each in wanted.items()))
        if not members:
            raise UnreadableError(f"No object is in category {name!r}. Check its traits and values in `categories`.")
        split.append(Category(f"{name} object", members))
    taken = {member for category in split for member in category.members}
    rest = tuple(each.id for each in scene.objects if each.id not in taken)
    return [*split, Category("other object", rest, remainder=True)] if rest else split


def _readings(value: Uncertain) -> Readings:
    ranked = sorted(value, key=lambda guess: -guess.p)
    return [(guess.value, guess.p / ranked[0].p if ranked[0].p else 1.0) for guess in ranked]


def _trait(name: str, likeliest: dict[int, Label], doubts: dict[int, Readings], prior: Prior) -> Trait:
    seen = list(dict.fromkeys([*likeliest.values(), *(value for each in doubts.values() for value, _ in each)]))
    numeric = all(isinstance(value, int) for value in seen)
    cycle = prior.cycle if numeric or prior.order else None
    if numeric:
        numbers = {value: int(value) % cycle if cycle else int(value) for value in seen}
        labels: dict[int, Label] = {number: value for value, number in numbers.items() if number != value}
    else:
        if prior.order and (missing := [value for value in seen if value not in prior.order]):
            raise UnreadableError(f"The order of trait {name!r} lacks its value {missing[0]!r}. Add it to `traits`.")
        labels = dict(enumerate(prior.order or seen))
        numbers = {value: number % cycle if cycle else number for number, value in labels.items()}
    values = {member: numbers[value] for member, value in likeliest.items()}
    return Trait(
        name,
        values,
        labels,
        ordered=numeric or bool(prior.order),
        cycle=cycle,
        images=partial(shifts, cycle) if cycle and cycle <= SET_WIDTH else dict,
        maybe={member: [(numbers[v], odds) for v, odds in each] for member, each in doubts.items()},
    )


def _key(trait: Trait) -> Key:
    def sort(members: Members) -> dict[int, int]:
        return {member: trait.values[member] for member in members if member in trait.values}

    def name(value: Hashable) -> Name:
        return f"{{}}| with {trait.name} {trait.labels.get(value, value)}"  # type: ignore[call-overload]

    return Key(trait.name, sort, name, sporadic=True)
