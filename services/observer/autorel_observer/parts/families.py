"""Sort pieces into families: those that a turn about the centre, or a mirror, lays onto each other.

A *move* is one of TURNS turns, with or without a left-right mirror before it. Move `m` turns by `m % TURNS` steps, and
mirrors if `m >= TURNS`.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import Pose
from autorel_observer.parts.ink import CENTRE, TILE, Indices, Points, offsets
from autorel_observer.parts.piece import Piece

TURNS = 24
STEP = 360 / TURNS
GLANCE, SCRUTINY = 8, 128
"""How many of a piece's points are tried in every move, and how many in the moves that pass."""
FARTHEST = {"stroke": 5, "area": 4, "whole": 4}
"""How far, along the grid, a point may land from the piece that it is laid on."""
MEAN_MISS = 1.9
SAME_RADIUS = 2.5

_SPINS = np.tile(np.exp(2j * np.pi * np.arange(TURNS) / TURNS), 2).astype(np.complex64)
_MOVES = np.arange(2 * TURNS)
_INVERSES = np.where(_MOVES < TURNS, -_MOVES % TURNS, _MOVES)


class Member(NamedTuple):
    family: int
    pose: Pose


def sort_into_families(pieces: list[Piece]) -> list[Member]:
    if not pieces:
        return []
    matcher = _Matcher(pieces)
    first, second = np.nonzero(np.triu(_may_match(pieces)))
    misses = np.full((len(pieces), len(pieces), 2 * TURNS), np.inf, np.float32)
    misses[first, second] = matcher.misses(first, second)
    best, moves = misses.min(axis=2), misses.argmin(axis=2)
    founders: dict[int, _Symmetry] = {}
    members = []
    for index in range(len(pieces)):
        founder = min(founders, key=lambda known: best[known, index], default=index)
        if founder == index or np.isinf(best[founder, index]):
            founders[index] = _symmetry(misses[index, index])
            members.append(Member(index, founders[index].pose(0)))
        else:
            members.append(Member(founder, founders[founder].pose(int(moves[founder, index]))))
    return members


def _may_match(pieces: list[Piece]) -> NDArray[np.bool_]:
    """Which pairs agree in what no move changes."""
    sizes = np.array([len(piece.points) for piece in pieces])
    starts = np.cumsum(sizes) - sizes
    radii = np.abs(np.concatenate([piece.points for piece in pieces]) - CENTRE)
    traits = np.array(
        [
            np.minimum.reduceat(radii, starts) / 2,
            np.maximum.reduceat(radii, starts) / 2,
            np.add.reduceat(radii, starts) / sizes,
            [TILE * (piece.tone * len(FARTHEST) + list(FARTHEST).index(piece.kind)) for piece in pieces],
        ]
    )
    return np.asarray((np.abs(traits[:, :, None] - traits[:, None]) <= SAME_RADIUS).all(axis=0))


class _Matcher:
    """Measures how well one piece, moved, lies on another."""

    def __init__(self, pieces: list[Piece]) -> None:
        paper = np.ones((len(pieces), TILE * TILE), np.uint8)
        for sheet, piece in zip(paper, pieces, strict=True):
            sheet[offsets(piece.points)] = 0
        self._distances = np.concatenate(
            [cv2.distanceTransform(sheet.reshape(TILE, TILE), cv2.DIST_L1, 3, dstType=cv2.CV_8U) for sheet in paper]
        ).ravel()
        picks = np.linspace(0, 1, SCRUTINY)
        arms = np.array([piece.points[(picks * (len(piece.points) - 1)).astype(int)] for piece in pieces]) - CENTRE
        self._arms: Points = np.stack([arms, -arms.conj()], axis=1).astype(np.complex64)
        self._farthest = np.array([FARTHEST[piece.kind] for piece in pieces])

    def misses(self, first: Indices, second: Indices) -> NDArray[np.float32]:
        """For each pair and move, the mean distance between the moved first piece and the second; inf if too far."""
        glance = self._land(first[:, None], _MOVES, second[:, None], SCRUTINY // GLANCE)
        pairs, moves = np.nonzero(glance.max(axis=-1) <= self._farthest[first, None])
        there = self._land(first[pairs], moves, second[pairs], 1)
        back = self._land(second[pairs], _INVERSES[moves], first[pairs], 1)
        both = np.concatenate([there, back], axis=1)
        mean = both.mean(axis=1)
        fits = (both.max(axis=1) <= self._farthest[first[pairs]]) & (mean <= MEAN_MISS)
        misses = np.full((len(first), 2 * TURNS), np.inf, np.float32)
        misses[pairs[fits], moves[fits]] = mean[fits]
        return misses

    def _land(self, moved: Indices, moves: Indices, onto: Indices, stride: int) -> NDArray[Any]:
        points = self._arms[:, :, ::stride][moved, moves // TURNS] * _SPINS[moves, None] + np.complex64(CENTRE)
        return self._distances[offsets(points) + onto[..., None] * TILE * TILE]


class _Symmetry(NamedTuple):
    order: int
    """In how many turns the piece looks the same; 0 if in all."""
    axis: float | None
    """How far one of its mirror axes is turned from upright, in steps."""

    def pose(self, move: int) -> Pose:
        """The pose of the family's founder after a move."""
        if self.order == 0:
            return Pose(symmetry=0)
        mirrored, turn = divmod(move, TURNS)
        if self.axis is None:
            return Pose(rotation=turn * STEP % (360 / self.order), symmetry=self.order, mirrored=bool(mirrored))
        steps = turn - self.axis if mirrored else turn + self.axis
        return Pose(rotation=steps * STEP % (360 / self.order), symmetry=self.order)


_ORDERS = [order for order in range(TURNS, 0, -1) if TURNS % order == 0]


def _symmetry(misses: NDArray[np.float32]) -> _Symmetry:
    """From how well a piece lies on itself after each move."""
    turns, mirrors = misses[:TURNS].tolist(), misses[TURNS:]
    order = next(order for order in _ORDERS if max(turns[:: TURNS // order]) < np.inf)
    if order == TURNS:
        return _Symmetry(0, 0)
    by_axis = mirrors.reshape(order, -1).min(axis=0)
    return _Symmetry(order, int(by_axis.argmin()) / 2 if by_axis.min() < np.inf else None)
