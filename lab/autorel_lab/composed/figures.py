"""Carriers that are one figure, or a few with roles of their own."""

from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np

from autorel_lab.composed import parts
from autorel_lab.composed.domains import Cycle, Names, Scale, orders_of
from autorel_lab.composed.parts import (
    BLACK,
    CIRCLE,
    HOLLOW,
    SIDES,
    SQUARE,
    WHITE,
    Carrier,
    arc,
    forms,
    paints,
    path,
    shape,
)
from autorel_lab.drawing.marks import Drawing, Mark, moved, points_of, turn
from autorel_lab.drawing.unnamed import random_stroke
from autorel_lab.puzzles.pieces import POINTS

Values = Mapping[str, Any]


def figure(rng: Random) -> Carrier:
    """One shape, which may turn, stretch or gain sides."""
    kind = rng.choice(["plain", "plain", "pointed", "pointed", "sides", "sides"])
    traits = {
        "shape": Scale(SIDES, 2, 3) if kind == "sides" else Names(forms(rng, kind), 2),
        "paint": rng.choice([Names(paints(rng, True)), Names(paints(rng, True)), parts.shades()]),
        "size": Scale([0.42 - 0.045 * k for k in range(rng.randint(3, 6))][::-1]),
        "line": Names(["solid", "dashed", "dotted"][: rng.choice([1, 1, 1, 3])]),
        "width": Scale([0.4, 0.6, 0.8, 1][-rng.choice([1, 1, 1, 1, 4]) :]),
        "angle": parts.angles(rng) if kind == "pointed" else Names([0]),
    }
    jumble = 45 * (kind == "sides" and rng.random() < 0.5)

    def draw(v: Values) -> Drawing:
        points = tuple(complex(point.real * v["width"], point.imag) for point in v["shape"])
        return [shape(points, v["size"] * turn(v["angle"] + jumble * rng.randrange(8)), 0, v["paint"], v["line"])]

    return Carrier(traits, draw)


def roles(rng: Random) -> Carrier:
    """Figures inside, beside or on top of each other. Shapes and paints have rules of their own, or change places."""
    count, kind = rng.choice([2, 2, 3]), rng.choice(["nested", "nested", "row", "overlapping", "corners"])
    way = rng.choice([1, 1j, 1 + 1j])
    layouts = {
        "nested": [(0j, 0.44 * 0.5**k) for k in range(count)],
        "row": [(way * 0.9 * ((k + 0.5) / count - 0.5), 0.4 / count) for k in range(count)],
        "overlapping": [(at, 0.25) for at in parts.circle_of(count, 0.16, rng.choice([0, 90]))],
        "corners": [(at, 0.15) for at in parts.circle_of(4, 0.36, 45)],
    }
    places, palette = layouts[kind], paints(rng, kind != "nested")
    traits: dict[str, Names] = {}
    for trait, values in (("shape", forms(rng, "roomy" if kind == "nested" else "plain")), ("paint", palette)):
        if rng.random() < 0.35 and len(values) >= len(places):
            traits[trait] = orders_of(values, len(places))
        else:
            traits |= {f"{trait} {k}": Names(values) for k in range(len(places))}
    if rng.random() < 0.25:
        traits = {
            f"{name} {k}": scale
            for k in range(len(places))
            for name, scale in (("shape", Scale(SIDES, least=3)), ("paint", parts.shades()))
        }
    traits |= {f"size {k}": Scale([0.6, 0.7, 0.8, 0.9, 1][-rng.choice([1, 1, 5]) :], 0.7) for k in range(len(places))}

    def draw(v: Values) -> Drawing:
        def own(trait: str, k: int) -> Any:
            return v[trait][k] if trait in v else v[f"{trait} {k}"]

        return [shape(own("shape", k), r * own("size", k), at, own("paint", k)) for k, (at, r) in enumerate(places)]

    return Carrier(traits, draw)


def pointer(rng: Random) -> Carrier:
    """A stick with a head, some barbs and a flag on one side."""
    traits = {
        "angle": parts.angles(rng, 5),
        "head": Names(forms(rng)),
        "paint": Names(paints(rng)),
        "barbs": Scale(range(rng.choice([1, 5])), least=0),
        "side": Names(rng.choice([[0], [1, -1]])),
    }
    beads = rng.random() < 0.4

    def draw(v: Values) -> Drawing:
        spots = [0.36j - 0.09j * k for k in range(v["barbs"])]
        barbs = [shape(CIRCLE, 0.04, at, WHITE) if beads else path(at - 0.08, at - 0.04j, at + 0.08) for at in spots]
        flag = [Mark((-0.15j, 0.16 * v["side"] - 0.08j, 0j), True, *BLACK)] * abs(v["side"])
        return moved([path(0.38j, -0.3j), *barbs, *flag, shape(v["head"], 0.11, -0.3j, v["paint"])], turn(v["angle"]))

    return Carrier(traits, draw)


