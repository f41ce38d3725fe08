"""Look every panel up along a line.

At each point a panel has a line that runs the same way, or bare paper, or other ink: a crossing line or a filled
area, which says nothing either way.
"""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.ink.tracing import HALF_TURN, Headings
from autorel_observer.parts.stack import PAGE_AREA, Flags, Indices, Mask, Points, dilated, places, widened

SLACK = 2
"""How far apart two panels may draw the same line."""
REACH = 2 * SLACK + 1
"""The side of the square that has that slack round a pixel."""
WAYS = 8
"""The directions that are told apart: one bit each in a byte."""
LEEWAY = 0.4
"""How much two panels' headings may differ, in steps between ways, beyond being rounded to the same way."""
SHORTEST_RULE = 60
BOLDER = 1.7
"""How much more ink a line has where another is drawn over a fine rule."""

NORMALS = (1j * np.exp(1j * np.pi * np.arange(HALF_TURN) / HALF_TURN)).astype(np.complex64)
"""The step across a line of each heading."""
_SIDESTEPS = np.array([0, -1, 1, -2, 2, -3, 3], np.float32)[:, None, None]

Sightings = Flags
"""Whether a line is seen, the paper is bare, or an area hides both. Each is by panel, line and point along it."""


def _ways(offset: float) -> Indices:
    return np.rint(np.arange(HALF_TURN) * WAYS / HALF_TURN + offset).astype(np.intp) % WAYS


def way_bits(leeway: float) -> Mask:
    """For each heading, the bits of the ways that it runs, give or take so many steps."""
    return np.asarray(1 << _ways(0) | 1 << _ways(-leeway) | 1 << _ways(leeway), np.uint8)


WAY_BIT, _LIKE_WAYS, _WAY_PAGES = way_bits(0), way_bits(LEEWAY), _ways(0) * PAGE_AREA


class Survey:
    """What every panel has near each place."""

    def __init__(self, scan: Scan) -> None:
        ink, linework, pages = scan.ink, scan.linework, (scan.count, PAGE_AREA)
        self.traces, self._relief = linework.traces, ink.relief
        covered = dilated(ink.opaque, REACH)
        self.hidden: Flags = covered.reshape(pages).view(bool)
        self._bare = (covered | dilated(dilated(linework.skeleton, 3) | ink.lines, 3)).reshape(pages) == 0
        self.drawn: Flags = ~self._bare.all(axis=1)
        self._shared = ~self._bare[self.drawn].any(axis=0)
        ways = np.zeros_like(covered)
        ways.ravel()[self.traces.pixels] = _LIKE_WAYS.take(self.traces.headings)
        for _ in range(SLACK):
            ways = widened(ways)
        self._ways = ways.reshape(pages)
        spots = (self.traces.pixels & (PAGE_AREA - 1)) + _WAY_PAGES.take(self.traces.headings)
        self._density = np.bincount(spots, minlength=WAYS * PAGE_AREA)

    def seen(self, where: Indices, headings: Headings) -> Flags:
        """By panel, whether it has a line of some heading at each of some places."""
        return np.asarray((self._ways.take(where, axis=1) & WAY_BIT.take(headings)) != 0)

    def snapped(self, points: Points, headings: Headings) -> Points:
        """Straight lines, each shifted a little to where most ink runs its way. No drawing is centred to the pixel."""
        shifts = _SIDESTEPS * NORMALS.take(headings[:, :1])
        spots = places(points[:, ::3] + shifts) + _WAY_PAGES.take(headings[:, :1])
        return np.asarray(points + shifts[self._density.take(spots).sum(axis=-1).argmax(axis=0), range(len(points))])

    def along(self, where: Indices, headings: Headings) -> Sightings:
        """What the panels have on some lines, given by the places and headings of their points."""
        seen, bare, hidden = self.seen(where, headings), self._bare.take(where, axis=1), self.hidden.take(where, axis=1)
        shared = self._shared.take(where)
        for line in np.flatnonzero(shared.sum(axis=1) >= SHORTEST_RULE).tolist():
            bare[:, line] |= self._only_ruled(where[line], shared[line] & seen[:, line]) & ~hidden[:, line]
        return np.array([seen & ~bare, bare, hidden & ~seen])

    @cached_property
    def _weights(self) -> NDArray[Any]:
        return cv2.blur(self._relief, (REACH, REACH)).reshape(-1, PAGE_AREA)

    def _only_ruled(self, where: Indices, shared: Flags) -> Flags:
        """Where panels have just a fine line that they all share, if some draw a bolder one over a part of it."""
        lengths = shared.sum(axis=1)
        if lengths.max() < SHORTEST_RULE:
            return np.zeros_like(shared)
        weights = self._weights.take(where, axis=1)
        fine = weights < BOLDER * np.sort(weights[shared], kind="stable")[lengths.sum() // 20]
        ruled = (shared & fine).sum(axis=1)
        return np.asarray(fine & (np.minimum(ruled, lengths - ruled).max() > SHORTEST_RULE / 2))
