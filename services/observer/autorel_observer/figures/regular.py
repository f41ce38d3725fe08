"""Checks the network's regular shapes against their edges, and measures those that pass."""

from dataclasses import dataclass

import numpy as np

from autorel_observer.figures.ink import Image
from autorel_observer.figures.network import NAMES
from autorel_observer.figures.polygons import Fit, Polygons, fitted
from autorel_observer.figures.region import Region
from autorel_observer.shapes import REGULAR, SHAPES

MIN_CHANCE = 0.004
"""Shapes that the network thinks less likely are not tried."""
MAX_MISFIT = 0.36
MAX_ENTANGLED_MISFIT = 0.65
MIN_MANY_SIDED = 12
"""Under this apothem, more than six sides cannot be told from a circle."""
EDGE_WEIGHT = 6
"""Half the number of independent probes: the power by which a better fit multiplies a shape's odds."""
_REGULAR_NAMES = list(REGULAR)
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
        return float((self.apothem - line_width / 2) / np.cos(self.half_angle))


def regular_shapes(regions: list[Region], chances: Image) -> list[RegularShape | None]:
    """The measured shape of each region that is regular. `chances` has a row for each, over NAMES."""
    pulled_out = np.array([[region.entangled and not region.remnant] for region in regions])
    priors = chances[:, _COLUMNS] + 0.02 * pulled_out  # Their edges have vouched for them once already.
    tried = (priors > MIN_CHANCE) & np.array([region.pieces == 1 and not region.intricate for region in regions])[
        :, None
    ]
    tried &= (np.array(list(REGULAR.values())) < 7) | np.array(
        [[region.inradius > MIN_MANY_SIDED] for region in regions]
    )
    owners, kinds = np.nonzero(tried)
    if not len(owners):
        return [None] * len(regions)
    sides = np.array(list(REGULAR.values()))[kinds]
    guesses = [_guess(regions[owner], count) for owner, count in zip(owners, sides, strict=True)]
    fit = fitted(
        [regions[owner].view.tone for owner in owners], Polygons(sides, *map(np.array, zip(*guesses, strict=True)))
    )
    misfits = fit.misfit
    shapes: list[RegularShape | None] = []
    for index, region in enumerate(regions):
        rows = np.flatnonzero(owners == index)
        limit = MAX_ENTANGLED_MISFIT if region.entangled else MAX_MISFIT * min(1, 0.4 + priors[index].sum())
        if not len(rows) or misfits[rows].min() > limit:
            shapes.append(None)
            continue
        odds = (
            priors[index, kinds[rows]]
            / (misfits[rows] - 0.8 * region.entangled * misfits[rows].min() + 0.03) ** EDGE_WEIGHT
        )
        names = {_REGULAR_NAMES[kind]: float(p) for kind, p in zip(kinds[rows], odds / odds.sum(), strict=True)}
        shapes.append(_shape(region, names, fit, rows[odds.argmax()], float(misfits[rows[odds.argmax()]])))
    return shapes


def _guess(region: Region, sides: int) -> tuple[complex, float, float]:
    """A centre, apothem and facing, from the border's mean and its harmonic of as many waves as sides."""
    border = region.border @ np.array([1, 1j])
    centre = border.mean()
    if not sides:
        return centre, np.sqrt(region.area / np.pi), 0
    corner = np.angle(((border - centre) ** sides).sum()) / sides
    return centre, np.sqrt(region.area / sides / np.tan(np.pi / sides)), corner + np.pi / sides


def _shape(region: Region, chances: dict[str, float], fit: Fit, row: int, misfit: float) -> RegularShape:
    name = max(chances, key=chances.__getitem__)
    polygons, sides = fit.polygons, REGULAR[name]
    half_angle = np.pi / sides if sides else 0
    upright = np.arctan2(*SHAPES[name][0, ::-1])
    rotation = np.degrees(polygons.facing[row] + half_angle - upright) % (360 / sides) if sides else 0
    centre = complex(polygons.centre[row]) + complex(region.view.left, region.view.top)
    return RegularShape(chances, name, centre, float(polygons.apothem[row]), half_angle, float(rotation), misfit)
