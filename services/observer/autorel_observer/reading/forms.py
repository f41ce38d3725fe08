"""Compares a puzzle's regions with each other. A form is a class of them under turn, mirror and scale.

Signatures are aligned by their correlation over all turns. Names are looked up afterwards, and only for the wording.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import UNNAMED, Pose
from autorel_observer.masks import Floats
from autorel_observer.reading.measuring import RAYS, RINGS, Geometry, measured
from autorel_observer.shapes import SHAPES

STEP = 360 / RAYS
PLAIN_LEEWAY = 1.8
"""Two regular polygons with as many sides, and no notch, may differ by so many times the tolerance."""
ORDERS = (12, 10, 9, 8, 7, 6, 5, 4, 3, 2)

_WEIGHTS = np.sqrt((np.arange(RINGS, dtype=np.float32) + 0.5) / RINGS * 2)[:, None]
"""Outer rings stand for more of the area."""
_TURNED = (np.arange(RAYS) + np.arange(RAYS)[:, None]) % RAYS
"""For each turn, the rays that come to lie on the upright ones."""


class Tolerance(NamedTuple):
    """Of the difference between two signatures. Each is so many pixels, and such a share of the reach."""

    mean: tuple[float, float]
    peak: tuple[float, float]

    def at(self, reach: Floats | float) -> tuple[Floats, Floats]:
        return np.float32(self.mean[0]) / reach + self.mean[1], np.float32(self.peak[0]) / reach + self.peak[1]  # type: ignore[return-value]


FINE = Tolerance((0.36, 0.010), (1.5, 0.04))
COARSE = Tolerance((0.7, 0.035), (3, 0.2))
NAMING = Tolerance((0.45, 0.022), (2, 0.1))


class Likeness(NamedTuple):
    form: int
    pose: Pose


class Form(NamedTuple):
    name: str
    mirror_axes: int


_ALONE = Pose(), Form(UNNAMED, 0)


class Signatures:
    """Those of many regions, ready to be compared with one."""

    def __init__(self, geometries: Sequence[Geometry]) -> None:
        self.fields = np.stack([each.signature for each in geometries]) * _WEIGHTS
        self.spectra = np.fft.rfft(self.fields)
        self.reaches = np.array([each.grain for each in geometries], np.float32)
        self.profiles = np.abs(self.spectra[:, :, :7]).reshape(len(geometries), -1) / np.float32(RAYS * RINGS**0.5)
        """They do not change with the pose, and differ no more than the signatures do."""

    def misfits(
        self, model: "Signatures", index: int, chosen: NDArray[np.intp], tolerance: Tolerance
    ) -> tuple[Floats, NDArray[np.intp]]:
        """How far the chosen ones are from one of the model's, as it is and mirrored, where 1 is the tolerance.

        With the turns at which that is so. Both are (2, chosen).
        """
        spectrum = model.spectra[index]
        products = np.einsum("mra,nra->mna", np.stack([spectrum.conj(), spectrum]), self.spectra[chosen])
        turns = np.fft.irfft(products, RAYS).argmax(axis=2)
        field = model.fields[index]
        both = np.stack([field, field[:, -np.arange(RAYS)]])
        rolled = both[np.arange(2)[:, None, None, None], np.arange(RINGS)[:, None], _TURNED[-turns][:, :, None]]
        return _excess(
            self.fields[chosen] - rolled, tolerance, np.minimum(self.reaches[chosen], model.reaches[index])
        ), turns

    def near(self, model: "Signatures", index: int, tolerance: Tolerance, leeway: float = 1) -> NDArray[np.intp]:
        apart = np.linalg.norm(self.profiles - model.profiles[index], axis=1)
        return np.flatnonzero(apart < leeway * tolerance.at(np.minimum(self.reaches, model.reaches[index]))[0])


def _excess(differences: Floats, tolerance: Tolerance, reach: Floats | float) -> Floats:
    squares, (mean, peak) = np.square(differences).reshape(*differences.shape[:-2], -1), tolerance.at(reach)
    return np.asarray(np.sqrt(np.maximum(squares.mean(axis=-1) / mean**2, squares.max(axis=-1) / peak**2)), np.float32)


def classified(
    geometries: Sequence[Geometry], signatures: Signatures, tolerance: Tolerance, whole: bool
) -> tuple[list[Likeness], list[Form]]:
    """The largest region that has no form yet founds one, and each region takes the form that it is nearest to.

    Unless they are `whole` figures, a fine form that only one region has is neither named nor set upright.
    """
    count = len(geometries)
    best, owners, turns, mirrored = (
        np.full(count, 1, np.float32),
        np.full(count, -1),
        np.zeros(count, int),
        np.zeros(count, bool),
    )
    sides = np.array([-1 if each.sides is None else each.sides for each in geometries])
    is_plain = (sides >= 0) & np.array([each.area > 0.96 * each.hull_area for each in geometries])
    founders: list[int] = []
    for index in np.argsort(-signatures.reaches, kind="stable").tolist():
        if owners[index] >= 0:
            continue
        chosen = signatures.near(signatures, index, tolerance, PLAIN_LEEWAY if is_plain[index] else 1)
        if sides[index] >= 0:  # small polygons differ by less than the tolerance, and their sides are surer
            chosen = chosen[(sides[chosen] < 0) | (sides[chosen] == sides[index])]
        if len(chosen) > 1:
            misfits, turned = signatures.misfits(signatures, index, chosen, tolerance)
            misfits /= np.where(is_plain[chosen] & is_plain[index], PLAIN_LEEWAY, 1)
            flipped = misfits[1] < misfits[0]
            better = (least := misfits.min(axis=0)) < best[chosen]
            taken = chosen[better]
            best[taken], owners[taken] = least[better], len(founders)
            mirrored[taken], turns[taken] = flipped[better], np.where(flipped, turned[1], turned[0])[better]
        best[index], owners[index], turns[index], mirrored[index] = 0, len(founders), 0, False
        founders.append(index)
    is_wanted = np.bincount(owners) > (0 if whole or tolerance is COARSE else 1)
    references = [
        _reference(geometries[index], signatures, index, tolerance) if wanted else _ALONE
        for index, wanted in zip(founders, is_wanted, strict=True)
    ]
    each = zip(owners.tolist(), (turns * STEP).tolist(), mirrored.tolist(), strict=True)
    return [Likeness(form, _posed(references[form][0], turn, flip)) for form, turn, flip in each], [
        form for _, form in references
    ]


def _posed(reference: Pose, turn: float, mirrored: bool) -> Pose:
    """Of a region that is its form's founder, mirrored and then turned."""
    rotation = turn + (-reference.rotation if mirrored else reference.rotation)
    period = 360 / reference.symmetry if reference.symmetry else 1
    flipped = None if reference.mirrored is None else reference.mirrored != mirrored
    return Pose(
        rotation=round(rotation % period * bool(reference.symmetry), 1), symmetry=reference.symmetry, mirrored=flipped
    )


