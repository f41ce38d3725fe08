"""Part lines by which panels have them.

Closed figures that are laid over each other cross and graze so often that no line of them can be followed. But each has
stretches that only it covers, and ink is there in exactly the panels that have the figure.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import Ink
from autorel_observer.parts.stack import PAGE, Flags, Mask, Points, dilated, places, widened
from autorel_observer.parts.strokes.survey import REACH
from autorel_observer.parts.tracing import Traces

SHORTEST_LAYER = 12
MOST_LAYERS = 24
MINOR = 0.25
"""A layer this much smaller than one that it implies is where that one grazes others."""
ALL, NEARLY_ALL = 0.99, 0.9
"""A drawing that lies this wholly within another's slack must lie this wholly on its ink, if they are in register."""


class Layer(NamedTuple):
    points: Points
    panels: Flags


def near_ink(ink: Ink) -> Flags:
    """By panel and place, whether a line is there or could be hidden there."""
    return np.asarray(dilated(ink.skeleton | ink.opaque, REACH).reshape(ink.count, -1) > 0)


def distinct(points: Points) -> Points:
    """One point for each pixel."""
    return points[np.unique(places(points), return_index=True)[1]]


def find_layers(points: Points, having: Flags) -> list[Layer]:
    """The points in groups, largest first. `having` says by panel and point whether the panel has ink there."""
    codes = np.ascontiguousarray(np.packbits(having, axis=0).T)
    keys = codes.view(f"V{codes.shape[1]}").ravel()
    _, firsts, groups, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    layers = []
    for group in np.argsort(-sizes, kind="stable")[:MOST_LAYERS]:
        own = points[groups == group]
        if len(own) >= SHORTEST_LAYER and len(kept := own[_in_long_stretches(own)]):
            layers.append(Layer(kept, having[:, firsts[group]]))
    return [layer for layer in layers if layer.panels.any()]


def overlaid_figures(ink: Ink, traces: Traces) -> list[Layer]:
    points = distinct(traces.points)
    layers = find_layers(points, _tightest(ink, traces).take(places(points), axis=1))
    return [layer for layer in layers if not _is_overlap(layer, layers)]


def _tightest(ink: Ink, traces: Traces) -> Flags:
    """Near ink, with no slack if the panels need none: figures that differ by little are then told apart."""
    near, on = near_ink(ink), (ink.lines | ink.skeleton | ink.opaque).reshape(ink.count, -1)
    on = widened(on, diagonally=False) > 0
    where, owned = places(traces.points), traces.owners == np.arange(ink.count)[:, None]
    weights = (owned / np.maximum(owned.sum(axis=1, keepdims=True), 1)).astype(np.float32).T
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
    page = np.zeros((PAGE, PAGE), np.uint8)
    page.ravel()[places(points)] = 1
    return dilated(page, 3)


def _in_long_stretches(points: Points) -> NDArray[Any]:
    """False for the crumbs that lie where other lines merely cross or end."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(drawn(points))
    long = np.hypot(boxes[:, cv2.CC_STAT_WIDTH] - 2, boxes[:, cv2.CC_STAT_HEIGHT] - 2) >= SHORTEST_LAYER
    return np.asarray(long[labels.take(places(points)).astype(np.intp)])
