"""The kinds of trait, each with the rules that it can follow on a grid of a given shape."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations
from random import Random
from typing import Any

from autorel_lab.puzzles.patterns import Members, Pattern, Spot, Table, transposed

Line = Callable[[Random], Sequence[Any]]
"""Draws one row."""
Rule = Callable[[Random], Table]
Rules = dict[str, tuple[float, Rule]]
"""By name, each with how often it is chosen."""

COMBINING = {"sum", "difference", "product", "gate", "composition", "copy", "split", "mixing"}
"""These determine only the last cell of a line."""
GATES = {0b1110: 5, 0b1000: 4, 0b0110: 6, 0b0100: 3, 0b0010: 1, 0b1001: 1, 0b0001: 0.5, 0b0111: 0.5, 0b1011: 0.2,
         0b1101: 0.2, 0b0011: 0.2, 0b0101: 0.2}  # fmt: skip
"""Truth tables, from the top bit: in both cells, in the first alone, in the second alone, in neither."""
MIXES: list[Callable[[int, int], int]] = [
    lambda a, b: -(a + b) % 3,
    lambda a, b: a * (a == b),
    lambda a, b: a if a == b else (a + b) % 3,
    lambda a, b: (a + b) % 3,
    max,
]
TRIES = 200


@dataclass(frozen=True)
class Names:
    """Values without an order."""

    values: Sequence[Hashable]
    weight: float = 1
    """How likely the trait is to get a rule."""
    only: Sequence[str] | None = field(default=None, kw_only=True)
    """The rules that it keeps to where the grid allows any. One that is listed twice is twice as likely."""

    def pattern(self, rng: Random, shape: Spot) -> Pattern:
        """A rule by lot, along rows or now and then along columns."""
        turned = shape[0] > 1 and rng.random() < (0.05 if self.only else 0.15)
        rules = self.rules(rng, *(shape[::-1] if turned else shape))
        weights = [weight * (self.only or ()).count(name) for name, (weight, _) in rules.items()]
        (name,) = rng.choices(list(rules), weights if any(weights) else [weight for weight, _ in rules.values()])

        def draw(rng: Random, *_: object) -> Table:
            return transposed(rules[name][1](rng)) if turned else rules[name][1](rng)

        return Pattern(name, draw, "columns" if turned else "rows", name not in COMBINING)

    def rules(self, rng: Random, rows: int, cols: int) -> Rules:
        longest = max(rows, cols) if rows > 1 else 3
        pool = rng.sample(self.values, min(len(self.values), longest + rng.choice([0, 0, 1, 3])))

        def by(index: Callable[[int, int], int], count: int) -> Rule:
            def draw(rng: Random) -> Table:
                chosen = (rng.sample(pool, len(pool)) * count)[:count]
                return [[chosen[index(r, c) % count] for c in range(cols)] for r in range(rows)]

            return draw

        def shuffles(rng: Random) -> Table:
            chosen = (rng.sample(pool, len(pool)) * cols)[:cols]
            return [rng.sample(chosen, cols) for _ in range(rows)]

        if rows == 1:
            return {
                "same": (0.05, by(lambda *_: 0, 1)),
                "alternation": (4, by(lambda _, c: c, 2)),
                "repetition": (3 * (cols > 4), by(lambda _, c: c, 3)),
                "bounce": (0.5 * (cols > 4), by(lambda _, c: 2 - abs(c % 4 - 2), 3)),
            }
        source, slant = rng.randrange(2), rng.choice([1, -1])
        copies = each_row(rows, lambda rng: [*(pair := rng.sample(pool, 2)), pair[source]])
        return {
            "constant": (4, by(lambda r, _: r, rows)),
            "constant down": (3, by(lambda _, c: c, cols)),
            "latin square": (6 if cols > 2 else 0.6, by(lambda r, c: c + slant * r, cols)),
            "distribution": (0.7 * (cols > 2), shuffles),
            "copy": (0.8 * (cols == 3), copies),
        }


@dataclass(frozen=True)
class Scale(Names):
    """Values in equal steps, of which the first counts as `least`."""

    least: int = 1

    def rules(self, rng: Random, rows: int, cols: int) -> Rules:
        count, steps = len(self.values), [1, 1, 1, -1, -1, 2, -2]

        def placed(table: Callable[[Random], list[list[int]]], free: bool = True) -> Rule:
            """Draws until the numbers lie on the scale. Each row of a `free` table may start anywhere."""

            def draw(rng: Random) -> Table:
                for _ in range(TRIES):
                    lines = table(rng)
                    if free and all(max(line) - min(line) < count for line in lines):
                        starts = [rng.randrange(-min(line), count - max(line)) for line in lines]
                        return [
                            [self.values[n + start] for n in line] for line, start in zip(lines, starts, strict=True)
                        ]
                    if not free and all(0 <= n - self.least < count for line in lines for n in line):
                        return [[self.values[n - self.least] for n in line] for line in lines]
                return Names.rules(self, rng, rows, cols)["constant" if rows > 1 else "alternation"][1](rng)

            return draw

        def combined(combine: Callable[[list[int]], int], most: int) -> Rule:
            def line(rng: Random) -> list[int]:
                for _ in range(TRIES):
                    terms = [self.least + rng.randrange(max(2, most)) for _ in range(cols - 1)]
                    if 0 <= combine(terms) - self.least < count:
                        break
                return [*terms, combine(terms)]

            return placed(lambda rng: [line(rng) for _ in range(rows)], free=False)

        def slope(rng: Random) -> list[list[int]]:
            start, across, down = self.least + rng.randrange(count), rng.choice(steps), rng.choice([0, 0, 1, 1, -1])
            return [[start + across * c + down * r for c in range(cols)] for r in range(rows)]

        def bounce(rng: Random) -> list[list[int]]:
            start, top = rng.randrange(2 * count), min(count - 1, rng.randint(2, 4))
            return [[self.least + abs((start + c) % (2 * top) - top) for c in range(cols)]]

        rules = {name: (weight / 2, rule) for name, (weight, rule) in super().rules(rng, rows, cols).items()}
        rules |= {name: (weight, placed(walk)) for name, (weight, walk) in walks(rows, cols, steps).items()}
        rules["slope"] = (3, placed(slope, free=False))
        if rows == 1:
            return rules | {"bounce": (cols > 4, placed(bounce, free=False))}
        adds, total = float(cols > 2 and (count > 4 or self.least < 0)), 3 * self.least + count
        rules["sum"] = (3 * adds, combined(sum, count if self.least < 0 else 2 * count // cols))
        rules["difference"] = (2 * adds * (cols == 3), combined(lambda terms: terms[0] - terms[-1], count))
        rules["total"] = (0.4 * adds * (cols == 3), combined(lambda terms: total - sum(terms), count))
        rules["product"] = (2 * adds * (count > 20 and cols == 3), combined(lambda terms: terms[0] * terms[1], 8))
        return rules


@dataclass(frozen=True)
class Cycle(Names):
    """Values in equal steps round a ring."""

    def rules(self, rng: Random, rows: int, cols: int) -> Rules:
        count = len(self.values)
        steps = [step for step in (1, 1, 1, -1, -1, 2, -2, 3, -3) if 2 * abs(step) <= count]

        def wrapped(walk: Callable[[Random], list[list[int]]]) -> Rule:
            def draw(rng: Random) -> Table:
                starts = rng.choices(range(count), k=rows)
                return [
                    [self.values[(n + start) % count] for n in line]
                    for line, start in zip(walk(rng), starts, strict=True)
                ]

            return draw

        rules = {name: (weight / 5, rule) for name, (weight, rule) in super().rules(rng, rows, cols).items()}
        return rules | {name: (weight, wrapped(walk)) for name, (weight, walk) in walks(rows, cols, steps).items()}


@dataclass(frozen=True)
class Moving(Names):
    """Values that some motions take into each other, such as poses, places on a lattice or orders of things."""

    motions: Sequence[Callable[[Any], Any]] = ()

    def rules(self, rng: Random, rows: int, cols: int) -> Rules:
        def along(choose: Callable[[Random], Sequence[Callable[[Any], Any]]]) -> Rule:
            def draw(rng: Random) -> Table:
                motions = (list(choose(rng)) * cols)[: cols - 1]
                starts = rng.choices(self.values, k=rows)
                return [list(accumulate(motions, lambda value, move: move(value), initial=start)) for start in starts]

            return draw

        rules = {name: (weight / 5, rule) for name, (weight, rule) in super().rules(rng, rows, cols).items()}
        if self.motions:
            rules["motion"] = (8, along(lambda rng: [rng.choice(self.motions)]))
            rules["two motions"] = (1.5 * (cols > 2), along(lambda rng: rng.choices(self.motions, k=2)))
        return rules


@dataclass(frozen=True)
class Sets(Moving):
    """Which of some members are there."""

    def rules(self, rng: Random, rows: int, cols: int) -> Rules:
        everything: Members = frozenset().union(*self.values)  # type: ignore[arg-type]
        (gate,) = rng.choices(list(GATES), list(GATES.values()))
        after = rng.choice(self.motions) if self.motions else frozenset

        def gated(then: Callable[[Members], Any]) -> Rule:
            def line(rng: Random) -> list[Any]:
                for _ in range(TRIES):
                    a, b = rng.choices(self.values, k=2)
                    c = then(frozenset(m for m in everything if gate >> (2 * (m in a) + (m in b)) & 1))  # type: ignore[operator]
                    if c and len({a, b, c}) == 3:
                        break
                return [a, b, c]

            return each_row(rows, line)

        def shares(rng: Random) -> list[Members]:
            owners = {member: rng.randrange(cols) for member in everything}
            return [frozenset(m for m in everything if owners[m] == c) for c in range(cols)]

        def grows(rng: Random) -> list[Members]:
            order, start = sorted(everything), rng.randrange(len(everything))
            return [frozenset((order * 2)[start : start + c + 1]) for c in range(cols)]

        def toggles(rng: Random) -> Table:
            changes = [
                frozenset(),
                *(frozenset(rng.sample(sorted(everything), rng.randint(1, 2))) for _ in range(cols - 1)),
            ]
            return [[start ^ change for change in changes] for start in rng.choices(self.values, k=rows)]  # type: ignore[operator]

        rules = super().rules(rng, rows, cols) | {"accumulation": (1 + 2 * (rows == 1), each_row(rows, grows))}
        if rows > 1:
            rules |= {"same change": (1, toggles), "shares": (cols == 3, each_row(rows, shares))}
            rules |= {"gate": (22 * (cols == 3), gated(frozenset)), "composition": (0.6 * (cols == 3), gated(after))}
        return rules


@dataclass(frozen=True)
class Mixtures(Moving):
    """One of three values in each of some places."""

    def rules(self, rng: Random, rows: int, cols: int) -> Rules:
        mix = rng.choice(MIXES)

        def line(rng: Random) -> list[Any]:
            first, second = rng.sample(self.values, 2)
            return [first, second, tuple(map(mix, first, second))]  # type: ignore[call-overload]

        return super().rules(rng, rows, cols) | {"mixing": (20 * (rows > 2 and cols == 3), each_row(rows, line))}


def mixtures_of(rng: Random, count: int) -> Mixtures:
    values = sorted({tuple(rng.choices(range(3), k=count)) for _ in range(60)})
    return Mixtures(values, 4, [lambda each, k=k: each[k:] + each[:k] for k in (1, -1)])


def sets_of(rng: Random, count: int, moves: Sequence[Sequence[int]] = (), weight: float = 4) -> Sets:
    """Each move lists where it takes each member."""
    sizes = range(1, count) if count < 6 else range(count // 4 + 1, 2 * count // 3 + 1)
    values = {tuple(sorted(rng.sample(range(count), rng.choice(sizes)))) for _ in range(80)}
    motions = [lambda members, move=move: frozenset(move[m] for m in members) for move in moves]
    return Sets([frozenset(each) for each in sorted(values)], weight, motions)


def orders_of(values: Sequence[Hashable], count: int, weight: float = 2) -> Moving:
    """Which of the values each of some roles has, as they pass from role to role."""
    ring = list(values)
    motions: list[Callable[[Any], Any]] = [
        lambda order: (*order[1:], order[0]),
        lambda order: (order[-1], *order[:-1]),
        lambda order: order[::-1],
        lambda order: (*order[1:], ring[(ring.index(order[-1]) * 2 + ring.index(order[0]) + 1) % len(ring)]),
    ]
    return Moving([each[::way] for each in combinations(values, count) for way in (1, -1)], weight, motions)


def walks(rows: int, cols: int, steps: Sequence[int]) -> dict[str, tuple[float, Callable[[Random], list[list[int]]]]]:
    """Rows of numbers from 0, by the steps that they take."""

    def alike(choose: Callable[[Random], Sequence[int]]) -> Callable[[Random], list[list[int]]]:
        return lambda rng: [list(accumulate((list(choose(rng)) * cols)[: cols - 1], initial=0))] * rows

    def quickening(rng: Random) -> list[int]:
        sign, first = rng.choice([1, -1]), rng.randrange(2)
        return [sign * (first + k) for k in range(cols)]

    steady = alike(lambda rng: [rng.choice(steps)])
    return {
        "progression": (7, steady),
        "own steps": (rows > 1 and cols > 2, lambda rng: [steady(rng)[0] for _ in range(rows)]),
        "two steps": (cols > 4 or (rows > 1 and cols > 2), alike(lambda rng: rng.sample(sorted(set(steps)), 2))),
        "quickening": (1.5 * (cols > 4), alike(quickening)),
    }


def each_row(rows: int, line: Line) -> Rule:
    return lambda rng: [line(rng) for _ in range(rows)]
