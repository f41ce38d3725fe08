"""The lines of all panels, as closed loops that stand alone and as traces."""

from dataclasses import dataclass

import cv2
import numpy as np

from autorel_observer.parts.ink import Ink
from autorel_observer.parts.outlines import Contour, Outlines, components
from autorel_observer.parts.skeleton import branches
from autorel_observer.parts.stack import PAGE, Flags, Mask, above, places, square
from autorel_observer.parts.tracing import Traces, trace

SHORTEST_CONTOUR = 13
FACE_OUTLINES = range(20, 80)
MOST_SPURS = 16
"""How much longer a loop's outer contour is than its inner one, if only the spurs of sharp corners are on it."""
HATCH_WINDOW, HATCH_LINES = 21, 4.5
"""So many lines through a window so wide are a fill pattern."""


@dataclass(frozen=True)
class Linework:
    loops: Outlines
    """Closed lines that touch no other line."""
    faces: Outlines
    """The small regions that tangled lines enclose."""
    traces: Traces
    """Of all lines, loops included."""
    tangled: Flags
    """Which traces are not of loops."""
    tangle: Mask
    """The skeleton without the loops."""
    stubs: Mask
    """Bits of skeleton too short to have a direction."""
    branches: Mask


def follow_lines(ink: Ink) -> Linework:
    shapes = [shape for shape in components(ink.skeleton) if len(shape[0]) > SHORTEST_CONTOUR]
    alone = [_is_loop(shape) for shape in shapes]
    loops = [shape[1] for shape, is_loop in zip(shapes, alone, strict=True) if is_loop]
    others = [contour for shape, is_loop in zip(shapes, alone, strict=True) if not is_loop for contour in shape]
    faces = [
        hole
        for shape, is_loop in zip(shapes, alone, strict=True)
        if not is_loop
        for hole in shape[1:]
        if len(hole) in FACE_OUTLINES
    ]
    forks = branches(ink.skeleton)
    contours = Outlines(loops + others)
    traces = trace(contours, cv2.dilate(above(forks, 2), square(3)))
    tangle = np.zeros_like(ink.skeleton)
    skip = sum(map(len, loops))
    tangle[contours.y[skip:], contours.x[skip:]] = 1
    followed = tangle.copy()
    followed[contours.y, contours.x] = 1
    stubs = ink.lines & above(ink.relief, 127) & ~cv2.dilate(followed, square(5))
    first = traces.points[traces.starts]
    tangled = tangle.reshape(ink.count, -1)[traces.panels, places(first)] > 0
    crowding = cv2.boxFilter(ink.skeleton, -1, (HATCH_WINDOW, HATCH_WINDOW), normalize=False)
    tangled &= crowding.reshape(ink.count, -1)[traces.panels, places(traces.middles)] < HATCH_LINES * HATCH_WINDOW
    return Linework(Outlines(loops), Outlines(faces), traces, tangled, tangle, stubs, forks)


def _is_loop(contours: list[Contour]) -> bool:
    if len(contours) != 2 or abs(len(contours[0]) - len(contours[1])) > MOST_SPURS:
        return False
    outer, inner = ({*(contour[:, 0, 1] * PAGE + contour[:, 0, 0]).tolist()} for contour in contours)
    return len(outer ^ inner) <= MOST_SPURS
