"""The paint of a region: its colour, and the pattern of its fill."""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer import masks
from autorel_observer.reading.scenes import Region, Scene, Shade

BUSY = 0.3
"""The share of a region's inside that must be edges, for it to have a pattern."""
HATCHES = ("vertical lines", "rising lines", "horizontal lines", "falling lines")
"""By the direction across their lines, in steps of 45° from level."""


class Paint(NamedTuple):
    colour: Shade
    fill: str


def paint_of(region: Region, scene: Scene, full: float) -> Paint:
    """`full` is the contrast of the puzzle's strongest ink."""
    colour = region.colour
    if colour is None:
        if region.ground is not None:
            return Paint(_ink(region, scene, full, region.ground), _pattern(region, scene, region.ground))
        pixels, inner = scene.pixels[region.window], masks.shrunk(masks.shrunk(region.mask, 1), 3)
        if masks.area(inner) > 40 and cv2.mean(masks.as_mask(scene.edges[region.window] > 50), inner)[0] > BUSY:
            return Paint(_ink(region, scene, full, inner), _pattern(region, scene, inner))
        inner = inner if masks.area(inner) > 12 else masks.shrunk(region.mask, 1)
        if masks.area(inner) < 0.15 * masks.area(region.mask) + 2:
            return Paint(_ink(region, scene, full, region.mask), "solid")
        step = min(1 + masks.area(inner) // 900, 3)
        colours = (
            pixels[::step, ::step][inner[::step, ::step] > 0] if inner[::step, ::step].any() else pixels[inner > 0]
        )
        colour = masks.usual_colour(colours)
        if np.abs(colour - scene.paper).max() < masks.FAINTEST and cv2.mean(scene.ink[region.window], inner)[0] > 0.08:
            colour = colours.mean(axis=0)  # it holds a mark
    return Paint(colour, "hollow" if np.abs(colour - scene.paper).max() < 12 else "solid")


def _ink(region: Region, scene: Scene, full: float, within: masks.Mask) -> Shade:
    """The colour of thin lines, as it would be if they covered whole pixels."""
    strength = scene.contrast[region.window] * within
    if not (most := int(strength.max())):
        return scene.paper
    away = np.array(cv2.mean(scene.pixels[region.window], masks.as_mask(strength > 0.75 * most))[:3]) - scene.paper
    gain = min(3, full / max(1, np.abs(away).max()))
    return np.asarray(np.clip(scene.paper + away * gain, 0, 255))


def _pattern(region: Region, scene: Scene, inner: masks.Mask) -> str:
    across, down = (slope[region.window][inner > 0] for slope in scene.slopes)
    doubled = np.square(across + 1j * down)
    energy = np.abs(doubled) + 1e-6
    one_way, two_ways = doubled.sum() / energy.sum(), (doubled * doubled / energy).sum() / energy.sum()
    if abs(one_way) > 0.45:
        return HATCHES[round(cmath.phase(one_way) / (math.pi / 2)) % 4]
    marks = cv2.connectedComponents(scene.ink[region.window] * inner)[0] - 1
    if abs(two_ways) < 0.25 or marks > masks.area(inner) / 260 + 3:
        return "dotted"
    return "grid" if two_ways.real > 0 else "cross-hatched"
