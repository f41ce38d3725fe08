"""Find the lines that are ruled over shapes."""

import numpy as np

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.lines import Survey, follow
from autorel_observer.parts.lines.cutting import SHORTEST_STROKE
from autorel_observer.parts.lines.survey import SLACK
from autorel_observer.parts.outlines import open_lines
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import CENTRE

THINNEST_SHAPE, SHORTEST_LOOSE = 7, 14
SQUARE = 0.2
"""Four times the angle, in radians, by which lines may be off parallel or square."""
LEAST_RULED = 1.25
"""Lines for each panel. A single one is more likely the shaft or the stem of a figure."""
LEAST_RECURRENCE = 2.5
"""Panels for each line. Lines that keep to no places are those of free drawings."""


def find_rulings(scan: Scan) -> list[Piece]:
    """The strokes along straight lines that somewhere stick out of all closed shapes. Empty if they are too few."""
    traces = scan.linework.traces
    loose = open_lines(scan.ink.lines | scan.ink.areas, THINNEST_SHAPE).take(traces.pixels)
    seeds = traces.straight & (np.add.reduceat(loose, traces.starts, dtype=np.intp) >= SHORTEST_LOOSE)
    # A line through the centre is no side of a shape that lies about it, so one that is square to those is ruled too.
    central = np.abs(((traces.middles - CENTRE) / traces.axes).imag) <= SLACK
    central &= traces.straight & (traces.sizes >= SHORTEST_STROKE)
    slants = traces.axes**4
    seeds[central] |= np.abs(slants[central, None] - slants[seeds]).min(axis=1, initial=1) < SQUARE
    lines = follow(Survey(scan), np.flatnonzero(seeds), CENTRE, []) or []
    drawn = sum(np.count_nonzero(line.panels) for line in lines)
    return lines if drawn >= max(LEAST_RULED * scan.count, LEAST_RECURRENCE * len(lines)) else []
