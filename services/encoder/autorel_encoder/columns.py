"""Turns one trait of one category into an integer for each cell, as the logic program takes it."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from autorel_common.encoding import Label
from autorel_common.observation import MAX_PATCHES as WORD
from autorel_encoder.levels import scales, snapped
from autorel_encoder.scene import Category, Grid, Motion, Trait

COUNT = Trait("", "count", "count", ordered=True, basic=True)
NOTHING: frozenset[Any] = frozenset()
SCALE_NOISE = 3.5, 0.008
"""The standard error of a length, and as a share of it."""
MOST_WORDS = 4
"""A set with more members than a machine word has bits is dealt out over this many columns at most."""


@dataclass
class Column:
    trait: Trait
    kind: Literal["name", "number", "set"]
    values: list[int | None]
    """None for the blank, for words, and for an option that has no such number."""
    labels: dict[int, Label] = field(default_factory=dict)
    slack: int = 0
    cycle: int | None = None
    maps: list[tuple[int, int, Motion]] = field(default_factory=list)
    doubts: list[tuple[int, int, int]] = field(default_factory=list)
    """A cell, another value for it, and its cost."""
    weights: Sequence[int] = ()
    gaps: list[tuple[int, int, Motion, int]] = field(default_factory=list)
    """Two values, a motion of the first, and how unlike they then are."""


def counted(grid: Grid, category: Category) -> Column:
    return Column(COUNT, "number", _placed(grid, [len(category.cells[cell]) for cell in grid.live]))


def columns(grid: Grid, category: Category, trait: Trait, doubting: bool) -> Iterator[Column]:
    key, cells = trait.key, [category.cells[cell] for cell in grid.live]
    held = [frozenset([thing.values.get(key) for thing in cell]) for cell in cells]
    everything = NOTHING.union(*held)
    if trait.cancels:
        shown = NOTHING.union(*held[: len(grid.known)])
        if len(shown - {None}) == len(shown) == 2 and max(map(len, held[: len(grid.known)])) == 1 and grid.size > 4:
            sign = {frozenset([value]): 2 * k - 1 for k, value in enumerate(sorted(shown, key=str))} | {NOTHING: 0}
            totals = [sign[own] * len(cell) if own in sign else None for own, cell in zip(held, cells, strict=True)]
            yield Column(trait, "number", _placed(grid, totals))
        return
    if len(everything) < 2 and (all(held) or not trait.basic or None in everything):
        return
    if trait.noise and trait.cycle and not trait.collects and None in NOTHING.union(*held[: len(grid.known)]):
        return
    if (
        trait.ordered
        and not (trait.basic or trait.collects)
        and not all(_is_one(values, trait) for values in held[: len(grid.known)])
    ):
        return
    if trait.noise:
        level = snapped({each for each in everything if each is not None}, *trait.noise, trait.cycle)
        held = [frozenset([level.get(value) for value in values]) for values in held]
        if trait.scaled and trait.basic and None not in everything and (found := list(_scaled(grid, trait, held))):
            yield from found
            return
    others = list(_doubts(cells, key)) if doubting and not trait.noise else []
    is_single = all(len(values) == 1 for values in held[: len(grid.known)])
    if is_single and trait.ordered and not any(None in values for values in held[: len(grid.known)]):
        yield _numbers(grid, trait, held, others)
    elif trait.collects and not is_single:
        yield from _sets(grid, trait, held, others)
    elif trait.basic or (not trait.ordered and all(len(values) < 2 for values in held[: len(grid.known)])):
        yield _names(grid, trait, held, others)


def _is_one(values: frozenset[Any], trait: Trait) -> bool:
    """Whether a cell's objects could agree on a number."""
    if None in values or len(values) < 2 or not trait.noise:
        return len(values) == 1 and None not in values
    return bool(max(values) - min(values) <= 2.5 * (trait.noise[0] + trait.noise[1] * max(values)))


Doubts = list[tuple[int, frozenset[Any], int]]
"""The index of a live cell, what else it may hold, and the cost."""


def _doubts(cells: Sequence[Sequence[Any]], key: str) -> Iterator[tuple[int, frozenset[Any], int]]:
    for index, cell in enumerate(cells):
        for thing in cell:
            for value, cost in thing.doubts.get(key, ()):
                yield index, frozenset([value, *(other.values.get(key) for other in cell if other is not thing)]), cost


