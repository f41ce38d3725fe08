"""Composes carriers, rules and a grid into an item."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from autorel_common.puzzle import Prior, Puzzle, Thing
from autorel_lab.composed import arrays, assemblies, changes, figures, parts
from autorel_lab.composed.domains import Cycle, Names, Scale, sets_of
from autorel_lab.composed.parts import Carrier
from autorel_lab.composed.wallpapers import tiles, wallpaper
from autorel_lab.drawing.marks import Drawing, moved
from autorel_lab.puzzles.dealing import Values, deal, own_values
from autorel_lab.puzzles.patterns import Spot, same_everywhere
from autorel_lab.sheets import Item

GRIDS = {(3, 3): 52, (1, 5): 11, (1, 6): 12, (1, 4): 2.5, (1, 7): 1.5, (1, 8): 0.5, (2, 2): 20, (2, 3): 2, (4, 4): 1.5,
         (3, 4): 0.5, (5, 5): 0.3, (3, 2): 0.5}  # fmt: skip
"""Rows and columns, with how often they come up."""
ON_ONE_LINE = {(2, 2): 0.05, (2, 3): 0.3}
"""How often an analogy looks just like a series."""
CARRIERS = figures.CARRIERS | arrays.CARRIERS | changes.CARRIERS | assemblies.CARRIERS
IN_ANALOGIES = {
    changes.treated: 5,
    changes.exchange: 6,
    figures.asymmetric: 2.5,
    figures.figure: 2,
    arrays.heap: 2.5,
    assemblies.twotone: 8,
    assemblies.numbered: 5,
    assemblies.pile: 3,
    figures.picture: 2,
}
"""How many times more often these come up in a small matrix."""
IN_SERIES = {assemblies.sprites: 6, assemblies.jumble: 3, assemblies.quarters: 3}
WALLPAPERS, PAIRED, NOISY, BLANK_INSIDE = 0.09, 0.2, 0.15, 0.13
"""The shares of items that are one design, have two carriers, have a trait with no rule, and have their
blank elsewhere than last."""

Cells = list[list[dict[str, Any]] | None]
"""For each cell, the values of each carrier's traits. None for the blank."""


class _Filled(NamedTuple):
    cells: Cells
    cols: int
    options: list[list[dict[str, Any]]]
    answer: int


def composed_item(seed: int | str) -> Item:
    """The same seed gives the same item."""
    rng = Random(seed)
    if rng.random() < WALLPAPERS:
        return rng.choice([wallpaper, wallpaper, tiles])(rng, rng.randint(4, 8))
    (shape,) = rng.choices(list(GRIDS), list(GRIDS.values()))
    while True:
        placed = _carriers(rng, IN_ANALOGIES if shape == (2, 2) else IN_SERIES if shape[0] == 1 else {})
        if not (filled := _fill(rng, [carrier.traits for carrier, _, _ in placed], shape)):
            continue

        def drawing(values: list[dict[str, Any]], placed: Sequence[tuple[Carrier, float, complex]] = placed) -> Drawing:
            each = zip(placed, values, strict=True)
            return tuple(mark for (carrier, scale, at), own in each for mark in moved(carrier.draw(own), scale, at))

        options = list(map(drawing, filled.options))
        if len(set(map(frozenset, options))) == len(options):
            cols = 2 * filled.cols if rng.random() < ON_ONE_LINE.get(shape, 0) else filled.cols
            return Item([cell and drawing(cell) for cell in filled.cells], cols, options, filled.answer)  # type: ignore[misc]


