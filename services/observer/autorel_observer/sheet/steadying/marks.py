"""Which marks belong to which cell, and where their centres are."""

from heapq import nlargest
from itertools import compress

import cv2
import numpy as np

from autorel_observer.sheet.bounds import Floats, middles, table, within
from autorel_observer.sheet.layout.lattice import LEEWAY, Lattice
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded
from autorel_observer.sheet.scanning.traces import Trace

EXACT = 1.2
"""Pixels by which a centred figure may miss its place."""
OFF_CENTRE = 0.3
"""Print that is farther from the middle of a cell is a caption, and not what the cell holds."""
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


def loose_centres(owned: list[list[Trace]]) -> tuple[list[int], Floats]:
    """The cell and the centre of each of the largest marks."""
    marks = ((cell, mark) for cell, own in enumerate(owned) for mark in own)
    largest = nlargest(MAX_WITNESSES, marks, key=lambda it: max(it[1].width, it[1].height))
    return [cell for cell, _ in largest], np.reshape([circle_centre([mark]) for _, mark in largest], (-1, 2))


def _reach(marks: Floats, lattice: Lattice) -> Floats:
    """How far each mark (a column) is from the middle of each cell (a row), in cells."""
    across, down = np.abs((middles(marks) - np.array(lattice.centres)[:, None]) / lattice.size).transpose(2, 0, 1)
    return np.asarray(np.maximum(across, down))


def circle_centre(marks: list[Trace]) -> Point:
    (x, y), _ = cv2.minEnclosingCircle(np.concatenate([mark.contour for mark in marks]))
    return x + 0.5, y + 0.5
