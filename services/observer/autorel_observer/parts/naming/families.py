"""Sort pieces into families, which turns and mirrors lay onto each other, and say how each piece lies."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import Pose
from autorel_observer.parts.moves import MOVES, TURNS
from autorel_observer.parts.naming.matching import Fits, Matcher
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import Flags, Indices

STEP = 360 / TURNS
_FLIPS = MOVES % (TURNS // 2) == 0
"""The few moves that are worth trying with a round piece."""
_ORDERS = np.array([order for order in range(TURNS, 0, -1) if TURNS % order == 0])
_ALIKE_TURNS = np.outer(np.arange(TURNS), _ORDERS) % TURNS == 0
"""By turn and order of symmetry, whether the turn changes nothing."""


class Member(NamedTuple):
    family: int
    """The index of the family's first piece."""
    pose: Pose


def sort_into_families(pieces: list[Piece], pivots: list[complex]) -> list[Member]:
    """A piece that no earlier founder lies on founds a family. Any other joins the founder that lies on it best."""
    matcher = Matcher(pieces, pivots)
    symmetries = _symmetries(matcher.symmetries())
    closeness, moves = _matches(matcher, np.array([symmetry.order == 0 for symmetry in symmetries]))
    founders: list[int] = []
    members = []
    for index, (fits, best_moves) in enumerate(zip(closeness.T.tolist(), moves.T.tolist(), strict=True)):
        founder = max(founders, key=fits.__getitem__, default=index)
        if not fits[founder]:
            founders.append(founder := index)
        members.append(Member(founder, symmetries[founder].pose(best_moves[founder])))
    return members


def _matches(matcher: Matcher, are_round: Flags) -> tuple[NDArray[Any], Indices]:
    """By possible founder and later piece, how closely the one lies on the other at best, and in which move."""
    # A small disc lies on a small square closely enough, but only one of them is round.
    kin = np.triu(matcher.comparable & (are_round[:, None] == are_round), 1)
    closeness, moves = np.zeros(kin.shape), np.zeros(kin.shape, np.intp)
    eldest = ~kin.any(axis=0)
    for founders in eldest, ~eldest:  # The eldest take most pieces, which then need not be tried on each other.
        firsts, seconds = np.nonzero(kin & (founders & ~closeness.any(axis=0))[:, None])
        if len(firsts):
            fits = matcher.fits(firsts, seconds, ~are_round[firsts, None] | _FLIPS)
            closeness[firsts, seconds], moves[firsts, seconds] = fits.max(axis=1), fits.argmax(axis=1)
    return closeness, moves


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


def _symmetries(fits: Fits) -> list[_Symmetry]:
    """From how closely each piece lies on itself after each move."""
    orders = _ORDERS[((fits[:, :TURNS] == 0) @ _ALIKE_TURNS).argmin(axis=1)] % TURNS
    mirrors = fits[:, TURNS:]
    axes = np.where(mirrors.any(axis=1), mirrors.argmax(axis=1) / 2, -1).tolist()
    return [_Symmetry(order, axis if axis >= 0 else None) for order, axis in zip(orders.tolist(), axes, strict=True)]
