"""Carriers that are many like things: on a lattice, round a ring, in a row or in a heap."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random
from typing import Any

from autorel_lab.composed import parts
from autorel_lab.composed.domains import Cycle, Moving, Names, Scale, orders_of, sets_of
from autorel_lab.composed.parts import BLACK, CIRCLE, SIDES, SQUARE, WHITE, Carrier, arc, forms, paints, path, shape
from autorel_lab.drawing.marks import Drawing, Mark, moved, turn
from autorel_lab.puzzles.pieces import POINTS

Values = Mapping[str, Any]


def marks(rng: Random) -> Carrier:
    """Like figures in some of the places of a lattice or a ring."""
    side, count = rng.choice([2, 2, 3]), rng.choice([4, 5, 6, 8])
    places, moves, radius = rng.choice(
        [
            (parts.lattice(side, side, 0.92 / side), parts.lattice_moves(side), 0.42 / side),
            (parts.circle_of(count, 0.33), parts.shifts(count), 0.11),
        ]
    )
    traits = {
        "places": sets_of(rng, len(places), moves),
        "shape": Scale(SIDES, least=3) if rng.random() < 0.4 else Names(forms(rng)),
        "paint": Names(paints(rng)) if rng.random() < 0.6 else parts.shades(),
        "size": Scale([0.5, 0.625, 0.75, 0.875, 1][-rng.choice([1, 5]) :]),
    }
    ground = [shape(CIRCLE, 0.012, at, BLACK) for at in places] * (rng.random() < 0.2)
    jumble = rng.choice([0, 0, 45])
    if rng.random() < 0.25:  # only their number has a rule
        traits["count"] = Scale(range(1, len(places) + 1), 4)
        del traits["places"]

    def draw(v: Values) -> Drawing:
        taken = v.get("places") or rng.sample(range(len(places)), v.get("count", 0))
        turned = (radius * v["size"] * turn(jumble * rng.randrange(8)) for _ in places)
        return [*ground, *(shape(v["shape"], next(turned), places[k], v["paint"]) for k in taken)]

    return Carrier(traits, draw)


def board(rng: Random) -> Carrier:
    """Squares, sectors, hexagons or beads, of which some are painted or hold a traveller."""
    kind, side, count = (
        rng.choice(["grid", "grid", "pie", "pie", "comb", "beads"]),
        rng.choice([2, 3, 3, 4]),
        rng.choice([4, 6, 8]),
    )
    centres, moves = parts.circle_of(count, 0.3, 180 / count), parts.shifts(count)
    if kind == "grid":
        centres, moves = parts.lattice(side, side, 0.84 / side), parts.lattice_moves(side)
        faces = [shape(SQUARE, 0.594 / side, at).points for at in centres]
    elif kind == "pie":
        corners = rng.choice([1, 24])
        faces = [(0j, *arc(0.43, 360 * k / count, 360 * (k + 1) / count)[::corners]) for k in range(count)]
    elif kind == "comb":
        centres, moves = [*parts.circle_of(6, 0.277, 30), 0j], [[*move, 6] for move in parts.shifts(6)]
        faces = [shape(POINTS["hexagon"], 0.16, at).points for at in centres]
    else:
        faces = [shape(CIRCLE, 0.09, at).points for at in centres]
    palette, signs = [paint for paint in paints(rng, True) if paint != WHITE], forms(rng)
    travellers, as_signs = rng.choice([0, 0, 1, 2, 2, 3]), rng.random() < 0.5
    walk = Moving(range(len(faces)), 4, [move.__getitem__ for move in moves])
    traits: dict[str, Names] = {
        f"traveller {k}": walk if kind in ("grid", "comb") else Cycle(range(count), 4) for k in range(travellers)
    }
    if not travellers or rng.random() < 0.15:
        traits |= {"painted": sets_of(rng, len(faces), moves, 8), "paint": Names(palette)}

    def draw(v: Values) -> Drawing:
        spots = [v[f"traveller {k}"] for k in range(travellers)]
        painted = dict.fromkeys(v.get("painted", ()), v.get("paint", WHITE))
        painted |= {} if as_signs else dict(zip(spots, palette * 2, strict=False))
        tokens = [shape(signs[k], 0.07, centres[spot], (palette[k - 1][0], "solid")) for k, spot in enumerate(spots)]
        return [*(shape(face, 1, 0, painted.get(k) or WHITE) for k, face in enumerate(faces)), *tokens * as_signs]

    return Carrier(traits, draw)


def kit(rng: Random) -> Carrier:
    """Strokes and small areas that are laid over each other, in one or two layers with rules of their own."""
    dots = parts.lattice(3, 3, 0.36)
    seeds = [
        *(path(-0.36 - 0.36j, 0.36 - 0.36j), path(0, -0.36j), path(0, 0.36 - 0.36j), path(-0.36j, 0.36)),
        *(path(*arc(0.2, -45, 45)), path(*arc(0.42, 0, 90)), shape(CIRCLE, 0.05, 0.25 - 0.25j, BLACK)),
        Mark((-0.46 - 0.46j, -0.26 - 0.46j, -0.46 - 0.26j), True, *BLACK),
        shape(SQUARE, 0.07, -0.27j),
        shape(POINTS[rng.choice(["rectangle", "triangle"])], 0.12, -0.4j, BLACK),
    ]
    layers = [[seed.moved(1j**k) for k in range(4)] for seed in rng.sample(seeds, rng.choice([1, 2, 2, 3, 4]))]
    moves = parts.shifts(4)
    if rng.random() < 0.45:
        lines = [path(a, b) for a, b in combinations(dots, 2) if abs(a - b) < 0.52]
        layers, moves = (
            [rng.sample(lines if rng.random() < 0.4 else [mark for layer in layers for mark in layer] + lines[:4], 8)],
            [],
        )
    ground = rng.choice([[], [], [shape(CIRCLE, 0.022, at, BLACK) for at in dots], [shape(CIRCLE, 0.03, 0, BLACK)]])
    traits: dict[str, Names] = {f"layer {k}": sets_of(rng, len(layer), moves) for k, layer in enumerate(layers)}
    return Carrier(traits, lambda v: [*ground, *(layer[m] for k, layer in enumerate(layers) for m in v[f"layer {k}"])])


def flower(rng: Random) -> Carrier:
    """Petals, rays or pins round a hub: which of them, or how many."""
    count, petal = rng.choice([6, 8, 8]), rng.choice(["ellipse", "rhombus", "kite", "pin", "ray"])
    traits = {"paint": Names(paints(rng)), "hub": Names(forms(rng, "roomy"), 0.5)}
    traits |= (
        {"petals": sets_of(rng, count, parts.shifts(count))}
        if rng.random() < 0.6
        else {"count": Scale(range(2, 9), 4, 2)}
    )

    def draw(v: Values) -> Drawing:
        pin = [path(0, -0.4j), *[shape(CIRCLE, 0.05, -0.38j, v["paint"])] * (petal == "pin")]
        leaf = (
            [shape(POINTS[petal], 0.16 * (1j if petal == "ellipse" else 1), -0.27j, v["paint"])]
            if petal in POINTS
            else pin
        )
        turns = [k / count for k in v["petals"]] if "petals" in v else [k / v["count"] for k in range(v["count"])]
        return [*(mark for share in turns for mark in moved(leaf, turn(360 * share))), shape(v["hub"], 0.1, 0, WHITE)]

    return Carrier(traits, draw)


def heap(rng: Random) -> Carrier:
    """Things to count, of one or two kinds, in order or anywhere, perhaps on a figure."""
    kinds, is_loose, holder = rng.choice([1, 1, 2]), rng.random() < 0.5, rng.random() < 0.35
    pitch, is_centred = 0.17 if holder else 0.28, rng.random() < 0.3
    places = parts.lattice(3, 3, pitch) if kinds == 1 else parts.lattice(4, 3, 0.8 * pitch)
    palette, shapes = paints(rng), forms(rng)
    traits: dict[str, Names] = {f"count {k}": Scale(range(1, len(places) // kinds + 1), 5) for k in range(kinds)}
    traits |= {"shape": Names(shapes), "paint": Names(palette)} if kinds == 1 else {}
    traits |= {"holder": Names(forms(rng, "roomy"))} if holder else {}
    second = rng.choice([(shapes[1], palette[0]), (shapes[0], palette[1]), (shapes[1], palette[1])])

    def draw(v: Values) -> Drawing:
        looks = [(v.get("shape", shapes[0]), v.get("paint", palette[0]))] * v["count 0"] + [second] * v.get(
            "count 1", 0
        )
        spots = rng.sample(places, len(places)) if is_loose else places
        if is_centred:
            across = min(len(looks), 3 + (len(looks) in (4, 7, 8) and not holder))
            spots = parts.lattice(across, -(-len(looks) // across), 0.8 * pitch)
        things = [shape(form, 0.33 * pitch, at, paint) for (form, paint), at in zip(looks, spots, strict=False)]
        return [shape(v["holder"], 0.46, 0, WHITE), *things] if holder else things

    return Carrier(traits, draw)


def threads(rng: Random) -> Carrier:
    """Two bundles of lines that cross: how many, and how each is drawn."""
    bends: dict[str, Sequence[float]] = {
        "straight": [0] * 13,
        "zigzag": [0, 1, 0, -1] * 3 + [0],
        "bowed": [(k - 6) ** 2 / 12 - 1.5 for k in range(13)],
    }
    styles = [
        ("straight", "solid", 1),
        ("zigzag", "solid", 1),
        ("bowed", "solid", 1),
        ("straight", "dashed", 1),
        ("straight", "solid", 3),
    ]
    traits: dict[str, Names] = {}
    for k in range(bundles := rng.choice([1, 2, 2])):
        traits |= {f"count {k}": Scale(range(1, rng.choice([2, 6])), 2), f"style {k}": Names(styles)}
    traits["angle"] = Cycle(range(0, 180, 45)) if bundles == 1 else Names([0])

    def draw(v: Values) -> Drawing:
        lines = []
        for k in range(bundles):
            bend, line, weight = v[f"style {k}"]
            thread = path(
                *(complex(n / 16 - 0.375, 0.03 * y) for n, y in enumerate(bends[bend])), line=line, weight=weight
            )
            lines += moved((thread.moved(1, at) for at in parts.lattice(1, v[f"count {k}"], 0.12)), 1j**k)
        return moved(lines, turn(v["angle"]))

    return Carrier(traits, draw)


def bars(rng: Random) -> Carrier:
    """Bars or sliders side by side."""
    count, way, sliders, palette = rng.randint(1, 4), rng.choice([1, 1j]), rng.random() < 0.4, paints(rng)
    heights = [0.13 * k for k in range(1, 7)]
    traits: dict[str, Names] = {f"height {k}": Scale(heights, 3) for k in range(count)}
    traits = {"heights": orders_of(heights, count, 6)} if count > 2 and rng.random() < 0.5 else traits
    traits |= {"shaded": Cycle(range(count))} if count > 2 else {"paint": Names(palette)}

    def draw(v: Values) -> Drawing:
        drawing = []
        for k, foot in enumerate(parts.lattice(count, 1, 0.2)):
            foot += 0.42j
            top = foot - 1j * (v["heights"][k] if "heights" in v else v[f"height {k}"])
            paint = v.get("paint") or (palette[1] if v["shaded"] == k else WHITE)
            bar = [Mark((foot - 0.07, top - 0.07, top + 0.07, foot + 0.07), True, *paint)]
            drawing += [path(foot, foot - 0.84j), shape(CIRCLE, 0.05, top, paint)] if sliders else bar
        return moved(drawing, way)

    return Carrier(traits, draw)


def queue(rng: Random) -> Carrier:
    """Different signs in a row or round a ring, which move along while one place is shaded."""
    count, paint = rng.randint(3, 5), parts.one_paint(rng)
    places = rng.choice(
        [[at * way for at in parts.lattice(count, 1, 0.88 / count)] for way in (1, 1j, 1 + 1j)]
        + [parts.circle_of(count, 0.3)]
    )
    traits = {
        "order": orders_of(forms(rng), count, 6),
        "shaded": Cycle(range(count), 2) if rng.random() < 0.6 else Names([-1]),
    }

    def draw(v: Values) -> Drawing:
        return [
            shape(v["order"][k], 0.38 / count, at, paint if k == v["shaded"] else WHITE) for k, at in enumerate(places)
        ]

    return Carrier(traits, draw)


def strays(rng: Random) -> Carrier:
    """A few small things, far apart, each of which moves or changes on its own."""
    places, size, kinds = parts.lattice(3, 3, rng.uniform(0.3, 0.37)), rng.uniform(0.06, 0.13), rng.randint(1, 3)
    faint = [
        path(at - 0.5, at + 0.5, colour="#88888830", weight=0.5).moved(way)
        for at in (-0.167j, 0.167j)
        for way in (1, 1j)
    ]
    ground, traits = faint * (rng.random() < 0.4), dict[str, Names]()
    for k in range(kinds):
        traits[f"place {k}"] = Moving(range(9), 2, [move.__getitem__ for move in parts.lattice_moves(3)])
        traits |= {f"shape {k}": Names(forms(rng)[: rng.choice([1, 6])]), f"paint {k}": Names(paints(rng))}
    return Carrier(
        traits,
        lambda v: [
            *ground,
            *(shape(v[f"shape {k}"], size, places[v[f"place {k}"]], v[f"paint {k}"]) for k in range(kinds)),
        ],
    )


def satellite(rng: Random) -> Carrier:
    """A small mark that goes round the edge of the cell. It leaves the middle free."""
    places = rng.choice([parts.circle_of(4, 0.55, 45), parts.circle_of(8, 0.41), parts.circle_of(4, 0.41)])
    traits = {"place": Cycle(places, 4), "shape": Names(forms(rng)), "paint": Names(paints(rng))}
    return Carrier(traits, lambda v: [shape(v["shape"], 0.075, v["place"], v["paint"])])


CARRIERS = {marks: 4, board: 6, kit: 7, flower: 2, heap: 4, threads: 1.5, bars: 1.5, queue: 1.5, strays: 2.5}
"""With how often each is chosen."""
