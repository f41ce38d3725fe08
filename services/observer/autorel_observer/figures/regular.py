"""Checks the network's regular shapes against their edges, and measures those that pass."""

import cmath
import math
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from autorel_observer.figures.ink import Image, shrunk
from autorel_observer.figures.network import NAMES
from autorel_observer.figures.polygons import Fit, Polygons, fitted, sampled
from autorel_observer.figures.region import Region
from autorel_observer.shapes import REGULAR, SHAPES

MIN_CHANCE = 0.004
"""Shapes that the network thinks less likely are not tried."""
MIN_REGULAR_CHANCE = 0.15
"""If the network gives all regular shapes less, the edges must leave no doubt."""
PIXEL_MISFIT = 0.03
"""What pixels alone cause: smaller differences in fit mean nothing."""
CLEAR_MISFIT = 0.15
MAX_MISFIT = 0.36
MAX_BITE = 0.07
"""The share of an outline that may lie far from any edge."""
MIN_MANY_SIDED = 12
"""Under this apothem, more than six sides cannot be told from a circle."""
MANY_SIDES = np.arange(9, 13)
MIN_RIPPLED = 30
"""Under this apothem, the corners of so many sides are lost among the pixels."""
EDGE_WEIGHT = 6
"""Half the number of independent probes: the power by which a better fit multiplies a shape's odds."""
_NAMES = list(REGULAR)
_SIDES = np.array(list(REGULAR.values()))
_COLUMNS = [NAMES.index(name) for name in REGULAR]


@dataclass(frozen=True)
class RegularShape:
    chances: dict[str, float]
    name: str
    centre: complex
    """In the panel."""
    apothem: float
    """To the outer edge of the ink."""
    half_angle: float
    rotation: float
    misfit: float

    def radius(self, line_width: float) -> float:
        """To a corner of the outline's centre line."""
        return (self.apothem - line_width / 2) / math.cos(self.half_angle)


def regular_shapes(regions: list[Region], chances: Image) -> dict[int, RegularShape]:
    """The regions that are regular shapes, by their index. `chances` has a row for each region, over NAMES."""
    priors = np.array([_priors(region, row[_COLUMNS]) for region, row in zip(regions, chances, strict=True)])
    owners, kinds = np.nonzero(priors > MIN_CHANCE)
    if not len(owners):
        return {}
    starts = [_guess(regions[owner], sides) for owner, sides in zip(owners, _SIDES[kinds], strict=True)]
    guesses = Polygons(_SIDES[kinds], *map(np.array, zip(*starts, strict=True)))
    tried = [regions[owner] for owner in owners]
    rounds = 2 if any(region.covered for region in tried) else 1  # A whole silhouette makes a near guess.
    fit = _excusing_covers(fitted([region.view.tone for region in tried], guesses, rounds), tried)
    misfits, bitten = fit.misfit, (np.abs(fit.misses) > 2.5 * fit.tolerance).mean(axis=1) > MAX_BITE
    shapes = {}
    for owner in np.unique(owners).tolist():
        rows, region = np.flatnonzero(owners == owner), regions[owner]
        posterior = _posterior(priors[owner, kinds[rows]], misfits[rows], region)
        best = rows[posterior.argmax()]
        expected = priors[owner].sum() > MIN_REGULAR_CHANCE or region.pulled_out or region.covered
        if expected or misfits[best] < CLEAR_MISFIT:
            names = {_NAMES[kind]: float(p) for kind, p in zip(kinds[rows], posterior, strict=True)}
            misfit = 1.0 if bitten[best] and not region.pulled_out else float(misfits[best])
            shapes[owner] = _shape(region, names, fit.polygons, best, misfit)
    return _without_distorted(shapes, regions)


def _posterior(priors: Image, misfits: Image, region: Region) -> Image:
    """In a tangle, most of the best misfit is other ink, which tells against no shape more than another."""
    shared = 0.8 * misfits.min() if region.entangled else 0
    odds = priors / (misfits - shared + PIXEL_MISFIT) ** EDGE_WEIGHT
    return np.asarray(odds / odds.sum())


