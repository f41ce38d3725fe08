"""Choose how a puzzle's lines come apart.

Closed figures that cross are parted into layers. Otherwise a loop that stands alone in some panel is one stroke, and
the remaining lines are followed and cut.
"""

import numpy as np

from autorel_observer.parts.ink import Ink
from autorel_observer.parts.linework import Linework
from autorel_observer.parts.outlines import open_lines, outer_contours
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import CENTRE, PAGE_AREA, places
from autorel_observer.parts.strokes.cutting import LONG_LINE, SHORTEST_STROKE
from autorel_observer.parts.strokes.following import follow
from autorel_observer.parts.strokes.layers import overlaid_figures
from autorel_observer.parts.strokes.loops import distinct_loops, is_made_of, with_tangled_panels
from autorel_observer.parts.strokes.survey import SLACK, Survey

SHORTEST_LOOSE = 14
SQUARE = 0.2
"""Four times the angle, in radians, by which lines may be off parallel or square."""
FEW_LOOPS = 6
MOST_LOOPS = 16
"""More distinct loops than this are figures that vary, not a stock that panels draw on."""
OVERLAID_SHARE, APART_SHARE = 0.4, 0.6
"""The share of all line that is tangled: at least, where figures are overlaid, and at most, where they stand apart."""


def is_overlay(ink: Ink, linework: Linework) -> bool:
    """Whether the lines are mostly those of closed figures that cross."""
    few = ink.count / 2
    if linework.is_lattice:
        return False
    return linework.tangled_share > OVERLAID_SHARE and len(linework.ends) < few < len(linework.junctions)


def find_strokes(ink: Ink, linework: Linework, pivot: complex) -> list[Piece]:
    traces = linework.traces
    if is_overlay(ink, linework):
        return [Piece("stroke", *layer) for layer in overlaid_figures(ink, traces)]
    loops = distinct_loops(linework, ink.count, MOST_LOOPS + 1)
    long = traces.sizes >= LONG_LINE
    seeds = linework.tangled & (traces.sizes >= SHORTEST_STROKE - SLACK)
    if len(loops) > FEW_LOOPS and linework.tangled_share < APART_SHARE:
        # Among many figures that stand apart, a tangle is two that happen to touch, or a line laid over them.
        seeds &= traces.straight & long
    if len(loops) > MOST_LOOPS:
        loops = []
    if not seeds.any():
        return loops
    survey = Survey(ink, linework)
    seeds &= long | ~survey.hidden[traces.panels, places(traces.middles)]
    loops = with_tangled_panels(loops, linework, survey)
    lines = follow(traces, np.flatnonzero(seeds), survey, pivot, loops)
    return [loop for loop in loops if not is_made_of(loop, lines)] + lines


def find_rulings(ink: Ink, linework: Linework) -> list[Piece]:
    """The strokes along straight lines that somewhere stick out of all closed shapes."""
    traces, inked = linework.traces, ink.lines | ink.areas
    loose = open_lines(inked, outer_contours(inked), 7).take(traces.owners * PAGE_AREA + places(traces.points))
    seeds = traces.straight & (np.add.reduceat(loose, traces.starts, dtype=np.intp) >= SHORTEST_LOOSE)
    # A line through the centre is no side of a shape that lies about it, so one that is square to those is ruled too.
    square = np.abs((traces.axes[:, None] / traces.axes[seeds]) ** 4 - 1).min(axis=1, initial=1) < SQUARE
    central = np.abs(((traces.middles - CENTRE) / traces.axes).imag) <= SLACK
    seeds |= traces.straight & square & central & (traces.sizes >= SHORTEST_STROKE)
    return follow(traces, np.flatnonzero(seeds), Survey(ink, linework), CENTRE, [])
