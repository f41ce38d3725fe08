"""Find the strokes that a puzzle's line drawings are made of.

Every distinct line of any panel is a *track*; a straight one runs on across the whole panel. Each panel is looked up
along each track, and the track is cut where some panel's line starts or stops.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import CENTRE, TILE, Ink, Mask, Points, offsets, square
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.tracing import Traces

SLACK = 2
"""How far apart two panels may draw the same line."""
HEADINGS = 8
"""The directions that are told apart: one bit each in a byte."""
SHORTEST_STROKE = 9
WIDEST_GAP = 8
"""The break that a crossing leaves in a trace."""
SAME_CUT = 7
LEAST_COVER = 0.8
MOST_TRACKS = 48


class _Track(NamedTuple):
    points: Points
    headings: NDArray[np.float32]
    straight: bool


def find_strokes(ink: Ink, traces: Traces) -> list[Piece]:
    lookup = _Lookup(ink, traces)
    taken = np.zeros((ink.count, TILE * TILE), np.uint8)
    places, bits = offsets(traces.points), _bits(traces.headings, 0)
    strokes: list[Piece] = []
    tracks = 0
    for index in np.argsort(-traces.sizes, kind="stable"):
        span = slice(traces.starts[index], traces.starts[index] + traces.sizes[index])
        if traces.sizes[index] < SHORTEST_STROKE - 2 or tracks == MOST_TRACKS:
            break
        if np.count_nonzero(taken[traces.panels[index], places[span]] & bits[span]) > traces.sizes[index] / 2:
            continue
        tracks += 1
        track = _track(traces, index, span)
        for stretch, panels in _cut(track, lookup):
            where, marks = offsets(track.points[stretch]), _bits(track.headings[stretch], 0.9)
            if np.count_nonzero(taken[:, where][panels] & marks) > 0.6 * len(where) * panels.sum():
                continue
            strokes.append(Piece("stroke", track.points[stretch], panels))
            near = (where[:, None] + _NEARBY).clip(0, TILE * TILE - 1)
            for panel in np.flatnonzero(panels):
                taken[panel, near] |= marks[:, None]
    return strokes


_NEARBY = (np.arange(-SLACK, SLACK + 1)[:, None] * TILE + np.arange(-SLACK, SLACK + 1)).ravel()


def _bits(headings: NDArray[Any], leeway: float) -> Mask:
    """The bits of the directions within `leeway` steps of each heading."""
    steps = headings * (HEADINGS / np.pi) + 0.5
    low, own, high = (
        1 << (np.floor(steps + side).astype(np.int8) % HEADINGS).view(np.uint8) for side in (-leeway, 0, leeway)
    )
    return np.asarray(low | own | high, np.uint8)


def _track(traces: Traces, index: int, span: slice) -> _Track:
    if not traces.straight[index]:
        return _Track(traces.points[span], traces.headings[span], False)
    axis, middle = traces.axes[index], traces.middles[index]
    foot = middle + axis * ((CENTRE - middle) / axis).real
    points = (foot + axis * np.arange(-0.7 * TILE, 0.7 * TILE)).astype(np.complex64)
    return _Track(points, np.full(len(points), np.angle(axis), np.float32), True)


class _Lookup:
    """What every panel has near each place."""

    def __init__(self, ink: Ink, traces: Traces) -> None:
        places = traces.spread(traces.panels) * TILE * TILE + offsets(traces.points)
        bits, straight = _bits(traces.headings, 0.4), traces.spread(traces.straight)
        self.directions = {
            kind: self._widened(ink, places[straight == kind], bits[straight == kind]) for kind in (False, True)
        }
        self.inked = cv2.dilate(ink.lines | ink.opaque, square(3)).reshape(ink.count, -1)
        self.hidden = cv2.dilate(ink.opaque, square(5)).reshape(ink.count, -1)

    @staticmethod
    def _widened(ink: Ink, places: NDArray[Any], bits: Mask) -> Mask:
        flat = np.zeros(ink.count * TILE * TILE, np.uint8)
        flat[places] = bits
        for step in (1, TILE) * SLACK:
            flat[step:-step] |= flat[: -2 * step] | flat[2 * step :]
        return flat.reshape(ink.count, -1)


def _cut(track: _Track, lookup: _Lookup) -> Iterator[tuple[slice, NDArray[np.bool_]]]:
    """The stretches of a track that some panels have from end to end, and those panels."""
    places, bits = offsets(track.points), _bits(track.headings, 0)
    alike = (lookup.directions[track.straight][:, places] & bits) > 0
    seen = alike | ((lookup.directions[not track.straight][:, places] & bits) > 0)
    hidden = (lookup.hidden[:, places] > 0) & ~seen
    inked = lookup.inked[:, places] > 0
    bridged = cv2.morphologyEx((seen | hidden).view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, WIDEST_GAP + 1), np.uint8))
    covered = seen | hidden | (bridged.view(bool) & inked)
    cuts = _cuts(covered, alike, hidden, track.straight)
    if len(cuts) < 2:
        return
    sums = np.add.reduceat(np.array([covered, hidden, seen])[:, :, : cuts[-1]], cuts[:-1], axis=2, dtype=np.int16)
    for (start, stop), (cover, unseen, shown) in zip(pairwise(cuts), sums.transpose(2, 0, 1), strict=True):
        size = stop - start
        visible = size - unseen
        known = visible > 3
        panels = known & (cover - unseen >= LEAST_COVER * visible) & (shown > 3)
        if size >= SHORTEST_STROKE and (shown[panels] > size / 2).any():
            yield slice(start, stop), panels


def _cuts(covered: NDArray[np.bool_], alike: NDArray[np.bool_], hidden: NDArray[np.bool_], straight: bool) -> list[int]:
    length = covered.shape[1]
    padded = np.zeros((len(covered), length + 2), bool)
    padded[:, 1:-1] = covered
    panels, edges = np.nonzero(padded[:, 1:] != padded[:, :-1])
    sure, unsure = ([] if straight else [0, length]), []
    for panel, start, stop in zip(panels[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True):
        if stop - start < SHORTEST_STROKE + SLACK:
            continue
        found = np.flatnonzero(alike[panel, start:stop])
        if len(found) < SHORTEST_STROKE + SLACK:
            continue
        first, last = start + int(found[0]), start + int(found[-1]) + 1
        (unsure if hidden[panel, start] else sure).append(first)
        (unsure if hidden[panel, stop - 1] else sure).append(last)
    if unsure:
        if not sure or min(unsure) < min(sure) - SAME_CUT:
            sure.append(min(unsure))
        if max(unsure) > max(sure) + SAME_CUT:
            sure.append(max(unsure))
    groups: list[list[int]] = []
    for cut in sorted(sure):
        if groups and cut - groups[-1][0] <= SAME_CUT:
            groups[-1].append(cut)
        else:
            groups.append([cut])
    return [(group[len(group) // 4] + group[-1 - len(group) // 4]) // 2 for group in groups]
