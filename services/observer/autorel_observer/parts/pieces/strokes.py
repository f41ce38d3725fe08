"""Choose how a puzzle's lines come apart.

Closed figures that cross are parted into layers. Otherwise a loop that stands alone in some panel is one stroke, and
the remaining lines are followed and cut.
"""

import numpy as np

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.lines import Survey, follow
from autorel_observer.parts.lines.cutting import LONG_LINE, SHORTEST_STROKE
from autorel_observer.parts.lines.survey import SLACK
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.pieces.layers import overlaid_figures
from autorel_observer.parts.pieces.loops import distinct_loops, is_made_of, with_tangled_panels
from autorel_observer.parts.stack import places

FEW_LOOPS = 6
MOST_LOOPS = 16
"""More distinct loops than this are figures that vary, not a stock that panels draw on."""
OVERLAID_SHARE, APART_SHARE = 0.4, 0.6
"""The share of all line that is tangled: at least, where figures are overlaid, and at most, where they stand apart."""


def is_overlay(scan: Scan) -> bool:
    """Whether the lines are mostly those of closed figures that cross."""
    linework, few = scan.linework, scan.count / 2
    if linework.is_lattice:
        return False
    return linework.tangled_share > OVERLAID_SHARE and len(linework.ends) < few < len(linework.junctions)


def find_strokes(scan: Scan, pivot: complex) -> list[Piece] | None:
    """None for free drawings, whose lines keep to no places."""
    linework, traces = scan.linework, scan.linework.traces
    if is_overlay(scan):
        return [Piece("stroke", *layer) for layer in overlaid_figures(scan)]
    loops = distinct_loops(scan, MOST_LOOPS + 1)
    long = traces.sizes >= LONG_LINE
    seeds = linework.tangled & (traces.sizes >= SHORTEST_STROKE - SLACK)
    if len(loops) > FEW_LOOPS and linework.tangled_share < APART_SHARE:
        # Among many figures that stand apart, a tangle is two that happen to touch, or a line laid over them.
        seeds &= traces.straight & long
    if len(loops) > MOST_LOOPS:
        loops = []
    if not seeds.any():
        return loops
    survey = Survey(scan)
    seeds &= long | ~survey.hidden[traces.panels, places(traces.middles)]
    loops = with_tangled_panels(loops, linework.tangle, survey.hidden)
    lines = follow(survey, np.flatnonzero(seeds), pivot, loops)
    return None if lines is None else [loop for loop in loops if not is_made_of(loop, lines)] + lines
