"""Reads a frame that every panel shares, such as a small grid or a pie, as the compartments that are filled in.

Filled compartments merge with the dividers and with each other, so only the other panels show where they end.
"""

from functools import reduce

import cv2
import numpy as np

from autorel_observer.figures.ink import MIN_CONTRAST, Image, grown, shrunk
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MIN_COMPARTMENTS, MAX_COMPARTMENTS = 3, 36
MIN_AREA = 60
MIN_FRAMED = 0.75
"""The share of the panels that must show the frame."""
MIN_OVERLAP = 0.93
MAX_SIZE_RATIO = 4


def with_compartments_filled(views: list[View], panels: list[list[Region]]) -> list[list[Region]]:
    """Replaces each frame by its bare outline and a figure for each filled compartment."""
    frames = {index: max(marks, key=lambda mark: mark.area) for index, marks in enumerate(panels) if marks}
    frames = {index: frame for index, frame in frames.items() if frame.match is None}
    needed = max(3, MIN_FRAMED * len(panels))
    if len(frames) < needed:
        return panels
    usual = sorted(frames.values(), key=lambda frame: frame.area)[len(frames) // 2]
    outline = views[0].spread(usual.view, usual.mask)
    frames = {index: frame for index, frame in frames.items() if _coincides(frame, outline, usual.area, views[0])}
    if len(frames) < needed or not (compartments := _compartments([views[index] for index in frames], outline)):
        return panels
    fills = {index: _filled_in(views[index], compartments) for index in frames}
    plain = {index: figures for index, figures in fills.items() if figures is not None}
    if len(plain) < needed or not any(plain.values()):
        return panels
    return [
        [_bare(frames[index]), *plain[index], *(mark for mark in marks if mark is not frames[index])]
        if index in plain
        else marks
        for index, marks in enumerate(panels)
    ]


def _coincides(frame: Region, outline: Image, area: int, whole: View) -> bool:
    common = cv2.min(frame.mask, outline[whole.window_of(frame.view)])
    return cv2.countNonZero(common) > MIN_OVERLAP * max(area, frame.area)


def _compartments(views: list[View], outline: Image) -> list[Region]:
    """The faces between the lines that all the views have, if these are several and of a size."""
    shared = reduce(cv2.min, (grown(view.tone) for view in views))
    faces: Image = outline & (shared < max(MIN_CONTRAST, shared.max() // 2))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(faces, connectivity=4)
    areas = stats[1:, cv2.CC_STAT_AREA]
    large = np.flatnonzero(areas >= MIN_AREA)
    if not MIN_COMPARTMENTS <= len(large) <= MAX_COMPARTMENTS or areas.max() > MAX_SIZE_RATIO * areas[large].min():
        return []
    return [Region.cut(views[0], (labels == number + 1).view(np.uint8)) for number in large]


def _filled_in(view: View, compartments: list[Region]) -> list[Region] | None:
    """None if a compartment holds more than one plain colour."""
    figures = []
    for compartment in compartments:
        own, mask = view.showing(compartment.view), compartment.mask
        tone, spread = (each.item() for each in cv2.meanStdDev(own.tone, mask=shrunk(mask)))
        if spread > MIN_CONTRAST / 2:
            return None
        if tone > MIN_CONTRAST:
            figures.append(Region.masked(own.with_only(mask), mask, settled=True))
    return figures


def _bare(frame: Region) -> Region:
    """The frame's outermost line alone, as dark as its darkest ink."""
    edge = frame.mask - shrunk(frame.mask, 2)
    view = frame.view.painted(edge, frame.ink_colour(edge)).with_only(edge)
    return Region.masked(view, frame.mask, settled=True)
