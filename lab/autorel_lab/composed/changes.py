"""Carriers whose drawing is made of a subject and what is done to it, or of parts that come from other cells."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from autorel_lab.composed import parts
from autorel_lab.composed.domains import Names, Scale, mixtures_of, orders_of
from autorel_lab.composed.parts import BLACK, CIRCLE, SQUARE, WHITE, Carrier, Paint, arc, forms, paints, path, shape
from autorel_lab.drawing.marks import Drawing, Mark, Points, moved, turn

Values = Mapping[str, Any]
BY_ROW, BY_COLUMN = ("constant", "latin square"), ("constant down", "latin square", "alternation", "repetition")


def _half(points: Points, way: complex) -> Points:
    """What lies on that side of the centre."""
    border = [a + (b - a) * k / 16 for a, b in zip(points, [*points[1:], points[0]], strict=True) for k in range(16)]
    return tuple(p - way * min(0, (p / way).real) for p in border if (p / way).real > -0.08)


def treated(rng: Random) -> Carrier:
    """A shape that is shaded, halved, doubled, framed, marked or resized."""
    way, other, sign = 1j ** rng.randrange(4), rng.choice([*paints(rng, True)[1:], BLACK]), forms(rng)[0]

    def cut(form: Points, paint: Paint, gap: float, sides: tuple[int, ...] = (1, -1)) -> Drawing:
        return [shape(_half(form, way * k), 0.33, gap * way * k, other if k < 0 else paint) for k in sides]

    deeds: list[Callable[[Points, Paint], Drawing]] = [
        lambda form, paint: [shape(form, 0.33, 0, other)],
        lambda form, paint: cut(form, paint, 0),
        lambda form, paint: cut(form, paint, 0.07),
        lambda form, paint: cut(form, paint, 0, (1,)),
        lambda form, paint: [shape(form, 0.18, 0, paint)],
        lambda form, paint: [shape(form, -0.33, 0, paint)],
        lambda form, paint: [shape(form, 0.33, 0, paint, "dashed")],
        lambda form, paint: [shape(form, 0.33, 0, paint), shape(form, 0.16, 0, other)],
        lambda form, paint: [shape(form, 0.33, 0, paint), shape(sign, 0.08, 0, BLACK)],
        lambda form, paint: [shape(form, 0.33, 0, paint), shape(sign, 0.06, 0.42 * way, other)],
        lambda form, paint: [shape(form, 0.33, 0, paint), shape(sign, 0.18, 0.24 * way, other)],
        lambda form, paint: [shape(form, 0.33, 0, paint), path(-0.42 * way, 0.42 * way)],
        lambda form, paint: [shape(CIRCLE, 0.44), shape(form, 0.33, 0, paint)],
        lambda form, paint: [shape(form, 0.2, 0.23 * k * way, paint) for k in (1, -1)],
        lambda form, paint: [shape(form, 0.17, at, paint) for at in parts.lattice(2, 2, 0.4)],
    ]
    chosen = [lambda form, paint: [shape(form, 0.33, 0, paint)], *rng.sample(deeds, 4)]
    traits = {
        "deed": Names(range(5), 50, only=BY_COLUMN),
        "shape": Names(forms(rng, rng.choice(["roomy", "plain"])), 50, only=BY_ROW),
        "paint": Names([WHITE] if rng.random() < 0.5 else [each for each in paints(rng) if each != other]),
    }
    return Carrier(traits, lambda v: chosen[v["deed"]](v["shape"], v["paint"]))


def exchange(rng: Random) -> Carrier:
    """Two figures, one inside or beside the other, whose shapes or paints change places."""
    way, palette = rng.choice([0, 0, 0, 0.23, 0.23j]), paints(rng)
    places = [(way, 0.22), (-way, rng.choice([0.22, 0.12]))] if way else [(0, 0.42), (0, rng.uniform(0.14, 0.2))]
    traits: dict[str, Names] = {"shapes": orders_of(forms(rng, "roomy"), 2, 50), "paints": orders_of(palette, 2)}
    return Carrier(traits, lambda v: [shape(v["shapes"][k], r, at, v["paints"][k]) for k, (at, r) in enumerate(places)])


def spliced(rng: Random) -> Carrier:
    """Two ends, and perhaps a middle, each of which may be taken from another cell."""
    ends: list[Points] = [
        arc(1, -90, 90),
        (-1, -1j, 1),
        (-1, -1 - 1j, 1 - 1j, 1),
        (-1, -0.45 - 1j, 0.45 - 1j, 1),
        (-1, -1 - 1j, -0.35j, 1 - 1j, 1),
        (-1, -1 - 0.4j, -0.35 - 0.4j, -0.35 - 1j, 0.35 - 1j, 0.35 - 0.4j, 1 - 0.4j, 1),
        (-1, -1 - 1j, -0.35 - 1j, -0.35 - 0.45j, 0.35 - 0.45j, 0.35 - 1j, 1 - 1j, 1),
    ]
    way, is_one, waist = rng.choice([1, 1j]), rng.random() < 0.5, rng.choice([0, 0, 0.13])
    rules = ("copy",) * 6 + BY_ROW + BY_COLUMN if rng.random() < 0.7 else None
    traits = {f"end {k}": Names(ends, 20, only=rules) for k in (1, -1)}
    traits |= {f"paint {k}": Names(paints(rng, True), only=rules) for k in (1, -1)[: 2 - is_one]}
    traits |= {"sign": Names(forms(rng), 2, only=rules)} if waist else {}

    def draw(v: Values) -> Drawing:
        halves = {k: tuple(k * (0.28 * p - waist * 1j) for p in v[f"end {k}"]) for k in (1, -1)}
        body = [Mark(half, True, *v.get(f"paint {k}", WHITE)) for k, half in halves.items()]
        body = [Mark(halves[1] + halves[-1], True, *v["paint 1"])] if is_one else body
        return moved([*body, *([shape(v["sign"], 0.09, 0, BLACK)] if waist else [])], way)

    return Carrier(traits, draw)


def balance(rng: Random) -> Carrier:
    """Marks on either side of a line or an outline, or of two colours, which cancel each other."""
    kind, sign, paint = rng.choice(["line", "ring", "colour"]), rng.choice([CIRCLE, SQUARE]), parts.one_paint(rng)
    amounts = Scale(range(-4, 5), 20, -4, only=("sum", "difference", "progression", "slope"))

    def draw(v: Values) -> Drawing:
        count, side = abs(v["amount"]), 1 if v["amount"] > 0 else -1
        if kind == "colour":
            return [shape(sign, 0.08, at, paint if side > 0 else WHITE) for at in parts.lattice(count, 1, 0.21)]
        feet = parts.lattice(count, 1, 0.18) if kind == "line" else parts.circle_of(count, 0.29)
        tips = [at - 0.2j * side if kind == "line" else at * (1 + 0.45 * side) for at in feet]
        pins = [mark for a, b in zip(feet, tips, strict=True) for mark in (path(a, b), shape(sign, 0.04, b, paint))]
        return [path(-0.42, 0.42) if kind == "line" else shape(CIRCLE, 0.29), *pins]

    return Carrier({"amount": amounts}, draw)


def mixture(rng: Random) -> Carrier:
    """Sectors or squares in three paints."""
    count, side, palette = rng.choice([3, 4, 4, 6]), rng.choice([0, 0, 2, 3]), paints(rng)
    faces = [(0j, *arc(0.42, 360 * k / count, 360 * (k + 1) / count)) for k in range(count)]
    faces = [shape(SQUARE, 0.594 / side, at).points for at in parts.lattice(side, side, 0.84 / side)] if side else faces
    return Carrier(
        {"paints": mixtures_of(rng, len(faces))},
        lambda v: [shape(face, 1, 0, palette[k]) for face, k in zip(faces, v["paints"], strict=True)],
    )


def divided(rng: Random) -> Carrier:
    """An outline that lines cut into fields. Perhaps nothing but their number has a rule."""
    outlines, is_loose, is_fan = forms(rng, "roomy"), rng.random() < 0.6, rng.random() < 0.5
    traits = {"fields": Scale(range(2, 9 if is_fan else 7), 20, 2)} | ({} if is_loose else {"shape": Names(outlines)})

    def draw(v: Values) -> Drawing:
        form, count = v.get("shape") or rng.choice(outlines), v["fields"]
        sides = zip(form, [*form[1:], form[0]], strict=True)
        border = [a + (b - a) * k / 24 for a, b in sides for k in range(24)]
        lean = turn(rng.uniform(0, 180) * is_loose)
        if is_fan:
            rays = (lean * turn(360 * k / count) for k in range(count))
            lines = [path(0, max(border, key=lambda p: (p / ray).real / abs(p))) for ray in rays]
        else:
            low, high = (extreme((p / lean).real for p in border) for extreme in (min, max))
            levels = [low + (high - low) * k / count for k in range(1, count)]
            halves = [[p for p in border if (p / lean).imag * k > 0] for k in (1, -1)]
            lines = [path(*(min(half, key=lambda p: abs((p / lean).real - x)) for half in halves)) for x in levels]
        return moved([shape(form, 1), *lines], 0.42)

    return Carrier(traits, draw)


CARRIERS = {treated: 3, exchange: 1.2, spliced: 2.5, balance: 2, mixture: 3, divided: 1.5}
"""With how often each is chosen."""
