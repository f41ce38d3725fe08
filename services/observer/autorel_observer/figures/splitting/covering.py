"""Separates filled figures that overlap, and completes those that are partly covered."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.coat import usual_colour
from autorel_observer.figures.ink import MIN_CONTRAST, Image, contrast, filled, grown, is_thin, opened, shrunk
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MAX_FACES = 8
"""More are the pieces of crossing outlines, not figures."""
MIN_FACE_AREA = 30
MAX_MODELS = 24
MIN_SHOWN, MAX_SHOWN = 0.55, 1.25
"""What shows of a figure, beside the area of its model. Half a shape is more likely a shape of its own."""
PLAY = 4
"""How far what shows of a figure may stick out of its model."""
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
    regions = dict.fromkeys(region for cell in cells for region in cell)
    if not (covered := [region for region in regions if region.covered]):
        return cells
    whole = (region for region in regions if not (region.covered or region.remnant or region.pieces > 1))
    models = list({(region.box[2:], region.area // 16): region for region in whole}.values())[:MAX_MODELS]
    better = {region: _completed(region, models) for region in covered}
    return [[better.get(region, region) for region in cell] for cell in cells]


def _completed(region: Region, models: list[Region]) -> Region:
    best, least = region, MAX_EDGE_ERROR * len(region.border)
    for model in (model for model in models if _could_be(model, region)):
        error, view = _laid_on(region, model)
        if error < least:
            best, least = replace(model, view=view, held=[], match=None), error
            best.mask, best.coat = model.mask, region.coat
    return best


def _could_be(model: Region, region: Region) -> bool:
    holds = all(own > shown - PLAY for own, shown in zip(model.box[2:], region.box[2:], strict=True))
    return holds and MIN_SHOWN < region.area / model.area < MAX_SHOWN and model.circle[2] > region.circle[2] - 2


def _laid_on(region: Region, model: Region) -> tuple[float, View]:
    """How many pixels the model gets wrong where it best holds what shows, and its view when moved there."""
    evidence = (2 * region.mask.astype(np.float32) - 1) * shrunk(region.view.exposed)
    down, across = (max(0, own - shown) + PLAY for own, shown in zip(model.mask.shape, evidence.shape, strict=True))
    # A cover that reaches the edge of the view is taken to go on beyond it.
    padded = cv2.copyMakeBorder(evidence, down, down, across, across, cv2.BORDER_REPLICATE)
    _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(padded, model.mask.astype(np.float32), cv2.TM_CCORR))
    error = np.count_nonzero(evidence > 0) - score + 0.02 * abs(model.area - region.area)
    return error, model.view._replace(left=region.view.left + x - across, top=region.view.top + y - down)
