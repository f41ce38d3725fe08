"""Designs that run on through the blank: a pattern with a piece cut out, and a symmetric floor of tiles."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from autorel_lab.composed import parts
from autorel_lab.composed.parts import CIRCLE, SQUARE, arc, path, shape
from autorel_lab.drawing.marks import Mark, moved, turn
from autorel_lab.sheets import Item
from autorel_lab.sheets.sheet import Surround

REACH = 5.4
"""Of a pattern, in sides of the hole from its centre."""


class Setting(NamedTuple):
    """What the right piece has in common with the pattern, and a wrong one has not."""

    angle: int
    pitch: float
    look: int
    crossed: bool


Design = Callable[[Random, Setting, list[float]], Iterator[Mark]]
"""Is given the multiples of the pitch that it must cover."""


def wallpaper(rng: Random, options: int) -> Item:
    """The wrong pieces are cut from patterns that differ from it in one setting."""
    design, seed, pitch = rng.choice(DESIGNS), rng.getrandbits(32), rng.uniform(0.16, 0.3)
    choices = {"angle": [0, 45, 90, 135], "pitch": [pitch, 1.6 * pitch], "look": [0, 1, 2], "crossed": [False, True]}
    true = Setting(*(rng.choice(values) for values in choices.values()))._replace(crossed=rng.random() < 0.2)  # type: ignore[arg-type]
    choices |= {"pitch": [true.pitch]} if design is _plaid else {}
    wrong = [true._replace(**{name: value}) for name, values in choices.items() for value in values]  # type: ignore[attr-defined]
    settings = [true, *rng.sample([each for each in wrong if each != true], min(options, 7) - 1)]
    ground = [shape(SQUARE, 2 * REACH, 0, parts.paints(rng)[-1])] * (rng.random() < 0.35)
    rng.shuffle(settings)

    def drawing(setting: Setting, reach: float) -> list[Mark]:
        count = math.ceil(reach / setting.pitch)
        crossing = [path(-2 * reach, 2 * reach, weight=2).moved(turn(70), 0.1)] * setting.crossed
        return [
            *ground,
            *design(Random(seed), setting, [setting.pitch * k for k in range(-count, count + 1)]),
            *crossing,
        ]

    size = complex(rng.uniform(3, 6), rng.uniform(2.4, 4.4))
    before = complex(rng.uniform(0.8, size.real - 0.8), rng.uniform(0.6, size.imag - 0.6))
    pieces = [drawing(each, 1) for each in settings]
    return Item([None], 1, pieces, settings.index(true) + 1, Surround(drawing(true, REACH), -before, size - before))


def _threads(rng: Random, setting: Setting, steps: list[float]) -> Iterator[Mark]:
    """Straight or wavy lines, in one direction or two, and in styles that alternate."""
    styles = [
        (
            rng.choice(["ink", parts.paints(rng)[-1][0]]),
            rng.choice([1, 1, 3, 8]),
            rng.choice(["solid", "solid", "dashed"]),
        )
        for _ in range(3)
    ]
    swell, period = rng.choice([0, 0, 0.12]), rng.randint(1, 3)
    for family in range(rng.choice([1, 1, 2])):
        for step in steps:
            if (index := round(step / setting.pitch)) % (1 + 2 * family) == 0:
                colour, weight, line = styles[(index % period + setting.look) % 3]
                points = (complex(x, step + swell * math.sin(3 * x)) for x in steps)
                yield path(*points, colour=colour, weight=weight + setting.look, line=line).moved(
                    turn(setting.angle + 90 * family)
                )


def _plaid(rng: Random, setting: Setting, steps: list[float]) -> Iterator[Mark]:
    """A few stripes each way, far apart, each a bundle of lines in a style of its own."""
    colours, reach, pitch = (
        ["ink", *(colour for colour, _ in parts.paints(rng)[1:3])],
        steps[-1],
        rng.uniform(0.55, 1.3),
    )
    for way, choice in ((1, setting.look), (1j, setting.angle // 45)):
        styles = [
            (rng.choice(colours), count, rng.choice([0, 0, 0, 0.07]), rng.choice(["solid"] * 4 + ["dotted", "dashed"]))
            for count in rng.sample([1, 1, 2, 3, 4], 5)
        ]
        start, weights = rng.uniform(-0.2, 0.2), [rng.choice([1, 3, 7, 14]) for _ in styles]
        for index in range(-int(reach / pitch) - 1, int(reach / pitch) + 2):
            colour, count, swell, line = styles[which := (index + choice) % 5]
            for at in parts.lattice(1, count, 0.07):
                points = (complex(x / 12, swell * (x % 2)) for x in range(-int(12 * reach), int(12 * reach) + 1))
                thread = path(
                    *points, colour=colour, weight=1 if count > 1 else weights[which] / (1 + 40 * swell), line=line
                )
                yield thread.moved(1, at + 1j * (start + index * pitch)).moved(way)


def _signs(rng: Random, setting: Setting, steps: list[float]) -> Iterator[Mark]:
    forms, palette, even = (
        parts.forms(rng, "pointed"),
        parts.paints(rng),
        [step for step in steps if round(step / setting.pitch) % 2 == 0],
    )
    size, chequered = rng.uniform(0.5, 1), rng.randrange(2)
    for at in (complex(x, y) for x in even for y in even):
        paint = palette[1 + chequered * round((at.real + at.imag) / setting.pitch / 2) % 2]
        yield shape(forms[setting.look], size * setting.pitch * turn(setting.angle), at, paint)


def _rings(rng: Random, setting: Setting, _: list[float]) -> Iterator[Mark]:
    """Circles or squares about one centre, perhaps with rays."""
    form, palette, rays = rng.choice([CIRCLE, CIRCLE, SQUARE]), parts.paints(rng), rng.choice([0, 4, 8, 24])
    palette = palette if rng.random() < 0.4 else [parts.HOLLOW] * 3
    centre, count = (
        rng.uniform(0.3, 2) * turn(rng.uniform(0, 360) + 2 * setting.angle),
        math.ceil(1.4 * REACH / setting.pitch),
    )
    yield from (shape(form, setting.pitch * k, centre, palette[(k + setting.look) % 3]) for k in range(count, 0, -1))
    yield from (path(centre, centre + tip, weight=1 + (rays < 9)) for tip in parts.circle_of(rays, 2 * REACH))


def _arcs(rng: Random, setting: Setting, steps: list[float]) -> Iterator[Mark]:
    """Tiles of the hole's size, whose two quarter circles join those of their neighbours."""
    salt, weight, colours = (
        rng.getrandbits(32),
        rng.choice([2, 5, 9]) + 2 * setting.look,
        [colour for colour, _ in parts.paints(rng)[1:]],
    )
    for at in (
        complex(x, y)
        for x in range(-int(steps[-1]), int(steps[-1]) + 1)
        for y in range(-int(steps[-1]), int(steps[-1]) + 1)
    ):
        own = Random(f"{salt}{at}")
        way = 1j ** own.randrange(2) * turn(setting.angle)
        for side in (1, -1):
            yield (
                path(*arc(0.5, 90, 180), colour=own.choice(colours), weight=weight)
                .moved(1, -0.5 - 0.5j)
                .moved(way * side, at)
            )


