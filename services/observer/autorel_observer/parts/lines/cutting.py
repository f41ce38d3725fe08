"""Cut a track into the strokes that describe all panels, and all copies of the track, most briefly.

A stroke saves the length of every line that has it from end to end, less a price for each. So a side that panels often
have half of is two strokes, while the edge of some figure that happens to lie along it leaves it whole.
"""

from typing import NamedTuple

import numpy as np

from autorel_observer.parts.lines.survey import SLACK, Sightings
from autorel_observer.parts.stack import Flags, Indices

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

_CROWD = np.array([1, 2, 3, 4, 3, 2, 1])
_ONWARD = np.arange(WIDEST_DOT)

Span = tuple[int, int]
"""The index of a first point on the track, and of the one after the last."""


class Stretch(NamedTuple):
    span: slice
    having: Flags
    """By panel and copy of the track."""


def cut(sightings: Sightings, panel: int, middle: int) -> list[Stretch]:
    """The best strokes, and the line of `panel` through the point `middle` if they miss it."""
    _, count, copies, length = sightings.shape
    seen, bare, hidden = sightings.reshape(3, -1, length)
    rows, starts, stops = _runs(seen, bare, hidden)
    cuts = _likely_cuts(starts, stops)
    spans = [(start, stop) for stop in cuts for start in cuts if stop - start >= SHORTEST_STROKE]
    own = (rows == panel * copies) & (starts <= middle) & (middle < stops)
    fallback = list(zip(starts[own].tolist(), stops[own].tolist(), strict=True))
    if not spans and not fallback:
        return []
    having, savings, shown = _judged(sightings.reshape(3, -1, length), spans + fallback)
    stretches = {
        index: Stretch(slice(start, stop), having[index].reshape(count, copies))
        for index in [*_briefest(spans, savings), *range(len(spans), len(shown))]
        for start, stop in [(spans + fallback)[index]]
        if 2 * shown[index] > stop - start
    }
    best = [stretch for index, stretch in stretches.items() if index < len(spans)]
    return best if any(at.start <= middle < at.stop and has[panel, 0] for at, has in best) else list(stretches.values())


def _judged(sightings: Flags, spans: list[Span]) -> tuple[Flags, list[float], list[float]]:
    """For each span: which lines have it, how much it saves, and the most of it that one of them shows."""
    useful = np.flatnonzero(sightings[0].any(axis=1))
    bounds, sides = np.unique(spans, return_inverse=True)
    before = (np.arange(sightings.shape[2]) < bounds[:, None]).astype(np.float32)
    totals = before @ sightings.take(useful, axis=1).astype(np.float32).swapaxes(1, 2)
    seen, bare, hidden = totals.take(sides[:, 1], axis=1) - totals.take(sides[:, 0], axis=1)
    sizes = np.diff(bounds[sides]).astype(np.float32)
    visible = sizes - hidden
    needed = np.maximum(LEAST_SEEN * (visible + hidden * (sizes < LONG_LINE)), SLACK + 1)
    has = (bare <= np.minimum(MOST_BARE * visible, SAME_CUT)) & (seen >= needed)
    having, shown = np.zeros((len(spans), sightings.shape[1]), bool), (visible - 2 * bare) * has
    having[:, useful] = has
    return having, (shown.sum(axis=1) - PRICE * has.sum(axis=1)).tolist(), shown.max(axis=1).tolist()


def _briefest(spans: list[Span], savings: list[float]) -> list[int]:
    """The indices of the spans that do not overlap and save most. They come in the order of their stops."""
    best: tuple[float, list[int]] = (0, [])
    before = {0: best}
    for index, (start, stop) in enumerate(spans):
        if savings[index] > SHORTEST_STROKE:
            saved, chosen = before[max(end for end in before if end <= max(start, 0))]
            if (total := saved + savings[index] - SHORTEST_STROKE) > best[0]:
                before[stop] = best = total, [*chosen, index]
    return best[1]


def _runs(seen: Flags, bare: Flags, hidden: Flags) -> tuple[Indices, Indices, Indices]:
    """Each unbroken line along the rows of some sightings: its row, its start and its stop."""
    length = seen.shape[1]
    opening = np.ones(bare.shape, bool)  # Where a row or a bare stretch begins.
    np.greater(bare[:, 1:], bare[:, :-1], out=opening[:, 1:])
    found = np.flatnonzero(seen)
    bounds = np.append(found.searchsorted(np.flatnonzero(opening)), len(found))
    long = np.flatnonzero(bounds[1:] - bounds[:-1] >= SHORTEST_STROKE + SLACK)
    firsts, lasts = found[bounds[long]], found[bounds[long + 1] - 1]
    rows = firsts // length
    if hidden.any():  # A line that disappears under a dot is taken to end at its centre.
        firsts -= hidden.take(firsts[:, None] - 1 - _ONWARD, mode="clip").argmin(axis=1) // 2
        lasts += hidden.take(lasts[:, None] + 1 + _ONWARD, mode="clip").argmin(axis=1) // 2
    return rows, np.maximum(firsts - rows * length, 0), np.minimum(lasts + 1 - rows * length, length)


def _likely_cuts(starts: Indices, stops: Indices) -> list[int]:
    """The places where lines' ends crowd together, in order. A line is seen for a little beyond its end."""
    ends = np.concatenate([starts + 1, stops - 1])
    crowds = np.correlate(np.bincount(ends, minlength=len(_CROWD)), _CROWD, "same").tolist()
    cuts, taken = [], set[int]()
    for place in sorted(set(ends.tolist()), key=crowds.__getitem__, reverse=True):
        if place not in taken:
            cuts.append(place)
            taken.update(range(place - SAME_CUT, place + SAME_CUT + 1))
    return sorted(cuts[:MOST_CUTS])
