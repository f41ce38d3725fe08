"""Reads a symbolic puzzle. Trait names mean nothing here: only their values' kinds do."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain

from autorel_common.base import Caption
from autorel_common.encoding import Label, Reading
from autorel_common.errors import UnreadableError
from autorel_common.puzzle import Prior, Puzzle, Selection, Uncertain
from autorel_encoder.arguments import Network
from autorel_encoder.atoms import reading_of
from autorel_encoder.categories import by_lasting, by_value, is_crowded, kept
from autorel_encoder.given import NUMERAL, check_spelling, tidied, typed
from autorel_encoder.scene import Category, Cells, Grid, Thing, Trait, View

WHOLE = "whole"
UNLIKELY = 200
"""Tenths of a bit: the cost of a value that was given no chance."""

Typed = Mapping[str, tuple[Trait, Callable[[Label], int]]]


def symbolic_readings(puzzle: Puzzle) -> list[Reading]:
    """With the likeliest values, and then with the others too, if there are any."""
    given = [cell for row in puzzle.grid for cell in row]
    grid = Grid(len(puzzle.grid), len(puzzle.grid[0]), given.index(None), [Caption() for _ in puzzle.options])
    objects = [
        (cell, {tidied(name): readings(v) for name, v in each.items()})
        for cell, things in enumerate([*given, *puzzle.options])
        for each in things or []
    ]
    values: dict[str, dict[Label, None]] = defaultdict(dict)
    for name, guesses in chain.from_iterable(each.items() for _, each in objects):
        values[name] |= {value: None for value, _ in guesses}
    check_spelling(values, "The puzzle, among its traits,")
    priors = {tidied(name): prior for name, prior in puzzle.traits.items()}
    types = {name: typed(name, values[name], priors.get(name) or Prior()) for name in sorted(values)}
    cells: list[list[Thing]] = [[] for _ in range(grid.size + len(grid.options))]
    for number, (cell, each) in enumerate(objects, 1):
        cells[cell].append(_thing(number, cell, each, types))

    notes = [
        f"No object has the trait {name!r}, so its entry in `traits` was not used."
        for name in priors
        if name not in types
    ]
    notes += [
        f"The trait {name!r} has no order, since {word!r} is among its numbers."
        for name, own in values.items()
        if not types[name][0].ordered and not all(isinstance(each, str) for each in own)
        for word in [each for each in own if isinstance(each, str) and not NUMERAL.fullmatch(each.strip())][:1]
    ]
    traits = [trait for trait, _ in types.values()]
    categories = list(_given(cells, puzzle.categories, types) if puzzle.categories else _found(grid, cells, traits))
    view = View("given", "object", traits, cells, categories, lambda category: _traits_of(grid, category, traits))
    networks = [Network(grid), Network(grid, doubting=True)][
        : 1 + any(thing.doubts for cell in cells for thing in cell)
    ]
    for network in networks:
        network.add_view(view)
    return [reading_of(network, True, puzzle.operators, notes) for network in networks]


def readings(value: Label | Uncertain) -> list[tuple[Label, int]]:
    """The likeliest first, each with its cost in tenths of a bit."""
    if not isinstance(value, list):
        return [(value, 0)]
    best, *others = sorted(value, key=lambda guess: -guess.p)
    costs = (10 * math.log2(best.p / guess.p) if guess.p else UNLIKELY * bool(best.p) for guess in others)
    return [
        (best.value, 0),
        *((guess.value, round(min(UNLIKELY, max(1, cost)))) for guess, cost in zip(others, costs, strict=True)),
    ]


def _thing(number: int, cell: int, given: dict[str, list[tuple[Label, int]]], types: Typed) -> Thing:
    coded = {types[name][0].key: [(types[name][1](v), cost) for v, cost in each] for name, each in given.items()}
    values = {key: each[0][0] for key, each in coded.items()}
    doubts = {key: each[1:] for key, each in coded.items() if each[1:]}
    wholes = [(frozenset((values | {key: v}).items()), cost) for key, each in doubts.items() for v, cost in each]
    return Thing(
        number, cell, values | {WHOLE: frozenset(values.items())}, doubts=doubts | ({WHOLE: wholes} if wholes else {})
    )


def _traits_of(grid: Grid, category: Category, traits: list[Trait]) -> list[Trait]:
    """Where a cell holds several objects, they also come and go as wholes."""
    if len(traits) < 2 or all(len(category.cells[cell]) == 1 for cell in grid.known):
        return traits

    def label(whole: frozenset[tuple[str, int]]) -> str:
        return " ".join(
            str(trait.label(own[trait.key])) for own in [dict(whole)] for trait in traits if trait.key in own
        )

    return [*traits, Trait(WHOLE, "make-up", WHOLE, label, basic=True, collects=True)]


def _found(grid: Grid, cells: Cells, traits: list[Trait]) -> Iterator[Category]:
    everything = Category("{}", "all", cells)
    yield everything
    if len(traits) < 2 or not is_crowded(grid, cells):
        return

    def divided(whole: Category, trait: Trait, share: float) -> list[Category]:
        joint = " with" if whole.selector == "all" else " and"
        found = by_value(
            grid, whole.cells, trait.key, lambda v: f"{whole.name}{joint} {trait.name} {trait.label(v)}", share
        )
        return [
            replace(each, selector=_selector(grid, each), family=each.family and (whole.name, trait.key))
            for each in found
        ]

    divisions = [divided(everything, trait, 1) for trait in traits]
    tidy = [own for own in divisions if own[1:] and not any(each.name.startswith("other") for each in own)]
    if not tidy and sum(_is_shared(grid, cells, trait) for trait in traits) > 1:  # a cell's objects are of one kind
        return
    once = list(chain(*tidy or divisions))  # where a trait sorts all objects, a value that merely recurs is chance
    yield from once
    for whole in (each for each in once if each.selector == "value" and is_crowded(grid, each.cells)):
        yield from (each for trait in traits for each in divided(whole, trait, 1) if each.selector == "role")
    if not tidy and not any(each.selector == "role" for each in once):
        for trait in traits:
            yield from by_lasting(grid, cells, trait.key, trait.name)
            yield from (replace(each, selector="sporadic", family=None) for each in divided(everything, trait, 0.7))


def _is_shared(grid: Grid, cells: Cells, trait: Trait) -> bool:
    """Whether it varies from cell to cell, but never within one."""
    held = {frozenset(thing.values.get(trait.key) for thing in cells[cell]) for cell in grid.known}
    return len(held) > 1 and max(map(len, held)) == 1


def _selector(grid: Grid, category: Category) -> str:
    counts = {len(category.cells[cell]) for cell in grid.live}
    return "role" if counts == {1} else "other" if category.selector.startswith("not") else "value"


def _given(cells: Cells, categories: dict[str, Selection], types: Typed) -> Iterator[Category]:
    """The user's own categories, and one for the objects that are in none of them."""
    taken: set[Thing] = set()
    for name, selection in categories.items():
        members = {thing for cell in cells for thing in cell}
        for trait_name, wanted in selection.items():
            trait = types[key][0] if (key := tidied(trait_name)) in types else Trait("", "", "")
            labels = {tidied(str(each)) for each in (wanted if isinstance(wanted, list) else [wanted])}
            members = {t for t in members if trait.key in t.values and str(trait.label(t.values[trait.key])) in labels}
        if not members:
            raise UnreadableError(f"No object is in category {name!r}. Check its traits and values in `categories`.")
        taken |= members
        yield Category(f"{name.replace('{}', '{ }')} {{}}", "role", kept(cells, members.__contains__), "given")
    yield Category("other {}", "role", kept(cells, lambda thing: thing not in taken), "given")
