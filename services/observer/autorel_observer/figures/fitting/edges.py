"""Finds the edges along contours to a fraction of a pixel, for many contours at once.

Points are complex numbers, x + iy, so that a turn is a product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from autorel_observer.figures.ink import Image

PROBES = 48
"""Places along a contour at which its edge is looked for."""
MIN_EDGE = 18
"""The least rise in contrast that counts as an edge."""
MIN_LINE_CONTRAST = 10
"""How much darker than the fill an outline must be."""
_SHARES = np.arange(PROBES) / PROBES
_TANGENT_REACH = 2.5
_RIPPLE = 2
"""Resampling and JPEG leave steps this high beside an edge."""
_DEPTHS = np.arange(-3, 7, dtype=np.float32)
"""Where a probe samples the picture, in pixels from the contour into the ink."""
_STEPS = _DEPTHS[1:] - 0.5
_RISING = np.array([_STEPS < 2, _STEPS * (_STEPS < 2)], np.float32)
_FALLING = np.array([_STEPS > 0, _STEPS * (_STEPS > 0)], np.float32)
"""The weights that give the height of a profile's rise or fall, and its moment about the contour."""


@dataclass
class Edges:
    """A row for each contour, and a column for each probe."""

    points: Image
    inward: Image
    """The direction into the ink."""
    found: Image
    beyond: Image
    """The contrast on the far side of the line."""
    width: Image
    """For each contour, the width of the line that it bounds, or 0 if the ink does not end within reach."""

    @classmethod
    def along(cls, contours: Sequence[Image], tones: Sequence[Image]) -> Self:
        """Each contour is probed in its own picture, or all in one."""
        behind, points, ahead = evenly_along(list(contours), (-_TANGENT_REACH, 0, _TANGENT_REACH))
        inward = -1j * (ahead - behind) / (np.abs(ahead - behind) + 1e-6)
        rays = points[:, None] + inward[:, None] * _DEPTHS[:, None]  # (contour, depth, probe)
        pairs = zip(tones, rays.reshape(len(tones), -1, *rays.shape[1:]), strict=True)
        profiles = np.concatenate([sampled(tone, own) for tone, own in pairs]).astype(np.float32)
        steps = profiles[:, 1:] - profiles[:, :-1]
        rise, edge = (_RISING @ np.maximum(steps - _RIPPLE, 0)).transpose(1, 0, 2)
        fall, end = (_FALLING @ np.maximum(-_RIPPLE - steps, 0)).transpose(1, 0, 2)
        edge, end = edge / (rise + 1e-6), end / (fall + 1e-6)
        width = (middle(fall) > MIN_LINE_CONTRAST) * np.maximum(1, middle(end - edge))
        return cls(points + inward * edge, inward, rise > MIN_EDGE, profiles[:, -2:].min(axis=1), width)

    def __getitem__(self, rows: Image | list[int]) -> Self:
        return type(self)(self.points[rows], self.inward[rows], self.found[rows], self.beyond[rows], self.width[rows])

    def moved(self, shifts: Image) -> Self:
        return type(self)(self.points + shifts, self.inward, self.found, self.beyond, self.width)

    def reversed(self) -> Self:
        return type(self)(
            self.points[:, ::-1], self.inward[:, ::-1], self.found[:, ::-1], self.beyond[:, ::-1], self.width
        )

    def pooled(self, groups: list[list[int]], lengths: Image) -> Self:
        """A row for each group of contours, with its probes shared out by their lengths."""
        picks = np.empty((len(groups), PROBES), np.intp)
        for pick, rows in zip(picks, groups, strict=True):
            travelled = np.cumsum(lengths[rows].repeat(PROBES))
            own, probe = np.divmod(travelled.searchsorted(_SHARES * travelled[-1] + 1e-3), PROBES)
            pick[:] = np.take(rows, own) * PROBES + probe
        points, inward, found, beyond = (
            each.take(picks) for each in (self.points, self.inward, self.found, self.beyond)
        )
        return type(self)(points, inward, found, beyond, self.width[picks[:, 0] // PROBES])

    def colours(self, pixels: Image, depths: Image | float, step: int = 1) -> Image:
        """The pixels at that depth in the ink, as (contour, channel, probe), with each channel in rising order."""
        spots = self.points[:, ::step] + self.inward[:, ::step] * np.asarray(depths, np.float32).reshape(-1, 1)
        colours = sampled(pixels, spots, cv2.INTER_NEAREST).transpose(0, 2, 1).astype(np.int32, order="C")
        colours.sort()
        return colours


def evenly_along(contours: list[Image], shifts: Sequence[float] = (0,)) -> Image:
    """PROBES points at equal steps round each contour, moved on by each shift, as (shift, contour, probe)."""
    corners = as_points(np.concatenate([part for contour in contours for part in (contour, contour[:1])]))
    travelled = np.concatenate([[0], np.cumsum(np.abs(corners[1:] - corners[:-1]), dtype=float)])
    counts = np.array([len(contour) + 1 for contour in contours])
    ends = np.cumsum(counts)
    starts = travelled[ends - counts, None]
    lengths = travelled[ends - 1, None] - starts + 1e-6
    shares = _SHARES + np.reshape(shifts, (-1, 1, 1)) / lengths
    return np.asarray(np.interp(starts + lengths * (shares - np.floor(shares)), travelled, corners), np.complex64)


def as_points(corners: Image) -> Image:
    """Pairs of x and y as complex numbers."""
    return corners.astype(np.float32, order="C").view(np.complex64).ravel()


def sampled(image: Image, points: Image, interpolation: int = cv2.INTER_LINEAR) -> Image:
    """The image's values at complex points."""
    spots = np.ascontiguousarray(points, np.complex64).view(np.float32).reshape(len(points), -1, 2)
    return cv2.remap(image, spots, None, interpolation).reshape(points.shape + image.shape[2:])


def middle(values: Image) -> Image:
    """The median of each row, at a fraction of the cost of numpy's."""
    return np.sort(values)[..., values.shape[-1] // 2]
