"""Measures the origin and the steps of a lattice from what its cells hold."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autorel_observer.sheet.bounds import Floats, middles, table, twice
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.traces import Trace
from autorel_observer.sheet.steadying.marks import EXACT, circle_centre, loose_centres
from autorel_observer.sheet.steadying.steps import UNANIMOUS, pitches_by_points, step_by_ink

LEAST_COINCIDENCE = 0.5
"""The share of the pairs of cells whose figures' centres must agree on a step."""
LEAST_OVERLAP, SURE_OVERLAP = 0.3, 0.55
"""The share of ink that must overlap to give a step, and to overrule a step between the figures' centres."""
MARGIN = 3
"""Pixels around the ink of a cell."""
MOSTLY = 0.6
"""The share of the drawings that must have one centre for that to be the middle of a cell."""
WANDERING = 0.06
"""Figures wander if the middle of all their ink is this share of a cell from that of the usual one."""


def steadied(ink: Ink, lattice: Lattice, owned: list[list[Trace]]) -> Lattice:
    """`owned` has the marks of each cell."""
    known = [cell for cell, marks in enumerate(owned) if marks]
    if len(known) < 2 or lattice.is_folded:
        return lattice
    extents = table(Rect.hull(mark.bounds for mark in owned[cell]) for cell in known)
    places = (2 * np.subtract(lattice.centres, lattice.centres[0]) / lattice.pitch).round() / 2
    # A triangle is centred by the circle around it, and a half disc by its bounds.
    centres = np.array([circle_centre(owned[cell]) for cell in known]), middles(extents)

    def witnesses() -> Iterator[tuple[Floats, Floats]]:
        yield from ((places[known], points) for points in centres)
        cells, points = loose_centres(owned)  # loose marks share their places
        yield places[cells], points

    steps = _steps(ink, witnesses(), places[known], extents, lattice.pitch)
    moves = places[known] @ steps
    origin = _origin([points - moves for points in centres], extents - twice(moves), lattice.size)
    reach = np.abs(extents - twice(origin + moves)).reshape(-1, 2).max(axis=0)
    width, height = np.maximum(lattice.size, 2 * (reach + MARGIN)).tolist()
    return replace(lattice, centres=[(x, y) for x, y in (origin + places @ steps).tolist()], size=(width, height))


def _steps(
    ink: Ink, witnesses: Iterator[tuple[Floats, Floats]], places: Floats, extents: Floats, pitch: Point
) -> Floats:
    """The move to the next cell across (a row of two numbers) and down. Points are more exact, and ink is surer."""
    share, lengths = pitches_by_points(witnesses, pitch)
    if share < LEAST_COINCIDENCE:
        return np.array([step_by_ink(ink, places, extents, guess, LEAST_OVERLAP) for guess in np.diag(pitch)])
    by_points = np.diag(lengths)
    if share >= UNANIMOUS:
        return by_points
    by_ink = np.array([step_by_ink(ink, places, extents, guess, SURE_OVERLAP) for guess in by_points])
    return by_ink if np.abs(by_ink - by_points).max() > 2 * EXACT else by_points


def _origin(witnesses: list[Floats], extents: Floats, size: Point) -> Floats:
    """The middle of a cell, from points and bounds that were all moved into the first cell.

    It is where most drawings are centred; else the middle of the usual drawing, which a knob on one side does not
    move; or the middle of all ink, if figures wander.
    """
    for points in witnesses:
        usual = np.median(points, axis=0)
        if np.mean(np.abs(points - usual).max(axis=1) <= EXACT) >= MOSTLY:
            return np.asarray(usual)
    usual, overall = middles(np.median(extents, axis=0)), Rect.hull(extents.tolist()).middle
    return np.where(np.abs(usual - overall) < np.multiply(WANDERING, size), usual, overall)
