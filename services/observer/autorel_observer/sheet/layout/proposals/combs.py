"""Evenly spaced groups of ink along one axis."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.layout.lattice import evenly
from autorel_observer.sheet.rect import Rect

MAX_STRAY = 0.2
"""How far the middle of a row's or column's ink may lie from its place, as a share of the pitch."""
BREATHING_ROOM = 1.1
"""A cell is this many times as large as its ink."""

Band = tuple[float, float]
"""Where a stretch of ink, or of paper, starts and ends."""


class Comb(NamedTuple):
    """Evenly spaced places."""

    places: list[float]
    pitch: float
    """0 if there is one place."""
    reach: float
    """The side of a cell that holds all the ink."""
    fit: float


def bands_of(marks: list[Rect], axis: int) -> list[Band]:
    """The stretches that the marks cover, across (axis 0) or down (axis 1)."""
    (first, last), *others = sorted([mark[axis::2] for mark in marks])
    bands = []
    for start, end in others:
        if start > last:
            bands.append((first, last))
            first, last = start, end
        elif end > last:
            last = end
    return [*bands, (first, last)]


def combs_of(bands: list[Band]) -> Iterator[Comb]:
    """Each way to gather the bands into evenly spaced groups: parted at the widest gaps, or at the most even ones."""
    first, last = bands[0][0], bands[-1][1]
    yield Comb([(first + last) / 2], 0, last - first, 1)
    gaps = [(end, start) for (_, end), (start, _) in pairwise(bands)]
    halfways = [(start + end) / 2 for start, end in bands[1:-1]]
    widest = sorted(gaps, key=lambda gap: gap[0] - gap[1])
    for count in range(2, min(MAX_SIDE, len(bands)) + 1):
        even = sorted({gaps[bisect(halfways, first + (last - first) * k / count)] for k in range(1, count)})
        wide = sorted(widest[: count - 1])
        for cuts in [wide] if even == wide or len(even) < count - 1 else [wide, even]:
            if comb := _comb((first, last), cuts, widest):
                yield comb


def _comb(whole: Band, cuts: list[Band], widest: list[Band]) -> Comb | None:
    """The comb of the groups between the cuts, which are some of all the gaps. Those come widest first."""
    after, before = zip(*cuts, strict=True)
    starts, ends, count = (whole[0], *before), (*after, whole[1]), len(cuts) + 1
    pitch = (starts[-1] + ends[-1] - starts[0] - ends[0]) / (2 * len(cuts))
    places = evenly((sum(starts) + sum(ends)) / (2 * count) - pitch * len(cuts) / 2, pitch, count)
    stray = reach = 0.0
    for start, end, place in zip(starts, ends, places, strict=True):
        miss = abs((start + end) / 2 - place)
        stray, reach = max(stray, miss / pitch), max(reach, end - start + 2 * miss)
        if stray > MAX_STRAY or reach > BREATHING_ROOM * pitch:
            return None
    narrowest = min(end - start for start, end in cuts)
    widest_inside = next((gap[1] - gap[0] for gap in widest if gap not in cuts), 0)
    clearness = narrowest / max(narrowest, 2 * widest_inside)
    return Comb(places, pitch, reach, (1 - stray / MAX_STRAY) * (0.4 + 0.6 * clearness))
