"""Measure how well one piece lies on another after each move."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.moves import INVERSES, MOVES, TURNS, moved
from autorel_observer.parts.piece import LINE, Piece
from autorel_observer.parts.stack import PAGE, PAGE_AREA, Flags, Indices, Mask, Points, widened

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
_TONE_BIT = np.where(np.arange(256) == LINE, 1, 2 << np.arange(256) % TONE_BITS).astype(np.uint8)
_SPINS = moved(np.ones(1), MOVES % TURNS)[:, None]


class Matcher:
    """Holds each piece as a sample of points to move, and as a page to land on."""

    def __init__(self, pieces: list[Piece], pivots: list[complex]) -> None:
        sizes = np.array([len(piece.points) for piece in pieces])
        starts, kinds = sizes.cumsum() - sizes, np.array([piece.kind for piece in pieces])
        arms = np.concatenate([piece.points for piece in pieces]) - np.array(pivots, np.complex64).repeat(sizes)
        tones = _TONE_BIT.take(np.concatenate([np.full(len(piece.points), piece.tones, np.uint8) for piece in pieces]))
        paints = np.bitwise_or.reduceat(tones, starts)
        # Pieces are compared only if they have the same paints, so each numbers just its own.
        bits = 1 << np.bitwise_count(paints.repeat(sizes) & (tones - 1))
        # A whole's shape is held by its edges. Its patches, which lose their sharp tips, need only show the paint.
        outlying = np.minimum.reduceat(np.abs(arms), starts) > OUTLYING
        loose = np.where((kinds == "whole").repeat(sizes), tones != _TONE_BIT[LINE], outlying.repeat(sizes))
        self._pages = _Pages(arms, sizes, bits, loose)

        ends = np.minimum(LOOSE_END, sizes // 3) * (kinds == "stroke")
        picks = ((starts + ends)[:, None] + _PICKS * (sizes - 2 * ends)[:, None]).astype(np.intp)
        sample, self._bits = arms.take(picks), bits.take(picks)
        self._arms: Points = np.stack([sample, -sample.conj()], axis=1)
        """By piece, as it is and mirrored."""
        self._landings = _places(self._arms[:, :, None, _FEW] * _SPINS[:TURNS]).reshape(len(pieces), -1, GLANCE)
        self.comparable = _comparable(sample, kinds, np.array([piece.origin for piece in pieces]), paints)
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
        where, bits = self._pages.located(self._landings[pieces], self._bits[pieces, None, _FEW], onto[:, None, None])
        return np.asarray(_hits(self._pages.near, where, bits) >= GLANCE - MOST_STRAYS)

    def _scrutinise(self, pieces: Indices, moves: Indices, onto: Indices) -> NDArray[Any]:
        landings = _places(self._arms[pieces, moves // TURNS] * _SPINS[moves])
        where, bits = self._pages.located(landings, self._bits[pieces], onto[:, None])
        near, on = _hits(self._pages.near, where, bits), _hits(self._pages.on, where, bits)
        return np.asarray((near >= SCRUTINY - MOST_STRAYS) * (near + on) / (2 * SCRUTINY))


class _Pages:
    """The places on and near each piece. As many pieces share a page as have room for their paints in a byte."""

    def __init__(self, arms: Points, sizes: Indices, bits: Mask, loose: Flags) -> None:
        """`bits` has the paint of each point, and the `loose` ones get more slack."""
        width = int(bits.max()).bit_length()
        pages, slots = np.divmod(np.arange(len(sizes)), 8 // width)
        self._middles, self._shifts = pages * PAGE_AREA + (PAGE + 1) * PAGE // 2, (slots * width).astype(np.uint8)
        where, bits = self.located(_places(arms), bits, np.arange(len(sizes)).repeat(sizes))
        marks = np.zeros((pages[-1] + 1, PAGE_AREA), np.uint8)
        for bit in range(min(8, len(sizes) * width)):
            own = where.compress(bits == (1 << bit))
            marks.put(own, marks.take(own, mode="wrap") | 1 << bit, mode="wrap")
        self.on = widened(marks, diagonally=False)
        self.near = widened(self.on)
        slack = np.bitwise_or.reduceat(bits * loose, (sizes.cumsum() - sizes)[slots == 0])
        self.near |= widened(self.near & slack[:, None])

    def located(self, places: Indices, bits: Mask, pieces: Indices) -> tuple[Indices, Mask]:
        """The bytes and the bits that some pieces have for places, from the pivot, and paints."""
        return places + self._middles.take(pieces), bits << self._shifts.take(pieces)


def _places(arms: Points) -> Indices:
    """From the pivot. The few that overshoot a page wrap round, in the same way for both pieces of a pair."""
    return np.asarray((np.floor(arms.view(np.float32)).view(np.complex64) * (1 - PAGE * 1j)).real, np.intp)


def _hits(pages: Mask, where: Indices, bits: Mask) -> Indices:
    """Counted along the last axis, eight at a time."""
    found = np.ascontiguousarray(pages.take(where, mode="wrap") & bits)
    return np.asarray(np.bitwise_count(found.view(np.uint64)).sum(axis=-1, dtype=np.intp))


def _comparable(arms: Points, *labels: NDArray[Any]) -> Flags:
    radii = np.abs(arms)
    traits = np.array([radii.min(axis=1) / 2, radii.max(axis=1) / 2, radii.mean(axis=1)])
    close = (np.abs(traits[:, :, None] - traits[:, None]) <= SAME_RADIUS).all(axis=0)
    return np.asarray(close & np.all([label[:, None] == label for label in labels], axis=0))
