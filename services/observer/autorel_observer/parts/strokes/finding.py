"""Choose how a puzzle's lines come apart.

Closed figures that cross are parted into layers. Otherwise a loop that stands alone in some panel is one stroke, and
the remaining lines are followed and cut.
"""

import numpy as np

from autorel_observer.parts.ink import Ink
from autorel_observer.parts.linework import Linework
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import (
    CENTRE,
    Mask,
    places,
)
from autorel_observer.parts.strokes.cutting import LONG_LINE, SHORTEST_STROKE
from autorel_observer.parts.strokes.following import follow
from autorel_observer.parts.strokes.layers import overlaid_figures
from autorel_observer.parts.strokes.loops import distinct_loops, is_made_of, with_tangled_panels
from autorel_observer.parts.strokes.survey import SLACK, Survey

FEW_LOOPS = 6
MOST_LOOPS = 16
"""More distinct loops than this are figures that vary, not a stock that panels draw on."""
OVERLAID_SHARE, APART_SHARE = 0.4, 0.6
"""The share of all line that is tangled: at least, where figures are overlaid, and at most, where they stand apart."""


def is_overlay(ink: Ink, linework: Linework) -> bool:
    """Whether the lines are mostly those of closed figures that cross."""
    few = ink.count / 2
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
    survey = Survey(ink, linework, known=np.zeros_like(ink.lines))
    seeds &= long | ~survey.hidden[traces.panels, places(traces.middles)]
    loops = with_tangled_panels(loops, linework, survey)
    lines = follow(traces, np.flatnonzero(seeds), survey, pivot, loops)
    return [loop for loop in loops if not is_made_of(loop, lines)] + lines


def find_lines_over(ink: Ink, linework: Linework, known: Mask) -> list[Piece]:
    """The strokes other than the outlines that are `known` already."""
    traces = linework.traces
    outlined = known.reshape(ink.count, -1)[traces.owners, places(traces.points)]
    loose = traces.sizes - np.add.reduceat(outlined, traces.starts, dtype=np.intp)
    seeds = np.flatnonzero((loose >= SHORTEST_STROKE) & (2 * loose > traces.sizes))
    return follow(traces, seeds, Survey(ink, linework, known), CENTRE, [])
