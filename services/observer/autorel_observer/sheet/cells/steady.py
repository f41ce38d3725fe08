"""Places cells that have no frames exactly, so that the same ink of two cells falls on the same pixels."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import compress
from operator import itemgetter

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.bounds import Floats, middles, table, twice, within
from autorel_observer.sheet.layout.lattice import LEEWAY, Lattice
from autorel_observer.sheet.raster import window
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded
from autorel_observer.sheet.scanning.traces import Trace

EXACT = 1.2
"""Pixels by which a centred figure may miss its place."""
REACH = (0.16, 0.06)
"""How far from the first guess a step is sought, along it and across it, in cells."""
FARTHEST_PITCH = 0.2
LEAST_COINCIDENCE, UNANIMOUS = 0.5, 0.9
"""The share of the pairs of cells whose figures' centres must agree on a step, and that leaves no doubt of it."""
SCATTER = np.random.default_rng(0).random(160)
"""Which of the ink is probed, as shares of it."""
LEAST_OVERLAP, SURE_OVERLAP = 0.3, 0.55
"""The share of ink that must overlap to give a step, and to overrule a step between the figures' centres."""
CLEAR_GAIN = 0.1
"""A step is taken to be askew only if this much more of the ink then overlaps."""
OFF_CENTRE = 0.3
"""Print that is farther from the middle of a cell is a caption, and not what the cell holds."""
MARGIN = 3
MAX_WITNESSES = 64


def owners(ink: Ink, lattice: Lattice, ignored: list[Rect]) -> list[list[Trace]]:
    """Each cell's own marks. A mark that two could claim goes to the nearer."""
    if ink.phrases:
        is_caption = _reach(table(ink.phrases), lattice).min(axis=0) > OFF_CENTRE
        ignored = [*ignored, *map(padded, compress(ink.phrases, is_caption))]
    marks = ink.mark_bounds
    near = within(marks, table(lattice.cells(LEEWAY))) & ~within(marks, table(ignored)).any(axis=0)
    near &= _reach(marks, lattice).argmin(axis=0) == np.arange(len(near))[:, None]
    return [list(compress(ink.marks, row)) for row in near.tolist()]


def steadied(ink: Ink, lattice: Lattice, owned: list[list[Trace]]) -> Lattice:
    """The lattice with its origin and its two steps measured from the marks that its cells own."""
    known = [cell for cell, marks in enumerate(owned) if marks]
    if len(known) < 2 or lattice.is_folded:
        return lattice
    extents = table(Rect.hull(mark.bounds for mark in owned[cell]) for cell in known)
    pitch = np.array(lattice.pitch)
    places = (2 * np.subtract(lattice.centres, lattice.centres[0]) / pitch).round() / 2
    # A triangle is centred by the circle around it, and a half disc by its bounds.
    centres = np.array([_circle_centre(owned[cell]) for cell in known]), middles(extents)

    def witnesses() -> Iterator[tuple[Floats, Floats]]:
        yield from ((places[known], points) for points in centres)
        cells, points = _loose_centres(owned)  # loose marks share their places
        yield places[cells], points

    share, lengths = _pitches(witnesses(), pitch)
    steps = guesses = np.diag(lengths if share >= LEAST_COINCIDENCE else pitch)
    if share < UNANIMOUS:
        least = SURE_OVERLAP if share >= LEAST_COINCIDENCE else LEAST_OVERLAP
        found = np.array([_step(ink, places[known], extents, guess, least) for guess in guesses])
        if share < LEAST_COINCIDENCE or np.abs(found - guesses).max() > 2 * EXACT:
            steps = found
    moves = places[known] @ steps
    origin = _origin([points - moves for points in centres], extents - twice(moves), lattice.size)
    reach = np.abs(extents - twice(origin + moves)).reshape(-1, 2).max(axis=0)
    width, height = np.maximum(lattice.size, 2 * (reach + MARGIN)).tolist()
    return replace(lattice, centres=[(x, y) for x, y in (origin + places @ steps).tolist()], size=(width, height))


def drifts(ink: Ink, lattice: Lattice) -> list[Point] | None:
    """How far each cell's drawing lies from the middle of its rules, if it may.

    Rules that do not divide their own length evenly may have been drawn beside the cells' true boundaries. They
    were if more of the figures then share a place in their cells.
    """
    if not lattice.extent:
        return None
    slip = np.divide(lattice.extent, (lattice.cols, lattice.rows)) - lattice.size
    if np.abs(slip).max() <= EXACT:
        return None
    centres = np.array(lattice.centres)
    offsets = (centres - lattice.bounds.middle) / lattice.size
    held = within(ink.mark_bounds, table(lattice.cells())).tolist()
    cells, points = _loose_centres([list(compress(ink.marks, row)) for row in held])
    slips = np.vstack([[0, 0], slip + np.linspace(-1, 1, 5)[:, None]])
    places = points - centres[cells] - offsets[cells] * slips[:, None]  # slip × mark × axis
    coincidences = (EXACT - np.abs(places[:, None] - places[:, :, None])).clip(0).sum(axis=(1, 2))
    return [(x, y) for x, y in (offsets * slips[coincidences.argmax(axis=0), [0, 1]]).tolist()]


def _loose_centres(owned: list[list[Trace]]) -> tuple[list[int], Floats]:
    """The cell and the centre of each of the largest marks."""
    marks = ((cell, mark) for cell, own in enumerate(owned) for mark in own)
    largest = nlargest(MAX_WITNESSES, marks, key=lambda it: max(it[1].width, it[1].height))
    return [cell for cell, _ in largest], np.reshape([_circle_centre([mark]) for _, mark in largest], (-1, 2))


def _reach(marks: Floats, lattice: Lattice) -> Floats:
    """How far each mark (a column) is from the middle of each cell (a row), in cells."""
    across, down = np.abs((middles(marks) - np.array(lattice.centres)[:, None]) / lattice.size).transpose(2, 0, 1)
    return np.asarray(np.maximum(across, down))


def _circle_centre(marks: list[Trace]) -> Point:
    (x, y), _ = cv2.minEnclosingCircle(np.concatenate([mark.contour for mark in marks]))
    return x + 0.5, y + 0.5


def _pitches(witnesses: Iterator[tuple[Floats, Floats]], guess: Floats) -> tuple[float, list[float]]:
    """The steps across and down that any witness bears out best, and the lesser of their shares."""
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


def _step(ink: Ink, places: Floats, extents: Floats, guess: Floats, least: float) -> Floats:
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


def _origin(witnesses: list[Floats], extents: Floats, size: Point) -> Floats:
    """The middle of a cell, from points and bounds that were all moved into the first cell.

    It is where most drawings are centred; else the middle of the usual drawing, which a knob on one side does not
    move; or the middle of all ink, if figures wander.
    """
    for points in witnesses:
        usual = np.median(points, axis=0)
        if np.mean(np.abs(points - usual).max(axis=1) <= EXACT) >= 0.6:
            return np.asarray(usual)
    usual, overall = middles(np.median(extents, axis=0)), Rect.hull(extents.tolist()).middle
    return np.where(np.abs(usual - overall) < np.multiply(0.06, size), usual, overall)
