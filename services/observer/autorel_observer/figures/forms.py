"""Sorts figures of any shape into forms, and finds how each is turned and mirrored.

A figure is compared by its polar map: the signed distance to its edge, at fixed angles and shares of its radius. A
turn shifts the map along its angles, so one Fourier transform tries every turn.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from autorel_common.observation import Pose
from autorel_observer.figures.fitting.edges import sampled
from autorel_observer.figures.ink import Image, depth_in, outer_contours
from autorel_observer.shapes import SHAPES, placed

ANGLES = 240
MAX_SYMMETRY = 32
MIN_LIKENESS = 0.2
"""Figures whose embeddings have a smaller product are not compared."""
SURE_GAP = 0.5
"""With so close a match, no other form is tried."""
TWIN_LIKENESS = 0.85
"""With a greater one they look the same to the network."""
_GRID = np.linspace(0.1, 1.05, 14)[:, None] * -1j * np.exp(2j * np.pi * np.arange(ANGLES) / ANGLES)
_GRID = _GRID.astype(np.complex64)
_FAR = 0.3
"""Distances are capped at this share of the radius."""
_OUTLIERS = _GRID.size // 100


class PolarMap:
    def __init__(self, body: Image) -> None:
        moments = cv2.moments(body, binaryImage=True)
        centre = complex(moments["m10"], moments["m01"]) / moments["m00"]
        corners = np.concatenate(outer_contours(body))[:, 0] @ np.array([1, 1j])
        self.radius = float(np.abs(corners - centre).max()) + 0.5
        pad = int(
            1.05 * self.radius - min(centre.real, centre.imag, *np.subtract(body.shape, (centre.imag, centre.real)))
        )
        pad = max(0, pad) + 2
        body = cv2.copyMakeBorder(body, pad, pad, pad, pad, cv2.BORDER_CONSTANT, value=0)
        distance = depth_in(1 - body) - depth_in(body) + body
        self.values = np.clip(
            sampled(distance, centre + pad * (1 + 1j) + self.radius * _GRID) / self.radius, -_FAR, _FAR
        )
        self.spectrum = np.fft.rfft(self.values)

    def match(self, reference: "PolarMap", mirrored: bool) -> tuple[float, float]:
        """The turn, in degrees, that best lays the reference on this map, and the gap that then remains."""
        other = reference.spectrum if mirrored else reference.spectrum.conj()
        overlap = np.fft.irfft((self.spectrum * other).sum(axis=0))
        shift = int(overlap.argmax())
        return shift * 360 / ANGLES, self.gap(reference, shift, mirrored)

    def gap(self, reference: "PolarMap", shift: int, mirrored: bool = False) -> float:
        """The largest distance between the two edges, bar a few outliers, as a share of the radius."""
        turned = np.roll(reference.values[:, ::-1] if mirrored else reference.values, shift + mirrored, axis=1)
        gaps = np.abs(self.values - turned).ravel()
        return float(np.partition(gaps, -_OUTLIERS)[-_OUTLIERS])

    @cached_property
    def relief(self) -> float:
        """How far it is from round, as a share of the radius."""
        return float(np.ptp(self.values, axis=1).max())

    @property
    def tolerance(self) -> float:
        """The gap that pixels and line widths explain."""
        return 0.028 + 1.15 / self.radius


@dataclass(frozen=True)
class Sighting:
    """A figure as the forms know it."""

    map: PolarMap
    name: str | None
    """Set only where the network is sure."""
    embedding: Image
    partial: bool
    """Whether some of it may be hidden."""


@dataclass(frozen=True)
class Form:
    """Figures that are alike but for size, pose and paint, represented by the largest."""

    model: Sighting

    def pose_of(self, figure: Sighting) -> tuple[float, Pose]:
        """How well the figure matches, where up to 1 is a match, and its pose if it does."""
        matches = [(*figure.map.match(self.model.map, flip), flip) for flip in (False, True)[: 1 + self.chiral]]
        turn, gap, flip = min(matches, key=lambda match: match[1])
        own_turn, own_flip = self._own_pose
        rotation = (turn + (-own_turn if flip else own_turn)) % (360 / self.symmetry) if self.symmetry else 0
        pose = Pose(rotation=rotation, symmetry=self.symmetry, mirrored=flip != own_flip if self.chiral else None)
        alike = figure.embedding @ self.model.embedding > TWIN_LIKENESS or (
            figure.name and figure.name == self.model.name
        )
        leeway = (1.5 if alike else 1) * (2.2 if figure.partial else 1)
        relief = max(figure.map.relief, self.model.map.relief)  # Shallow points or scallops must agree too.
        return gap / min(leeway * figure.map.tolerance, max(figure.map.tolerance, 0.7 * relief)), pose

    @cached_property
    def symmetry(self) -> int:
        own = self.model.map
        if own.relief < 1.2 * own.tolerance:
            return 0
        power = (np.abs(own.spectrum) ** 2).sum(axis=0)
        orders = [n for n in range(MAX_SYMMETRY, 1, -1) if power[n::n].sum() > 0.6 * power[1:].sum()]
        return next((n for n in orders if own.gap(own, round(ANGLES / n)) < 1.7 * own.tolerance), 1)

    @cached_property
    def chiral(self) -> bool:
        return self._reflection[1] > 1.7 * self.model.map.tolerance

    @cached_property
    def _reflection(self) -> tuple[float, float]:
        return self.model.map.match(self.model.map, mirrored=True)

    @cached_property
    def _own_pose(self) -> tuple[float, bool]:
        """The model's turn and mirroring: from the upright shape if it has a name, and from a mirror axis if any."""
        turn, flip = 0.0, False
        if self.model.name in SHAPES:
            matches = [(*self.model.map.match(_upright(self.model.name), flip), flip) for flip in (False, True)]
            turn, _, flip = min(matches, key=lambda match: match[1])
        if self.chiral:
            return turn, flip
        axis, step = self._reflection[0] / 2, 180 / max(1, self.symmetry)
        return axis + step * round((turn - axis) / step), False


def sort_into_forms(figures: list[Sighting]) -> list[tuple[int, Pose]]:
    """The form and pose of each figure. Forms are numbered from 0."""
    forms: list[Form] = []
    found = {}
    for index in sorted(range(len(figures)), key=lambda index: (figures[index].partial, -figures[index].map.radius)):
        figure = figures[index]
        likeness = [float(form.model.embedding @ figure.embedding) for form in forms]
        nearest = [number for number in np.argsort(likeness)[::-1][:6].tolist() if likeness[number] > MIN_LIKENESS]
        gap, pose, number = np.inf, Pose(), 0
        for candidate in nearest:
            if gap > SURE_GAP and (match := forms[candidate].pose_of(figure))[0] < gap:
                (gap, pose), number = match, candidate
        if gap > 1:
            forms.append(Form(figure))
            pose, number = forms[-1].pose_of(figure)[1], len(forms) - 1
        found[index] = number, pose
    return [found[index] for index in range(len(figures))]


@cache
def _upright(name: str) -> PolarMap:
    corners = [np.rint(placed(SHAPES[name], 64, 64, 60)).astype(np.int32)]
    return PolarMap(cv2.fillPoly(np.zeros((129, 129), np.uint8), corners, 1))
