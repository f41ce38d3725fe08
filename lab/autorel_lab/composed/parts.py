"""The shapes, paints and motions that carriers are made of."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from autorel_lab.composed.domains import Cycle, Moving, Names, Scale
from autorel_lab.drawing.marks import HATCHES, Drawing, Mark, Points, points_of, turn
from autorel_lab.drawing.unnamed import random_shape
from autorel_lab.puzzles.families import CHIRAL, PLAIN, POLYGONS, ROOMY
from autorel_lab.puzzles.patterns import MOVES
from autorel_lab.puzzles.pieces import POINTS
from autorel_lab.sheets.variety import random_colour
from autorel_observer.paper.vocabulary import POINTED

Paint = tuple[str, str]
"""A colour and a fill."""
HOLLOW, WHITE, BLACK = ("ink", "hollow"), ("paper", "solid"), ("ink", "solid")
CIRCLE, SQUARE = POINTS["circle"], POINTS["square"]
SIDES = [*(POINTS[name] for name in POLYGONS[:4]), CIRCLE]


class Carrier(NamedTuple):
    """A kind of drawing, and the traits that it can show."""

    traits: dict[str, Names]
    draw: Callable[[Mapping[str, Any]], Drawing]


def shape(points: Points, radius: complex, at: complex = 0, paint: Paint = HOLLOW, line: str = "solid") -> Mark:
    return Mark(points, True, *paint, line).moved(radius, at)


def path(*points: complex, colour: str = "ink", weight: float = 1, line: str = "solid") -> Mark:
    return Mark(points, False, colour, line=line, weight=weight)


def arc(radius: float, start: float, end: float) -> Points:
    """Degrees are clockwise from straight up."""
    return tuple(-1j * radius * turn(start + (end - start) * k / 24) for k in range(25))


def forms(rng: Random, kind: str = "plain") -> list[Points]:
    """`roomy` ones can hold others, and every turn of a `pointed` one looks different."""
    names = {
        "plain": (*PLAIN, "pentagon", "crescent", "ellipse"),
        "roomy": (*ROOMY, "octagon"),
        "pointed": (*POINTED, *CHIRAL),
    }[kind]
    if kind != "roomy" and rng.random() < 0.15:
        source = np.random.default_rng(rng.getrandbits(32))
        return [points_of(random_shape(source)) for _ in range(6)]
    return [POINTS[name] for name in rng.sample(names, 6)]


def paints(rng: Random, patterned: bool = False) -> list[Paint]:
    """In colours, in greys or, if asked, in fills of lines."""
    kind = rng.choice(["hues", "hues", "greys", *["fills"] * 2 * patterned])
    if kind == "fills":
        return [WHITE, BLACK, *(("ink", fill) for fill in rng.sample([*HATCHES, "dotted"], 3))]
    if kind == "greys":
        return [WHITE, BLACK, ("#999999", "solid")]
    hues = ["#e03c3c", "#2d6edc", "#2ea05a", "#f5c518", "#964bc8", "#28bed2", "#f08020", "#f090b8"]
    return [(hue, "solid") for hue in rng.sample(hues, 5)]


def shades() -> Scale:
    return Scale([(f"#{grey:02x}{grey:02x}{grey:02x}", "solid") for grey in range(255, -1, -32)], least=0)


def one_paint(rng: Random) -> Paint:
    return rng.choice([BLACK, BLACK, (random_colour(rng, 0.5), "solid")])


def angles(rng: Random, weight: float = 3) -> Cycle:
    return Cycle(range(0, 360, rng.choice([45, 45, 45, 90, 90, 60, 30])), weight)


def poses(weight: float = 3) -> Moving:
    """Degrees, and whether mirrored first."""
    motions = [lambda pose, move=move: move(*pose) for move in MOVES.values()]
    return Moving([(angle, mirrored) for angle in range(0, 360, 90) for mirrored in (False, True)], weight, motions)


def lattice(cols: int, rows: int, pitch: float) -> list[complex]:
    return [pitch * complex(c - (cols - 1) / 2, r - (rows - 1) / 2) for r in range(rows) for c in range(cols)]


def circle_of(count: int, radius: float, start: float = 0) -> list[complex]:
    return [-1j * radius * turn(start + 360 * k / count) for k in range(count)]


def shifts(count: int) -> list[list[int]]:
    return [[(k + step) % count for k in range(count)] for step in (1, -1, 2, -2)]


def lattice_moves(side: int) -> list[list[int]]:
    """Slides that wrap round, turns, mirrors and steps in reading order."""
    last = side - 1
    maps: Sequence[Callable[[int, int], tuple[int, int]]] = [
        *(lambda r, c, step=step: (r + step[0], c + step[1]) for step in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1))),
        *(
            lambda r, c: (c, last - r),
            lambda r, c: (last - c, r),
            lambda r, c: (r, last - c),
            lambda r, c: (last - r, c),
        ),
    ]
    spots = [[move(*divmod(k, side)) for k in range(side**2)] for move in maps]
    return [[r % side * side + c % side for r, c in each] for each in spots] + shifts(side**2)[:2]
