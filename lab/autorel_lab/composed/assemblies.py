"""Carriers of several unlike things, and those whose drawings have nothing in common but one trait."""

from collections.abc import Callable, Mapping
from itertools import permutations
from random import Random
from typing import Any

from autorel_lab.composed import parts
from autorel_lab.composed.changes import BY_COLUMN, BY_ROW
from autorel_lab.composed.domains import Cycle, Moving, Names, Scale, orders_of
from autorel_lab.composed.parts import BLACK, CIRCLE, SIDES, SQUARE, WHITE, Carrier, forms, paints, path, shape
from autorel_lab.drawing.marks import Drawing, Mark, moved, turn
from autorel_lab.puzzles.pieces import POINTS
from autorel_observer.paper.vocabulary import POINTED

Values = Mapping[str, Any]


def sprites(rng: Random) -> Carrier:
    """A few things that are placed by eye, perhaps across each other. Each comes, goes or changes on its own."""
    signs, slip, side = forms(rng), rng.choice([0, 0.006, 0.014]), rng.choice([0.38, -0.38])
    first, second = (rng.choice([BLACK, BLACK, WHITE, paints(rng)[-1]]) for _ in range(2))
    corners, size = parts.circle_of(4, rng.uniform(0.46, 0.56), 45), rng.uniform(0.14, 0.27)
    spots = [at for at in parts.lattice(4, 4, 0.21) if abs(at) > 0.2]
    line, stack = path(-0.45, 0.45, weight=0.6), [side + (0.25 - 0.16 * k) * 1j for k in range(4)]
    things: dict[str, tuple[Names, Callable[[Any], Drawing]]] = {
        "line": (Names([0, 1, 1j, 1 + 1j, 1 - 1j], 3), lambda way: [line.moved(way)] * bool(way)),
        "figure": (
            rng.choice([Names([(), *signs[2:]], 3), Scale(SIDES, 3, 3)]),
            lambda form: [shape(form, size, 0, first)] * bool(form),
        ),
        "walker": (Cycle(corners, 3), lambda at: [shape(signs[0], 0.09, at, second)]),
        "guest": (Names([0, 1], 3), lambda there: [shape(signs[1], 0.09, -0.34j, WHITE)] * there),
        "stack": (Scale(range(1, 5), 3), lambda n: [shape(SQUARE, 0.09, at, BLACK) for at in stack[:n]]),
        "dots": (Scale(range(7), 3, 0), lambda n: [shape(CIRCLE, 0.05, at, BLACK) for at in rng.sample(spots, n)]),
        "arrow": (parts.angles(rng), lambda angle: [shape(POINTS["arrow"], 0.13 * turn(angle), -0.8 * side, second)]),
    }
    names = sorted(rng.sample(list(things), rng.choice([2, 3, 3, 4])), key=list(things).index)

    def draw(v: Values) -> Drawing:
        marks = (mark for name in names for mark in things[name][1](v[name]))
        return [mark.moved(rng.gauss(1, slip), complex(rng.gauss(0, slip), rng.gauss(0, slip))) for mark in marks]

    return Carrier({name: things[name][0] for name in names}, draw)


def jumble(rng: Random) -> Carrier:
    """Things of several kinds that lie anywhere. Often their numbers just stay the same."""
    looks = [(form, rng.choice([BLACK, WHITE, *paints(rng)[:1]])) for form in forms(rng)[: rng.choice([2, 3])]]
    only = ("same",) * 400 + ("progression", "alternation", "constant", "latin square", "sum")

    def draw(v: Values) -> Drawing:
        things = [look for k, look in enumerate(looks) for _ in range(v[f"count {k}"])]
        spots = [at + 0.03 * turn(rng.uniform(0, 360)) for at in rng.sample(parts.lattice(4, 4, 0.22), len(things))]
        return [shape(form, 0.075, at, paint) for (form, paint), at in zip(things, spots, strict=True)]

    return Carrier({f"count {k}": Scale(range(1, 6), 20, only=only) for k in range(len(looks))}, draw)