def composed_symbolic(seed: int | str) -> tuple[Puzzle, int]:
    """A symbolic puzzle of one to three kinds of object, and its key's position from 1."""
    rng = Random(seed)
    (shape,) = rng.choices([*GRIDS, (3, 10), (3, 5)], [*GRIDS.values(), 4, 2])
    while not (filled := _fill(rng, kinds := [_traits(rng, k) for k in range(rng.choice([1, 1, 2, 2, 3]))], shape)):
        pass

    def things(values: list[dict[str, Any]]) -> list[Thing]:
        return [
            {**own, "kind": kind} | ({"place": place} if "place" in own else {})
            for kind, own in enumerate(values)
            for place in sorted(own.get("place", [0]))
        ]

    cells = [None if cell is None else things(cell) for cell in filled.cells]
    priors = {"angle": Prior(cycle=8), "place": Prior(cycle=6)}
    grid = [cells[start : start + filled.cols] for start in range(0, len(cells), filled.cols)]
    used = {name: prior for name, prior in priors.items() if any(name in kind for kind in kinds)}
    return Puzzle(grid=grid, options=list(map(things, filled.options)), traits=used), filled.answer


def _traits(rng: Random, kind: int) -> dict[str, Names]:
    traits = {
        "name": Names("abcdefgh"),
        "size": Scale(range(1, 7)),
        "amount": Scale(range(rng.choice([10, 10, 100, 1000])), least=0),
        "level": Scale(range(10), least=rng.randrange(2)),
        "angle": Cycle(range(8)),
        "place": sets_of(rng, 6, parts.shifts(6), 2),
    }
    return dict(rng.sample(list(traits.items()), rng.randint(1, 5 - kind)))


def _carriers(rng: Random, favoured: Mapping[Any, float]) -> list[tuple[Carrier, float, complex]]:
    """Each with its scale and its place in the cell."""
    weights = [weight * favoured.get(make, 1) for make, weight in CARRIERS.items()]
    first, second = (make(rng) for make in rng.choices(list(CARRIERS), weights, k=2))
    if rng.random() > PAIRED:
        return [(first, 1, 0)]
    way = rng.choice([0.25, 0.25j])
    around = [(first, 0.68, 0j), (arrays.satellite(rng), 1, 0j)]
    return rng.choice(
        [
            around,
            around,
            [(first, 0.5, -way), (figures.figure(rng), 0.5, way)],
            [(first, 0.5, -way), (second, 0.5, way)],
        ]
    )


def _fill(rng: Random, kinds: Sequence[dict[str, Names]], shape: Spot) -> _Filled | None:
    """Gives a few traits a rule, now and then leaves one to chance, and keeps the others fixed."""
    domains = {(k, name): domain for k, traits in enumerate(kinds) for name, domain in traits.items()}
    free = [trait for trait, domain in domains.items() if len(domain.values) > 1]
    free.sort(key=lambda trait: rng.expovariate(domains[trait].weight))
    count = rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 8]) + (len(kinds) > 1) * rng.randrange(3)
    count = max(count, sum(domains[trait].weight > 10 for trait in free))
    noise = free[count:][-1:] if rng.random() < NOISY else []
    rules = {trait: domains[trait].pattern(rng, shape) for trait in free[:count]}
    fixed = {
        trait: same_everywhere(domain.values) for trait, domain in domains.items() if trait not in [*rules, *noise]
    }
    row, col = shape[0] - 1, shape[1] - 1
    if rng.random() < BLANK_INSIDE and all(rule.invertible for rule in rules.values()):
        row, col = rng.randrange(shape[0]), rng.randrange(shape[1])
    rules |= {trait: fixed.pop(trait) for trait in list(fixed) if rng.random() < 0.25}
    options = rng.choice([4, 4, 5, 5, 6, 6, 8, 8] if shape[0] > 2 else [4, 4, 5, 5, 6])
    if not (
        dealt := deal(rng, rules, fixed, shape, (row, col), options if rng.random() < 0.97 else rng.randint(2, 12))
    ):
        return None

    def split(values: Values) -> list[dict[str, Hashable]]:
        values = values | {trait: rng.choice(domains[trait].values) for trait in noise}
        return [own_values(values, kind) for kind in range(len(kinds))]

    cells: Cells = [split(values) for line in dealt.grid for values in line]
    cells[row * shape[1] + col] = None
    return _Filled(cells, shape[1], list(map(split, dealt.options)), dealt.key + 1)