def picture(rng: Random) -> Carrier:
    """A thing made of parts that touch, like a house or a fish, which may turn or face the other way."""
    spots = [(0.08j, 0.27), (-0.24j, 0.17), (rng.choice([0.3, 0.26 + 0.2j]), 0.12)]
    traits: dict[str, Names] = {"pose": parts.poses() if rng.random() < 0.5 else Names([(0, False)])}
    traits |= {f"shape {k}": Names(forms(rng, "plain" if k else "roomy")) for k in range(3)}
    traits |= {f"paint {k}": Names(paints(rng), 0.6) for k in range(3)} | {"windows": Scale(range(1, 5))}
    window = rng.choice([CIRCLE, SQUARE])

    def draw(v: Values) -> Drawing:
        body = [shape(v[f"shape {k}"], r, at, v[f"paint {k}"]) for k, (at, r) in enumerate(spots)][::-1]
        windows = [shape(window, 0.045, at + 0.08j, WHITE) for at in parts.lattice(2, 2, 0.13)[: v["windows"]]]
        return moved(body + windows, turn(v["pose"][0]), mirrored=v["pose"][1])

    return Carrier(traits, draw)


def asymmetric(rng: Random) -> Carrier:
    """Drawings without symmetry, in eight poses: blocks with one shaded, a bent stroke, or a few loose marks."""
    source, kind, paint = np.random.default_rng(rng.getrandbits(32)), rng.randrange(3), parts.one_paint(rng)

    def design() -> tuple[Mark, ...]:
        if kind == 0:
            spots = [0j]
            while len(spots) < 5:
                spot = rng.choice(spots) + 1j ** rng.randrange(4)
                spots += [spot] * (spot not in spots and abs(spot) < 2.3)
            middle = sum(spots) / len(spots)
            return tuple(
                shape(SQUARE, 0.12, 0.17 * (at - middle), WHITE if k else paint) for k, at in enumerate(spots[::-1])
            )
        if kind == 1:
            stroke = Mark(points_of(random_stroke(source)), False).moved(0.36)
            return stroke, shape(CIRCLE, 0.05, stroke.points[0], paint)
        spots = rng.sample(parts.lattice(2, 2, 0.44), 3)
        return tuple(
            shape(form, 0.16, at, rng.choice([HOLLOW, paint]))
            for form, at in zip(forms(rng, "pointed"), spots, strict=False)
        )

    traits = {"pose": parts.poses(8), "design": Names([design() for _ in range(4)], 2)}
    return Carrier(traits, lambda v: moved(v["design"], turn(v["pose"][0]), mirrored=v["pose"][1]))


def dial(rng: Random) -> Carrier:
    """Hands, rings with gaps, or planets, each of which turns at its own pace."""
    count, kind, palette = rng.randint(1, 3), rng.choice(["hands", "gaps", "planets"]), paints(rng)
    steps, weight = parts.angles(rng), rng.choice([1, 3])
    traits: dict[str, Names] = {f"angle {k}": steps for k in range(count)}
    traits["span"] = Scale([90, 180, 270]) if kind == "gaps" and rng.random() < 0.4 else Names([305])

    def part(k: int, v: Values) -> Drawing:
        radius, angle, paint = 0.4 - 0.12 * k, v[f"angle {k}"], palette[k - 1]
        tip = -1j * radius * turn(angle)
        if kind == "hands":
            return [path(0, 0.85 * tip, weight=1 + k), shape(SIDES[-k], 0.04 * turn(angle), 0.85 * tip, BLACK)]
        if kind == "gaps":
            return [path(*arc(radius, angle + 28, angle + 28 + (v["span"] if k == count - 1 else 305)), weight=weight)]
        return [shape(CIRCLE, radius), shape(CIRCLE, 0.05, tip, paint)]

    face = [shape(CIRCLE, 0.43)] * (kind == "hands")
    return Carrier(traits, lambda v: [*face, *(mark for k in range(count) for mark in part(k, v))])


