"""The selectors that pick categories out of any view's objects. The reasoner's evidence decides which ones matter."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import chain

from autorel_encoder.scene import Category, Cells, Grid, Thing

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def kept(cells: Cells, keeps: Callable[[Thing], object]) -> Cells:
    return [[thing for thing in cell if keeps(thing)] for cell in cells]


def is_crowded(grid: Grid, cells: Cells) -> bool:
    """Whether there is anything to select."""
    return sum(len(cells[cell]) > 1 for cell in grid.known) >= (2 if len(grid.known) > 3 else 1)


def by_value(
    grid: Grid, cells: Cells, key: str, name: Callable[[Hashable], str], share: float, most: int = 9
) -> Iterator[Category]:
    """The objects with each value that this share of the cells show. If that is only one, the other objects too."""
    spread = Counter(value for cell in grid.known for value in {thing.values.get(key) for thing in cells[cell]})
    values = [
        value for value, count in spread.most_common(most) if count >= share * len(grid.known) and value is not None
    ]
    for value in values:
        yield Category(name(value), key, [[t for t in cell if t.values.get(key) == value] for cell in cells], key)
    usual = [value for value in values if spread[value] == len(grid.known)]
    if usual and len(usual) < len(spread):
        rest = kept(cells, lambda thing: thing.values.get(key) not in usual)
        yield Category("other {}", f"not {key}", rest, key if usual == values else None)


def by_rank(grid: Grid, cells: Cells, key: str, names: tuple[str, str], apart: float) -> Iterator[Category]:
    """The objects with the greatest value of a trait, those with the next, the least, and all but the first."""

    def tiers(cell: list[Thing]) -> list[list[Thing]]:
        found: list[list[Thing]] = []
        for thing in sorted(cell, key=lambda thing: -thing.values[key]):
            if not found or found[-1][-1].values[key] - thing.values[key] > apart:
                found.append([])
            found[-1].append(thing)
        return found

    ranked = [tiers(list(cell)) for cell in cells]
    depths = [len(ranked[cell]) for cell in grid.known]
    if sum(depth > 1 for depth in depths) < len(depths) / 2:
        return
    first, last = names
    yield Category(f"{first} {{}}", f"first by {key}", [each[0] if each else [] for each in ranked], key)
    for rank in range(1, min(min(depths) if min(depths) == max(depths) else 2, len(ORDINALS))):
        name = last if {rank + 1} == set(depths) else f"{ORDINALS[rank]} {first}"
        yield Category(f"{name} {{}}", f"next by {key}", [each[rank] if each[rank:] else [] for each in ranked], key)
    yield Category(f"{last} {{}}", f"last by {key}", [each[-1] if each else [] for each in ranked])
    yield Category(f"{{}} other than the {first}", f"rest by {key}", [list(chain(*each[1:])) for each in ranked])


def by_lasting(grid: Grid, cells: Cells, key: str, trait: str) -> Iterator[Category]:
    """Objects that follow one rule are a category for further rules: here, those whose value lasts along their line."""
    for across, line in ((True, "row"), (False, "column")):
        lasting: set[int] = set()
        for known, everyone in grid.lines(across):
            common = set.intersection(
                *({thing.values.get(key) for thing in cells[cell]} for cell in known or [grid.blank])
            )
            if len(known) < 2 - (grid.size == 4) or not common - {None}:
                break
            lasting |= {thing.id for cell in everyone for thing in cells[cell] if thing.values.get(key) in common}
        else:
            own, others = (
                [[t for t in cell if (t.id in lasting) == wanted] for cell in cells] for wanted in (True, False)
            )
            yield Category(f"{{}} whose {trait} lasts along the {line}", "lasting", own, (key, line))
            yield Category(f"{{}} whose {trait} changes along the {line}", "passing", others, (key, line))
