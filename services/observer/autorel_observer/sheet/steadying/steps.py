"""Two ways to measure the step from a cell to the next: by points that coincide, and by ink that overlaps."""

from collections.abc import Iterator
from operator import itemgetter

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.bounds import Floats
from autorel_observer.sheet.raster import window
from autorel_observer.sheet.rect import Point
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.steadying.marks import EXACT

REACH = (0.16, 0.06)
"""How far from the first guess a step is sought, along it and across it, in cells."""
FARTHEST_PITCH = 0.2
UNANIMOUS = 0.9
"""The share of the pairs of cells that leaves no doubt of a step."""
SCATTER = np.random.default_rng(0).random(160)
"""Which of the ink is probed, as shares of it."""
CLEAR_GAIN = 0.1
"""A step is taken to be askew only if this much more of the ink then overlaps."""


def pitches_by_points(witnesses: Iterator[tuple[Floats, Floats]], guess: Point) -> tuple[float, list[float]]:
    """The steps across and down that any witness bears out best, and the lesser of their shares.

    A witness is some points, with the column and the row of the cell that each lies in.
    """
    best = [(-1.0, 0.0)] * 2
    for witness in witnesses:
        best = [max(best[axis], _pitch(*witness, axis, guess[axis]), key=itemgetter(0)) for axis in (0, 1)]
        if min(best)[0] >= UNANIMOUS:
            break
    return min(best)[0], [length for _, length in best]


def _pitch(places: Floats, points: Floats, axis: int, guess: float) -> tuple[float, float]:
    """The step near the guess at which most pairs of cells have a point in the same place, and their share."""
    first, second = np.nonzero(places[:, axis] > places[:, axis, None])
    apart, distances = places[second, axis] - places[first, axis], points[second, axis] - points[first, axis]
    cells = places @ (2, 4 * MAX_SIDE)  # a whole number for each
    pairs = cells[first] * (2 * MAX_SIDE) ** 3 + cells[second]
    order = pairs.argsort()
    apart, distances, starts = apart[order], distances[order], np.flatnonzero(np.diff(pairs[order], prepend=-np.inf))
    steps = np.unique((2 * distances / apart).round()) / 2
    if not len(steps := steps[np.abs(steps - guess) <= FARTHEST_PITCH * guess]):
        return float(not len(first)), guess  # a single row has no step down to doubt
    misses = np.abs(distances[:, None] - apart[:, None] * steps)  # pair of points × step
    nearest = np.minimum(np.minimum.reduceat(misses, starts), 2 * EXACT)
    best = nearest.sum(axis=0).argmin()
    exact = misses[:, best] <= EXACT
    confirmed = np.count_nonzero(nearest[:, best] <= EXACT) - 1  # one pair fits any step
    return confirmed / max(len(starts) - 1, 1), float(distances[exact].sum() / apart[exact].sum())


def step_by_ink(ink: Ink, places: Floats, extents: Floats, guess: Floats, least: float) -> Floats:
    """The move near the guess that lays the most ink of a cell on its neighbour's, if that is the least share of it."""
    axis = int(guess.argmax())
    unit = np.eye(2)[axis]
    has_next = (places[None] - places[:, None] == unit).all(axis=2).any(axis=1)
    if not has_next.any():
        return guess
    reach = (guess[axis] * np.roll(REACH, axis)).astype(int)
    overlaps = _overlaps(ink, extents[has_next], guess.round().astype(int), reach)
    straight = np.expand_dims(np.arange(overlaps.shape[axis]) == reach[1 - axis], 1 - axis)
    if (overlaps * straight).max() > overlaps.max() - CLEAR_GAIN:
        overlaps *= straight
    if overlaps.max() < least:
        return guess
    peak = np.argwhere(overlaps >= 0.9 * overlaps.max())[:, ::-1]
    top = np.unravel_index(overlaps.argmax(), overlaps.shape)[::-1]
    return np.asarray(guess.round() - reach + peak[np.abs(peak - top).max(axis=1) <= 2].mean(axis=0))


def _overlaps(ink: Ink, extents: Floats, step: NDArray[np.int_], reach: NDArray[np.int_]) -> Floats:
    """For each move near the step (down × across), the share of the ink in the extents that lands on ink."""
    inked = [
        np.add(cv2.findNonZero(ink.edges[y0:y1, x0:x1]), (x0, y0)).reshape(-1, 2)
        for x0, y0, x1, y1 in extents.astype(int).tolist()
    ]
    points = np.concatenate(inked)
    probes = points[(SCATTER * len(points)).astype(int)]
    (left, top), (width, height) = (corner := probes.min(axis=0)) + step - reach, np.ptp(probes, axis=0) + 2 * reach + 1
    views = sliding_window_view(window(ink.edges, left, top, width, height, 0), tuple(2 * reach[::-1] + 1))
    xs, ys = (probes - corner).T
    return np.asarray(views[ys, xs].sum(axis=0, dtype=np.uint8) / len(probes))
