"""Cut a track into the strokes that describe all panels, and all copies of the track, most briefly.

A stroke saves the length of every line that has it from end to end, less a price for each. So a side that panels often
have half of is two strokes, while the edge of some figure that happens to lie along it leaves it whole.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import Flags, Indices
from autorel_observer.parts.survey import SLACK, Sightings

SHORTEST_STROKE = 9
LONG_LINE = 32
SAME_CUT = 6
"""Line ends this close together are one."""
WIDEST_DOT = 20
MOST_CUTS = 12
PRICE = 6
MOST_BARE = 0.12
"""The share of a stroke that a panel may lack, and still have it."""
LEAST_SEEN = 0.5
"""The share of a stroke, where no area hides it, that must be seen running the right way."""

_CROWD = [1, 2, 3, 4, 3, 2, 1]


class Stretch(NamedTuple):
    span: slice
    having: Flags
    """By copy of the track, and panel."""


def cut(sightings: Sightings, panel: int, middle: int) -> list[Stretch]:
    """The best strokes; then, in case they miss it, the line of `panel` that the track was made from."""
    lines, starts, stops = _runs(sightings)
    cuts = _likely_cuts(starts, stops)
    tally = _Tally(sightings)
    spans = _briefest(cuts, tally)
    own = (lines == panel) & (starts <= middle) & (middle < stops)
    spans += zip(starts[own].tolist(), stops[own].tolist(), strict=True)
    if not spans:
        return []
    having, shown = tally.having(*np.array(spans).T)
    stretches = []
    for index, (start, stop) in enumerate(spans):
        if 2 * (shown * having)[..., index].max() > stop - start:
            stretches.append(Stretch(slice(start, stop), having[..., index]))
    covering = [each for each in stretches if each.span.start <= middle < each.span.stop and each.having[0, panel]]
    return stretches[:-1] if own.any() and len(covering) > 1 else stretches


class _Tally:
    def __init__(self, sightings: Sightings) -> None:
        *lines, length = sightings.seen.shape
        self._totals = np.zeros((3, *lines, length + 1), np.int16)
        np.cumsum(sightings, axis=-1, dtype=np.int16, out=self._totals[..., 1:])

    def having(self, starts: Indices, stops: Indices) -> tuple[Flags, NDArray[Any]]:
        """By copy, panel and span: whether the panel has the span, and how much of it is not bare or hidden."""
        seen, bare, hidden = self._totals.take(stops, axis=-1) - self._totals.take(starts, axis=-1)
        sizes = (stops - starts).astype(np.float32)
        visible = sizes - hidden
        needed = np.maximum(LEAST_SEEN * np.where(sizes < LONG_LINE, sizes, visible), SLACK + 1)
        return (bare <= np.minimum(MOST_BARE * visible, SAME_CUT)) & (seen >= needed), visible - 2 * bare


def _briefest(cuts: list[int], tally: _Tally) -> list[tuple[int, int]]:
    """The spans between cuts that do not overlap and save most."""
    pairs = [(i, j) for j, stop in enumerate(cuts) for i in range(j) if stop - cuts[i] >= SHORTEST_STROKE]
    if not pairs:
        return []
    having, shown = tally.having(*np.array(cuts)[np.array(pairs).T])
    savings = dict(zip(pairs, ((shown - PRICE) * having).sum(axis=(0, 1)).tolist(), strict=True))
    best: list[tuple[float, list[tuple[int, int]]]] = [(0, [])]
    for j in range(1, len(cuts)):
        saving, i = max((best[i][0] + savings.get((i, j), -np.inf), i) for i in range(j))
        best.append((saving, [*best[i][1], (cuts[i], cuts[j])]) if saving > best[-1][0] + SHORTEST_STROKE else best[-1])
    return best[-1][1]


def _runs(sightings: Sightings) -> tuple[Indices, Indices, Indices]:
    """Each unbroken line along the track: its row among all copies' panels, its start and its stop."""
    *lines, length = sightings.seen.shape
    barred = np.ones((*lines, length + 1), bool)
    barred[..., :-1] = sightings.bare
    found = np.flatnonzero(sightings.seen)
    found += found // length
    gaps = np.flatnonzero(barred.ravel()[1:] > barred.ravel()[:-1])
    bounds = np.concatenate([[0], found.searchsorted(gaps, side="right")])
    long = np.diff(bounds) >= SHORTEST_STROKE + SLACK
    starts, stops = found[bounds[:-1][long]], found[bounds[1:][long] - 1] + 1
    rows, starts, stops = starts // (length + 1), starts % (length + 1), stops % (length + 1)
    hidden = sightings.hidden.reshape(-1, length)
    return rows, starts - _overrun(hidden, rows, starts - 1, -1), stops + _overrun(hidden, rows, stops, 1)


def _overrun(hidden: Flags, rows: Indices, firsts: Indices, step: int) -> Indices:
    """How far lines go on unseen. One that disappears under a dot is taken to end at its centre."""
    ahead = firsts[:, None] + step * np.arange(WIDEST_DOT)
    under = hidden[rows[:, None], ahead.clip(0, hidden.shape[1] - 1)]
    return np.asarray(under.argmin(axis=1) // 2)


def _likely_cuts(starts: Indices, stops: Indices) -> list[int]:
    """The places where lines' ends crowd together. A line is seen for a little beyond its end."""
    ends = np.concatenate([starts + 1, stops - 1])
    crowds = np.convolve(np.bincount(ends, minlength=len(_CROWD)), _CROWD, "same")
    cuts: list[int] = []
    for place in sorted(set(ends.tolist()), key=crowds.__getitem__, reverse=True):
        if all(abs(place - known) > SAME_CUT for known in cuts):
            cuts.append(place)
    return sorted(cuts[:MOST_CUTS])
