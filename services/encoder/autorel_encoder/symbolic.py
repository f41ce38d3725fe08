"""Makes a scene of a symbolic puzzle. Trait names mean nothing here: only their values' kinds do."""

from collections.abc import Hashable, Iterable
from functools import partial

from autorel_common.base import Caption
from autorel_common.encoding import Label
from autorel_common.errors import UnreadableError
from autorel_common.puzzle import Prior, Puzzle, Uncertain
from autorel_encoder.arguments import COUNT, SET_WIDTH
from autorel_encoder.categories import Key, Name, splits
from autorel_encoder.motions import shifts
from autorel_encoder.scene import Category, Layer, Members, Scene, Trait, joined

Readings = list[tuple[Label, float]]
"""A value's alternatives with their odds against the likeliest, which is first."""


def symbolic_scene(puzzle: Puzzle) -> Scene:
    cells = [cell for row in puzzle.grid for cell in row]
    scene = Scene(len(puzzle.grid), len(puzzle.grid[0]), cells.index(None) + 1, [Caption() for _ in puzzle.options])
    given: dict[str, dict[int, Readings]] = {}
    for cell, things in enumerate([*cells, *puzzle.options], 1):
        for thing in things or []:
            readings = {name: _readings(value) for name, value in thing.items()}
            member = scene.add(cell, {name: each[0][0] for name, each in readings.items()})
            for name, each in readings.items():
                given.setdefault(name, {})[member] = each
    traits = [_trait(name, readings, puzzle.traits.get(name, Prior())) for name, readings in sorted(given.items())]

    def traits_of(category: Category) -> Iterable[Trait]:
        yield from traits
        yield COUNT
        if len(traits) > 1 and max(scene.counts(category.members)) > 1:
            yield joined("make-up", traits, category.members, cost=1)

    everything = Category("object", tuple(each.id for each in scene.objects))
    scene.layers.append(Layer("objects", splits(scene, everything, [_key(trait) for trait in traits]), traits_of))
    return scene


def _readings(value: Label | Uncertain) -> Readings:
    if not isinstance(value, list):
        return [(value, 1.0)]
    ranked = sorted(value, key=lambda guess: -guess.p)
    return [(guess.value, guess.p / ranked[0].p if ranked[0].p else 1.0) for guess in ranked]


def _trait(name: str, readings: dict[int, Readings], prior: Prior) -> Trait:
    seen = list(dict.fromkeys(value for each in readings.values() for value, _ in each))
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
    values = {member: numbers[each[0][0]] for member, each in readings.items()}
    return Trait(
        name,
        values,
        labels,
        ordered=numeric or bool(prior.order),
        cycle=cycle,
        images=partial(shifts, cycle) if cycle and cycle <= SET_WIDTH else dict,
        maybe={member: [(numbers[v], odds) for v, odds in each[1:]] for member, each in readings.items() if each[1:]},
    )


def _key(trait: Trait) -> Key:
    def sort(members: Members) -> dict[int, int]:
        return {member: trait.values[member] for member in members if member in trait.values}

    def name(value: Hashable) -> Name:
        return f"{{}}| with {trait.name} {trait.labels.get(value, value)}"  # type: ignore[call-overload]

    return Key(trait.name, sort, name, sporadic=True)
