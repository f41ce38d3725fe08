"""Sort pieces into families, which turns and mirrors lay onto each other, and say how each piece lies."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from autorel_common.observation import Pose
from autorel_observer.parts.moves import TURNS
from autorel_observer.parts.naming.matching import fits
from autorel_observer.parts.piece import Piece

STEP = 360 / TURNS
_ORDERS = [order for order in range(TURNS, 0, -1) if TURNS % order == 0]


class Member(NamedTuple):
    family: int
    """The index of the family's first piece."""
    pose: Pose


def sort_into_families(pieces: list[Piece], pivots: NDArray[Any]) -> list[Member]:
    if not pieces:
        return []
    fit = fits(pieces, pivots)
    best, moves = fit.max(axis=2).T.tolist(), fit.argmax(axis=2).T.tolist()
    founders: dict[int, _Symmetry] = {}
    members: list[Member] = []
    for index in range(len(pieces)):
        symmetry = _symmetry(fit[index, index].tolist())
        # A small disc lies on a small square closely enough, but only one of them is round.
        kin = [founder for founder, known in founders.items() if (known.order == 0) == (symmetry.order == 0)]
        founder = max(kin, key=best[index].__getitem__, default=index)
        if founder == index or not best[index][founder]:
            founder, founders[index] = index, symmetry
        members.append(Member(founder, founders[founder].pose(0 if founder == index else moves[index][founder])))
    return members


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
