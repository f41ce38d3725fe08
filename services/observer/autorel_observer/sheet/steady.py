"""Places cells that have no frames exactly, so that the same ink of two cells falls on the same pixels."""

from dataclasses import replace
from operator import itemgetter

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.sheet.ink import Ink, around, hull, middles, within
from autorel_observer.sheet.lattice import LEEWAY, Lattice
from autorel_observer.sheet.page import Floats, window

EXACT = 1.2
"""Pixels by which a centred figure may miss its place."""
REACH = (0.16, 0.06)
"""How far from the first guess a step is sought, along it and across it, in cells."""
PROBES = 160
LEAST_OVERLAP, SURE_OVERLAP = 0.3, 0.55
"""The share of ink that must overlap to give a step, and to overrule a step between the figures' centres."""
CLEAR_GAIN = 0.1
"""A step is taken to be askew only if this much more of the ink then overlaps."""
MARGIN = 3
MAX_WITNESSES = 64


def owners(ink: Ink, lattice: Lattice, ignored: Floats) -> NDArray[np.bool_]:
    """For each cell, which of the page's marks are its own. A mark that two could claim goes to the nearer."""
    near = within(ink.marks, around(lattice.centres, LEEWAY * lattice.size)) & ~within(ink.marks, ignored).any(axis=0)
    nearest = np.abs((middles(ink.marks) - lattice.centres[:, None]) / lattice.size).max(axis=2).argmin(axis=0)
    return np.asarray(near & (nearest == np.arange(len(near))[:, None]))


def steadied(ink: Ink, lattice: Lattice, owned: NDArray[np.bool_]) -> Lattice:
    """The lattice with its origin and its two steps measured from the marks that its cells own."""
    known = np.flatnonzero(owned.any(axis=1))
    if len(known) < 2:
        return lattice
    extents = np.array([hull(ink.marks[owned[k]]) for k in known])
    pitch = lattice.pitch
    places = (2 * (lattice.centres - lattice.centres[0]) / pitch).round() / 2
    # A triangle is centred by the circle around it, and a half disc by its bounds.
    circles = np.array([_circle_centre(ink, np.flatnonzero(owned[k])) for k in known])
    count, origin, steps = max(
        (_fit(places[known], at, pitch) for at in (circles, middles(extents))), key=itemgetter(0)
    )
    is_centred = count >= max(3, 0.6 * len(known))
    least = SURE_OVERLAP if is_centred else LEAST_OVERLAP
    guesses = steps if is_centred else np.diag(pitch)
    overlapping = np.array([_step(ink, places[known], extents, guesses[axis], least) for axis in (0, 1)])
    if not is_centred or np.abs(overlapping - steps).max() > 2 * EXACT:
        steps = overlapping
        origin = _origin(extents - np.tile(places[known] @ steps, 2), lattice.size)
    centres = origin + places @ steps
    reach = np.abs(extents - np.tile(centres[known], 2)).reshape(-1, 2).max(axis=0)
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


def _circle_centre(ink: Ink, marks: NDArray[np.intp]) -> Floats:
    (x, y), _ = cv2.minEnclosingCircle(np.concatenate([ink.outlines[k] for k in marks]))
    return np.array([x + 0.5, y + 0.5])


def _fit(places: Floats, centres: Floats, pitch: Floats) -> tuple[int, Floats, Floats]:
    """The number of centres that an upright lattice can pass through, with its origin and steps."""
    fits = [_line(places[:, axis], centres[:, axis], pitch[axis]) for axis in (0, 1)]
    origin, steps = np.array(fits).T
    exact = np.abs(origin + places * steps - centres).max(axis=1) <= EXACT
    is_near = (np.abs(steps - pitch) <= REACH[0] * pitch).all()
    return int(exact.sum() * is_near), origin, np.diag(steps)


def _line(places: Floats, centres: Floats, pitch: float) -> tuple[float, float]:
    """The origin and the step that most centres bear out."""
    first, second = np.nonzero(places > places[:, None])
    if not len(first):
        return float(np.median(centres - places * pitch)), pitch
    steps = (centres[second] - centres[first]) / (places[second] - places[first])
    misses = np.abs(centres[first, None] + steps[:, None] * (places - places[first, None]) - centres)
    exact = misses[np.minimum(misses, EXACT).sum(axis=1).argmin()] <= EXACT
    step, origin = np.polyfit(places[exact], centres[exact], 1)
    return origin, step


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
    return np.asarray(np.sum(landed, axis=0, dtype=np.int32) / (255 * PROBES))


def _origin(extents: Floats, size: Floats) -> Floats:
    """The middle of the usual figure, which a knob on one side does not move; or of all ink, if figures wander."""
    usual, overall = middles(np.median(extents, axis=0)), middles(hull(extents))
    return np.where(np.abs(usual - overall) < 0.06 * size, usual, overall)
