"""Settles each figure's name, form, place, size and pose, from the network's opinion and the edges."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from autorel_common.base import Guess
from autorel_common.observation import Pose
from autorel_observer.figures.forms import TWIN_LIKENESS, PolarMap, Sighting, sort_into_forms
from autorel_observer.figures.ink import Image
from autorel_observer.figures.network import NAMES, UNNAMED, Opinions
from autorel_observer.figures.region import Region
from autorel_observer.figures.regular import MANY_SIDES, RegularShape, corners_of_round, regular_shapes
from autorel_observer.shapes import REGULAR, SHAPES

MIN_CHANCE = 0.01
"""Less likely readings are not reported."""
MAX_GUESSES = 4
SURE = 0.6
MAX_DOT_RADIUS = 4.5
"""Smaller marks have too few pixels to be anything but dots."""
MAX_DISTORTION = 0.2
"""A regular shape that is no more elongated than this was only drawn or scanned carelessly."""
_REGULAR_FORMS = [*REGULAR.values(), *MANY_SIDES.tolist()]
"""The first forms are the regular shapes with these sides."""
_CURVED = {"ellipse", "heart", "half disc", "sector", "notched disc", "crescent", "line"}
_SIDES = {
    name: len(outline) // 2 if name.endswith("star") else len(outline)
    for name, outline in SHAPES.items()
    if name not in _CURVED
} | REGULAR

Name = Guess[str]


@dataclass(frozen=True)
class Geometry:
    """All about a figure but its paint. Lengths are pixels."""

    shape: list[Name]
    form: int
    sides: int | None
    centre: complex
    radius: float
    pose: Pose
    error: float
    """Of the radius and of the centre."""

    def as_regular(self, sides: int, rotation: float) -> "Geometry":
        pose = Pose(rotation=rotation % (360 / sides) if sides else 0, symmetry=sides)
        return replace(self, form=_REGULAR_FORMS.index(sides), sides=sides, pose=pose)


def geometries(regions: list[Region], opinions: Opinions) -> list[Geometry]:
    chances = _pooled_names(regions, opinions)
    shapes = regular_shapes(regions, chances)
    widths = _line_widths(regions)
    found = {row: _regular(shape, widths[row]) for row, shape in shapes.items()}
    free = [row for row in range(len(regions)) if row not in shapes]
    forms = sort_into_forms([_sighting(regions[row], chances[row], opinions.embedding[row]) for row in free])
    numbers, weights = np.array([form for form, _ in forms]), np.array([regions[row].circle[2] for row in free])
    for row, (form, pose) in zip(free, forms, strict=True):
        votes = weights * (numbers == form)  # Figures of one form are named together, the larger having more say.
        found[row] = _free(regions[row], votes @ chances[free] / votes.sum(), form, pose, widths[row])
    return [_with_corners_counted(found[row], region) for row, region in enumerate(regions)]


def guesses(names: Iterable[str], chances: Iterable[float]) -> list[Name]:
    ranked = sorted(zip(map(float, chances), names, strict=True), reverse=True)[:MAX_GUESSES]
    return [Name(value=name, p=min(1, p)) for p, name in ranked if p >= MIN_CHANCE]


def certainly(name: str) -> list[Name]:
    return [Name(value=name, p=1)]


def _pooled_names(regions: list[Region], opinions: Opinions) -> Image:
    """The chances of each name, averaged over figures that look the same, so that noise cannot split them."""
    radii = np.array([region.circle[2] for region in regions])
    twins = (opinions.embedding @ opinions.embedding.T > TWIN_LIKENESS) & (np.abs(radii[:, None] - radii) < 1)
    chances = twins @ opinions.shape / twins.sum(axis=1, keepdims=True)
    chances[radii < MAX_DOT_RADIUS] = np.equal(NAMES, "circle")
    return np.asarray(chances)


def _line_widths(regions: list[Region]) -> list[float]:
    """The width of each outline. The puzzle's usual pen is the better guess unless a figure's own clearly differs."""
    widths = [region.coat.line_width * (region.pieces == 1) for region in regions]
    usual = median([width for width in widths if width] or [0])
    return [width if width and abs(width - usual) > 1.2 else usual for width in widths]


def _regular(shape: RegularShape, line_width: float) -> Geometry:
    sides = REGULAR[shape.name]
    return Geometry(
        shape=guesses(shape.chances, shape.chances.values()),
        form=_REGULAR_FORMS.index(sides),
        sides=sides,
        centre=shape.centre,
        radius=shape.radius(line_width),
        pose=Pose(rotation=shape.rotation, symmetry=sides),
        error=0.25 + 0.5 * shape.misfit,
    )


def _sighting(region: Region, chances: Image, embedding: Image) -> Sighting:
    name = _names(region, chances)[0].value
    body = region.ink if region.intricate and region.ink.any() else region.mask
    return Sighting(PolarMap(body), None if name == UNNAMED else name, embedding, region.covered or region.clipped)


def _names(region: Region, chances: Image) -> list[Name]:
    return certainly(UNNAMED) if region.intricate or chances.max() < SURE else guesses(NAMES, chances)


def _free(region: Region, chances: Image, form: int, pose: Pose, line_width: float) -> Geometry:
    """The geometry of a figure that no regular shape fits."""
    shape = _names(region, chances)
    name = shape[0].value
    x, y, radius = region.circle
    radius -= min(line_width / 2, region.inradius - 0.5)
    sides = _SIDES.get(name, pose.symmetry if pose.symmetry > 2 and not region.intricate else None)
    geometry = Geometry(shape, len(_REGULAR_FORMS) + form, sides, complex(x, y), radius, pose, 0.45 + radius / 150)
    if name in REGULAR and (region.covered or region.elongation < MAX_DISTORTION):
        return geometry.as_regular(REGULAR[name], pose.rotation)
    return geometry


def _with_corners_counted(geometry: Geometry, region: Region) -> Geometry:
    if geometry.sides != 0 or region.entangled or region.covered or not (corners := corners_of_round(region)):
        return geometry
    return replace(geometry, shape=certainly(f"{corners[0]}-sided polygon")).as_regular(*corners)
