"""Closed lines that stand alone in some panel, and may be crossed by other lines in the rest."""

from dataclasses import replace
from itertools import islice

import numpy as np

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.lines.survey import REACH, SLACK
from autorel_observer.parts.piece import Piece, flagged
from autorel_observer.parts.stack import Flags, Mask, dilated, places

LONGEST_GAP, WIDEST_GAP_SHARE = 6, 0.04
"""How many of a loop's points a tangle may lack and still hold it: outright, and as a share."""
ALL_BUT_CORNERS = 0.85


def distinct_loops(scan: Scan, most: int) -> list[Piece]:
    loops = scan.linework.loops
    sets = islice(loops.repeats(np.zeros(len(loops))), most)
    return [Piece("stroke", loops[first], flagged(loops.panels[same], scan.count)) for first, same in sets]


def with_tangled_panels(loops: list[Piece], tangle: Mask, hidden: Flags) -> list[Piece]:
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


def is_made_of(loop: Piece, lines: list[Piece]) -> bool:
    """Whether a loop is just lines that other panels have apart."""
    sides = [line.points[::2] for line in lines if line.panels[loop.panels].all()]
    if not sides:
        return False
    distances = np.abs(loop.points[::4, None] - np.concatenate(sides)).min(axis=1)
    return bool((distances <= SLACK + 1).mean() >= ALL_BUT_CORNERS)
