"""Puts what the network says and what the pixels measure together, as figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import NamedTuple

import cv2
import numpy as np

from autorel_common.base import Guess
from autorel_common.observation import Colour, Doubt, Figure, Pose
from autorel_observer.figures.forms import TWIN_LIKENESS, PolarMap, Sighting, sort_into_forms
from autorel_observer.figures.ink import SIDE, Image, grown
from autorel_observer.figures.network import NAMES, UNNAMED
from autorel_observer.figures.region import Region
from autorel_observer.figures.regular import RegularShape, regular_shapes
from autorel_observer.figures.splitting import MAX_EMBLEM_RADIUS
from autorel_observer.shapes import FILLS, LINES, REGULAR, SHAPES

MIN_CHANCE = 0.01
"""Less likely readings are not reported."""
MAX_GUESSES = 4
SURE = 0.6
MAX_DOT_RADIUS = 4.5
"""Smaller marks have too few pixels to be anything but dots."""
_CURVED = {"circle", "ellipse", "heart", "half disc", "sector", "notched disc", "crescent", "line"}
_SIDES = {
    name: len(outline) // 2 if name.endswith("star") else len(outline)
    for name, outline in SHAPES.items()
    if name not in _CURVED
} | {"circle": 0, "hourglass": 6}


class Opinions(NamedTuple):
    """What the network says, with a row for each region: chances over NAMES, FILLS and LINES, and an embedding."""

    shape: Image
    fill: Image
    line: Image
    embedding: Image


@dataclass(frozen=True)
class Geometry:
    """All about a figure but its paint. Lengths are pixels."""

    shape: list[Guess[str]]
    form: int
    sides: int | None
    centre: complex
    radius: float
    pose: Pose
    error: float
    """Of the radius and of the centre."""


def describe(regions: list[Region], opinions: Opinions, holders: list[int | None]) -> list[Figure]:
    opinions = opinions._replace(shape=_pooled_names(regions, opinions))
    shapes = regular_shapes(regions, opinions.shape)
    widths = _line_widths(regions)
    free = [row for row in range(len(regions)) if row not in shapes]
    geometries = _free_geometries(regions, opinions, widths, free)
    geometries |= {row: _regular_geometry(shape, widths[row]) for row, shape in shapes.items()}
    return [
        _figure(region, geometries[row], opinions.fill[row], opinions.line[row], holders[row])
        for row, region in enumerate(regions)
    ]


def _pooled_names(regions: list[Region], opinions: Opinions) -> Image:
    """The chances of each name, averaged over figures that look the same, so that noise cannot split them."""
    radii = np.array([region.circle[2] for region in regions])
    twins = (opinions.embedding @ opinions.embedding.T > TWIN_LIKENESS) & (np.abs(radii[:, None] - radii) < 1)
    chances = twins @ opinions.shape / twins.sum(axis=1, keepdims=True)
    chances[radii < MAX_DOT_RADIUS] = np.equal(NAMES, "circle")
    return np.asarray(chances)


def _line_widths(regions: list[Region]) -> list[float]:
    """The width of each outline. The puzzle's usual pen is the better guess unless a figure's own clearly differs."""
    outlined = [region.coat for region in regions if region.coat.line_width and region.pieces == 1]
    if not outlined:
        return [0] * len(regions)
    usual = median(coat.line_width for coat in outlined)
    return [own if (own := region.coat.line_width) and abs(own - usual) > 1.2 else usual for region in regions]


def _regular_geometry(shape: RegularShape, line_width: float) -> Geometry:
    sides = REGULAR[shape.name]
    pose = Pose(rotation=shape.rotation, symmetry=sides)
    error = 0.25 + 0.5 * shape.misfit
    guesses = _guesses(shape.chances, shape.chances.values())
    return Geometry(
        guesses, list(REGULAR).index(shape.name), sides, shape.centre, shape.radius(line_width), pose, error
    )


def _free_geometries(
    regions: list[Region], opinions: Opinions, line_widths: list[float], rows: list[int]
) -> dict[int, Geometry]:
    """The geometry of the figures that are not regular. Those of one form are named together."""
    sightings = [_sighting(regions[row], opinions.shape[row], opinions.embedding[row]) for row in rows]
    forms = dict(zip(rows, sort_into_forms(sightings), strict=True))
    geometries = {}
    for row, (form, pose) in forms.items():
        region = regions[row]
        members = [member for member in rows if forms[member][0] == form]
        chances = np.average(opinions.shape[members], axis=0, weights=[regions[m].circle[2] for m in members])
        shape = _certainly(UNNAMED) if region.intricate or chances.max() < SURE else _guesses(NAMES, chances)
        x, y, radius = region.circle
        radius -= min(line_widths[row] / 2, region.inradius - 0.5)
        sides = _SIDES.get(shape[0].value, pose.symmetry if pose.symmetry > 2 and not region.intricate else None)
        geometries[row] = Geometry(shape, len(REGULAR) + form, sides, complex(x, y), radius, pose, 0.45 + radius / 150)
    return geometries


def _sighting(region: Region, chances: Image, embedding: Image) -> Sighting:
    named = not region.intricate and chances.max() > SURE and NAMES[chances.argmax()] != UNNAMED
    body = region.ink if region.intricate and region.ink.any() else region.mask
    return Sighting(
        PolarMap(body), NAMES[chances.argmax()] if named else None, embedding, region.covered or region.clipped
    )


def _figure(region: Region, geometry: Geometry, fill: Image, line: Image, holder: int | None) -> Figure:
    coat = region.coat
    x, y, width, height = cv2.boundingRect(region.mask)
    fills, colour = _fill(region, fill)
    return Figure(
        shape=geometry.shape,
        form=geometry.form,
        sides=geometry.sides,
        x=(geometry.centre.real + 0.5) / SIDE,
        y=(geometry.centre.imag + 0.5) / SIDE,
        size=min(2, max(1, 2 * geometry.radius) / SIDE),
        box=((region.view.left + x) / SIDE, (region.view.top + y) / SIDE, width / SIDE, height / SIDE),
        pose=geometry.pose,
        colour=colour,
        line_colour=colour if region.intricate and not coat.line_width else coat.line_colour,
        fill=fills,
        line=_guesses(LINES, line) if line[0] < 1 - MIN_CHANCE and _has_gaps(region) else _certainly(LINES[0]),
        line_width=coat.line_width / SIDE,
        pieces=region.pieces,
        inside=holder,
        doubt=Doubt(
            size=2 * geometry.error / SIDE,
            position=2 * geometry.error / SIDE,
            rotation=min(30, 1 + 45 / max(1, geometry.radius)),
            colour=2
            + 0.06 * abs(mean(coat.colour) - mean(coat.line_colour)) * (coat.clearance < 1.5 or region.entangled),
        ),
    )


def _fill(region: Region, chances: Image) -> tuple[list[Guess[str]], Colour]:
    """The network names a pattern; whether a plain fill is hollow is a matter of its measured colour."""
    plain, patterns = chances[:2].sum(), chances[2:]
    if region.patterned and plain < 0.9:
        return _guesses(FILLS[2:], patterns / patterns.sum()), region.ink_colour(region.inside)
    if region.intricate and (region.hollow or region.inradius < MAX_EMBLEM_RADIUS):
        return _certainly("solid"), region.ink_colour(region.mask)
    return _certainly("hollow" if min(region.coat.colour) > 242 else "solid"), region.coat.colour


def _has_gaps(region: Region) -> bool:
    """Whether the outline is broken anywhere, as it must be for the network's "dashed" or "dotted" to count."""
    tone = grown(region.view.tone)[region.border[:, 1], region.border[:, 0]]
    return (
        region.pieces == 1
        and not region.entangled
        and bool((tone < 0.6 * np.sort(tone)[len(tone) * 4 // 5]).mean() > 0.08)
    )


def _certainly(name: str) -> list[Guess[str]]:
    return [Guess[str](value=name, p=1)]


def _guesses(names: Iterable[str], chances: Iterable[float] | Sequence[float]) -> list[Guess[str]]:
    ranked = sorted(zip(chances, names, strict=True), reverse=True)[:MAX_GUESSES]
    return [Guess[str](value=name, p=min(1, float(p))) for p, name in ranked if p >= MIN_CHANCE]
