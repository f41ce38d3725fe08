"""A forgiving reading of freehand drawings that are laid over each other, where no stroke recurs exactly.

The first two drawings of a line divide their ink into three zones: the first's own, the second's own, and what they
share. The third drawing, or an option, is then read as the zones that it is most like.
"""

from functools import cached_property, reduce
from itertools import combinations
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.stack import PAGE, Flags

PLAY = 6
"""How far a drawing may have slipped. Lengths here are at half the scale of the stack."""
NEAR, STRAY = 2.3, 4.2
"""Ink this near to other ink is the same stroke. Ink further than the second from any is another."""
SLIP_PRICE = 0.015
"""The share of its ink that a pixel of slip must bring into line."""
LEAST_ZONE = 0.04
"""As a share of the ink of both drawings."""
MOST_MISFIT = 0.055
"""A drawing with a larger share of ink missing or astray is not made of the zones."""
INK = 65
CELLS = 9

_ROWS, _COLUMNS = ((0, 1, 2), (3, 4, 5), (6, 7, 8)), ((0, 3, 6), (1, 4, 7), (2, 5, 8))
_FIRST, _SECOND, _SHARED, _OTHER = range(4)
_WIDTH = PAGE // 2 + 2 * PLAY
_SLIPS = np.add.outer(*np.multiply.outer([_WIDTH, 1], np.arange(-PLAY, PLAY + 1))).ravel()
_PRICES = SLIP_PRICE * np.hypot(*np.mgrid[-PLAY : PLAY + 1, -PLAY : PLAY + 1]).ravel()


class _Drawing:
    """Some ink, as places in a flattened page that has room for it to slip."""

    def __init__(self, places: NDArray[Any]) -> None:
        self.places = places

    @cached_property
    def distances(self) -> NDArray[Any]:
        """From each place to the ink."""
        paper = np.ones((_WIDTH, _WIDTH), np.uint8)
        paper.put(self.places, 0, mode="clip")
        return cv2.distanceTransform(paper, cv2.DIST_L2, 3).ravel()

    @cached_property
    def _nearness(self) -> NDArray[Any]:
        return np.asarray(np.exp(np.minimum(self.distances, PLAY) ** 2 / -3))

    def overlaps(self, other: "_Drawing") -> NDArray[Any]:
        """For each slip of another drawing, how much of it lies on this one. Every second place stands for two."""
        return np.asarray(2 * self._nearness.take(other.places[::2, None] + _SLIPS, mode="clip").sum(axis=0))

    def beyond(self, reach: float, places: NDArray[Any]) -> Flags:
        return np.asarray(self.distances.take(places, mode="clip") > reach)


def read_zones(scan: Scan) -> list[list[int]] | None:
    """The zones in each cell of a 3 by 3 matrix whose blank is last, then in each option, numbered apart by line.

    None unless the full rows, or the full columns, end in a new drawing made of their zones. What the
    two share does not count as new: any frame around small marks would pass for it.
    """
    pages = np.zeros((scan.count, _WIDTH, _WIDTH), bool)
    halved = cv2.resize(scan.darkness, None, fx=0.5, fy=0.5).reshape(-1, PAGE // 2, PAGE // 2)
    pages[:, PLAY:-PLAY, PLAY:-PLAY] = halved > INK
    drawings = [_Drawing(np.flatnonzero(page)) for page in pages]
    return _along(_ROWS, drawings) or _along(_COLUMNS, drawings)


def _along(lines: tuple[tuple[int, int, int], ...], drawings: list[_Drawing]) -> list[list[int]] | None:
    held: list[list[int]] = [[] for _ in drawings]
    for number, (first, second, third) in enumerate(lines):
        zones = _divided(drawings[first], drawings[second])
        read = {first: zones.keys() - {_SECOND}, second: zones.keys() - {_FIRST}}
        if third == CELLS - 1:
            read |= {index: _made_of(drawings[index], zones) for index in range(CELLS, len(drawings))}
        elif (last := _made_of(drawings[third], zones)) in ({_OTHER}, {_SHARED}, *read.values()):
            return None
        else:
            read[third] = last
        for index, own in read.items():
            held[index] = [(_OTHER + 1) * number + zone for zone in sorted(own)]
    return held


def _best_slip(overlaps: NDArray[Any], size: int) -> int:
    return int(_SLIPS[(overlaps - size * _PRICES).argmax()])


def _divided(first: _Drawing, second: _Drawing) -> dict[int, _Drawing]:
    slip = _best_slip(first.overlaps(second), len(second.places))
    one, other = first.places, second.places + slip
    only_one, only_other = second.beyond(NEAR, one - slip), first.beyond(NEAR, other)
    shared = np.concatenate([one[~only_one], other[first.beyond(0, other) & ~only_other]])
    zones = {_FIRST: one[only_one], _SECOND: other[only_other], _SHARED: shared}
    least = LEAST_ZONE * sum(map(len, zones.values()))
    return {zone: _Drawing(places) for zone, places in zones.items() if len(places) > least}


def _made_of(drawing: _Drawing, zones: dict[int, _Drawing]) -> set[int]:
    overlaps = {zone: drawing.overlaps(ink) for zone, ink in zones.items()}
    least, best = MOST_MISFIT, {_OTHER}
    for chosen in (each for count in range(len(zones)) for each in combinations(zones, count + 1)):
        wanted = np.concatenate([zones[zone].places for zone in chosen])
        slip = _best_slip(reduce(np.add, map(overlaps.__getitem__, chosen)), len(wanted))
        missing, size = np.count_nonzero(drawing.beyond(NEAR, wanted + slip)), len(wanted) + len(drawing.places)
        if missing < least * size:
            astray = reduce(np.logical_and, (zones[zone].beyond(STRAY, drawing.places - slip) for zone in chosen))
            if (misfit := (missing + np.count_nonzero(astray)) / size) < least:
                least, best = misfit, set(chosen)
    return best
