"""Everyday closed shapes in every size and turn, and those that may be stretched in every width and height."""

import cmath
import math
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import CENTRE, SIDE, Points, coordinates, places
from autorel_observer.shapes import SHAPES

SAMPLES = 48
"""How many points stand for an outline."""
PROBES = [3, 18, 36, 9, 27, 42, 0, 12, 24, 33, 6, 15, 21, 30, 39, 45]
"""Those that are stored for every stencil, in an order that goes round the outline in ever smaller steps."""
REACHES = np.array([3, 4, 5, *range(6, SIDE // 2, 2)], np.float32)
"""Half widths and half heights."""
MOST_STRETCH = 4.5
SMALLEST_RIGID = 12
"""Smaller polygons and stars cannot be told from a circle where lines cross them."""
_SHARES = 1 / 4, 1 / 3, 1 / 2


class Profile(NamedTuple):
    """A shape with an upright mirror axis, as it lies in the square from -1 to 1."""

    name: str
    sides: int | None
    symmetry: int
    corners: Points
    rigid: bool = False
    """Whether it keeps its proportions."""

    @property
    def turns(self) -> range:
        return range(0, 360 // self.symmetry, 15 if self.rigid else 45)


def _mirrored(name: str, right_half: list[complex], symmetry: int = 1) -> Profile:
    corners = right_half + [-corner.conjugate() for corner in reversed(right_half) if corner.real]
    return Profile(name, len(corners), symmetry, np.array(corners, np.complex64))


def _rigid(name: str, sides: int | None, symmetry: int) -> Profile:
    return Profile(name, sides, symmetry, np.asarray(SHAPES[name] @ (1, 1j), np.complex64), rigid=True)


def _tee(stem: float, bar: float) -> Profile:
    under = (2 * bar - 1) * 1j
    return _mirrored("T", [1 - 1j, 1 + under, stem + under, stem + 1j])


PROFILES = [
    Profile("ellipse", None, 2, _rigid("circle", 0, 0).corners),
    _mirrored("rectangle", [1 - 1j, 1 + 1j], 2),
    _mirrored("rhombus", [-1j, 1, 1j], 2),
    _mirrored("triangle", [-1j, 1 + 1j]),
    *(_mirrored("trapezoid", [top - 1j, 1 + 1j]) for top in (*_SHARES, 2 / 3)),
    *(_mirrored("kite", [-1j, 1 + (2 * top - 1) * 1j, 1j]) for top in _SHARES[:2]),
    *(_tee(stem, bar) for stem, bar in product(_SHARES, _SHARES)),
    *(_rigid(name, sides, sides) for name, sides in [("triangle", 3), ("pentagon", 5), ("hexagon", 6), ("octagon", 8)]),
    *(_rigid(f"{count}-pointed star", points, points) for count, points in [("four", 4), ("five", 5)]),
    _rigid("cross", 12, 4),
]
POSES = [(profile, turn) for profile in PROFILES for turn in profile.turns]

Stencil = NDArray[np.float32]
"""The index of a pose, half the width, half the height, and the centre's x and y from the page's."""
Stencils = NDArray[np.float32]
"""One in each row."""


def _sampled(corners: Points) -> Points:
    closed = np.append(corners, corners[0])
    run = np.append(0, np.abs(np.diff(closed)).cumsum())
    return np.asarray(np.interp((np.arange(SAMPLES) + 0.5) * run[-1] / SAMPLES, run, closed), np.complex64)


_UNIT = np.array([_sampled(profile.corners) for profile, _ in POSES])
_SPINS = np.exp(1j * np.radians([[turn] for _, turn in POSES])).astype(np.complex64)
_PROFILE_KEYS = np.repeat(np.arange(len(PROFILES), dtype=np.float32) * 10, [len(each.turns) for each in PROFILES])
_ACROSS, _DOWN = (_UNIT.real * _SPINS).view(np.float32), (1j * _UNIT.imag * _SPINS).view(np.float32)


def outlines(stencils: Stencils) -> Points:
    """By stencil and sample."""
    poses, centres = stencils[:, 0].astype(np.intp), np.ascontiguousarray(stencils[:, 3:]).view(np.complex64)
    flat = _ACROSS.take(poses, axis=0) * stencils[:, 1:2] + _DOWN.take(poses, axis=0) * stencils[:, 2:3]
    return np.asarray(flat.view(np.complex64) + (centres + CENTRE))


def kinship(stencils: Stencils) -> NDArray[np.float32]:
    """A number that is nearly the same for stencils of one profile and proportions, and far apart otherwise."""
    return np.asarray(_PROFILE_KEYS.take(stencils[:, 0].astype(np.intp)) + np.log(stencils[:, 1] / stencils[:, 2]))


def corners_of(stencil: Stencil) -> Points:
    pose, width, height, x, y = stencil.tolist()
    profile, turn = POSES[int(pose)]
    spin = cmath.rect(1, math.radians(turn))
    return np.asarray(coordinates(profile.corners) @ (width * spin, 1j * height * spin) + (complex(x, y) + CENTRE))


@cache
def catalogue(largest: float) -> tuple[Stencils, NDArray[np.int16]]:
    """The stencils about the page's centre up to a reach, and by probe and stencil a place on the outline."""
    reaches = REACHES[largest >= REACHES]
    stretched = np.array([(w, h) for w, h in product(reaches, reaches) if max(w / h, h / w) <= MOST_STRETCH])
    rigid = reaches[reaches >= SMALLEST_RIGID, None].repeat(2, axis=1)
    sizes = (rigid if profile.rigid else stretched for profile, _ in POSES)
    stencils = np.concatenate([np.insert(own, [0, 2, 2], [pose, 0, 0], axis=1) for pose, own in enumerate(sizes)])
    probes = [places(outlines(some)[:, PROBES]).astype(np.int16) for some in np.array_split(stencils, len(POSES))]
    return stencils, np.ascontiguousarray(np.concatenate(probes).T)