def _rosette(rng: Random, setting: Setting, _: list[float]) -> Iterator[Mark]:
    """A few large figures round one centre."""
    centre, forms, palette = (
        rng.uniform(0.3, 1) * turn(rng.uniform(0, 360)),
        parts.forms(rng),
        [*parts.paints(rng), parts.HOLLOW],
    )
    for layer in range(3):
        radius, size, paint = rng.uniform(0.4, 1.4), rng.uniform(0.3, 0.9) + setting.pitch, rng.choice(palette)
        for at in parts.circle_of(rng.choice([4, 4, 6, 8]), radius, setting.angle / 4):
            yield shape(forms[layer + setting.look], size * at / radius, centre + at, paint)


def _chequers(rng: Random, setting: Setting, steps: list[float]) -> Iterator[Mark]:
    """Squares larger than the hole, which lies across their lines. Each has a figure, or a wedge."""
    pitch, forms, palette = 5 * setting.pitch + 0.2, parts.forms(rng), parts.paints(rng)
    start, count, is_wedged = complex(rng.random(), rng.random()), int(steps[-1] / pitch) + 2, rng.random() < 0.3
    for at in parts.lattice(2 * count, 2 * count, pitch):
        at = (at + start) * turn(2 * setting.angle)
        if is_wedged:
            yield Mark((at - pitch * 1j, at + pitch / 2, at - pitch / 2), True, *palette[1 + setting.look % 2])
        else:
            yield from (shape(SQUARE, pitch * 0.707, at), shape(forms[setting.look], 0.35 * pitch, at, palette[1]))


