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

Fits = NDArray[np.float32]
"""By pair of pieces and move, how closely the first, moved, lies on the second: from above 0 to 1, or 0 if not."""

_PICKS = (np.arange(SCRUTINY) + 0.5) / SCRUTINY
_FEW = np.s_[SCRUTINY // GLANCE // 2 :: SCRUTINY // GLANCE]
_LINE_BIT = np.uint8(1)
_TONE_BIT = np.where(np.arange(256) == LINE, _LINE_BIT, 2 << np.arange(256) % TONE_BITS).astype(np.uint8)
_CENTRE = np.complex64(CENTRE)


class Matcher:
    """Holds each piece as a sample of points to move, and as a page to land on."""

    def __init__(self, pieces: list[Piece], pivots: list[complex]) -> None:
        sizes = np.array([len(piece.points) for piece in pieces])
        starts, kinds = sizes.cumsum() - sizes, np.array([piece.kind for piece in pieces])
        arms = np.concatenate([piece.points for piece in pieces]) - np.array(pivots, np.complex64).repeat(sizes)
        bits = _TONE_BIT.take(np.concatenate([np.full(len(piece.points), piece.tones, np.uint8) for piece in pieces]))

        pages = np.zeros((len(pieces), PAGE_AREA), np.uint8)
        np.bitwise_or.at(
            pages.ravel(), places(arms + _CENTRE) + (np.arange(len(pieces)) * PAGE_AREA).repeat(sizes), bits
        )
        self._on = widened(pages, diagonally=False)
        self._near = widened(self._on)
        # A whole's shape is held by its edges. Its patches, which lose their sharp tips, need only show the paint.
        inks = np.bitwise_or.reduceat(bits, starts)
        outlying = np.minimum.reduceat(np.abs(arms), starts) > OUTLYING
        loose = np.where(kinds == "whole", inks & ~_LINE_BIT, inks * outlying)
        self._near[loose > 0] |= widened(self._near[loose > 0] & loose[loose > 0, None])

        ends = np.minimum(LOOSE_END, sizes // 3) * (kinds == "stroke")
        picks = ((starts + ends)[:, None] + _PICKS * (sizes - 2 * ends)[:, None]).astype(np.intp)
        self._arms: Points = arms.take(picks)
        self._bits = bits.take(picks)
        self._landings = places(moved(self._arms[:, None, _FEW], MOVES[:, None]) + _CENTRE)
        self.comparable = _comparable(self._arms, kinds, np.array([piece.origin for piece in pieces]), inks)
        """Which pairs agree in what no move changes."""

    def symmetries(self) -> Fits:
        """Of each piece with itself."""
        everything = np.arange(len(self._arms))
        fits = np.zeros((len(everything), len(MOVES)), np.float32)
        pieces, moves = np.nonzero(self._glance(everything, everything))
        fits[pieces, moves] = self._scrutinise(pieces, moves, pieces)
        return np.minimum(fits, fits[:, INVERSES])

    def fits(self, firsts: Indices, seconds: Indices, allowed: Flags) -> Fits:
        """Of some pairs, in the moves that are allowed for each."""
        fits = np.zeros((len(firsts), len(MOVES)), np.float32)
        pairs, moves = np.nonzero(self._glance(firsts, seconds) & allowed)
        there = self._scrutinise(firsts[pairs], moves, seconds[pairs])
        pairs, moves, there = pairs[there > 0], moves[there > 0], there[there > 0]
        fits[pairs, moves] = np.minimum(there, self._scrutinise(seconds[pairs], INVERSES[moves], firsts[pairs]))
        return fits

    def _glance(self, pieces: Indices, onto: Indices) -> Flags:
        """By pair and move, whether a few points land well."""
        hits = (
            self._near.take(self._landings[pieces] + onto[:, None, None] * PAGE_AREA) & self._bits[pieces, None, _FEW]
        )
        return np.asarray(_count(hits) >= GLANCE - MOST_STRAYS)

    def _scrutinise(self, pieces: Indices, moves: Indices, onto: Indices) -> NDArray[Any]:
        landings = places(moved(self._arms[pieces], moves[:, None]) + _CENTRE) + onto[:, None] * PAGE_AREA
        bits = self._bits[pieces]
        near, on = _count(self._near.take(landings) & bits), _count(self._on.take(landings) & bits)
        return np.asarray((near >= SCRUTINY - MOST_STRAYS) * (near + on) / (2 * SCRUTINY))


def _count(bits: NDArray[Any]) -> Indices:
    """Along the last axis, the bytes that have their one bit set. They are counted eight at a time."""
    return np.asarray(np.bitwise_count(bits.view(np.uint64)).sum(axis=-1, dtype=np.intp))


def _comparable(arms: Points, *labels: NDArray[Any]) -> Flags:
    radii = np.abs(arms)
    traits = np.array([radii.min(axis=1) / 2, radii.max(axis=1) / 2, radii.mean(axis=1)])
    close = (np.abs(traits[:, :, None] - traits[:, None]) <= SAME_RADIUS).all(axis=0)
    return np.asarray(close & np.all([label[:, None] == label for label in labels], axis=0))
