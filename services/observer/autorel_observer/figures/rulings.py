"""Leaves out straight lines that are ruled across the figures.

Cut up by the shapes that they cross, such lines would be many scraps that mean nothing. They are read as parts.
"""

import cv2
import numpy as np

from autorel_observer.figures.ink import Image, grown, opened
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MIN_CROSSED_PANELS = 3
MAX_STROKE_INRADIUS = 4.5
_RUN = np.ones((1, 21), np.uint8)
"""The shortest stretch of a ruled line."""


def without_rulings(views: list[View], cells: list[list[Region]]) -> list[list[Region]]:
    if sum(any(region.remnant and _is_ruled(region) for region in cell) for cell in cells) < MIN_CROSSED_PANELS:
        return cells
    whole = views[0]
    tracks = np.zeros_like(whole.tone)
    for region in (region for cell in cells for region in cell):
        if (region.remnant or region.inradius < MAX_STROKE_INRADIUS) and _is_ruled(region):
            tracks[whole.window_of(region.view)] |= grown(_runs(region.ink))
    return [
        [region for region in cell if not _is_ruling(region, tracks[whole.window_of(region.view)])] for cell in cells
    ]


def _runs(ink: Image) -> Image:
    level, upright = (cv2.morphologyEx(ink, cv2.MORPH_OPEN, run, borderValue=0) for run in (_RUN, _RUN.T))
    return cv2.max(level, upright)


def _is_ruled(region: Region) -> bool:
    ink = cv2.countNonZero(region.ink)
    return cv2.countNonZero(_runs(region.ink)) > 0.75 * ink and cv2.countNonZero(opened(region.paint, 2)) < 0.25 * ink


def _is_ruling(region: Region, tracks: Image) -> bool:
    """Whether it is a scrap, or is outlined by nothing but the lines seen anywhere in the puzzle."""
    on_tracks = tracks[region.border[:, 1], region.border[:, 0]].mean()
    if region.inradius < MAX_STROKE_INRADIUS and region.circle[2] > 3 * region.inradius:
        return True
    if region.remnant:
        return bool(on_tracks > 0.3 or cv2.countNonZero(opened(region.paint, 3)) == 0)
    if not region.hollow and region.contents is None:
        return False
    scrappy = region.inradius > 20 or (region.entangled and region.inradius < 7)
    return bool(on_tracks > (0.5 if scrappy else 0.85))
