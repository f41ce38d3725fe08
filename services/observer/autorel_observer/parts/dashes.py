"""Join the dashes of broken lines, so that they are followed as any line is."""

import cv2
import numpy as np

from autorel_observer.parts.outlines import Outlines
from autorel_observer.parts.stack import PAGE, Mask, Points, dilated

LONGEST_DASH, WIDEST_PITCH = 12, 15
DASHES = range(4, 200)
"""In a panel. Fewer are bits of other lines, and more are grain."""
LEAST_DASHED = 0.25
"""The share of panels that must have some."""
STRAIGHT = -0.87
"""The cosine of the angle between a dash's two neighbours, at most."""
ALONE = 1.25
"""How much farther its third neighbour is, at least. In a dotted fill it is as near."""


def with_dashes_joined(lines: Mask, areas: Mask) -> Mask:
    """The bits of line that cling to areas are their sharp corners."""
    marks = Outlines(cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0])
    if len(marks) < DASHES.start:
        return lines
    corners = marks.points.view(np.float32).reshape(-1, 2)
    low, high = np.minimum.reduceat(corners, marks.starts), np.maximum.reduceat(corners, marks.starts)
    short = np.hypot(*(high - low).T) <= LONGEST_DASH
    short &= dilated(areas, 7)[marks.y[marks.starts], marks.x[marks.starts]] == 0
    middles, panels = ((low + high) / 2).view(np.complex64)[short, 0], marks.panels[short]
    dashed = [panel for panel, count in enumerate(np.bincount(panels).tolist()) if count in DASHES]
    if len(dashed) < LEAST_DASHED * len(lines) / PAGE:
        return lines
    links = np.concatenate([_links(middles[panels == panel]) + 1j * PAGE * panel for panel in dashed])
    joined = lines.copy()
    cv2.polylines(joined, list(np.rint(np.stack([links.real, links.imag], axis=-1)).astype(np.int32)), False, 1, 2)
    return joined


def _links(middles: Points) -> Points:
    """Pairs of a dash that lies in line between its two nearest neighbours, and one of those."""
    steps = middles - middles[:, None]
    first, second, third = np.take_along_axis(steps, np.abs(steps).argsort(axis=1)[:, 1:4], axis=1).T
    in_line = (first * second.conj()).real < STRAIGHT * np.abs(first * second)
    chosen = in_line & (np.abs(second) <= WIDEST_PITCH) & (np.abs(third) > ALONE * np.abs(second))
    return np.concatenate([np.column_stack([middles, middles + step])[chosen] for step in (first, second)])
