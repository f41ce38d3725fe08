"""Describe stencils as the figures of the observation."""

from functools import cache
from math import inf, log
from typing import Any

import numpy as np

from autorel_common.base import Guess
from autorel_common.observation import UNNAMED, Doubt, Figure, Pose
from autorel_observer.parts.stack import SIDE, Mask, box_of
from autorel_observer.parts.stencils.catalogue import POSES, Stencil, Stencils, corners_of
from autorel_observer.parts.stencils.paints import Paint

SAME_ASPECT = log(1.17)
SAME_REACH = 1.5
"""How far off a half width may be, which matters most to the proportions of a small shape."""
SEEN, WORKED_OUT = Doubt(size=0.008, position=0.01, colour=4), Doubt(size=0.008, position=0.01, colour=20)

_EQUAL_SIDED = {"ellipse": ("circle", 0, 0), "rectangle": ("square", 4, 4), "rhombus": ("square", 4, 4)}
_SOLID, _HOLLOW = [Guess[str](value="solid", p=1)], [Guess[str](value="hollow", p=1)]

Outline = dict[str, Any]
"""The fields of a figure that do not depend on its paint."""


def describe(stock: Stencils, chosen: list[list[int]], paints: list[list[Paint]]) -> list[list[Figure]]:
    """Each panel's stencils, the largest first."""
    forms: list[tuple[str, float]] = []
    surest_first = sorted(set[int]().union(*chosen), key=lambda index: -stock[index, 1:3].min())
    outlines = {index: _outline(stock[index], forms) for index in surest_first}
    figure = cache(lambda index, paint: Figure(**outlines[index], **_painted(paint)))
    panels = (map(figure, own, theirs) for own, theirs in zip(chosen, paints, strict=True))
    return [sorted(own, key=lambda each: -each.size) for own in panels]


def leftover(stray: Mask, form: int) -> Figure:
    """The lines of a page that no stencil fits, so that it is not taken for one that lacks them."""
    y, x = np.nonzero(stray)
    box = left, top, width, height = box_of(x + 1j * y)
    middle = {"x": left + width / 2, "y": top + height / 2, "size": max(width, height), "box": box}
    paint = _painted(Paint(None))
    return Figure(shape=[Guess(value=UNNAMED, p=1)], form=form, pose=Pose(), line=_SOLID, **middle | paint)


def _outline(stencil: Stencil, forms: list[tuple[str, float]]) -> Outline:
    """A shape with two mirror axes is taken to stand on its shorter side."""
    pose, width, height, x, y = stencil.tolist()
    (name, sides, symmetry, *_), turn = POSES[int(pose)]
    if name in _EQUAL_SIDED and abs(width - height) <= SAME_REACH:
        turn += 45 * (name == "rhombus")
        name, sides, symmetry = _EQUAL_SIDED[name]
    elif name in _EQUAL_SIDED and width > height:
        width, height, turn = height, width, turn + 90
    return {
        "shape": [Guess(value=name, p=1)],
        "form": _form(name, width, height, forms),
        "sides": sides,
        "x": 0.5 + x / SIDE,
        "y": 0.5 + y / SIDE,
        "size": 2 * max(width, height) / SIDE,
        "box": box_of(corners_of(stencil)),
        "pose": Pose(rotation=turn % (360 / symmetry) if symmetry else 0, symmetry=symmetry),
        "line": _SOLID,
        "see_through": True,
    }


def _form(name: str, width: float, height: float, forms: list[tuple[str, float]]) -> int:
    """The index of the form of that name whose proportions are nearest. A new form is added."""
    aspect = log(width / height)
    gaps = [abs(aspect - theirs) if kind == name else inf for kind, theirs in forms]
    if min(gaps, default=inf) <= max(SAME_ASPECT, SAME_REACH / min(width, height)):
        return gaps.index(min(gaps))
    forms.append((name, aspect))
    return len(forms) - 1


def _painted(paint: Paint) -> dict[str, Any]:
    if paint.grey is None:
        return {"colour": (255, 255, 255), "line_colour": (0, 0, 0), "fill": _HOLLOW, "doubt": SEEN}
    doubt = SEEN if paint.bare else WORKED_OUT
    return {"colour": (paint.grey,) * 3, "line_colour": (0, 0, 0), "fill": _SOLID, "doubt": doubt}