def _excusing_covers(fit: Fit, regions: list[Region]) -> Fit:
    """Where another figure hides an outline, a missing edge counts only a little against it."""
    misses = fit.misses.copy()
    for row, region in enumerate(regions):
        if region.covered:
            hidden = sampled(shrunk(region.view.exposed), fit.polygons[[row]].probes()[0])[0] == 0
            misses[row, hidden] = 0.7 * fit.tolerance[row, 0]
    return replace(fit, misses=misses)


def _priors(region: Region, chances: Image) -> Image:
    """The network's chances of each regular shape, where the region could be one."""
    if region.pulled_out:
        chances = chances + 0.02  # Its edges have vouched for it once already.
    elif region.pieces > 1 or region.intricate:
        return np.zeros_like(chances)
    elif region.covered and region.inradius > MIN_MANY_SIDED:
        chances = chances + 0.01  # The network has seen only a part of it.
    return chances * ((_SIDES <= 6) | (region.inradius > MIN_MANY_SIDED))


def _without_distorted(shapes: dict[int, RegularShape], regions: list[Region]) -> dict[int, RegularShape]:
    """Drops those that fit badly, and with them their like, so that no limit runs through the figures of one form."""
    doubtful: dict[str, list[int]] = defaultdict(list)
    for owner, shape in shapes.items():
        if shape.misfit > CLEAR_MISFIT and not (regions[owner].pulled_out or regions[owner].covered):
            doubtful[shape.name].append(owner)
    distorted = {
        owner for owner, shape in shapes.items() if shape.misfit > MAX_MISFIT and not regions[owner].pulled_out
    }
    for owners in doubtful.values():
        if len(distorted.intersection(owners)) > 0.15 * len(owners):
            distorted.update(owners)
    return {owner: shape for owner, shape in shapes.items() if owner not in distorted}


def _guess(region: Region, sides: int) -> tuple[complex, float, float]:
    """A centre, apothem and facing, from the border's mean and its harmonic of as many waves as sides."""
    border = region.border[:: 1 + len(region.border) // 100].astype(np.float32).view(np.complex64)
    centre = complex(border.sum()) / len(border)
    if not sides:
        return centre, math.sqrt(region.area / math.pi), 0
    corner = cmath.phase(((border - centre) ** int(sides)).sum()) / sides
    return centre, math.sqrt(region.area / sides / math.tan(math.pi / sides)), corner + math.pi / sides


def _shape(region: Region, chances: dict[str, float], polygons: Polygons, row: int, misfit: float) -> RegularShape:
    name = max(chances, key=chances.__getitem__)
    sides = REGULAR[name]
    half_angle = math.pi / sides if sides else 0
    x, y = SHAPES[name][0]
    rotation = math.degrees(polygons.facing[row] + half_angle - math.atan2(y, x)) % (360 / sides) if sides else 0
    centre = complex(polygons.centre[row]) + complex(region.view.left, region.view.top)
    return RegularShape(chances, name, centre, float(polygons.apothem[row]), half_angle, rotation, misfit)


def corners_of_round(region: Region) -> tuple[int, float] | None:
    """The sides and rotation of a polygon with so many that it passes for a circle, from the ripple of its radius."""
    if region.inradius < MIN_RIPPLED:
        return None
    spokes = (region.border - region.border.mean(axis=0)) @ np.array([1j, -1])  # Angle 0 is straight up.
    radii = np.abs(spokes)
    ripples = (spokes / radii) ** MANY_SIDES[:, None] @ (radii - radii.mean()) * 2 / len(radii)
    shares = np.abs(ripples) / (2 * radii.mean() / (MANY_SIDES**2 - 1))
    sides = int(MANY_SIDES[shares.argmax()])
    return (sides, math.degrees(cmath.phase(ripples[shares.argmax()])) % 360 / sides) if shares.max() > 0.65 else None