DESIGNS: list[Design] = [*[_threads, _plaid, _rings] * 3, _plaid, _signs, _signs, _arcs, _rosette, _rosette, _chequers]


def tiles(rng: Random, options: int) -> Item:
    """Each tile is turned or mirrored into its neighbours. The wrong ones lie otherwise, or lack a line."""
    side, turning, weight = rng.choice([2, 2, 2, 2, 3, 4]), rng.random() < 0.5, rng.choice([1, 1, 2, 3])
    dots, corner = parts.lattice(*rng.choice([(3, 3, 0.5), (5, 5, 0.25)])), -0.5 - 0.5j

    is_painted, palette = rng.random() < 0.3, parts.paints(rng)

    def motif() -> list[Mark]:
        lines = [path(*rng.sample(dots, 2), weight=weight) for _ in range(rng.randint(2, 6))]
        curve = path(*arc(rng.choice([0.3, 0.5, 1]), 90, 180), weight=weight).moved(1, corner)
        patch = Mark((corner, -0.5j, -0.5 + 0.1j), True, *parts.one_paint(rng))
        more = [curve, patch, shape(SQUARE, 0.35, corner / 2), shape(CIRCLE, 0.08, 0.2)]
        if is_painted:
            corners = [Mark(tuple(rng.sample(dots, 3)), True, *paint) for paint in palette[:2]]
            return [
                *corners,
                *(mark.moved(1j ** rng.randrange(4)) for mark in rng.sample(more, 2)),
                shape(CIRCLE, 0.2, 0.28j, palette[2]),
            ]
        return [*lines, *(mark.moved(1j ** rng.randrange(4)) for mark in rng.sample(more, rng.randint(1, 3)))]

    motifs = {(r, c): motif() for r in range(side) for c in range(side)}

    def cell(r: int, c: int) -> list[Mark]:
        last = side - 1
        if turning:
            orbit = [(r, c), (last - c, r), (last - r, last - c), (c, last - r)]
            return moved(motifs[min(orbit)], 1j ** orbit.index(min(orbit)))
        source = motifs[min(r, last - r), min(c, last - c)]
        return moved(source, -1 if 2 * r > last else 1, mirrored=(2 * c > last) != (2 * r > last))

    cells: list[list[Mark] | None] = [cell(r, c) for r in range(side) for c in range(side)]
    blank = rng.choice([0, side - 1, side**2 - side, side**2 - 1, side**2 - 1])
    key, cells[blank] = cell(*divmod(blank, side)), None
    wrong = [moved(key, 1j**k, mirrored=k % 2 == 0) for k in range(4)] + [key[1:], key[:-1]]
    pieces = rng.sample([key, *rng.sample(wrong, min(options, 6) - 1)], min(options, 6))
    return Item(cells, side, pieces, pieces.index(key) + 1, seamless=True)
