"""Look every panel up along a line.

At each point a panel has a line that runs the same way, or bare paper, or other ink: a crossing line or a filled
area, which says nothing either way.
"""

from functools import cached_property
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import Ink
from autorel_observer.parts.linework import Linework
from autorel_observer.parts.stack import PAGE_AREA, Flags, Indices, Mask, Points, dilated, places, widened

SLACK = 2
"""How far apart two panels may draw the same line."""
REACH = 2 * SLACK + 1
"""The side of the square that has that slack round a pixel."""
HEADINGS = 8
"""The directions that are told apart: one bit each in a byte."""
LEEWAY = 0.4
"""How much two panels' headings may differ, in steps, beyond being rounded to the same step."""
SHORTEST_RULE = 60
BOLDER = 1.7
"""How much more ink a line has where another is drawn over a fine rule."""

_SIDESTEPS = np.array([0, -1, 1, -2, 2, -3, 3], np.float32)
_ANY_WAY = np.uint8(255)


def heading_bits(headings: NDArray[Any], leeway: float = 0) -> Mask:
    """The bits of the directions at each heading, in radians, and `leeway` steps to either side."""
    bits = 1 << _heading_steps(headings)
    if leeway:
        bits |= 1 << _heading_steps(headings, -leeway) | 1 << _heading_steps(headings, leeway)
    return bits.astype(np.uint8)


def _heading_steps(headings: NDArray[Any], offset: float = 0) -> NDArray[np.int32]:
    steps = np.rint(headings * np.float32(HEADINGS / np.pi) + offset)
    return np.asarray(steps.astype(np.int32) & (HEADINGS - 1))


class Sightings(NamedTuple):
    """Flags by line, panel and point along the line."""

    seen: Flags
    bare: Flags
    hidden: Flags


class Survey:
    """What every panel has near each place."""

    def __init__(self, ink: Ink, linework: Linework) -> None:
        self._ink, traces = ink, linework.traces
        where, pages = places(traces.points), (ink.count, PAGE_AREA)
        covered = dilated(ink.opaque, REACH)
        self.hidden: Flags = covered.reshape(pages).view(bool)
        self._bare = (covered | dilated(dilated(ink.skeleton, 3) | ink.lines, 3)).reshape(pages) == 0
        self.drawn: Flags = ~self._bare.all(axis=1)
        self._shared = ~self._bare[self.drawn].any(axis=0)
        # A stub that only just peeps out from under an area may run any way.
        directions = (linework.stubs * dilated(covered, 3) * _ANY_WAY).reshape(pages)
        directions[traces.owners, where] = heading_bits(traces.headings, LEEWAY)
        for _ in range(SLACK):
            directions = widened(directions)
        self._directions = directions
        self._density = np.bincount(where + PAGE_AREA * _heading_steps(traces.headings), None, HEADINGS * PAGE_AREA)
        sharers = np.count_nonzero(self._directions.take(where, axis=1) & heading_bits(traces.headings), axis=0)
        self.popularity = np.add.reduceat(sharers, traces.starts)
        """For each trace, how much line all panels have along it."""

    def snapped(self, points: Points, headings: NDArray[Any]) -> Points:
        """Straight lines, each shifted a little to where most ink runs its way. No drawing is centred to the pixel."""
        shifted = points + _SIDESTEPS[:, None, None] * 1j * np.exp(1j * headings[:, :1])
        where = places(shifted[..., ::3]) + PAGE_AREA * _heading_steps(headings[:, :1])
        return np.asarray(shifted[self._density.take(where).sum(axis=-1).argmax(axis=0), np.arange(len(points))])

    def along(self, where: Indices, bits: Mask) -> Sightings:
        """What the panels have on some lines, given by the places and heading bits of their points."""
        seen = (self._directions.take(where, axis=1) & bits) > 0
        bare, hidden = self._bare.take(where, axis=1), self.hidden.take(where, axis=1)
        shared = self._shared.take(where) & seen
        for line in np.flatnonzero(shared.sum(axis=-1).max(axis=0) >= SHORTEST_RULE):
            bare[:, line] |= self._only_ruled(where[line], shared[:, line]) & ~hidden[:, line]
        return Sightings(*(flags.swapaxes(0, 1) for flags in (seen & ~bare, bare, hidden & ~seen)))

    @cached_property
    def _weights(self) -> NDArray[Any]:
        return cv2.blur(self._ink.relief, (REACH, REACH)).reshape(-1, PAGE_AREA)

    def _only_ruled(self, where: Indices, shared: Flags) -> Flags:
        """Where panels have just a fine line that they all share, if some draw a bolder one over a part of it."""
        weights = self._weights.take(where, axis=1)
        ranked = np.sort(weights[shared])
        fine = weights < BOLDER * ranked[len(ranked) // 20]
        mixed = np.minimum((shared & fine).sum(axis=1), (shared & ~fine).sum(axis=1)) > SHORTEST_RULE / 2
        return np.asarray(fine & mixed.any())
