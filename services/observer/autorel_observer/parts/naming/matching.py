"""Measure how well one piece lies on another after each move."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.moves import INVERSES, MOVES, moved
from autorel_observer.parts.piece import LINE, Piece
from autorel_observer.parts.stack import CENTRE, PAGE_AREA, Flags, Indices, Points, places, widened

GLANCE, SCRUTINY = 8, 128
"""How many of a piece's points are tried in every move, and how many in the moves that pass."""
MOST_STRAYS = 1
"""How many of those may land off the other piece, as the spur of a sharp corner does."""
LOOSE_END = 3
"""The points at either end of a stroke that need not match, because a cut is known less well than a course."""
SAME_RADIUS = 3.0
OUTLYING = 16
"""A piece this far from the pivot gets one more pixel of slack: an error of the pivot moves it without changing it."""
TONE_BITS = 7
"""A point lies only on a point of its own paint. A byte has one bit for lines, and these for the tones of areas."""

_PICKS = (np.arange(SCRUTINY) + 0.5) / SCRUTINY
_FEW = np.s_[SCRUTINY // GLANCE // 2 :: SCRUTINY // GLANCE]
_LINE_BIT = np.uint8(1)
_CENTRE = np.complex64(CENTRE)


def fits(pieces: list[Piece], pivots: NDArray[Any]) -> NDArray[np.float32]:
    """For pieces i <= j and each move, how closely moved i lies on j, from above 0 to 1; 0 if it does not."""
    matcher = _Matcher(pieces, pivots)
    first, second = np.nonzero(np.triu(matcher.comparable()))
    pairs, moves = matcher.glance(first, second)
    first, second = first[pairs], second[pairs]
    there, back = matcher.scrutinise(first, moves, second), matcher.scrutinise(second, INVERSES[moves], first)
    result = np.zeros((len(pieces), len(pieces), len(MOVES)), np.float32)
    result[first, second, moves] = np.minimum(there, back)
    return result


class _Matcher:
    """Holds each piece as a sample of points to move, and as a page to land on."""

    def __init__(self, pieces: list[Piece], pivots: NDArray[Any]) -> None:
        sizes = np.array([len(piece.points) for piece in pieces])
        starts, owners = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(pieces)), sizes)
        kinds = np.array([piece.kind for piece in pieces])
        arms = (np.concatenate([piece.points for piece in pieces]) - pivots[owners]).astype(np.complex64)
        tones = np.concatenate([np.full(len(piece.points), piece.tones, np.uint8) for piece in pieces])
        bits = np.where(tones == LINE, _LINE_BIT, np.uint8(2) << tones % TONE_BITS)

        pages = np.zeros((len(pieces), PAGE_AREA), np.uint8)
        np.bitwise_or.at(pages, (owners, places(arms + _CENTRE)), bits)
        self._on = widened(pages, diagonally=False)
        self._near = widened(self._on)
        outlying = (np.minimum.reduceat(np.abs(arms), starts) > OUTLYING) & (kinds != "whole")
        self._near[outlying] = widened(self._near[outlying])
        # A whole's shape is held by its edges. Its patches, which lose their sharp tips, need only show the paint.
        self._near[kinds == "whole"] |= widened(self._near[kinds == "whole"] & ~_LINE_BIT)

        loose = np.minimum(LOOSE_END, sizes // 3) * (kinds == "stroke")
        picks = ((starts + loose)[:, None] + _PICKS * (sizes - 2 * loose)[:, None]).astype(np.intp)
        self._arms: Points = arms[picks]
        self._bits = bits[picks]
        self._labels = [kinds, np.array([piece.origin for piece in pieces]), np.bitwise_or.reduceat(bits, starts)]

    def comparable(self) -> Flags:
        """Which pairs agree in what no move changes."""
        radii = np.abs(self._arms)
        traits = np.array([radii.min(axis=1) / 2, radii.max(axis=1) / 2, radii.mean(axis=1)])
        close = (np.abs(traits[:, :, None] - traits[:, None]) <= SAME_RADIUS).all(axis=0)
        return np.asarray(close & np.all([label[:, None] == label for label in self._labels], axis=0))

    def glance(self, first: Indices, second: Indices) -> tuple[Indices, ...]:
        """The pairs and moves for which a few points land well."""
        landings = places(moved(self._arms[:, None, _FEW], MOVES[:, None]) + _CENTRE)
        hits = self._near.take(landings[first] + second[:, None, None] * PAGE_AREA) & self._bits[first, None, _FEW]
        return np.nonzero((hits > 0).view(np.uint8) @ np.ones(GLANCE, np.uint8) >= GLANCE - MOST_STRAYS)

    def scrutinise(self, pieces: Indices, moves: Indices, onto: Indices) -> NDArray[Any]:
        landings = places(moved(self._arms[pieces], moves[:, None]) + _CENTRE) + onto[:, None] * PAGE_AREA
        near, on = (
            np.count_nonzero(page.take(landings) & self._bits[pieces], axis=1) for page in (self._near, self._on)
        )
        return np.where(near >= SCRUTINY - MOST_STRAYS, (near + on) / (2 * SCRUTINY), 0)
