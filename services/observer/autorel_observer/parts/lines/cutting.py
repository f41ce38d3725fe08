"""Cut a track into the strokes that describe all panels, and all copies of the track, most briefly.

A stroke saves the length of every line that has it from end to end, less a price for each. So a side that panels often
have half of is two strokes, while the edge of some figure that happens to lie along it leaves it whole.
"""

from bisect import bisect
from operator import itemgetter
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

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
    """By copy of the track, and panel."""


def cut(sightings: Sightings, panel: int, middle: int) -> list[Stretch]:
    """The best strokes, and the line of `panel` through the point `middle` if they miss it."""
    _, count, copies, length = sightings.shape
    lines = sightings.reshape(3, -1, length)
    rows, starts, stops = _runs(*lines)
    cuts = _likely_cuts(starts, stops)
    own = (rows == panel * copies) & (starts <= middle) & (middle < stops)
    spans = [(start, stop) for stop in cuts for start in cuts if stop - start >= SHORTEST_STROKE]
    cut_spans = len(spans)
    spans += zip(starts[own].tolist(), stops[own].tolist(), strict=True)
    if not spans:
        return []
    having, savings, shown = _judged(lines, spans)
    chosen = [index for index in _briefest(spans[:cut_spans], savings) if shown[index]]
    if not any(spans[index][0] <= middle < spans[index][1] and having[index, panel * copies] for index in chosen):
        chosen += [index for index in range(cut_spans, len(spans)) if shown[index]]
    return [Stretch(slice(*spans[index]), having[index].reshape(count, copies).T) for index in chosen]


def _judged(sightings: Flags, spans: list[Span]) -> tuple[Flags, list[float], list[bool]]:
    """For each span: which lines have it, how much it saves, and whether one of them shows over half of it."""
    useful = np.flatnonzero(sightings[0].any(axis=1))
    starts, stops = np.array(spans).T
    seen, bare, hidden = _totals(sightings.take(useful, axis=1), starts, stops)
    sizes = (stops - starts).astype(np.float32)
    visible = sizes - hidden
    needed = np.maximum(LEAST_SEEN * (visible + hidden * (sizes < LONG_LINE)), SLACK + 1)
    has = (bare <= np.minimum(MOST_BARE * visible, SAME_CUT)) & (seen >= needed)
    having, shown = np.zeros((sightings.shape[1], len(spans)), bool), visible - 2 * bare
    having[useful] = has
    return having.T, ((shown - PRICE) * has).sum(axis=0).tolist(), (has & (2 * shown > sizes)).any(axis=0).tolist()


def _totals(flags: Flags, starts: Indices, stops: Indices) -> NDArray[Any]:
    """How many are set in each span of the last axis. An integral image is far quicker than a running total."""
    sums: NDArray[Any] = cv2.integral(flags.reshape(-1, flags.shape[-1]).view(np.uint8), sdepth=cv2.CV_32F)
    totals = sums.take(stops, axis=1) - sums.take(starts, axis=1)
    return np.asarray(totals[1:] - totals[:-1]).reshape(*flags.shape[:-1], -1)


def _briefest(spans: list[Span], savings: list[float]) -> list[int]:
    """The indices of the spans that do not overlap and save most. They come in the order of their stops."""
    best: list[tuple[int, float, list[int]]] = [(0, 0, [])]  # Each choice that was the best so far, after its stop.
    for index, (start, stop) in enumerate(spans):
        if savings[index] > SHORTEST_STROKE:
            _, saved, chosen = best[bisect(best, start, key=itemgetter(0)) - 1]
            if (total := saved + savings[index] - SHORTEST_STROKE) > best[-1][1]:
                best.append((stop, total, [*chosen, index]))
    return best[-1][2]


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
