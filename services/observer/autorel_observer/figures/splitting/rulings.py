"""Leaves out straight lines that are ruled across the figures.

Cut up by the shapes that they cross, such lines would be many scraps that mean nothing. They are read as parts.
"""

from functools import reduce

import cv2
import numpy as np

from autorel_observer.figures.ink import Image, grown, opened, straight_runs
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MIN_CROSSED_PANELS = 3
CORNER = 0.09
MAX_STROKE_INRADIUS = 4.5
_RUNS = (*straight_runs(21)[:2], *straight_runs(15)[2:])
"""The shortest stretches of a ruled line."""


def without_rulings(views: list[View], cells: list[list[Region]]) -> list[list[Region]]:
    if sum(any(region.remnant for region in cell) for cell in cells) < MIN_CROSSED_PANELS:
        return cells
    # Slanting lines are more often a figure's own, unless they run into a corner of the panel.
    slanting = (
        sum(any(region.remnant and _reaches_a_corner(region) for region in cell) for cell in cells)
        >= MIN_CROSSED_PANELS
    )
    lines = (region for cell in cells for region in cell if region.remnant or _is_stroke(region))
    ruled = {region: runs for region in lines if (runs := _ruled_runs(region, slanting)) is not None}
    if sum(any(region.remnant for region in cell if region in ruled) for cell in cells) < MIN_CROSSED_PANELS:
        return cells
    whole = views[0]
    tracks = np.zeros_like(whole.tone)
    for region, runs in ruled.items():
        tracks[whole.window_of(region.view)] |= grown(runs)
    return [
        [region for region in cell if not _is_ruling(region, tracks[whole.window_of(region.view)])] for cell in cells
    ]


def _reaches_a_corner(region: Region) -> bool:
    left, top, width, height = region.box
    side = region.view.side
    return max(min(left, side - left - width), min(top, side - top - height)) < CORNER * side


def _is_stroke(region: Region) -> bool:
    return not region.pulled_out and region.circle[2] > 3 * region.inradius and region.inradius < MAX_STROKE_INRADIUS


def _ruled_runs(region: Region, slanting: bool) -> Image | None:
    """Its long straight stretches, if they are most of it and are thin."""
    ink = cv2.countNonZero(region.ink)
    if cv2.countNonZero(opened(region.paint, 3)) > 0.25 * ink:
        return None
    runs = reduce(
        cv2.max,
        (cv2.morphologyEx(region.ink, cv2.MORPH_OPEN, run, borderValue=0) for run in _RUNS[: 4 if slanting else 2]),
    )
    return runs if cv2.countNonZero(runs) > 0.75 * ink else None


def _is_ruling(region: Region, tracks: Image) -> bool:
    """Whether it is a scrap, or is outlined by nothing but the lines seen anywhere in the puzzle."""
    on_tracks = tracks[region.border[:, 1], region.border[:, 0]].mean()
    if _is_stroke(region):
        return True
    if region.remnant:
        return bool(on_tracks > 0.3 or cv2.countNonZero(opened(region.paint, 3)) == 0)
    if (not region.hollow and region.contents is None) or (region.settled and region.inradius <= 20):
        return False
    scrappy = region.inradius > 20 or (region.entangled and region.inradius < 7)
    return bool(on_tracks > (0.5 if scrappy else 0.85))
