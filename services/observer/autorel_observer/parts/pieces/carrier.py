"""Find the line figure that turns or flips from panel to panel while other things happen to it.

Few of its lines are ever in the same place twice. But once each panel is turned back until that figure, the *carrier*,
lies as in all the others, the panels can be compared.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.lines.survey import REACH
from autorel_observer.parts.moves import INVERSES, MOVES, TURNS, moved
from autorel_observer.parts.outlines import Outlines
from autorel_observer.parts.pieces.layers import distinct
from autorel_observer.parts.stack import PAGE, PAGE_AREA, Indices, Mask, Points, dilated, places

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
    own = _around(rider, len(panels), centre)[owners, places(traces.points)] == 0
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
    return np.asarray(
        near.take(places(moved(sample, MOVES[:, None]) + pivot), axis=1).sum(axis=2) / (SEEN * max(len(sample), 1))
    )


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


def _around(rider: Rigid | None, count: int, pivot: np.complex64) -> Mask:
    """For each panel, the places near its rider."""
    pages = np.zeros((count, PAGE_AREA), np.uint8)
    if rider:
        pages[np.arange(count)[:, None], places(moved(rider.arms, rider.moves[:, None]) + pivot)] = 1
    return dilated(pages.reshape(-1, PAGE), REACH).reshape(count, -1)
