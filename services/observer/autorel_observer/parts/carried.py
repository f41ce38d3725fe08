"""Take a carrier apart: into the lines that come and go together, its rider, and a mark that travels along it."""

from collections.abc import Iterator

import cv2
import numpy as np

from autorel_observer.parts.carrier import Carrier, Rigid
from autorel_observer.parts.ink import Ink
from autorel_observer.parts.moves import INVERSES, moved
from autorel_observer.parts.patches import Patches
from autorel_observer.parts.piece import Piece, flagged
from autorel_observer.parts.stack import PAGE, Flags, Mask, Points, places, square
from autorel_observer.parts.survey import REACH

SHORTEST_PIECE = 12
STRAIGHTNESS = 3.0
"""How far an outline may stray from the straight line between two of its corners."""
ON_A_CORNER = 9


def carried_strokes(ink: Ink, carrier: Carrier) -> list[Piece]:
    """Each thing that moves as one, once for each way it lies."""
    things = list(_lines(ink, carrier))
    if carrier.rider:
        things.append((carrier.rider, np.ones(len(carrier.panels), bool)))
    return [
        Piece(
            "stroke",
            moved(arms, move) + carrier.pivot,
            flagged(carrier.panels[having & (moves == move)], ink.count),
            origin=origin,
        )
        for origin, ((arms, moves), having) in enumerate(things)
        for move in sorted(set(moves[having].tolist()))
    ]


def _lines(ink: Ink, carrier: Carrier) -> Iterator[tuple[Rigid, Flags]]:
    """The carrier's points, grouped by which panels have them."""
    arms, moves = carrier.figure
    near = cv2.dilate(ink.skeleton | ink.opaque, REACH).reshape(ink.count, -1)
    having = near[carrier.panels[:, None], places(moved(arms, moves[:, None]) + carrier.pivot)] > 0
    kinds, groups, sizes = np.unique(having, axis=1, return_inverse=True, return_counts=True)
    for group in np.flatnonzero((sizes >= SHORTEST_PIECE) & kinds.any(axis=0)):
        own = arms[groups.ravel() == group]
        if len(kept := own[_in_long_stretches(own + carrier.pivot)]):
            yield Rigid(kept, moves), kinds[:, group]


def _drawn(points: Points) -> Mask:
    page = np.zeros((PAGE, PAGE), np.uint8)
    page.ravel()[places(points)] = 1
    return cv2.dilate(page, square(3))


def _in_long_stretches(points: Points) -> Flags:
    """False for the crumbs that lie where other lines merely cross or end."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(_drawn(points))
    long = np.hypot(boxes[:, cv2.CC_STAT_WIDTH] - 2, boxes[:, cv2.CC_STAT_HEIGHT] - 2) >= SHORTEST_PIECE
    return np.asarray(long[labels.take(places(points))])


def corners_passed(carrier: Carrier, patches: Patches) -> dict[int, int]:
    """By panel, how many of the carrier's corners come before its one mark. Empty if there is no such mark."""
    marks = patches.outlines
    if sorted(marks.panels) != list(carrier.panels):
        return {}
    centres = np.array([marks[mark].mean() for mark in marks.panels.argsort()]) - carrier.pivot
    spots = moved(centres, INVERSES[carrier.figure.moves]) + carrier.pivot
    distances = np.abs(spots[:, None] - _corners(np.concatenate([carrier.figure.arms + carrier.pivot, spots])))
    if distances.min(axis=1).max() > ON_A_CORNER:
        return {}
    visited, count = distances.argmin(axis=1), distances.shape[1]
    # Counting starts after the longest stretch that the mark never visits.
    start = min(visited, key=lambda first: ((visited - first) % count).max())
    return dict(zip(carrier.panels.tolist(), ((visited - start) % count).tolist(), strict=True))


def _corners(points: Points) -> Points:
    outline = max(cv2.findContours(_drawn(points), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    x, y = cv2.approxPolyDP(outline, STRAIGHTNESS, closed=True)[:, 0].T
    return np.asarray(x + 1j * y, np.complex64)
