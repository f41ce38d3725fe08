"""Cut a track into the strokes that describe all panels, and all copies of the track, most briefly.

A stroke saves the length of every line that has it from end to end, less a price for each. So a side that panels often
have half of is two strokes, while the edge of some figure that happens to lie along it leaves it whole.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import Flags, Indices
from autorel_observer.parts.strokes.survey import SLACK, Sightings

SHORTEST_STROKE = 9
LONG_LINE = 32
"""A stroke this long is there even if areas hide most of it."""
SAME_CUT = 6
"""Line ends this close together are one."""
MOST_CUTS = 12
PRICE = 6
MOST_BARE = 0.12
"""The share of a stroke that a panel may lack, and still have it."""
LEAST_SEEN = 0.5
"""The share of a stroke that must be seen running the right way."""
WIDEST_DOT = 20

_CROWD = [1, 2, 3, 4, 3, 2, 1]


class Stretch(NamedTuple):
    span: slice
    having: Flags
    """By copy of the track, and panel."""


def cut(sightings: Sightings, panel: int, middle: int) -> list[Stretch]:
    """The best strokes, and the line of `panel` through the point `middle` if they miss it."""
    rows, starts, stops = _runs(sightings)
    tally = _Tally(sightings)
    best = tally.stretches(_briefest(_likely_cuts(starts, stops), tally))
    if any(span.start <= middle < span.stop and having[0, panel] for span, having in best):
        return best
    own = (rows == panel) & (starts <= middle) & (middle < stops)
    return best + tally.stretches(np.column_stack([starts, stops])[own].tolist())


class _Tally:
    """Running totals of the sightings, from which any span is judged in one step."""

    def __init__(self, sightings: Sightings) -> None:
        *lines, length = sightings.seen.shape
        self._totals = np.zeros((3, *lines, length + 1), np.int16)
        np.cumsum(sightings, axis=-1, dtype=np.int16, out=self._totals[..., 1:])

    def judge(self, spans: list[tuple[int, int]]) -> tuple[Flags, NDArray[Any]]:
        """By copy, panel and span: whether the panel has the span, and how much line it shows for that."""
        starts, stops = np.array(spans, np.intp).reshape(-1, 2).T
        seen, bare, hidden = self._totals.take(stops, axis=-1) - self._totals.take(starts, axis=-1)
        sizes = (stops - starts).astype(np.float32)
        visible = sizes - hidden
        needed = np.maximum(LEAST_SEEN * np.where(sizes < LONG_LINE, sizes, visible), SLACK + 1)
        having = (bare <= np.minimum(MOST_BARE * visible, SAME_CUT)) & (seen >= needed)
        return having, (visible - 2 * bare) * having

    def stretches(self, spans: list[tuple[int, int]]) -> list[Stretch]:
        """Of the spans, those that some panel shows for more than half their length."""
        having, shown = self.judge(spans)
        return [
            Stretch(slice(start, stop), having[..., index])
            for index, (start, stop) in enumerate(spans)
            if 2 * shown[..., index].max() > stop - start
        ]


def _briefest(cuts: list[int], tally: _Tally) -> list[tuple[int, int]]:
    """The spans between cuts that do not overlap and save most."""
    spans = [(start, stop) for stop in cuts for start in cuts if stop - start >= SHORTEST_STROKE]
    having, shown = tally.judge(spans)
    savings = dict(zip(spans, (shown - PRICE * having).sum(axis=(0, 1)).tolist(), strict=True))
    best: tuple[float, list[tuple[int, int]]] = (0, [])
    before: dict[int, tuple[float, list[tuple[int, int]]]] = {}
    for stop in cuts:
        for start, (saved, chosen) in before.items():
            total = saved + savings.get((start, stop), -np.inf) - SHORTEST_STROKE
            if total > best[0]:
                best = total, [*chosen, (start, stop)]
        before[stop] = best
    return best[1]


def _runs(sightings: Sightings) -> tuple[Indices, Indices, Indices]:
    """Each unbroken line along the track: its row among all copies' panels, its start and its stop."""
    *lines, length = sightings.seen.shape
    barred = np.ones((*lines, length + 1), bool)  # One more bare point keeps each row apart from the next.
    barred[..., :-1] = sightings.bare
    found = np.flatnonzero(sightings.seen)
    found += found // length
    gaps = np.flatnonzero(barred.ravel()[1:] > barred.ravel()[:-1])
    bounds = np.concatenate([[0], found.searchsorted(gaps, side="right")])
    long = np.diff(bounds) >= SHORTEST_STROKE + SLACK
    rows, starts = np.divmod(found[bounds[:-1][long]], length + 1)
    stops = found[bounds[1:][long] - 1] % (length + 1) + 1
    hidden = sightings.hidden.reshape(-1, length)
    return rows, starts - _overrun(hidden, rows, starts - 1, -1), stops + _overrun(hidden, rows, stops, 1)


def _overrun(hidden: Flags, rows: Indices, firsts: Indices, step: int) -> Indices:
    """How far lines go on unseen. One that disappears under a dot is taken to end at its centre."""
    ahead = firsts[:, None] + step * np.arange(WIDEST_DOT)
    under = hidden[rows[:, None], ahead.clip(0, hidden.shape[1] - 1)]
    return np.asarray(under.argmin(axis=1) // 2)


def _likely_cuts(starts: Indices, stops: Indices) -> list[int]:
    """The places where lines' ends crowd together, in order. A line is seen for a little beyond its end."""
    ends = np.concatenate([starts + 1, stops - 1])
    crowds = np.convolve(np.bincount(ends, minlength=len(_CROWD)), _CROWD, "same").tolist()
    cuts, taken = [], set[int]()
    for place in sorted(set(ends.tolist()), key=crowds.__getitem__, reverse=True):
        if place not in taken:
            cuts.append(place)
            taken.update(range(place - SAME_CUT, place + SAME_CUT + 1))
    return sorted(cuts[:MOST_CUTS])
