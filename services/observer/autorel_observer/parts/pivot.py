"""Find the point that a puzzle's drawings turn about, which need not be the very centre of their panels."""

import cv2
import numpy as np

from autorel_observer.parts.stack import (
    CENTRE,
    Points,
    coordinates,
)
from autorel_observer.parts.tracing import Traces

FARTHEST = 10
"""A centre farther than this from the panel's is that of some figure, not of the drawing."""
SHORTEST_ARC = 90
ROUNDNESS = 0.6
"""How far the points of an arc stray from its circle, as a root mean square."""
MOST_ARCS = 9
OFF_CENTRE = 1.5, 5
"""A drawing's own centre is known no better than the first, and is off on purpose if farther than the second."""


def find_pivot(traces: Traces) -> complex:
    """The centre of the panels' long arcs, if they have some near the middle."""
    arcs = np.flatnonzero(~traces.straight & (traces.sizes >= SHORTEST_ARC))
    arcs = arcs[:: len(arcs) // MOST_ARCS + 1]
    fitted = [_centre(traces.points[traces.span(arc)]) for arc in arcs.tolist()]
    centres = np.array([centre for centre in fitted if centre is not None and abs(centre - CENTRE) <= FARTHEST])
    return complex(np.median(centres.real), np.median(centres.imag)) if len(centres) > 2 else CENTRE


def _centre(points: Points) -> complex | None:
    """Of the circle that the points lie on, if they do."""
    terms = np.column_stack([2 * points.real, 2 * points.imag, np.ones(len(points))])
    x, y, _ = np.linalg.lstsq(terms, np.abs(points) ** 2)[0]
    return complex(x, y) if np.abs(points - complex(x, y)).std() <= ROUNDNESS else None


def own_pivot(points: Points, pivot: complex) -> complex:
    """A whole drawing that is nearly centred is taken about its own centre, as a scan places none exactly."""
    centre = complex(*cv2.minEnclosingCircle(coordinates(points))[0])
    return centre if OFF_CENTRE[0] < abs(centre - pivot) <= OFF_CENTRE[1] else pivot
