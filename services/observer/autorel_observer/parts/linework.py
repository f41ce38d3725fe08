"""The lines of all panels, as closed loops that stand alone and as traces."""

from dataclasses import dataclass

import cv2
import numpy as np

from autorel_observer.parts.ink import Ink
from autorel_observer.parts.outlines import Outlines, components
from autorel_observer.parts.skeleton import branches
from autorel_observer.parts.stack import Flags, Mask, above, places, square
from autorel_observer.parts.tracing import SHORTEST_TRACE, Traces, trace

SHORTEST_CONTOUR = 2 * SHORTEST_TRACE
MOST_SPURS = 16
"""How much longer a loop's outer contour is than its inner one, if only the spurs of sharp corners are on it."""


@dataclass(frozen=True)
class Linework:
    loops: Outlines
    """Closed lines that touch no other line."""
    traces: Traces
    """Of all lines, loops included."""
    tangled: Flags
    """Which traces are not of loops."""
    tangle: Mask
    """The skeleton without the loops."""
    branches: Mask


def follow_lines(ink: Ink) -> Linework:
    shapes = [shape for shape in components(ink.skeleton) if len(shape[0]) > SHORTEST_CONTOUR]
    alone = [len(shape) == 2 and len(shape[0]) - len(shape[1]) <= MOST_SPURS for shape in shapes]
    loops = [shape[1] for shape, is_loop in zip(shapes, alone, strict=True) if is_loop]
    others = [contour for shape, is_loop in zip(shapes, alone, strict=True) if not is_loop for contour in shape]
    forks = branches(ink.skeleton)
    contours = Outlines(loops + others)
    traces = trace(contours, cv2.dilate(above(forks, 2), square(3)))
    tangle = np.zeros_like(ink.skeleton)
    skip = sum(map(len, loops))
    tangle[contours.y[skip:], contours.x[skip:]] = 1
    first = traces.points[traces.starts]
    tangled = tangle.reshape(ink.count, -1)[traces.panels, places(first)] > 0
    return Linework(Outlines(loops), traces, tangled, tangle, forks)