def _numbers(grid: Grid, trait: Trait, held: list[frozenset[Any]], others: Doubts) -> Column:
    def number(values: frozenset[Any]) -> int | None:
        return next(iter(values)) if len(values) == 1 else None

    column = Column(trait, "number", _placed(grid, list(map(number, held))), cycle=trait.cycle)
    column.doubts = [(grid.live[k], value, cost) for k, values, cost in others if (value := number(values)) is not None]
    shown = sorted({value for value in [*column.values, *(doubt[1] for doubt in column.doubts)] if value is not None})
    column.labels = {value: label for value in shown if (label := trait.label(value)) != value}
    if trait.noise:  # well within the least step, so that one step is never taken for two
        steps = [b - a for a, b in pairwise(shown)] or [1]
        most = max(1.5 * trait.noise[0], trait.noise[1] * shown[-1], (shown[-1] - shown[0]) / 25)
        column.slack = 5 if trait.cycle else max(1, round(min(most, min(steps) / 3.5)))
    return column


def _scaled(grid: Grid, trait: Trait, held: list[frozenset[Any]]) -> Iterator[Column]:
    """In tenths of a step. A cell that lies about half way between two steps may be on either."""
    shown = NOTHING.union(*held)
    for places in scales(shown, SCALE_NOISE[0] + SCALE_NOISE[1] * min(shown)) if len(shown) > 2 else []:
        means = [sum([places[value] for value in values]) / len(values) if values else None for values in held]
        levels = [
            10 * round(mean) if mean and all(abs(places[v] - mean) < 0.6 for v in values) else None
            for mean, values in zip(means, held, strict=True)
        ]
        if None not in levels[: len(grid.known)]:
            column = Column(
                trait,
                "number",
                _placed(grid, levels),
                {10 * round(p): trait.label(v) for v, p in places.items()},
                slack=1,
            )
            offs = [
                (cell, level, 10 * mean - level)
                for cell, mean, level in zip(grid.live, means, levels, strict=True)
                if mean and level
            ]
            column.doubts = [
                (cell, level + round(math.copysign(10, off)), round(10 * (5.5 - abs(off))))
                for cell, level, off in offs
                if abs(off) > 3
            ]
            yield column


def _names(grid: Grid, trait: Trait, held: list[frozenset[Any]], others: Doubts) -> Column:
    codes = {values: code for code, values in enumerate(dict.fromkeys([*held, *(values for _, values, _ in others)]))}
    if trait.passes:  # peers need the same code for the same value
        codes = {v: next(iter(v)) if len(v) == 1 and None not in v else -1 - code for v, code in codes.items()}
    column = Column(trait, "name", _placed(grid, [codes[values] for values in held]))
    column.labels = {code: _listed(trait, values) for values, code in codes.items()}
    column.doubts = [(grid.live[k], codes[values], cost) for k, values, cost in others]
    if trait.images:
        whole = codes if trait.collects else {next(iter(v)): code for v, code in codes.items() if len(v) == 1}
        column.maps = [(whole[a], whole[b], motion) for a, b, motion in trait.images(whole.keys() - {None})]
    return column


def _sets(grid: Grid, trait: Trait, held: list[frozenset[Any]], others: Doubts) -> Iterator[Column]:
    members = list(dict.fromkeys(member for values in [*held, *(doubt[1] for doubt in others)] for member in values))
    if is_ring := bool(trait.cycle and not trait.noise and trait.cycle <= WORD and None not in members):
        members = list(range(trait.cycle or 0))
    if len(members) > WORD:
        yield _names(grid, trait, held, others)
    for start in range(0, len(members) * (len(members) <= WORD * (MOST_WORDS if trait.basic else 1)), WORD):
        bits: dict[Hashable, int] = {member: 1 << k for k, member in enumerate(members[start : start + WORD])}
        codes = {values: sum([bits.get(member, 0) for member in values]) for values in {*held, *(d[1] for d in others)}}
        column = Column(trait, "set", _placed(grid, [codes[values] for values in held]))
        column.labels = {bit: _listed(trait, [member]) for member, bit in bits.items()}
        column.cycle = trait.cycle if is_ring else None
        column.doubts = [(grid.live[k], codes[values], cost) for k, values, cost in others]
        if trait.images and len(members) <= WORD:
            column.maps = [(codes[a], codes[b], motion) for a, b, motion in trait.images(codes.keys())]
        yield column


def _listed(trait: Trait, values: Any) -> Label:
    labels = [trait.label(value) for value in values if value is not None]
    return labels[0] if len(labels) == 1 else " and ".join(sorted(map(str, labels))[:6]) or "nothing"


def _placed(grid: Grid, values: Sequence[int | None]) -> list[int | None]:
    """From the live cells to all of them."""
    placed: list[int | None] = [None] * (grid.size + len(grid.options))
    for cell, value in zip(grid.live, values, strict=True):
        placed[cell] = value
    return placed
