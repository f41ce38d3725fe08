"""The lines of all panels: closed loops that stand alone, and tangles of lines that meet or end."""

from functools import cached_property
from itertools import chain

import cv2
import numpy as np

from autorel_observer.parts.ink.layers import Ink
from autorel_observer.parts.ink.skeleton import thin
from autorel_observer.parts.ink.tracing import trace
from autorel_observer.parts.outlines import Contour, Outlines, Shape, components, contours_of
from autorel_observer.parts.stack import PAGE, PAGE_AREA, Flags, Indices, Mask, around, marked, places

SHORTEST_CONTOUR = 14
"""That of a line just long enough to have a direction."""
MOST_SPURS = 32
"""How many points of a loop's contours may be those of spurs, which thinning grows at sharp corners."""
SPUR_REACH = 11
"""The side of the square, about either end of a spur, that holds the other."""
FACE_OUTLINES = range(20, 80)
HATCH_WINDOW, HATCH_LINES = 21, 4.5
"""So many lines through a window so wide are a fill pattern."""
MOST_TILT, ALL_RULED = 0.05, 0.92


class Linework:
    def __init__(self, ink: Ink) -> None:
        self._opaque, self._count = ink.opaque, len(ink.lines) // PAGE
        self.skeleton, self._tips, self._forks = thin(ink.lines, ink.widest)
        loops, self._tangles = _loops_and_tangles(components(self.skeleton, SHORTEST_CONTOUR), self._count)
        self.loops = Outlines(loops)
        """Closed lines that touch no other line."""
        self.contours = Outlines([*loops, *chain(*self._tangles)])
        self.traces = trace(self.contours, marked(around(self._forks, 3), self._count))
        """Of loops and tangles alike."""

    @cached_property
    def tangle(self) -> Mask:
        """The skeleton without the loops."""
        return marked(self.contours.pixels[len(self.loops.pixels) :], self._count)

    @cached_property
    def tangled(self) -> Flags:
        """Which traces are neither of loops nor of fill patterns."""
        traces, half = self.traces, HATCH_WINDOW // 2
        y, x = np.divmod(traces.panels * PAGE_AREA + places(traces.middles), PAGE)
        totals, sides = cv2.integral(self.skeleton), np.array([[-half], [half + 1]])
        corners = totals[np.clip(y + sides, 0, len(self.skeleton))[:, None], np.clip(x + sides, 0, PAGE)]
        sparse = corners[1, 1] - corners[0, 1] - corners[1, 0] + corners[0, 0] < HATCH_LINES * HATCH_WINDOW
        return np.asarray(sparse & self.tangle.take(traces.pixels[traces.starts]).view(bool))

    @cached_property
    def tangled_share(self) -> float:
        return self.share_of(self.tangled)

    @cached_property
    def is_lattice(self) -> bool:
        """Whether nearly all lines are level, upright or diagonal, and so easily followed however they cross."""
        return self.share_of(self.traces.straight & (np.abs(self.traces.axes**8 - 1) < 8 * MOST_TILT)) > ALL_RULED

    def share_of(self, traces: Flags) -> float:
        """How much of all line is in some traces."""
        return int(self.traces.sizes @ traces) / max(len(self.traces.points), 1)

    @cached_property
    def faces(self) -> Outlines:
        """The small regions that tangles enclose."""
        return Outlines([hole for contours in self._tangles for hole in contours[1:] if len(hole) in FACE_OUTLINES])

    @cached_property
    def ends(self) -> Indices:
        """The panel of each place where a line ends in the open, and not in an area or as a spur."""
        tips = self._tips[self.tangle.take(self._tips).view(bool)]
        return _clear_of(marked(self._forks, self._count) | self._opaque, tips) // PAGE_AREA

    @cached_property
    def junctions(self) -> Indices:
        """The panel of each place where three or more lines meet. If one of them is a spur, that is a corner."""
        forks = _clear_of(marked(self._tips, self._count), self._forks)
        return Outlines(contours_of(marked(around(forks, 5), self._count), cv2.RETR_EXTERNAL)).panels


def _loops_and_tangles(shapes: list[Shape], count: int) -> tuple[list[Contour], list[Shape]]:
    """A loop has one hole, whose contour runs over the same pixels as the outer one."""
    rings = [index for index, shape in enumerate(shapes) if len(shape) == 2 and len(shape[1]) >= SHORTEST_CONTOUR]
    if not rings:
        return [], shapes
    outers, holes = (Outlines([shapes[index][side] for index in rings]) for side in (0, 1))
    both = marked(outers.pixels, count) & marked(holes.pixels, count)
    spurs = sum(side.sizes - side.totals(both.take(side.pixels)) for side in (outers, holes))
    loops = {index: shapes[index][1] for index in np.compress(spurs <= MOST_SPURS, rings).tolist()}
    return list(loops.values()), [shape for index, shape in enumerate(shapes) if index not in loops]


def _clear_of(mask: Mask, pixels: Indices) -> Indices:
    return pixels[~mask.take(around(pixels, SPUR_REACH), mode="clip").any(axis=1)]
