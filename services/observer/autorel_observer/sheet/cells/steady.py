"""Places cells that have no frames exactly, so that the same ink of two cells falls on the same pixels."""

from dataclasses import replace
from operator import itemgetter

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.bounds import Flags, Floats, hull, middles, twice, within
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.raster import window
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded

EXACT = 1.2
"""Pixels by which a centred figure may miss its place."""
REACH = (0.16, 0.06)
"""How far from the first guess a step is sought, along it and across it, in cells."""
FARTHEST_PITCH = 0.2
LEAST_COINCIDENCE = 0.5
"""The share of the pairs of cells whose figures' centres must agree on a step, across and down."""
PROBES = 160
LEAST_OVERLAP, SURE_OVERLAP = 0.3, 0.55
"""The share of ink that must overlap to give a step, and to overrule a step between the figures' centres."""
CLEAR_GAIN = 0.1
"""A step is taken to be askew only if this much more of the ink then overlaps."""
OFF_CENTRE = 0.3
"""Print that is farther from the middle of a cell is a caption, and not what the cell holds."""
MARGIN = 3
MAX_WITNESSES = 64


def owners(ink: Ink, lattice: Lattice, ignored: Floats) -> Flags:
    """For each cell, which of the page's marks are its own. A mark that two could claim goes to the nearer."""
    lines = ink.phrases
    ignored = np.vstack([ignored, padded(lines[_reach(lines, lattice).min(axis=0) > OFF_CENTRE])])
    near = within(ink.marks, lattice.with_leeway) & ~within(ink.marks, ignored).any(axis=0)
    return np.asarray(near & (_reach(ink.marks, lattice).argmin(axis=0) == np.arange(len(near))[:, None]))


def steadied(ink: Ink, lattice: Lattice, owned: Flags) -> Lattice:
    """The lattice with its origin and its two steps measured from the marks that its cells own."""
    known = np.flatnonzero(owned.any(axis=1))
    if len(known) < 2:
        return lattice
    extents = np.array([hull(ink.marks[owned[k]]) for k in known])
    pitch = lattice.pitch
    places = (2 * (lattice.centres - lattice.centres[0]) / pitch).round() / 2
    # A triangle is centred by the circle around it, and a half disc by its bounds. Loose marks share their places.
    cells, marks = np.nonzero(owned[:, :MAX_WITNESSES])
    witnesses = (
        (places[known], np.array([_circle_centre(ink, np.flatnonzero(owned[k])) for k in known])),
        (places[known], middles(extents)),
        (places[cells], np.array([_circle_centre(ink, mark) for mark in marks[:, None]]).reshape(-1, 2)),
    )
    shares, lengths = np.transpose(
        [max((_pitch(*witness, axis, pitch[axis]) for witness in witnesses), key=itemgetter(0)) for axis in (0, 1)]
    )
    is_sure = shares.min() >= LEAST_COINCIDENCE
    guesses = np.diag(lengths if is_sure else pitch)
    least = SURE_OVERLAP if is_sure else LEAST_OVERLAP
    steps = np.array([_step(ink, places[known], extents, guess, least) for guess in guesses])
    if is_sure and np.abs(steps - guesses).max() <= 2 * EXACT:
        steps = guesses
    in_cells = [points - at @ steps for at, points in witnesses[:2]]
    centres = _origin(in_cells, extents - twice(places[known] @ steps), lattice.size) + places @ steps
    reach = np.abs(extents - twice(centres[known])).reshape(-1, 2).max(axis=0)
    return replace(lattice, centres=centres, size=np.maximum(lattice.size, 2 * (reach + MARGIN)))


