"""Separates filled figures that overlap, and completes those that are partly covered."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.coat import usual_colour
from autorel_observer.figures.ink import MIN_CONTRAST, Image, contrast, filled, grown, is_thin, opened, shrunk
from autorel_observer.figures.region import Region

MAX_FACES = 8
"""More are the pieces of crossing outlines, not figures."""
MIN_FACE_AREA = 30
MAX_MODELS = 24
MAX_EDGE_ERROR = 0.6
"""How far, on average, a model's edge may lie from the visible edge of the figure that it completes."""


def faces(region: Region) -> list[Region]:
    """A figure for each fill within the region's dark outlines, but for those of its main colour; largest first.

    There are none unless fills and their outlines are all there is, with no line across or beside them.
    """
    coat, view = region.coat, region.view
    if not coat.line_width or region.hollow:
        return []
    line: Image = region.mask & (contrast(view.pixels, coat.line_colour) < 1.5 * MIN_CONTRAST)
    fills = region.mask & (1 - line) & (view.tone > 0.6 * MIN_CONTRAST)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(opened(fills, 1), connectivity=4)
    order = [n for n in np.argsort(-stats[:, cv2.CC_STAT_AREA]) if n and stats[n, cv2.CC_STAT_AREA] >= MIN_FACE_AREA]
    if count > 4 * MAX_FACES or not 2 <= len(order) <= MAX_FACES:
        return []
    masks = [(labels == n).view(np.uint8) for n in order]
    if any(is_thin(mask, 2) for mask in masks[:3]):  # It is a grey line.
        return []
    reach = round(coat.line_width)
    outlined = [grown(mask) | (grown(grown(mask, 2) & fills | mask, reach) & line) for mask in masks]
    colours = np.array([usual_colour(view, mask) for mask in masks])
    alike = np.abs(colours[:, None] - colours).max(axis=2) < 0.7 * MIN_CONTRAST
    divided = any((outlined[a] & outlined[b]).sum() > 8 * reach for a, b in np.argwhere(np.triu(alike, 1)))
    stray = region.ink & (1 - grown(np.max(outlined, axis=0), 2))
    if divided or cv2.countNonZero(stray) > 0.04 * cv2.countNonZero(line):
        return []
    figures = [filled(mask) for mask, main in zip(outlined, alike[0], strict=True) if not main]
    return [Region.cut(view.under(region.mask & (1 - figure)), figure) for figure in figures]


def completed(cells: list[list[Region]]) -> list[list[Region]]:
    """Gives each covered figure the silhouette of one seen whole in the puzzle, if one agrees with what shows."""
    if not any(region.covered for cell in cells for region in cell):
        return cells
    whole = (region for cell in cells for region in cell if not (region.covered or region.remnant or region.pieces > 1))
    models = list({(region.mask.shape, region.area // 16): region for region in whole}.values())[:MAX_MODELS]
    return [[_completed(region, models) if region.covered else region for region in cell] for cell in cells]


def _completed(region: Region, models: list[Region]) -> Region:
    radius = region.circle[2]
    candidates = [
        model for model in models if 0.8 * region.area < model.area < 2.2 * region.area and radius - 2 < model.circle[2]
    ]
    margin = max((max(model.mask.shape) for model in candidates), default=0)
    evidence = ((2.0 * region.mask - 1) * shrunk(region.view.exposed)).astype(np.float32)
    visible = np.count_nonzero(evidence > 0)
    evidence = np.pad(evidence, margin // 2, constant_values=-1)
    best, least = region, MAX_EDGE_ERROR * len(region.border)
    for model in candidates:
        _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(evidence, model.mask.astype(np.float32), cv2.TM_CCORR))
        error = visible - score + 0.02 * abs(model.area - region.area)
        if error < least:
            view = model.view._replace(left=region.view.left + x - margin // 2, top=region.view.top + y - margin // 2)
            best, least = replace(model, view=view, held=[], match=None), error
    best.coat = region.coat
    return best
