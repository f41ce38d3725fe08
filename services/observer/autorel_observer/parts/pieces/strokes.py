"""Choose how a puzzle's lines come apart.

Closed figures that cross are parted into layers. Otherwise a loop that stands alone in some panel is one stroke, and
the remaining lines are followed and cut.
"""

from dataclasses import replace
from itertools import islice

import numpy as np

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.lines import Survey, follow
from autorel_observer.parts.lines.cutting import LONG_LINE, SHORTEST_STROKE
from autorel_observer.parts.lines.survey import REACH, SLACK
from autorel_observer.parts.outlines import Outlines
from autorel_observer.parts.piece import Piece, flagged
from autorel_observer.parts.pieces.layers import overlaid_figures
from autorel_observer.parts.stack import Flags, Mask, dilated, places

FEW_LOOPS = 6
MOST_LOOPS = 16
"""More distinct loops than this are figures that vary, not a stock that panels draw on."""
OVERLAID_SHARE, APART_SHARE = 0.4, 0.6
"""The share of all line that is tangled: at least, where figures are overlaid, and at most, where they stand apart."""
LONGEST_GAP, WIDEST_GAP_SHARE = 6, 0.04
"""How many of a loop's points a tangle may lack and still hold it: outright, and as a share."""
ALL_BUT_CORNERS = 0.85


def find_strokes(scan: Scan, pivot: complex) -> list[Piece] | None:
    """None for free drawings, whose lines keep to no places."""
    linework, traces = scan.linework, scan.linework.traces
    if is_overlay(scan):
        return overlaid_figures(scan)
    loops = _distinct_loops(linework.loops, scan.count)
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
    loops = _with_tangled_panels(loops, linework.tangle, survey.hidden)
    lines = follow(survey, np.flatnonzero(seeds), pivot, loops)
    return None if lines is None else [loop for loop in loops if not _is_made_of(loop, lines)] + lines


def is_overlay(scan: Scan) -> bool:
    """Whether the lines are mostly those of closed figures that cross."""
    linework, few = scan.linework, scan.count / 2
    if linework.is_lattice:
        return False
    return linework.tangled_share > OVERLAID_SHARE and len(linework.ends) < few < len(linework.junctions)


def _distinct_loops(loops: Outlines, count: int) -> list[Piece]:
    sets = islice(loops.repeats(np.zeros(len(loops))), MOST_LOOPS + 1)
    return [Piece("stroke", loops[first], flagged(loops.panels[same], count)) for first, same in sets]


def _with_tangled_panels(loops: list[Piece], tangle: Mask, hidden: Flags) -> list[Piece]:
    """The loops, also in the panels where other ink crosses or touches them."""
    near_tangle = dilated(tangle, REACH).reshape(hidden.shape).view(bool)
    found = []
    for loop in loops:
        where = places(loop.points)
        seen = near_tangle.take(where, axis=1)
        lacking = len(where) - (seen | hidden.take(where, axis=1)).sum(axis=1)
        whole = lacking <= min(LONGEST_GAP, WIDEST_GAP_SHARE * len(where))
        found.append(replace(loop, panels=loop.panels | (whole & (2 * seen.sum(axis=1) > len(where)))))
    return found


def _is_made_of(loop: Piece, lines: list[Piece]) -> bool:
    """Whether a loop is just lines that other panels have apart."""
    sides = [line.points[::2] for line in lines if line.panels[loop.panels].all()]
    if not sides:
        return False
    distances = np.abs(loop.points[::4, None] - np.concatenate(sides)).min(axis=1)
    return bool((distances <= SLACK + 1).mean() >= ALL_BUT_CORNERS)