def _reference(geometry: Geometry, signatures: Signatures, index: int, tolerance: Tolerance) -> tuple[Pose, Form]:
    """A founder's own pose. It is upright as its named shape is, or else with its mirror axis."""
    field, spectrum, reach = signatures.fields[index], signatures.spectra[index], geometry.grain
    axis = int(np.fft.irfft((spectrum * spectrum).sum(axis=0), RAYS).argmax())
    images = np.concatenate([_TURNED[[round(RAYS / order) for order in ORDERS]], [(axis - np.arange(RAYS)) % RAYS]])
    *turned, flipped = _excess(field[:, images].transpose(1, 0, 2) - field, tolerance, reach).tolist()
    fitting = [
        order for order, misfit in zip(ORDERS, turned, strict=True) if misfit < max(0.35, 0.55 * min(1.8, max(turned)))
    ]
    symmetry = 0 if max(turned) < 0.7 or {5, 4, 3} <= set(fitting) else max(fitting, default=1)
    symmetry = geometry.sides if not symmetry and geometry.sides else symmetry
    name, rotation = UNNAMED, axis * STEP / 2
    templates, names = _templates()
    if tolerance is FINE and len(chosen := templates.near(signatures, index, NAMING)):
        misfits, turns = templates.misfits(signatures, index, chosen, NAMING)
        if (misfit := misfits[0]).min() < 1:
            name, rotation = (
                names[chosen[misfit.argmin()]],
                -turns[0, misfit.argmin()] * STEP if flipped < 1 else rotation,
            )
    is_even = flipped < 1
    pose = Pose(rotation=rotation * is_even, symmetry=symmetry, mirrored=None if is_even else False)
    return pose, Form(name, (symmetry or 12) * is_even)


@cache
def _templates() -> tuple[Signatures, list[str]]:
    geometries = []
    for outline in SHAPES.values():
        corners = [np.rint(16 * (outline * 60 + 64)).astype(np.int32)]
        share = cv2.fillPoly(np.zeros((128, 128), np.uint8), corners, 255, shift=4)
        geometries.append(measured(cv2.polylines(share, corners, True, 255, 2, shift=4)))
    return Signatures(geometries), list(SHAPES)
