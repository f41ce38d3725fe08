"""Find the line figure that turns or flips from panel to panel while other things happen to it.

Few of its lines are ever in the same place twice. But once each panel is turned back until that figure, the *carrier*,
lies as in all the others, the panels can be compared. It then comes apart into the lines that come and go together, a
rider that turns on its own, and a mark that travels along it.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.ink.patches import Patches
from autorel_observer.parts.lines.survey import REACH
from autorel_observer.parts.moves import INVERSES, MOVES, TURNS, moved
from autorel_observer.parts.outlines import Outlines, contours_of
from autorel_observer.parts.piece import Piece, flagged
from autorel_observer.parts.pieces.layers import distinct, drawn, find_layers, near_ink
from autorel_observer.parts.stack import PAGE_AREA, Indices, Mask, Points, dilated, marked, places

SAMPLE = 128
LEAST_TANGLED = 0.8
LEAST_SHARED = 0.55
"""The share of the fullest drawing that every other must have, once turned."""
CLEAR_LEAD = 0.06
"""How much more of it the best move must match than any other, in most panels. A symmetric figure is no carrier."""
BESIDE = 2
"""A figure with a long arc still matches well when it is turned this many steps too far."""
WHOLE_RIDER = 0.75
"""The share of a rider that every panel must have."""
SEEN, HIDDEN = 3, 2
"""The credit for a point that falls on a line, and for one that falls on an area that would hide a line."""
STRAIGHTNESS = 3.0
"""How far an outline may stray from the straight line between two of its corners."""
ON_A_CORNER = 9


class Rigid(NamedTuple):
    """A drawing that is in every panel, each time in its own pose."""

    arms: Points
    """Its points, as offsets from the pivot."""
    moves: Indices
    """The move that lays it on each panel."""


class Carrier(NamedTuple):
    panels: Indices
    """Those that have lines."""
    pivot: np.complex64
    figure: Rigid
    """The lines of all those panels, turned back."""
    rider: Rigid | None
    """A small closed figure that is attached to it and may turn on its own."""


def find_carrier(scan: Scan, pivot: complex) -> Carrier | None:
    traces, centre = scan.linework.traces, np.complex64(pivot)
    amounts = np.bincount(traces.panels, traces.sizes, scan.count)
    panels = np.flatnonzero(amounts)
    if len(panels) < 3 or amounts[panels].min() < LEAST_SHARED * amounts.max() or not _is_one_tangle(scan):
        return None
    credit = np.maximum(dilated(scan.linework.skeleton, 3) * SEEN, dilated(scan.ink.opaque, REACH) * HIDDEN)
    near, owners = credit.reshape(scan.count, -1)[panels], panels.searchsorted(traces.panels).repeat(traces.sizes)
    rider = _rider(scan.linework.faces, near, centre)
    own = _beside(rider, centre)[owners, places(traces.points)] == 0 if rider else np.s_[:]
    arms, owners = traces.points[own] - centre, owners[own]
    shares = _shares(arms[owners == np.bincount(owners, minlength=1).argmax()], near, centre)
    if not _is_clear(shares):
        return None
    moves = shares.argmax(axis=1)
    arms = distinct(moved(arms, INVERSES[moves[owners]]) + centre) - centre
    return Carrier(panels, centre, Rigid(arms, moves), rider)


def _is_one_tangle(scan: Scan) -> bool:
    """Loops that stand alone, and filled shapes, are figures in their own right."""
    if cv2.countNonZero(scan.ink.areas) >= cv2.countNonZero(scan.ink.lines) or scan.linework.is_lattice:
        return False
    return scan.linework.tangled_share > LEAST_TANGLED


def _shares(arms: Points, near: Mask, pivot: np.complex64) -> NDArray[Any]:
    """By panel and move, how much of a drawing falls on ink."""
    sample = arms[:: len(arms) // SAMPLE + 1]
    credit = near.take(places(moved(sample, MOVES[:, None]) + pivot), axis=1)
    return np.asarray(credit.sum(axis=2) / (SEEN * max(len(sample), 1)))


def _is_clear(shares: NDArray[Any]) -> bool:
    moves, best = shares.argmax(axis=1)[:, None], shares.max(axis=1)
    beside = (moves // TURNS == MOVES // TURNS) & ((MOVES - moves + BESIDE) % TURNS <= 2 * BESIDE)
    return bool(best.min() >= LEAST_SHARED and np.median(best - np.where(beside, 0, shares).max(axis=1)) >= CLEAR_LEAD)


def _rider(faces: Outlines, near: Mask, pivot: np.complex64) -> Rigid | None:
    """A typical small face, if every panel has it somewhere."""
    if not len(faces):
        return None
    arms = faces[int(faces.sizes.argsort()[len(faces) // 2])] - pivot
    shares = _shares(arms, near, pivot)
    return Rigid(arms, shares.argmax(axis=1)) if shares.max(axis=1).min() >= WHOLE_RIDER else None


def _beside(rider: Rigid, pivot: np.complex64) -> Mask:
    """By panel and place, whether its rider is near."""
    count = len(rider.moves)
    pixels = places(moved(rider.arms, rider.moves[:, None]) + pivot) + PAGE_AREA * np.arange(count)[:, None]
    return dilated(marked(pixels, count), REACH).reshape(count, -1)


def carried_strokes(scan: Scan, carrier: Carrier) -> list[Piece]:
    """Each thing that moves as one, once for each way it lies. The lines are grouped by which panels have them."""
    panels, pivot, (arms, moves), rider = carrier
    having = near_ink(scan)[panels[:, None], places(moved(arms, moves[:, None]) + pivot)]
    things = [(Rigid(layer.points - pivot, moves), layer.panels) for layer in find_layers(arms + pivot, having)]
    things += [(rider, np.ones(len(panels), bool))] if rider else []
    return [
        Piece("stroke", moved(arms, move) + pivot, flagged(panels[own & (moves == move)], scan.count), origin=origin)
        for origin, ((arms, moves), own) in enumerate(things)
        for move in sorted(set(moves[own].tolist()))
    ]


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
