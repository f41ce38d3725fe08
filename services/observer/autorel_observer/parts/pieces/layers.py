"""Part lines by which panels have them.

Closed figures that are laid over each other cross and graze so often that no line of them can be followed. But each has
stretches that only it covers, and ink is there in exactly the panels that have the figure.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.lines.survey import REACH
from autorel_observer.parts.outlines import contours_of
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import PAGE_AREA, Flags, Mask, Points, dilated, marked, places, widened

SHORTEST_LAYER = 12
MOST_LAYERS = 24
MINOR = 0.25
"""A layer this much smaller than one that it implies is where that one grazes others."""
ALL, NEARLY_ALL = 0.99, 0.9
"""A drawing that lies this wholly within another's slack must lie this wholly on its ink, if they are in register."""


class Layer(NamedTuple):
    points: Points
    panels: Flags


def near_ink(scan: Scan) -> Flags:
    """By panel and place, whether a line is there or could be hidden there."""
    return np.asarray(dilated(scan.linework.skeleton | scan.ink.opaque, REACH).reshape(scan.count, -1).view(bool))


def distinct(points: Points) -> Points:
    """One point for each pixel."""
    chosen = np.full(PAGE_AREA, -1)
    chosen[places(points)] = np.arange(len(points))
    return points.take(chosen[chosen >= 0])


def find_layers(points: Points, having: Flags) -> list[Layer]:
    """The points in groups, largest first. `having` says by panel and point whether the panel has ink there."""
    keys = (1 << np.arange(len(having))) @ having
    _, firsts, groups, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    largest = np.argsort(-sizes, kind="stable")[: min(MOST_LAYERS, np.count_nonzero(sizes >= SHORTEST_LAYER))]
    layers = [Layer(_long_stretches(points[groups == group]), having[:, firsts[group]]) for group in largest.tolist()]
    return [layer for layer in layers if len(layer.points) and layer.panels.any()]


def overlaid_figures(scan: Scan) -> list[Piece]:
    points = distinct(scan.linework.traces.points)
    layers = find_layers(points, _tightest(scan).take(places(points), axis=1))
    return [Piece("stroke", *layer) for layer in layers if not _is_overlap(layer, layers)]


def _tightest(scan: Scan) -> Flags:
    """Near ink, with no slack if the panels need none: figures that differ by little are then told apart."""
    inked = (scan.ink.lines | scan.ink.opaque).reshape(scan.count, -1)
    near, on = near_ink(scan), np.asarray(widened(inked, diagonally=False), bool)
    owners, where = np.divmod(scan.linework.traces.pixels[::3], PAGE_AREA)
    owned = owners[:, None] == np.arange(scan.count)
    weights = (owned / np.maximum(owned.sum(axis=0), 1)).astype(np.float32)
    contained = near.take(where, axis=1) @ weights > ALL
    return on if (on.take(where, axis=1) @ weights)[contained].min(initial=1) > NEARLY_ALL else near


def _is_overlap(layer: Layer, layers: list[Layer]) -> bool:
    """Where two figures run together, ink is in the panels that have either. That is no third figure."""
    implied = [other for other in layers if other is not layer and not (other.panels > layer.panels).any()]
    if not implied:
        return False
    explained = (np.any([other.panels for other in implied], axis=0) == layer.panels).all()
    return bool(explained or len(layer.points) < MINOR * max(len(other.points) for other in implied))


def drawn(points: Points) -> Mask:
    """A page with the points on it, boldly enough to join up."""
    return dilated(marked(places(points)), 3)


def _long_stretches(points: Points) -> Points:
    """Without the crumbs that lie where other lines merely cross or end."""
    page = drawn(points)
    for contour in contours_of(page, cv2.RETR_EXTERNAL):
        _, _, width, height = cv2.boundingRect(contour)
        if math.hypot(width - 2, height - 2) < SHORTEST_LAYER:
            cv2.fillPoly(page, [contour], 0)
    return points.compress(page.take(places(points)))
