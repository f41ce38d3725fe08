"""Fits regular polygons and circles to the outer edges of ink, to a fraction of a pixel and many at once.

Points are complex numbers, x + iy, so that a turn is a product.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from autorel_observer.figures.edges import MIN_EDGE, PROBES, sampled
from autorel_observer.figures.ink import Image

_REACH = np.arange(-3.5, 3.6, 0.5, dtype=np.float32)
"""Where a probe samples the picture, in pixels outward from the outline."""
_CORNER_ROUNDING = 1.2


@dataclass(frozen=True)
class Polygons:
    """Regular polygons, one at each index of the arrays. A circle has 0 sides."""

    sides: Image
    centre: Image
    apothem: Image
    """The distance from the centre to a side."""
    facing: Image
    """The direction of one side's outward normal, in radians."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        columns = zip(*[(part.sides, part.centre, part.apothem, part.facing) for part in parts], strict=True)
        return cls(*map(np.concatenate, columns))

    def __getitem__(self, rows: Image | list[int]) -> Self:
        return type(self)(self.sides[rows], self.centre[rows], self.apothem[rows], self.facing[rows])

    def __len__(self) -> int:
        return len(self.sides)

    @property
    def half_angle(self) -> Image:
        """Half the angle that a side takes up, seen from the centre."""
        return np.where(self.sides > 0, np.pi / np.maximum(self.sides, 1), 0)

    def probes(self) -> tuple[Image, Image, Image]:
        """Points spread along each outline, the outward normal at each, and how far along its side it lies."""
        count = np.where(self.sides > 0, self.sides, PROBES)[:, None]
        side, share = np.divmod((np.arange(PROBES) + 0.5) * count / PROBES, 1)
        normals = np.exp(1j * (self.facing[:, None] + side * 2 * np.pi / count))
        along = (2 * share - 1) * ((self.apothem - _CORNER_ROUNDING) * np.tan(self.half_angle))[:, None]
        return self.centre[:, None] + normals * (self.apothem[:, None] + 1j * along), normals, along

    def corners(self, row: int, inset: float = 0) -> Image:
        count, half = self.sides[row] or PROBES, self.half_angle[row]
        directions = np.exp(1j * (self.facing[row] + half + np.arange(count) * 2 * np.pi / count))
        return np.asarray(self.centre[row] + directions * (self.apothem[row] - inset) / np.cos(half))

    def mask(self, row: int, like: Image) -> Image:
        corners = self.corners(row, inset=0.3)  # OpenCV fills every pixel that an edge touches.
        fixed = np.rint(np.stack([corners.real, corners.imag], axis=1) * 16).astype(np.int32)
        return cv2.fillConvexPoly(np.zeros_like(like), fixed, 1, shift=4)


@dataclass(frozen=True)
class Fit:
    polygons: Polygons
    misses: Image
    """For each polygon and probe, how far out the edge lies from the outline; infinite where there is no edge."""

    @property
    def tolerance(self) -> Image:
        """The miss that careless drawing explains."""
        return np.asarray(0.75 + 0.012 * self.polygons.apothem[:, None])

    @property
    def seen(self) -> Image:
        return np.asarray(np.abs(self.misses) < self.tolerance)

    @property
    def misfit(self) -> Image:
        """From 0 for a perfect fit to 1 for none."""
        return np.asarray(np.minimum((self.misses / self.tolerance) ** 2, 1).mean(axis=1))


def fitted(tones: Sequence[Image], guesses: Polygons, rounds: int) -> Fit:
    """Moves, scales and turns each guess onto the edges in its own picture, ignoring whatever else touches it.

    One picture may serve for all the guesses.
    """
    polygons = guesses
    for _ in range(rounds):
        points, normals, along = polygons.probes()
        rays = points.astype(np.complex64)[..., None] + normals.astype(np.complex64)[..., None] * _REACH
        profiles = [sampled(tone, own) for tone, own in zip(tones, np.split(rays, len(tones)), strict=True)]
        misses = _edge_offsets(np.concatenate(profiles))
        effects = np.stack([normals.real, normals.imag, np.ones_like(along), -along], axis=-1)
        step = _robust_solution(effects, misses)
        misses = misses - (effects @ step[..., None])[..., 0]
        polygons = replace(
            polygons,
            centre=polygons.centre + step[:, 0] + 1j * step[:, 1],
            apothem=np.maximum(1, polygons.apothem + step[:, 2]),
            facing=polygons.facing + step[:, 3],
        )
    return Fit(polygons, misses)


def _edge_offsets(profiles: Image) -> Image:
    """Where each profile falls most steeply, with a preference for its middle."""
    falls = np.maximum(0, profiles[..., :-2].astype(np.float32) - profiles[..., 2:])
    places = _REACH[1:-1]
    steepest = places[(falls * np.exp(-(places**2) / 8)).argmax(axis=-1)]
    weights = falls * (np.abs(places - steepest[..., None]) < 1.25)
    total = weights @ np.ones_like(places)
    return np.where(total > 3 * MIN_EDGE, weights @ places / (total + 1e-6), np.inf)


def _robust_solution(effects: Image, misses: Image) -> Image:
    """Least squares, reweighted so that probes which met other ink stop counting."""
    found = np.isfinite(misses)
    targets = np.where(found, misses, 0)[..., None]
    step: Image = np.zeros((len(misses), 4, 1))
    for scale in (1.5, 0.7, 0.5):
        weights = found[..., None] / (1 + ((targets - effects @ step) / scale) ** 2) ** 2
        weighted = (effects * weights).transpose(0, 2, 1)
        step = np.linalg.solve(weighted @ effects + 0.01 * np.eye(4), weighted @ targets)
    return step[..., 0]
