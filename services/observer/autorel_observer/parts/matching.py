"""Measure how well one piece lies on another after a turn about the centre, with or without a mirror.

Move `m` mirrors left to right if `m >= TURNS`, and then turns clockwise by `m % TURNS` steps.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import CENTRE, PAGE_AREA, Flags, Indices, Mask, places, widened

TURNS = 24
GLANCE, SCRUTINY = 8, 128
"""How many of a piece's points are tried in every move, and how many in the moves that pass."""
MOST_STRAYS = 1
"""How many of those may land off the other piece, as the spur of a sharp corner does."""
LOOSE_END = 3
"""The points at either end of a stroke that need not match, because a cut is known less well than a course."""
SAME_RADIUS = 3.0
OUTLYING = 16

_MOVES = np.arange(2 * TURNS)
_SPINS = np.exp(2j * np.pi * _MOVES / TURNS).astype(np.complex64)
_INVERSES = np.where(_MOVES < TURNS, -_MOVES % TURNS, _MOVES)
_PICKS = (np.arange(SCRUTINY) + 0.5) / SCRUTINY


def fits(pieces: list[Piece], pivots: NDArray[Any]) -> NDArray[np.float32]:
    """For pieces i <= j and each move, how closely moved i lies on j, from above 0 to 1; 0 if it does not."""
    matcher = _Matcher(pieces, pivots)
    first, second = np.nonzero(np.triu(matcher.comparable()))
    result = np.zeros((len(pieces), len(pieces), 2 * TURNS), np.float32)
    pairs, moves = matcher.glance(first, second)
    first, second = first[pairs], second[pairs]
    result[first, second, moves] = np.minimum(
        matcher.scrutinise(first, moves, second), matcher.scrutinise(second, _INVERSES[moves], first)
    )
    return result


class _Matcher:
    def __init__(self, pieces: list[Piece], pivots: NDArray[Any]) -> None:
        sizes = np.array([len(piece.points) for piece in pieces])
        owners = np.repeat(np.arange(len(pieces)), sizes)
        arms = (np.concatenate([piece.points for piece in pieces]) - pivots[owners]).astype(np.complex64)
        paints = np.concatenate([np.full(len(piece.points), piece.tones, np.uint8) for piece in pieces])
        bits = np.where(paints > 0, np.uint8(2) << paints % 7, np.uint8(1))
        pages = np.zeros(len(pieces) * PAGE_AREA, np.uint8)
        pages[owners * PAGE_AREA + places(arms + CENTRE)] = bits
        self._on: Mask = widened(pages, diagonally=False)
        self._near: Mask = widened(self._on)
        starts = np.cumsum(sizes) - sizes
        outlying = np.minimum.reduceat(np.abs(arms), starts) > OUTLYING
        outlying = np.flatnonzero(outlying & [piece.kind != "whole" for piece in pieces])
        near = self._near.reshape(len(pieces), -1)
        near[outlying] = widened(near[outlying])
        loose = np.array([LOOSE_END * (piece.kind == "stroke") for piece in pieces])
        picks = ((starts + loose)[:, None] + _PICKS * (sizes - 2 * loose)[:, None]).astype(np.intp)
        self._arms = np.stack([arms[picks], -arms[picks].conj()], axis=1)
        self._bits = bits[picks]
        self._radii = np.abs(arms[picks])
        self._labels = np.array(
            [
                hash((piece.kind, piece.origin, kinds))
                for piece, kinds in zip(pieces, np.bitwise_or.reduceat(bits, starts).tolist(), strict=True)
            ]
        )

    def comparable(self) -> Flags:
        """Which pairs agree in what no move changes."""
        radii = self._radii
        traits = np.array([radii.min(axis=1) / 2, radii.max(axis=1) / 2, radii.mean(axis=1)])
        close = (np.abs(traits[:, :, None] - traits[:, None]) <= SAME_RADIUS).all(axis=0)
        return np.asarray(close & (self._labels[:, None] == self._labels))

    def glance(self, first: Indices, second: Indices) -> tuple[Indices, ...]:
        """The pairs and moves for which a few points land well."""
        few = np.s_[SCRUTINY // GLANCE // 2 :: SCRUTINY // GLANCE]
        landings = places(np.repeat(self._arms[..., few], TURNS, axis=1) * _SPINS[:, None] + np.complex64(CENTRE))
        hits = self._near.take(landings[first] + second[:, None, None] * PAGE_AREA) & self._bits[first, None, few]
        return np.nonzero((hits > 0).view(np.uint8) @ np.ones(GLANCE, np.uint8) >= GLANCE - MOST_STRAYS)

    def scrutinise(self, moved: Indices, moves: Indices, onto: Indices) -> NDArray[Any]:
        points = self._arms[moved, moves // TURNS] * _SPINS[moves, None] + np.complex64(CENTRE)
        landings, bits = places(points) + onto[:, None] * PAGE_AREA, self._bits[moved]
        near, on = (np.count_nonzero(page.take(landings) & bits, axis=1) for page in (self._near, self._on))
        return np.where(near >= SCRUTINY - MOST_STRAYS, (near + on) / (2 * SCRUTINY), 0)
