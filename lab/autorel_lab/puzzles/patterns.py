"""Rules, as ways to fill a table with the values of one trait.

Every table determines its blank: where a rival rule could fit the known cells as well, such tables are not drawn.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import and_, or_, xor
from random import Random
from typing import Any, Literal, TypeVar

V = TypeVar("V")
Table = Sequence[Sequence[Hashable]]
Direction = Literal["rows", "columns"]
Spot = tuple[int, int]
"""A row and a column, from 0."""
Members = frozenset[int]
SetOperator = Callable[[Sequence[Members], Members], Members]
"""From the operands, and the set of all members, to the result."""
Pose = tuple[int, bool]
"""A rotation in degrees, and whether the figure was mirrored before it."""

SET_OPERATORS: dict[str, SetOperator] = {
    "union": lambda sets, _: reduce(or_, sets),
    "intersection": lambda sets, _: reduce(and_, sets),
    "symmetric difference": lambda sets, _: reduce(xor, sets),
    "complement of union": lambda sets, everything: everything - reduce(or_, sets),
    "complement of intersection": lambda sets, everything: everything - reduce(and_, sets),
    "complement of symmetric difference": lambda sets, everything: everything - reduce(xor, sets),
}
_RIVALS: dict[str, SetOperator] = {
    **SET_OPERATORS,
    "first less the rest": lambda sets, _: sets[0].difference(*sets[1:]),
    "last less the rest": lambda sets, _: sets[-1].difference(*sets[:-1]),
    "copy of the first": lambda sets, _: sets[0],
    "copy of the last": lambda sets, _: sets[-1],
}
_COUNT_RIVALS: dict[str, Callable[[list[list[int]]], bool]] = {
    "distribution": lambda lines: all(sorted(line) == sorted(lines[0]) for line in lines),
    "progression": lambda lines: len({b - a for line in lines for a, b in pairwise(line)}) == 1,
    "sum": lambda lines: all(2 * line[-1] == sum(line) for line in lines),
    "difference": lambda lines: all(2 * line[0] == sum(line) for line in lines),
}
"""Rules that the mere number of objects in each cell might keep by chance."""
MOVES: dict[str, Callable[[int, bool], Pose]] = {
    "turn right": lambda rotation, mirrored: ((rotation + 90) % 360, mirrored),
    "turn left": lambda rotation, mirrored: ((rotation - 90) % 360, mirrored),
    "mirror left to right": lambda rotation, mirrored: (-rotation % 360, not mirrored),
    "mirror top to bottom": lambda rotation, mirrored: ((180 - rotation) % 360, not mirrored),
}


@dataclass(frozen=True)
class Pattern:
    """A rule that is not yet tied to a trait."""

    operator: str
    draw: Callable[[Random, int, Spot], Table]
    """Fills a square table of the given size, whose blank is at the given spot."""
    direction: Direction = "rows"
    invertible: bool = True
    """Whether any cell of a row follows from the others, and not only the last."""
    misleads: Callable[[Any, Spot], bool] = lambda *_: False
    """Whether a drawn table must be dropped after all, because something else about it suggests another blank."""


def same_everywhere(values: Sequence[Hashable]) -> Pattern:
    return Pattern("constant", lambda rng, size, _: [[rng.choice(values)] * size] * size)


def constant(values: Sequence[Hashable], direction: Direction = "rows") -> Pattern:
    """Each row, or each column, has a value of its own."""

    def draw(rng: Random, size: int, _: Spot) -> Table:
        rows = [[value] * size for value in rng.sample(values[:size], size)]
        return rows if direction == "rows" else transposed(rows)

    return Pattern("constant", draw, direction)


def latin_square(values: Sequence[Hashable]) -> Pattern:
    """The first values, each once in every row and every column."""

    def draw(rng: Random, size: int, _: Spot) -> Table:
        order = rng.sample(values[:size], size)
        return [order[shift:] + order[:shift] for shift in rng.sample(range(size), size)]

    return Pattern("latin square", draw)


def progression(scale: Sequence[Hashable]) -> Pattern:
    """One step up or down the scale from cell to cell. Rows start at different values, which rules out a sum."""

    def draw(rng: Random, size: int, _: Spot) -> Table:
        values = scale[:: rng.choice([1, -1])]
        room = len(scale) - size + 1
        starts = (rng.sample(range(room), room) * size)[:size]
        return [values[start : start + size] for start in starts]

    return Pattern("progression", draw)


def turning(unit: int) -> Pattern:
    """A progression of angles that are multiples of `unit`, with a step of at most a quarter turn."""

    def draw(rng: Random, size: int, _: Spot) -> Table:
        step = rng.choice([unit, -unit, 90, -90])
        starts = rng.sample(range(0, 360, unit), size)
        return [[(start + step * column) % 360 for column in range(size)] for start in starts]

    return Pattern("progression", draw)


def moved(moves: Sequence[str]) -> Pattern:
    """Poses that the moves lead through, in turn. All rows start alike, so that the columns suggest no other move."""

    def draw(rng: Random, size: int, _: Spot) -> Table:
        poses = [(rng.randrange(0, 360, 90), rng.random() < 0.5)]
        for column in range(size - 1):
            poses.append(MOVES[moves[column % len(moves)]](*poses[-1]))
        return [poses] * size

    return Pattern(", then ".join(moves), draw)


def total(most: int) -> Pattern:
    """The last number of a row is the sum of the others."""

    def draw(rng: Random, size: int, blank: Spot) -> Table:
        while True:
            terms = [[rng.randint(1, most // (size - 1)) for _ in range(size - 1)] for _ in range(size)]
            rows = [[*row, sum(row)] for row in terms]
            known = _without(rows, blank[0])
            if all(len(set(column)) > 1 for column in transposed(known)) and any(b != 2 * a for a, b, *_ in known):
                return rows

    return Pattern("sum", draw)


def set_operation(operator: str, members: int) -> Pattern:
    """The last cell of a row holds what the operator makes of the others. No cell is empty."""
    everything, apply = frozenset(range(members)), SET_OPERATORS[operator]

    def row(rng: Random, size: int) -> list[Members]:
        chance, random = _membership(operator, size - 1), rng.random
        while True:
            sets = [frozenset([m for m in everything if random() < chance]) for _ in range(size - 1)]
            sets.append(apply(sets, everything))
            if all(sets) and len(set(sets)) > 2:
                return sets

    def draw(rng: Random, size: int, blank: Spot) -> Table:
        while True:
            rows = [row(rng, size) for _ in range(size)]
            known = _without(rows, blank[0])
            if (
                frozenset().union(*(cell for line in known for cell in line)) == everything
                and len({line[-1] for line in rows}) > 2
                and _fitting(known, everything) == [operator]
                and not _fitting(_without(transposed(rows), blank[1]), everything)
            ):
                return rows

    def misleads(table: list[list[Members]], blank: Spot) -> bool:
        counts = [[len(cell) for cell in row] for row in table]
        return _miscounts(counts, blank, members) or _miscounts(transposed(counts), blank[::-1], members)

    return Pattern(operator, draw, invertible="symmetric" in operator, misleads=misleads)


def transposed(table: Sequence[Sequence[V]]) -> list[list[V]]:
    return [list(column) for column in zip(*table, strict=True)]


def _membership(operator: str, operands: int) -> float:
    """The chance of a member being in an operand, such that the result is neither nearly empty nor nearly full."""
    if operator.endswith("union"):
        return float(1 - 0.35 ** (1 / operands))
    return float(0.35 ** (1 / operands)) if operator.endswith("intersection") else 0.5


def _fitting(lines: list[list[Members]], everything: Members) -> list[str]:
    names = list(_RIVALS)
    for *operands, result in lines:
        names = [name for name in names if _RIVALS[name](operands, everything) == result]
    return names


def _miscounts(lines: list[list[int]], blank: Spot, most: int) -> bool:
    """Whether the numbers of objects keep a rule along the lines, and by it the blank would hold another number."""
    full, own, place = _without(lines, blank[0]), lines[blank[0]], blank[1]
    return any(
        holds([*full, [*own[:place], count, *own[place + 1 :]]])
        for holds in _COUNT_RIVALS.values()
        if holds(full)
        for count in range(1, most + 1)
        if count != own[place]
    )


def _without(lines: list[V], index: int) -> list[V]:
    return lines[:index] + lines[index + 1 :]