def drift(ink: Ink, lattice: Lattice) -> Floats:
    """How far each cell's drawing lies from the middle of its rules.

    Rules that do not divide their own length evenly may have been drawn beside the cells' true boundaries. They
    were if more of the figures then share a place in their cells.
    """
    counts = np.array([lattice.cols, lattice.rows])
    offsets = (lattice.centres - middles(lattice.bounds)) / lattice.size
    slip = np.zeros(2) if lattice.extent is None else lattice.extent / counts - lattice.size
    if np.abs(slip).max() <= EXACT:
        return np.zeros_like(offsets)
    cells, marks = np.nonzero(within(ink.marks, lattice.cells)[:, :MAX_WITNESSES])
    centres = np.array([_circle_centre(ink, np.array([mark])) for mark in marks]).reshape(-1, 2)
    slips = np.vstack([[0, 0], slip + np.linspace(-1, 1, 5)[:, None]])
    places = centres - lattice.centres[cells] - offsets[cells] * slips[:, None]  # slip × mark × axis
    coincidences = (EXACT - np.abs(places[:, None] - places[:, :, None])).clip(0).sum(axis=(1, 2))
    return np.asarray(offsets * slips[coincidences.argmax(axis=0), [0, 1]])


def _reach(marks: Floats, lattice: Lattice) -> Floats:
    """How far each mark (a column) is from the middle of each cell (a row), in cells."""
    return np.asarray(np.abs((middles(marks) - lattice.centres[:, None]) / lattice.size).max(axis=2))


def _circle_centre(ink: Ink, marks: NDArray[np.intp]) -> Floats:
    (x, y), _ = cv2.minEnclosingCircle(np.concatenate([ink.outlines[k] for k in marks]))
    return np.array([x + 0.5, y + 0.5])


def _pitch(places: Floats, points: Floats, axis: int, guess: float) -> tuple[float, float]:
    """The step near the guess at which most pairs of cells have a point in the same place, and their share."""
    first, second = np.nonzero(places[:, axis] > places[:, axis, None])
    apart, distances = places[second, axis] - places[first, axis], points[second, axis] - points[first, axis]
    cells = np.unique(places @ (1, 2 * MAX_SIDE), return_inverse=True)[1]
    pairs, pair = np.unique(cells[first] * len(cells) + cells[second], return_inverse=True)
    steps = np.unique((2 * distances / apart).round()) / 2
    if not len(steps := steps[np.abs(steps - guess) <= FARTHEST_PITCH * guess]):
        return float(not len(first)), guess  # a single row has no step down to doubt
    misses = np.abs(distances[:, None] - apart[:, None] * steps)  # pair of points × step
    nearest = np.full((len(pairs), len(steps)), 2 * EXACT)
    np.minimum.at(nearest, pair, misses)
    best = nearest.sum(axis=0).argmin()
    exact = misses[:, best] <= EXACT
    confirmed = np.count_nonzero(nearest[:, best] <= EXACT) - 1  # one pair fits any step
    return confirmed / max(len(pairs) - 1, 1), float(distances[exact].sum() / apart[exact].sum())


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
    points = np.concatenate(
        [np.add(cv2.findNonZero(ink.edges[y0:y1, x0:x1]), (x0, y0)) for x0, y0, x1, y1 in extents.astype(int).tolist()]
    ).reshape(-1, 2)
    probes = points[np.random.default_rng(0).integers(len(points), size=PROBES)] + step - reach
    width, height = 2 * reach + 1
    landed = [window(ink.edges, x, y, width, height, 0) for x, y in probes.tolist()]
    return np.asarray(np.sum(landed, axis=0, dtype=np.int32) / PROBES)


def _origin(witnesses: list[Floats], extents: Floats, size: Floats) -> Floats:
    """The middle of a cell, from points and bounds that were all moved into the first cell.

    It is where most drawings are centred; else the middle of the usual drawing, which a knob on one side does not
    move; or the middle of all ink, if figures wander.
    """
    for points in witnesses:
        usual = np.median(points, axis=0)
        if np.mean(np.abs(points - usual).max(axis=1) <= EXACT) >= 0.6:
            return np.asarray(usual)
    usual, overall = middles(np.median(extents, axis=0)), middles(hull(extents))
    return np.where(np.abs(usual - overall) < 0.06 * size, usual, overall)
