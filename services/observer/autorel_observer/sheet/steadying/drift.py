"""Drawings that do not lie in the middle of their rules."""

from itertools import compress

import numpy as np

from autorel_observer.sheet.bounds import table, within
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.rect import Point
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.steadying.marks import EXACT, loose_centres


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
    cells, points = loose_centres([list(compress(ink.marks, row)) for row in held])
    slips = np.vstack([[0, 0], slip + np.linspace(-1, 1, 5)[:, None]])
    places = points - centres[cells] - offsets[cells] * slips[:, None]  # slip × mark × axis
    coincidences = (EXACT - np.abs(places[:, None] - places[:, :, None])).clip(0).sum(axis=(1, 2))
    return [(x, y) for x, y in (offsets * slips[coincidences.argmax(axis=0), [0, 1]]).tolist()]