def vessel(rng: Random) -> Carrier:
    """A shape that is filled to some level, from some side."""
    traits = {
        "shape": Names(forms(rng, "roomy")),
        "level": Scale([0.2, 0.1, 0, -0.1, -0.2], 3),
        "side": Cycle([1, 1j, -1, -1j]) if rng.random() < 0.4 else Names([1]),
        "paint": Names([paint for paint in paints(rng, True) if paint != WHITE]),
    }

    def draw(v: Values) -> Drawing:
        corners = [0.4 * point / v["side"] for point in v["shape"]]
        border = [
            a + (b - a) * k / 12 for a, b in zip(corners, [*corners[1:], corners[0]], strict=True) for k in range(12)
        ]
        below = tuple(point for point in border if point.imag >= v["level"])
        return [shape(below, v["side"], 0, v["paint"]), shape(v["shape"], 0.4)]

    return Carrier(traits, draw)


def tile(rng: Random) -> Carrier:
    """A square whose sides are flat, bulge or are dented."""
    profile = rng.choice(
        [arc(0.1, -90, 90), (-0.1 + 0j, -0.12j, 0.1 + 0j), (-0.08 + 0j, -0.08 - 0.1j, 0.08 - 0.1j, 0.08 + 0j)]
    )
    only = rng.choice([None, ("sum",)])
    owners = rng.choice([(0, 1, 0, 1), (0, 1, 2, 3), (0, 1, 2, 1)])
    traits = {f"side {k}": Scale([-1, 0, 1], 12, -1, only=only) for k in set(owners)} | {
        "paint": Names(paints(rng, True), 0.3)
    }

    def draw(v: Values) -> Drawing:
        sides = [[-0.28 - 0.28j, *(p.real + 1j * (p.imag * v[f"side {k}"] - 0.28) for p in profile)] for k in owners]
        return [shape(tuple(point * 1j**k for k, side in enumerate(sides) for point in side), 1, 0, v["paint"])]

    return Carrier(traits, draw)


def crossing(rng: Random) -> Carrier:
    """Outlines about one centre, which cross and show through each other."""
    names = ["ellipse", "rectangle", "rhombus", "trapezoid", "kite", "triangle", "T"]
    greys = [HOLLOW, ("#00000028", "solid"), ("#00000060", "solid")]
    traits: dict[str, Names] = {}
    for k in range(count := rng.choice([2, 2, 3])):
        traits[f"shape {k}"] = Names([POINTS[name] for name in rng.sample(names, 4)], 2)
        traits[f"size {k}"] = Scale([0.24, 0.33, 0.42][-rng.choice([1, 3]) :])
        traits[f"angle {k}"] = Cycle(range(0, 180, 45)) if rng.random() < 0.5 else Names([90 * k])
        traits[f"paint {k}"] = Names(greys[: rng.choice([1, 3])])

    def draw(v: Values) -> Drawing:
        return [
            shape(v[f"shape {k}"], v[f"size {k}"] * turn(v[f"angle {k}"]), 0, v[f"paint {k}"]) for k in range(count)
        ]

    return Carrier(traits, draw)


def printed(rng: Random) -> Carrier:
    """Numbers or letters, bare or inside a shape."""
    count, framed = rng.choice([1, 1, 2]), rng.random() < 0.6
    numbers = Scale([str(n) for n in range(1, rng.choice([10, 10, 25, 70]))], 8)
    traits: dict[str, Names] = {
        f"print {k}": rng.choice([numbers] * 3 + [Scale("ABCDEFGHJKLMNP", 8)]) for k in range(count)
    }
    traits |= (
        {"shape": Names(forms(rng, "roomy")), "paint": Names([WHITE, ("#f5d878", "solid"), ("#a8d0f0", "solid")])}
        if framed
        else {}
    )

    def draw(v: Values) -> Drawing:
        spots = parts.lattice(1, count, 0.28)
        signs = [Mark((at, at + 0.36 / count**0.6), text=v[f"print {k}"]) for k, at in enumerate(spots)]
        return [shape(v["shape"], 0.45, 0, v["paint"]), *signs] if framed else signs

    return Carrier(traits, draw)


CARRIERS = {
    figure: 5,
    roles: 6,
    pointer: 2,
    picture: 2,
    asymmetric: 2.5,
    dial: 2.5,
    vessel: 1,
    tile: 1.5,
    crossing: 1,
    printed: 1.2,
}
"""With how often each is chosen."""
