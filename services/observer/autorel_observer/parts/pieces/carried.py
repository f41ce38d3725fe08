"""Take a carrier apart: into the lines that come and go together, its rider, and a mark that travels along it."""

from collections.abc import Iterator

import cv2
import numpy as np

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.ink.patches import Patches
from autorel_observer.parts.moves import INVERSES, moved
from autorel_observer.parts.outlines import contours_of
from autorel_observer.parts.piece import Piece, flagged
from autorel_observer.parts.pieces.carrier import Carrier, Rigid
from autorel_observer.parts.pieces.layers import drawn, find_layers, near_ink
from autorel_observer.parts.stack import Flags, Points, places

STRAIGHTNESS = 3.0
"""How far an outline may stray from the straight line between two of its corners."""
ON_A_CORNER = 9


def carried_strokes(scan: Scan, carrier: Carrier) -> list[Piece]:
    """Each thing that moves as one, once for each way it lies."""
    things = list(_lines(scan, carrier))
    if carrier.rider:
        things.append((carrier.rider, np.ones(len(carrier.panels), bool)))
    return [
        Piece(
            "stroke",
            moved(arms, move) + carrier.pivot,
            flagged(carrier.panels[having & (moves == move)], scan.count),
            origin=origin,
        )
        for origin, ((arms, moves), having) in enumerate(things)
        for move in sorted(set(moves[having].tolist()))
    ]


def _lines(scan: Scan, carrier: Carrier) -> Iterator[tuple[Rigid, Flags]]:
    """The carrier's points, grouped by which panels have them."""
    arms, moves = carrier.figure
    having = near_ink(scan)[carrier.panels[:, None], places(moved(arms, moves[:, None]) + carrier.pivot)]
    for layer in find_layers(arms + carrier.pivot, having):
        yield Rigid(layer.points - carrier.pivot, moves), layer.panels


def corners_passed(carrier: Carrier, patches: Patches) -> dict[int, int]:
    """By panel, how many of the carrier's corners come before its one mark. Empty if there is no such mark."""
    marks = patches.outlines
    if sorted(marks.panels) != list(carrier.panels):
        return {}
    centres = np.array([marks[mark].mean() for mark in marks.panels.argsort()]) - carrier.pivot
    spots = moved(centres, INVERSES[carrier.figure.moves]) + carrier.pivot
    distances = np.abs(spots[:, None] - _corners(carrier.figure.arms + carrier.pivot, spots))
    if distances.min(axis=1).max() > ON_A_CORNER:
        return {}
    visited = distances.argmin(axis=1)
    return dict(zip(carrier.panels.tolist(), (visited - visited.min()).tolist(), strict=True))


def _corners(points: Points, marks: Points) -> Points:
    """In order round the figure, from the one farthest from all marks. A corner that is passed twice counts once."""
    outline = max(contours_of(drawn(np.concatenate([points, marks])), cv2.RETR_EXTERNAL, whole=True), key=len)
    x, y = cv2.approxPolyDP(outline, STRAIGHTNESS, closed=True)[:, 0].T
    corners = np.asarray(x + 1j * y, np.complex64)
    corners = np.roll(corners, -np.abs(corners[:, None] - marks).min(axis=1).argmax())
    repeated = np.tril(np.abs(corners[:, None] - corners) <= ON_A_CORNER, -1).any(axis=1)
    return np.asarray(corners[~repeated])
