"""Describe the stencils that fit a puzzle as figures."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.base import Guess
from autorel_common.observation import Colour, Doubt, Figure, Pose
from autorel_observer.parts.ink import Ink
from autorel_observer.parts.stack import PAGE, SIDE, Flags, box_of, coordinates, dilated
from autorel_observer.parts.stencils.catalogue import EIGHTHS, PROFILES, Stencil, corners_of

SAME_ASPECT = 1.2
DOUBT = Doubt(size=0.008, colour=6)
PALEST_PAINT = 240
OTHER_PAINT = 40
STRAY_PAINT, MOST_MISPAINTED = 0.04, 0.3
"""The share of a panel's pixels that may be of another paint than its shapes give, and of panels that may have more."""
SURE_FACE = 30
"""A face with this many pixels clear of lines shows its colour as well as any larger one."""


def as_figures(ink: Ink, stock: list[Stencil], chosen: list[list[int]]) -> list[list[Figure]] | None:
    """Each panel's stencils, the largest first. None if see-through paints cannot give the panels' colours.

    They cannot where one shape hides another, or where the compartments of a frame are filled one by one.
    """
    stencils = [_upright(stencil) for stencil in stock]
    forms, insides = _forms(stencils), np.array([_inside(stencil) for stencil in stencils])
    pages = ink.colours.reshape(ink.count, -1, 3)
    clear = dilated(ink.lines, 3).reshape(ink.count, -1) == 0
    figures, mispainted = [], 0
    for panel, own in enumerate(chosen):
        seen = np.flatnonzero(clear[panel] & insides[own].any(axis=0))
        covers, colours = insides[own][:, seen], pages[panel, seen]
        paints = _unmixed(covers, colours)
        mispainted += _is_mispainted(covers, paints, colours)
        found = [_figure(stencils[index], forms[index], paint) for index, paint in zip(own, paints, strict=True)]
        figures.append(sorted(found, key=lambda figure: -figure.size))
    return figures if mispainted <= MOST_MISPAINTED * ink.count else None


def _upright(stencil: Stencil) -> Stencil:
    """A shape with two mirror axes is taken to stand on its shorter side."""
    profile, turn, width, height = stencil
    if PROFILES[int(profile)].name in ("ellipse", "rectangle", "rhombus") and width > height:
        return np.array([profile, (turn + EIGHTHS // 4) % (EIGHTHS // 2), height, width], np.float32)
    return stencil


def _forms(stencils: list[Stencil]) -> list[int]:
    """For each stencil, the first with its name and proportions."""
    kinds = [(PROFILES[int(stencil[0])].name, np.log(stencil[2] / stencil[3])) for stencil in stencils]
    forms: list[int] = []
    for index, (name, aspect) in enumerate(kinds):
        alike = (f for f in forms if kinds[f][0] == name and abs(kinds[f][1] - aspect) < np.log(SAME_ASPECT))
        forms.append(next(alike, index))
    return forms


def _inside(stencil: Stencil) -> Flags:
    page = np.zeros((PAGE, PAGE), np.uint8)
    cv2.fillPoly(page, [np.rint(coordinates(corners_of(stencil))).astype(np.int32)], 1)
    return page.ravel().view(bool)


def _unmixed(insides: Flags, colours: NDArray[Any]) -> list[Colour]:
    """Each shape's own colour. See-through paints multiply, and a shape is known best where it lies over no other."""
    faces, owners = np.unique((1 << np.arange(len(insides))) @ insides, return_inverse=True)
    covers = faces[:, None] >> np.arange(len(insides)) & 1
    seen = np.array([np.median(colours[owners == face], axis=0) for face in range(len(faces))]).reshape(-1, 3)
    weights = (np.bincount(owners).clip(max=SURE_FACE) / covers.sum(axis=1) ** 3)[:, None]
    logs = np.linalg.lstsq(covers * weights, np.log(np.maximum(seen, 1) / 255) * weights)[0]
    return [(red, green, blue) for red, green, blue in (255 * np.exp(logs.clip(max=0))).round().astype(int).tolist()]


def _is_mispainted(insides: Flags, paints: list[Colour], colours: NDArray[Any]) -> bool:
    mixed = 255 * np.exp(insides.T @ np.log(np.maximum(np.reshape(paints, (-1, 3)), 1) / 255))
    return bool(np.count_nonzero(np.abs(mixed - colours) > OTHER_PAINT) > STRAY_PAINT * colours.size)


def _figure(stencil: Stencil, form: int, paint: Colour) -> Figure:
    profile = PROFILES[int(stencil[0])]
    hollow = min(paint) > PALEST_PAINT
    return Figure(
        shape=[Guess(value=profile.name, p=1)],
        form=form,
        sides=profile.sides,
        x=0.5,
        y=0.5,
        size=2 * float(stencil[2:].max()) / SIDE,
        box=box_of(corners_of(stencil)),
        pose=Pose(rotation=float(stencil[1]) * 360 / EIGHTHS, symmetry=profile.symmetry),
        colour=(255, 255, 255) if hollow else paint,
        line_colour=(0, 0, 0),
        fill=[Guess(value="hollow" if hollow else "solid", p=1)],
        line=[Guess(value="solid", p=1)],
        doubt=DOUBT,
    )