def twotone(rng: Random) -> Carrier:
    """A lopsided thing in two paints, which change places while it turns."""
    is_blocks, palette = rng.random() < 0.5, paints(rng)

    def design() -> tuple[tuple[Mark, int], ...]:
        if is_blocks:
            spots = rng.sample(parts.lattice(3, 3, 0.24), rng.choice([5, 6, 9]))
            return tuple((shape(SQUARE, 0.17, at), k % 2) for k, at in enumerate(spots))
        first, second, *_ = forms(rng, rng.choice(["roomy", "pointed"]))
        return (shape(first, 0.26, 0.14j - 0.08), 0), (shape(second, 0.2, 0.12 - 0.2j), 1)

    traits = {
        "pose": Moving(parts.poses().values, 20, parts.poses().motions, only=("motion",)),
        "swap": Names([1, -1], 20, only=BY_COLUMN),
        "design": Names([design() for _ in range(4)], 20, only=BY_ROW),
        "paints": Names(list(permutations(palette, 2))[: rng.choice([1, 1, 20])], 20, only=BY_ROW),
    }

    def draw(v: Values) -> Drawing:
        marks = [shape(mark.points, 1, 0, v["paints"][:: v["swap"]][k]) for mark, k in v["design"]]
        return moved(marks, turn(v["pose"][0]), mirrored=v["pose"][1])

    return Carrier(traits, draw)


def pile(rng: Random) -> Carrier:
    """Three shapes that overlap, in some order from back to front."""
    palette, places = paints(rng)[:3], parts.circle_of(3, rng.uniform(0.12, 0.17), rng.choice([0, 60, 30]))
    piles = [*((form,) * 3 for form in forms(rng, "roomy")[:3]), *(tuple(forms(rng, "roomy")[:3]) for _ in range(2))]
    motions = [lambda order: order[1:] + order[:1], lambda order: order[2:] + order[:2], lambda order: order[::-1]]
    traits = {
        "order": Moving(list(permutations(range(3))), 20, motions, only=("motion",)),
        "shapes": Names(piles, 3, only=BY_ROW),
        "paints": orders_of(palette, 3, 1),
    }
    return Carrier(traits, lambda v: [shape(v["shapes"][k], 0.27, places[k], v["paints"][k]) for k in v["order"]])


def numbered(rng: Random) -> Carrier:
    """A polygon and some dots, whose number is, or becomes, that of its sides."""
    kind, sign, paint = rng.choice(["swap", "equal", "copies"]), forms(rng)[0], parts.one_paint(rng)
    traits: dict[str, Names] = {"paint": Names([WHITE, *paints(rng)[2:]])}
    if kind == "swap":
        traits["numbers"] = orders_of(range(3, 7), 2, 50)
    else:
        traits["sides"] = Names(range(3, 7), 50, only=BY_ROW if kind == "copies" else None)
        traits |= {"spread": Names([0, 1], 50, only=BY_COLUMN)} if kind == "copies" else {}

    def draw(v: Values) -> Drawing:
        sides, count = v.get("numbers") or (v["sides"],) * 2
        if v.get("spread"):
            return [shape(sign, 0.1, at, v["paint"]) for at in parts.circle_of(count, 0.3)]
        held = [shape(CIRCLE, 0.035, at, paint) for at in parts.circle_of(count, 0.115)]
        return [shape(SIDES[sides - 3], 0.44, 0, v["paint"]), *([shape(sign, 0.12)] if kind == "copies" else held)]

    return Carrier(traits, draw)


def quarters(rng: Random) -> Carrier:
    """Four dials, each with a mark that goes round at its own pace."""
    steps, face, paint = parts.angles(rng, 5), rng.choice([CIRCLE, SQUARE]), rng.choice([BLACK, WHITE])
    mark = rng.choice(
        [shape(CIRCLE, 0.04, -0.1j, WHITE if paint == BLACK else BLACK)] * 2 + [path(0, -0.14j)] * (paint == WHITE)
    )

    def draw(v: Values) -> Drawing:
        dials = enumerate(parts.lattice(2, 2, 0.47))
        return [
            each for k, at in dials for each in (shape(face, 0.21, at, paint), mark.moved(turn(v[f"angle {k}"]), at))
        ]

    return Carrier({f"angle {k}": steps for k in range(4)}, draw)


def strangers(rng: Random) -> Carrier:
    """A new shape in every cell. Only its mirror axis has a rule."""

    def draw(v: Values) -> Drawing:
        return [shape(POINTS[rng.choice(POINTED)], rng.uniform(0.3, 0.42) * turn(v["axis"] + rng.choice([0, 180])))]

    return Carrier({"axis": Cycle(range(0, 180, 45))}, draw)


CARRIERS = {sprites: 3, jumble: 1.2, twotone: 0.8, pile: 1, numbered: 0.8, quarters: 0.8, strangers: 1.5}
"""With how often each is chosen."""
