"""Recognises hatched and dotted fills, whose marks are no figures, and finds the figures that lie on them."""

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import middle
from autorel_observer.figures.ink import (
    MIN_CONTRAST,
    Image,
    area_within,
    closed,
    depth_in,
    filled,
    grown,
    is_thin,
    opened,
    outer_contours,
)
from autorel_observer.figures.region import Region

MAX_GAP = 20
"""The widest gap between the marks of a pattern. Where there are few marks, they must lie closer."""
MIN_CONTACTS = 5
MIN_MARKS = 11
MAX_CELLS = 13
MIN_COVERAGE = 0.5


def is_patterned(region: Region) -> bool:
    """Whether many thin marks, or thin gaps, alternate over most of the inside."""
    if region.contents is None or region.inradius < 7:
        return False
    marks_and_gaps = len(cv2.findContours(region.contents, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0])
    if (marks_and_gaps >= MIN_MARKS or region.contacts > MIN_CONTACTS) and region.weave:
        return True
    many = max(len(outer_contours(region.contents)), region.contacts) >= MIN_MARKS
    if not many and region.contacts < MIN_CONTACTS:
        return False
    sides = _dark_and_light(region)
    if _are_a_few_cells(sides[1]):
        return False
    reach = round(min(MAX_GAP, 3 + region.circle[2] / 3.5) * (0.5 if many else 0.33))
    alternating: Image = closed(sides[0], reach) & closed(sides[1], reach) & region.inside
    if cv2.countNonZero(alternating) < MIN_COVERAGE * cv2.countNonZero(region.inside):
        return False
    return any(is_thin(side, 4) for side in sides)


def on_pattern(region: Region) -> list[Region]:
    """The plain patches of a patterned region that are far broader than its marks and gaps."""
    dark, light = _dark_and_light(region)
    outline = max(1, round(region.coat.line_width))
    patches = _broad_patches(dark) + [grown(patch, outline) & (patch | dark) for patch in _broad_patches(light)]
    return [Region.cut(region.view, filled(patch)) for patch in patches]


def clearest_spot(region: Region, patches: list[Region]) -> tuple[float, float] | None:
    """The point of the pattern that is farthest from its outline and from the patches on it, if there are any."""
    if not patches:
        return None
    hidden = np.max([region.view.spread(patch.view, patch.mask) for patch in patches], axis=0)
    x, y = cv2.minMaxLoc(depth_in(region.inside & (1 - hidden)))[3]
    return x, y


def _are_a_few_cells(light: Image) -> bool:
    """Whether the gaps are a few compact faces, as in a cluster of hollow shapes, and not stripes or a fine mesh."""
    gaps = [gap for gap in outer_contours(light) if cv2.contourArea(gap) > 2]
    compact = sum(cv2.arcLength(gap, closed=True) ** 2 < 22 * cv2.contourArea(gap) for gap in gaps)
    return 3 <= len(gaps) <= MAX_CELLS and compact > 0.6 * len(gaps)


def _dark_and_light(region: Region) -> tuple[Image, Image]:
    tone = region.view.tone
    dark = region.inside & (tone > cv2.mean(tone, region.inside)[0] + MIN_CONTRAST / 4)
    return dark, region.inside - dark


def _broad_patches(side: Image) -> list[Image]:
    depth = depth_in(side)
    ridges = depth[(depth >= grown(depth)) & (side > 0)]
    usual = float(middle(ridges)) if len(ridges) else 0
    if depth.max() < (broad := 4 + 1.7 * usual):
        return []
    contours = outer_contours(opened(side, int(usual) + 1))
    patches = [area_within(contour, side) for contour in contours]
    return [patch for patch in patches if (depth * patch).max() >= broad]
