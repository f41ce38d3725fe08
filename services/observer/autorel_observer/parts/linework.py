"""The lines of all panels: closed loops that stand alone, and tangles of lines that meet or end."""

from functools import cached_property

import cv2
import numpy as np

from autorel_observer.parts.ink import Ink
from autorel_observer.parts.outlines import Contour, Outlines, components
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.skeleton import branches
from autorel_observer.parts.stack import PAGE, PAGE_AREA, Flags, Indices, Mask, above, dilated, places
from autorel_observer.parts.tracing import trace

SHORTEST_CONTOUR = 14
"""That of a line just long enough to have a direction."""
MOST_SPURS = 16
"""How many pixels of a loop may be those of spurs, which thinning grows at sharp corners."""
LONGEST_SPUR = 4
FACE_OUTLINES = range(20, 80)
HATCH_WINDOW, HATCH_LINES = 21, 4.5
"""So many lines through a window so wide are a fill pattern."""
MOST_TILT, ALL_RULED = 0.05, 0.92
DARK_STUB = 127
"""A fainter stub is the ringing at an area's edge."""


class Linework:
    def __init__(self, ink: Ink) -> None:
        self._ink = ink
        loops: list[Contour] = []
        self._tangles: list[list[Contour]] = []
        for contours in components(ink.skeleton):
            if _is_loop(contours):
                loops.append(contours[1])
            elif len(contours[0]) >= SHORTEST_CONTOUR:
                self._tangles.append(contours)
        self.loops = Outlines(loops)
        """Closed lines that touch no other line."""
        self._contours = Outlines(loops + [contour for contours in self._tangles for contour in contours])
        self._branches = branches(ink.skeleton)
        self.traces = trace(self._contours, dilated(above(self._branches, 2), 3))
        """Of loops and tangles alike."""

    def share_on(self, strokes: list[Piece]) -> float:
        """How much of the lines that stand clear of areas is covered by some strokes."""
        covered = np.zeros((self._ink.count, PAGE_AREA), np.uint8)
        for stroke in strokes:
            covered[np.flatnonzero(stroke.panels)[:, None], places(stroke.points)] = 1
        near = dilated(covered.reshape(-1, PAGE) | self._ink.opaque, 7)
        return float(near[self._contours.y, self._contours.x].mean()) if len(self._contours) else 1

    @cached_property
    def tangle(self) -> Mask:
        """The skeleton without the loops."""
        mask, skip = np.zeros_like(self._ink.skeleton), len(self.loops.points)
        mask[self._contours.y[skip:], self._contours.x[skip:]] = 1
        return mask

    @cached_property
    def tangled(self) -> Flags:
        """Which traces are neither of loops nor of fill patterns."""
        traces, pages = self.traces, self.traces.panels * PAGE_AREA
        crowding = cv2.boxFilter(self._ink.skeleton, -1, (HATCH_WINDOW, HATCH_WINDOW), normalize=False)
        sparse = crowding.take(pages + places(traces.middles)) < HATCH_LINES * HATCH_WINDOW
        return np.asarray(sparse & (self.tangle.take(pages + places(traces.points[traces.starts])) > 0))

    @cached_property
    def tangled_share(self) -> float:
        return float(self.traces.sizes[self.tangled].sum() / max(self.traces.sizes.sum(), 1))

    @cached_property
    def is_lattice(self) -> bool:
        """Whether nearly all lines are level, upright or diagonal, and so easily followed however they cross."""
        ruled = self.traces.straight & (np.abs(self.traces.axes**8 - 1) < 8 * MOST_TILT)
        return bool(self.traces.sizes[ruled].sum() > ALL_RULED * self.traces.sizes.sum())

    @cached_property
    def faces(self) -> Outlines:
        """The small regions that tangles enclose."""
        return Outlines([hole for contours in self._tangles for hole in contours[1:] if len(hole) in FACE_OUTLINES])

    @cached_property
    def stubs(self) -> Mask:
        """Bits of dark line that are too short to have a direction."""
        followed = np.zeros_like(self._ink.skeleton)
        followed[self._contours.y, self._contours.x] = 1
        return np.asarray(self._ink.lines & above(self._ink.relief, DARK_STUB) & ~dilated(followed, 5))

    @cached_property
    def ends(self) -> Indices:
        """The panel of each place where a line ends in the open, and not in an area or as a spur."""
        unclear = dilated(above(self._branches, 2) | self._ink.opaque, 2 * LONGEST_SPUR + 3)
        return np.flatnonzero((self._branches * (self.tangle & ~unclear)) == 1) // PAGE_AREA

    @cached_property
    def junctions(self) -> Indices:
        """The panel of each place where three or more lines meet. If one of them is a spur, that is a corner."""
        near_tip = dilated((self._branches == 1).view(np.uint8), 2 * LONGEST_SPUR + 3)
        blots = dilated(above(self._branches, 2) & ~near_tip, 5)
        return Outlines(cv2.findContours(blots, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]).panels


def _is_loop(contours: list[Contour]) -> bool:
    """Whether a shape has one hole, whose contour runs over the same pixels as the outer one."""
    if len(contours) != 2 or len(contours[1]) < SHORTEST_CONTOUR:
        return False
    outer, inner = ({*(contour[:, 0, 1] * PAGE + contour[:, 0, 0]).tolist()} for contour in contours)
    return len(outer ^ inner) <= MOST_SPURS
