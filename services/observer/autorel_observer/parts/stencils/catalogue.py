"""Everyday closed shapes about one centre, in every width, height and eighth of a turn."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import CENTRE, SIDE, Points, places
from autorel_observer.shapes import SHAPES

SAMPLES = 96
"""How many points stand for an outline."""
PROBES = 12
"""How many of them are tried for every stencil."""
STEP = 2
REACHES = np.arange(4, SIDE // 2, STEP, dtype=np.float32)
"""Half widths and half heights."""
EIGHTHS = 8
_SHARES = 1 / 4, 1 / 3, 1 / 2


class Profile(NamedTuple):
    """A shape with an upright mirror axis, as it lies in the square from -1 to 1."""

    name: str
    sides: int | None
    symmetry: int
    corners: Points


def _mirrored(name: str, right_half: list[complex], symmetry: int = 1) -> Profile:
    corners = right_half + [-corner.conjugate() for corner in reversed(right_half) if corner.real]
    return Profile(name, len(corners), symmetry, np.array(corners, np.complex64))


def _named(name: str, sides: int | None, symmetry: int, shape: str) -> Profile:
    return Profile(name, sides, symmetry, np.asarray(SHAPES[shape] @ (1, 1j), np.complex64))


def _tee(stem: float, bar: float) -> Profile:
    under = (2 * bar - 1) * 1j
    return _mirrored("T", [1 - 1j, 1 + under, stem + under, stem + 1j])


PROFILES = [
    _named("ellipse", None, 2, "circle"),
    _mirrored("rectangle", [1 - 1j, 1 + 1j], 2),
    _mirrored("rhombus", [-1j, 1, 1j], 2),
    _mirrored("triangle", [-1j, 1 + 1j]),
    _named("triangle", 3, 1, "triangle"),
    _named("pentagon", 5, 1, "pentagon"),
    _named("hexagon", 6, 2, "hexagon"),
    *(_mirrored("trapezoid", [top - 1j, 1 + 1j]) for top in (*_SHARES, 2 / 3)),
    *(_mirrored("kite", [-1j, 1 + (2 * top - 1) * 1j, 1j]) for top in _SHARES[:2]),
    *(_tee(stem, bar) for stem, bar in product(_SHARES, _SHARES)),
]


def _sampled(corners: Points) -> Points:
    closed = np.append(corners, corners[0])
    run = np.append(0, np.abs(np.diff(closed)).cumsum())
    return np.asarray(np.interp((np.arange(SAMPLES) + 0.5) * run[-1] / SAMPLES, run, closed), np.complex64)


_OUTLINES = np.array([_sampled(profile.corners) for profile in PROFILES])
_SPINS = np.exp(2j * np.pi * np.arange(EIGHTHS) / EIGHTHS).astype(np.complex64)

Stencil = NDArray[np.float32]
"""The index of a profile, eighths of a turn, half the width and half the height."""
Stencils = NDArray[np.float32]
"""One in each row."""


def _laid(stencils: Stencils, unit: NDArray[Any]) -> Points:
    """Where points of the profiles' square lie on the page."""
    turn, width, height = (stencils[..., column, None] for column in (1, 2, 3))
    return np.asarray((unit.real * width + 1j * (unit.imag * height)) * _SPINS[turn.astype(int)] + CENTRE, np.complex64)


def outlines(stencils: Stencils, every: int = 1) -> Points:
    return _laid(stencils, _OUTLINES[:, ::every][stencils[..., 0].astype(int)])


def line_of(stencil: Stencil) -> Points:
    """The outline with a point in every pixel."""
    points = outlines(stencil)
    return np.asarray(np.linspace(points, np.roll(points, -1), 4, endpoint=False).T.ravel(), np.complex64)


def corners_of(stencil: Stencil) -> Points:
    return _laid(stencil, PROFILES[int(stencil[0])].corners)


@cache
def catalogue() -> tuple[Stencils, NDArray[np.int16]]:
    """All stencils, and by probe and stencil a place on the outline."""
    poses = [(index, turn) for index, each in enumerate(PROFILES) for turn in range(EIGHTHS // each.symmetry)]
    sizes = np.array(list(product(REACHES, REACHES)))
    stencils = np.hstack([np.repeat(poses, len(sizes), axis=0), np.tile(sizes, (len(poses), 1))]).astype(np.float32)
    return stencils, np.ascontiguousarray(places(outlines(stencils, SAMPLES // PROBES)).T, np.int16)
