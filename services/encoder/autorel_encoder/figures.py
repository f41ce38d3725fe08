"""The traits of a category of figures. Values are made for that category, since each may have its own scale."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median, median_low

from autorel_common.base import Guess
from autorel_common.observation import Figure
from autorel_encoder import scales
from autorel_encoder.arguments import SET_WIDTH
from autorel_encoder.motions import Point, distinct, lattice_images, point_images, pose_classes, pose_images
from autorel_encoder.scene import Images, Trait, numbered
from autorel_encoder.vocabulary import colour_name, indefinite, is_grey, place_name, pose_name, told_apart

Figures = Mapping[int, Figure]

PLACE_RADIUS = 0.06
"""Figures whose centres are this near are in the same place."""
COLOUR_RADIUS = 32
SIDES = "fewer sides", "more sides"
BLUNTING = 3.5
"""By how many doubts a triangle measures short."""
SPECK = 28
"""A figure narrower than this many doubts is mostly outline, and would look the same if it were smaller."""
MISSCALED = 0.035
RELATIVE_DOUBT = 0.02
PATTERN_TINT = 30.0
LEAST_TINT = 3.0
"""The least doubt of a shade, out of 255: authors space their greys only roughly."""


def shape(figures: Figures) -> Trait:
    values, forms = numbered({member: figure.form for member, figure in figures.items()})
    names = {figure.form: figure.shape[0].value for figure in figures.values()}
    return Trait("shape", values, told_apart([names[form] for form in forms]), adjective=indefinite, topic="shape")


def shapes(figures: Figures) -> Iterator[Trait]:
    """Shapes in the order of their sides, with the circle last, or as mere names where they have no such order."""
    sides = {figure.form: figure.sides for figure in figures.values()}
    corners = sorted({count for count in sides.values() if count})
    if None in sides.values() or len(set(sides.values())) < len(sides) or not corners:
        yield shape(figures)
        counted = {member: figure.sides for member, figure in figures.items() if figure.sides}
        if len(counted) > len(figures) / 2:
            yield Trait(
                "number of corners", counted, ordered=True, cost=1, derived=True, by_product=True, topic="shape"
            )
        return
    # The circle follows the last polygon, directly or after a skipped one.
    for skip in (1, 2) if 0 in sides.values() and corners[-1] < 6 else (1,):
        values = {member: figure.sides or corners[-1] + skip for member, figure in figures.items()}
        labels = {values[member]: figure.shape[0].value for member, figure in figures.items()}
        maybe = _other_shapes(figures, {name: value for value, name in labels.items()})
        words = ("less round", "rounder") if 0 in sides.values() else SIDES
        trait = Trait("shape", values, labels, True, words=words, adjective=indefinite, maybe=maybe, topic="shape")
        yield trait if skip == 1 else replace(trait, cost=1, derived=True)


def _other_shapes(figures: Figures, values: dict[str, int]) -> dict[int, list[tuple[int, float]]]:
    return {member: _alternatives(figure.shape, values) for member, figure in figures.items() if figure.shape[1:]}


def _alternatives(guesses: Sequence[Guess[str]], values: Mapping[str, int]) -> list[tuple[int, float]]:
    return [(values[g.value], min(1, g.p / guesses[0].p)) for g in guesses[1:] if g.value in values and guesses[0].p]


def sizes(figures: Figures, known: Container[int]) -> Iterator[Trait]:
    """By the circle around a figure and, where that takes fewer values, as other authors measure size."""
    doubt = median(figure.doubt.size for figure in figures.values())
    measured = {member: figure.size for member, figure in figures.items()}
    forms: dict[int, list[int]] = defaultdict(list)
    for member, figure in figures.items():
        forms[figure.form].append(member)
    readings = [measured]
    if len(forms) > 1:
        # Pixels blunt corners, the sharper the more.
        readings.append(
            {m: f.size + (BLUNTING * doubt * (3 / f.sides) ** 1.5 if f.sides else 0) for m, f in figures.items()}
        )
    found = _scales(readings, doubt, list(forms.values()))
    for scale in found:
        _add_doubts(scale, figures, known, doubt)
    if len(forms) > 1:
        others = [scales.ranks({member: max(figure.box[2:]) for member, figure in figures.items()}, doubt)]
        others += _within_forms(measured, forms.values(), known)
        fewest = _distinct(found[0], known)
        found += [replace(scale, cost=2) for scale in others if 1 < _distinct(scale, known) < fewest]
    for scale in _telling(found, known):
        yield _ordered("size", scale, measured, ("smaller", "larger"), lambda size: f"{size:.0%} of the cell")


def _add_doubts(scale: scales.Scale, figures: Figures, known: Container[int], doubt: float) -> None:
    """A speck may be smaller than it looks, and options may be drawn at a slightly other scale than the matrix."""
    shown = {(figure.form, scale.levels[m]): figure.size for m, figure in figures.items() if m in known}
    for member, figure in figures.items():
        level = scale.levels[member]
        others = [level - 1] if level and figure.sides and figure.size < SPECK * doubt else []
        if (figure.form, level) not in shown:
            near = (key for key, size in shown.items() if abs(size - figure.size) < MISSCALED * size)
            others += [other for form, other in near if form == figure.form]
        scale.maybe[member] = [*((other, 0.6) for other in others), *scale.maybe.get(member, ())]


def _within_forms(
    measured: Mapping[int, float], forms: Collection[list[int]], known: Container[int]
) -> Iterator[scales.Scale]:
    """Each size against the largest of its own form in the matrix, if all forms come in the same few sizes."""
    relative: dict[int, float] = {}
    for members in forms:
        largest = max([measured[member] for member in members if member in known], default=0)
        relative |= {member: measured[member] / largest for member in members if largest > 0}
    scale = scales.ranks(relative, RELATIVE_DOUBT)
    own = ({scale.levels[m] for m in members if m in known and m in relative} for members in forms)
    if _distinct(scale, known) == max(map(len, own)):
        yield scale


def _distinct(scale: scales.Scale, among: Container[int] | None = None) -> int:
    return len({level for member, level in scale.levels.items() if among is None or member in among})


def _scales(
    readings: Sequence[dict[int, float]], doubt: float, kinds: Sequence[Sequence[int]] = ()
) -> list[scales.Scale]:
    """A measurement in equal steps where they fit, and by rank where the steps are too many to be sure of."""
    found = scales.evenly_stepped(readings, doubt, kinds or [list(readings[0])])
    ranked = scales.ranks(readings[0], doubt)
    if _distinct(found[0]) == 1 and _distinct(ranked) > 2:
        return [ranked]
    skips = max(found[0].levels.values()) + 1 > _distinct(found[0])
    return [*found, replace(ranked, cost=1.5)] if skips and _distinct(ranked) <= min(_distinct(found[0]), 6) else found


def _telling(found: Sequence[scales.Scale], known: Container[int]) -> Iterable[scales.Scale]:
    """With fewer than three levels in the matrix their distances hardly matter, so scales that sort alike are one."""
    kept: dict[Hashable, scales.Scale] = {}
    for index, scale in enumerate(found):
        sorting = tuple(numbered(dict(sorted(scale.levels.items())))[0].values())
        kept.setdefault(index if _distinct(scale, known) > 2 else sorting, scale)
    return kept.values()


def _ordered(
    name: str, scale: scales.Scale, measured: dict[int, float], words: tuple[str, str], label: Callable[[float], str]
) -> Trait:
    samples = dict(sorted((level, measured[member]) for member, level in scale.levels.items()))
    labels = dict(zip(samples, told_apart([label(sample) for sample in samples.values()]).values(), strict=True))
    return Trait(
        name,
        scale.levels,
        labels,
        True,
        words=words,
        maybe=scale.maybe,
        cost=scale.cost,
        derived=scale.cost > 0,
        topic=name,
    )


def _paint(figure: Figure) -> tuple[int, int, int]:
    """A hollow figure has the colour of its outline, unless that is mere ink."""
    return figure.line_colour if figure.fill[0].value == "hollow" and not is_grey(figure.line_colour) else figure.colour


def colour(figures: Figures, paint: Callable[[Figure], Sequence[float]] = _paint, name: str = "colour") -> Trait:
    values, centres = scales.clusters({member: paint(figure) for member, figure in figures.items()}, COLOUR_RADIUS)
    return Trait(name, values, told_apart([colour_name(centre) for centre in centres]), adjective=str, topic=name)


def colours(figures: Figures, cells: Iterable[Sequence[int]]) -> Iterator[Trait]:
    """Greys are a scale from white to black; other colours are names."""
    if all(is_grey(_paint(figure)) for figure in figures.values()):
        yield from _shades(figures, cells)
    else:
        yield colour(figures)
    if any(
        not is_grey(f.line_colour) and math.dist(f.line_colour, _paint(f)) > COLOUR_RADIUS for f in figures.values()
    ):
        outline = colour(figures, lambda figure: figure.line_colour, "outline colour")
        yield replace(outline, adjective=None, cost=1, derived=True, topic="colour")


def _shades(figures: Figures, cells: Iterable[Sequence[int]]) -> Iterator[Trait]:
    """The figures that were seen well set the scale, and the others are placed on it."""
    darkness = {member: 255 - sum(_paint(figure)) / 3 for member, figure in figures.items()}
    doubts = {member: max(LEAST_TINT, figure.doubt.colour) for member, figure in figures.items()}
    # The tone of a pattern changes with the weight of its lines.
    doubts |= {m: PATTERN_TINT for m, figure in figures.items() if figure.fill[0].value not in ("solid", "hollow")}
    for cell in cells:
        scales.pool(cell, darkness, doubts)
    doubt = median_low(doubts.values())
    sure = {member: dark for member, dark in darkness.items() if doubts[member] <= 1.5 * doubt}
    for scale in _scales([sure], doubt):
        scale = scales.extended(scale, darkness, doubts)
        shade = _ordered("shade", scale, darkness, ("lighter", "darker"), lambda dark: colour_name([255 - dark] * 3))
        yield replace(shade, adjective=str)


def fill(figures: Figures) -> Trait:
    """Among greys, solid and hollow are just shades."""
    greys = all(is_grey(_paint(figure)) for figure in figures.values())
    merged = {"solid": "plain", "hollow": "plain"} if greys else {}
    return _named("fill", {member: figure.fill for member, figure in figures.items()}, merged)


def line(figures: Figures) -> Trait:
    """A dark figure hides its outline, so having none is not told from having a solid one."""
    return _named("outline", {member: figure.line for member, figure in figures.items()}, {"none": "solid"})


def _named(name: str, guesses: Mapping[int, Sequence[Guess[str]]], merged: Mapping[str, str]) -> Trait:
    values, names = numbered({member: merged.get(each[0].value, each[0].value) for member, each in guesses.items()})
    index = {each: value for value, each in enumerate(names)}
    index |= {each: index[same] for each, same in merged.items() if same in index}
    maybe = {
        member: [other for other in _alternatives(each, index) if other[0] != values[member]]
        for member, each in guesses.items()
    }
    return Trait(name, values, dict(enumerate(names)), maybe=maybe)


def orientation(figures: Figures) -> Trait:
    """Poses are comparable among figures of the same symmetry."""
    values, poses = pose_classes({member: (figure.pose.symmetry, figure.pose) for member, figure in figures.items()})
    labels = {value: pose_name(pose) for value, (_, pose) in enumerate(poses)}
    return Trait("rotation", values, labels, images=lambda: pose_images(poses), cost=1, topic="rotation")


def stances(figures: Figures) -> dict[int, tuple[int, int, int]]:
    """Leaves out figures so symmetrical that no turn of theirs could be told from noise."""
    return {
        member: (figure.form, round(figure.pose.rotation), round(360 / figure.pose.symmetry))
        for member, figure in figures.items()
        if 0 < figure.pose.symmetry <= 8 and not figure.pose.mirrored
    }


def angle(figures: Figures) -> Trait:
    """How far each figure is turned from upright, whatever its symmetry."""
    values, names = numbered({member: pose_name(figure.pose) for member, figure in figures.items()})
    return Trait("rotation", values, dict(enumerate(names)), cost=2, derived=True, topic="rotation")


def place(figures: Figures) -> Trait:
    values, centres = scales.clusters({member: (each.y, each.x) for member, each in figures.items()}, PLACE_RADIUS)
    points = [(x, y) for y, x in centres]
    trait = Trait("position", values, told_apart([place_name(*point) for point in points]))
    trait.implies = ("horizontal position", "vertical position")
    if 1 < len(points) <= SET_WIDTH:
        trait.images = lambda: _moves(points)
    return trait


def _moves(points: Sequence[Point]) -> Images:
    cols, rows = (_lanes([point[axis] for point in points]) for axis in (0, 1))
    lattice = lattice_images(list(zip(cols, rows, strict=True)), max(cols) + 1, max(rows) + 1)
    motions = point_images(points, PLACE_RADIUS)
    # Places that fill most of a lattice move on it; scattered ones only happen to fall into lanes.
    return distinct(motions | lattice if 3 * len(points) > (max(cols) + 1) * (max(rows) + 1) else motions)


def _lanes(coordinates: Sequence[float]) -> list[int]:
    """The column, or row, of each place."""
    levels = scales.ranks(dict(enumerate(coordinates)), PLACE_RADIUS / scales.GAP).levels
    return [levels[index] for index in range(len(coordinates))]


def coordinates(figures: Figures) -> Iterator[Trait]:
    """How far across and how far down, for figures that move."""
    for name, words, measured in (
        ("horizontal position", ("further left", "further right"), {m: figure.x for m, figure in figures.items()}),
        ("vertical position", ("higher", "lower"), {m: figure.y for m, figure in figures.items()}),
    ):
        trait = _ordered(name, _scales([measured], PLACE_RADIUS / 3)[0], measured, words, "{:.0%} of the way".format)
        trait.cost, trait.derived, trait.maybe = 2, True, {}
        yield trait


def widest_gap(values: Sequence[float]) -> tuple[float, float]:
    """The greatest ratio between neighbouring positive values, and a value within that gap."""
    gaps = ((high / low, math.sqrt(high * low)) for low, high in pairwise(sorted(values)) if low > 0)
    return max(gaps, default=(1, 0))
