"""Small marks among the lines: dots, which are areas, and dashes, which are joined and followed as any line is."""

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.outlines import Shape
from autorel_observer.parts.stack import PAGE, Indices, Mask, Points, around, coordinates

LARGEST_MARK = 14
NARROWEST_DOT, MOST_OBLONG, PALEST_DOT = 3, 1.5, 80
LONGEST_DASH, WIDEST_PITCH = 12, 15
DASHES = range(4, 200)
"""In a panel. Fewer are bits of other lines, and more are grain."""
LEAST_DASHED = 0.25
"""The share of panels that must have some."""
STRAIGHT = -0.87
"""The cosine of the angle between a dash's two neighbours, at most."""
ALONE = 1.25
"""How much farther its third neighbour is, at least. In a dotted fill it is as near."""

Boxes = Indices
"""Rows of x, y, width and height in the stack."""


def small_marks(shapes: list[Shape]) -> Boxes:
    small = [box for shape in shapes if max((box := cv2.boundingRect(shape[0]))[2:]) <= LARGEST_MARK]
    return np.array(small, np.intp).reshape(-1, 4)


def dots(marks: Boxes, ground: Pixels, stout: Pixels, widest: int) -> list[tuple[slice, slice]]:
    """Windows on the compact marks that touch no area. `stout` is the darkness of all but the finest ink."""
    x, y, width, height = marks.T
    short, long = np.minimum(width, height), np.maximum(width, height)
    compact = (short >= NARROWEST_DOT) & (long <= np.minimum(widest, MOST_OBLONG * short))
    compact &= stout[y + height // 2, x + width // 2] > PALEST_DOT
    found = []
    for left, top, across, down in marks[compact].tolist():
        window = np.s_[top - 1 : top + down + 1, left - 1 : left + across + 1]
        if ground[window].max() <= PALEST_DOT and np.count_nonzero(stout[window] > PALEST_DOT) > across * down / 2:
            found.append(window)
    return found


def with_dashes_joined(lines: Mask, marks: Boxes, areas: Mask) -> Mask:
    """The marks that cling to areas are their sharp corners."""
    if len(marks) < DASHES.start:
        return lines
    x, y, width, height = marks.T
    clinging = areas.take(around((y + height // 2) * PAGE + x + width // 2, 7), mode="clip").any(axis=1)
    short = (np.hypot(width - 1, height - 1) <= LONGEST_DASH) & ~clinging
    middles, panels = (x + (width - 1) / 2 + 1j * (y + (height - 1) / 2))[short].astype(np.complex64), y[short] // PAGE
    dashed = [panel for panel, count in enumerate(np.bincount(panels).tolist()) if count in DASHES]
    if len(dashed) < LEAST_DASHED * len(lines) / PAGE:
        return lines
    links = np.concatenate([_links(middles[panels == panel]) for panel in dashed])
    return np.asarray(cv2.polylines(lines.copy(), list(np.rint(coordinates(links)).astype(np.int32)), False, 1, 2))


def _links(middles: Points) -> Points:
    """Pairs of a dash that lies in line between its two nearest neighbours, and one of those."""
    nearest = middles[np.abs(middles - middles[:, None]).argsort(axis=1)[:, 1:4].T]
    steps = nearest - middles
    first, second, third = np.abs(steps)
    in_line = (steps[0] * steps[1].conj()).real < STRAIGHT * first * second
    chosen = in_line & (second <= WIDEST_PITCH) & (third > ALONE * second)
    return np.column_stack([np.tile(middles[chosen], 2), nearest[:2, chosen].ravel()])
