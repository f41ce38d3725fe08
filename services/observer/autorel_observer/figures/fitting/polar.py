"""Compares figures of any shape, whatever their size and turn.

A figure's polar map is the signed distance to its edge, at fixed angles and shares of its radius. A turn shifts the map
along its angles, so one Fourier transform tries every turn.
"""

from functools import cached_property

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import as_points
from autorel_observer.figures.ink import Image, depth_in, outer_contours, padded
from autorel_observer.figures.view import MARGIN

ANGLES = 240
_ANGLES = np.arange(ANGLES)
_GRID = (np.linspace(0.1, 1.05, 14)[:, None] * -1j * np.exp(2j * np.pi * _ANGLES / ANGLES)).astype(np.complex64)
_ALL_RINGS = np.ones(len(_GRID), np.complex64)
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_FAR = 0.3
"""Distances are capped at this share of the radius."""
_OUTLIERS = _GRID.size // 100


class PolarMap:
    def __init__(self, body: Image) -> None:
        moments = cv2.moments(body)
        centre = complex(moments["m10"], moments["m01"]) / moments["m00"]
        self.radius = float(np.abs(as_points(np.concatenate(outer_contours(body))) - centre).max()) + 0.5
        self.tolerance = 0.028 + 1.15 / self.radius
        """The gap that pixels and line widths explain."""
        self.values = _signed_distances(body, centre, self.radius)
        self.spectrum = np.fft.rfft(self.values)

    def best_match(self, reference: "PolarMap", chiral: bool) -> tuple[float, float, bool]:
        """The turn and gap of `match`, and whether the reference is mirrored, which only a `chiral` one may be."""
        matches = [(*self.match(reference, flip), flip) for flip in (False, True)[: 1 + chiral]]
        return min(matches, key=lambda match: match[1])

    def match(self, reference: "PolarMap", mirrored: bool) -> tuple[float, float]:
        """The turn, in degrees, that best lays the reference on this map, and the gap that then remains."""
        other = reference.spectrum if mirrored else reference.spectrum.conj()
        shift = int(np.fft.irfft(_ALL_RINGS @ (self.spectrum * other)).argmax())
        return shift * 360 / ANGLES, self.gap(reference, shift, mirrored)

    def gap(self, reference: "PolarMap", shift: int, mirrored: bool = False) -> float:
        """The largest distance between the two edges, bar a few outliers, as a share of the radius."""
        turned = reference.values.take(shift - _ANGLES if mirrored else _ANGLES - shift, axis=1)
        gaps = cv2.absdiff(self.values, turned).ravel()
        gaps.partition(-_OUTLIERS)
        return float(gaps[-_OUTLIERS])

    @cached_property
    def relief(self) -> float:
        """How far it is from round, as a share of the radius."""
        return float((self.values.max(axis=1) - self.values.min(axis=1)).max())


def _signed_distances(body: Image, centre: complex, radius: float) -> Image:
    """From each point of the grid to the body's edge, as shares of the radius, and negative inside it."""
    pad = max(0, round(_FAR * radius) - MARGIN) + 2
    body = padded(body, pad)
    distance = depth_in((body == cv2.erode(body, _CROSS)).view(np.uint8))
    np.negative(distance, out=distance, where=body.view(bool))
    spots = (centre + pad * (1 + 1j) + radius * _GRID).view(np.float32).reshape(-1, ANGLES, 2)
    values = cv2.remap(distance, spots, None, cv2.INTER_LINEAR, borderValue=radius)
    return np.asarray((values / radius).clip(-_FAR, _FAR))
