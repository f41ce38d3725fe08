"""All about a figure but its paint, and the words for it."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from autorel_common.base import Guess
from autorel_common.observation import Pose
from autorel_observer.figures.fitting.templates import Template
from autorel_observer.figures.ink import Image

MAX_GUESSES = 4
MIN_CHANCE = 0.01
"""Less likely readings are not reported."""
MAX_DOT_RADIUS = 4.5
"""Smaller marks have too few pixels to be anything but dots."""

Name = Guess[str]


class Geometry(NamedTuple):
    """Lengths are pixels."""

    shape: list[Name]
    form: int
    sides: int | None
    centre: complex
    radius: float
    pose: Pose
    error: float
    """Of the radius and of the centre."""


def guesses(odds: dict[str, float]) -> list[Name]:
    """The likeliest names."""
    total, likeliest = sum(odds.values()), max(odds, key=odds.__getitem__)
    if odds[likeliest] > (1 - MIN_CHANCE) * total:
        return certainly(likeliest)
    ranked = sorted(((each / total, name) for name, each in odds.items()), reverse=True)[:MAX_GUESSES]
    return [Name(value=name, p=p) for p, name in ranked if p >= MIN_CHANCE]


def by_name(names: Iterable[str], chances: Image) -> dict[str, float]:
    return dict(zip(names, chances.tolist(), strict=True))


@cache
def certainly(name: str) -> list[Name]:
    return [Name(value=name, p=1)]


def pose_of(template: Template, rotation: float) -> Pose:
    symmetry = template.symmetry
    return Pose(rotation=rotation % (360 / symmetry) if symmetry else 0, symmetry=symmetry, mirrored=template.mirrored)
