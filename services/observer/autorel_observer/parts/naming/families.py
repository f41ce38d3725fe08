"""Sort pieces into families, which turns and mirrors lay onto each other, and say how each piece lies."""

from typing import NamedTuple

import numpy as np

from autorel_common.observation import Pose
from autorel_observer.parts.moves import MOVES, TURNS
from autorel_observer.parts.naming.matching import Matcher
from autorel_observer.parts.piece import Piece

STEP = 360 / TURNS
_QUARTERS = MOVES % (TURNS // 2) == 0
"""The few moves that are worth trying with a round piece."""
_ORDERS = [order for order in range(TURNS, 0, -1) if TURNS % order == 0]


class Member(NamedTuple):
    family: int
    """The index of the family's first piece."""
    pose: Pose


def sort_into_families(pieces: list[Piece], pivots: list[complex]) -> list[Member]:
    """A piece that no earlier founder lies on founds a family. Any other joins the founder that lies on it best."""
    matcher = Matcher(pieces, pivots)
    symmetries = list(map(_symmetry, matcher.symmetries().tolist()))
    # A small disc lies on a small square closely enough, but only one of them is round.
    are_round = np.array([symmetry.order == 0 for symmetry in symmetries])
    kin = np.triu(matcher.comparable & (are_round[:, None] == are_round), 1)
    best = [(0.0, index, 0) for index in range(len(pieces))]
    untried = np.ones(len(pieces), bool)
    while len(founders := np.flatnonzero(untried & ~kin[untried].any(axis=0))):
        untried[founders] = False
        firsts, seconds = np.nonzero(kin[founders])
        if len(firsts := founders[firsts]):
            fits = matcher.fits(firsts, seconds, ~are_round[firsts, None] | _QUARTERS)
            for first, second, fit, move in zip(
                *(each.tolist() for each in (firsts, seconds, fits.max(axis=1), fits.argmax(axis=1))), strict=True
            ):
                if fit > best[second][0]:
                    best[second], untried[second] = (fit, first, move), False
    return [Member(founder, symmetries[founder].pose(move)) for _, founder, move in best]


class _Symmetry(NamedTuple):
    order: int
    """In how many turns the piece looks the same; 0 if in all."""
    axis: float | None
    """How far one of its mirror axes is turned from upright, in steps."""

    def pose(self, move: int) -> Pose:
        """The pose of the family's first piece after a move."""
        if self.order == 0:
            return Pose(symmetry=0)
        mirrored, turn = divmod(move, TURNS)
        if self.axis is None:
            return Pose(rotation=turn * STEP % (360 / self.order), symmetry=self.order, mirrored=bool(mirrored))
        steps = turn - self.axis if mirrored else turn + self.axis
        return Pose(rotation=steps * STEP % (360 / self.order), symmetry=self.order)


def _symmetry(fit: list[float]) -> _Symmetry:
    """From how closely a piece lies on itself after each move."""
    turns, mirrors = fit[:TURNS], fit[TURNS:]
    order = next((order for order in _ORDERS if all(turns[:: TURNS // order])), 1)
    if order == TURNS:
        return _Symmetry(0, 0)
    return _Symmetry(order, mirrors.index(max(mirrors)) / 2 if any(mirrors) else None)
