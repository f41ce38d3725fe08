"""Find the point that a puzzle's drawings turn about, which need not be the very centre of their panels."""

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.stack import CENTRE, PAGE, Points, coordinates
from autorel_observer.parts.tracing import Traces

FARTHEST = 12
"""A centre farther than this from the panel's is that of some figure, not of the drawing."""
SHORTEST_ARC = 50
ROUNDNESS = 0.6
"""How far the points of an arc stray from its circle, as a root mean square."""
SAME_CIRCLE = 1.5
OFF_CENTRE = 1.5, 5
"""A drawing's own centre is known no better than the first, and is off on purpose if farther than the second."""


def circle_centres(traces: Traces) -> dict[int, complex]:
    """By panel, the centre of its longest arc. Empty unless all drawings are built on one circle near the middle."""
    arcs = np.flatnonzero(~traces.straight & (traces.sizes >= SHORTEST_ARC))
    arcs = arcs[np.argsort(-traces.sizes[arcs])]
    centres, radii = {}, []
    for panel in sorted(set(traces.panels.tolist())):
        fitted = (_circle(traces.points[traces.span(arc)]) for arc in arcs[traces.panels[arcs] == panel].tolist())
        if not (circle := next(filter(None, fitted), None)):
            return {}
        centres[panel] = circle[0]
        radii.append(circle[1])
    return centres if radii and np.ptp(radii) <= 2 * SAME_CIRCLE else {}


def are_scattered(centres: dict[int, complex]) -> bool:
    return any(abs(centre - find_pivot(centres)) > SAME_CIRCLE for centre in centres.values())


def find_pivot(centres: dict[int, complex]) -> complex:
    return sum(centres.values()) / len(centres) if centres else CENTRE


def centred(stack: Pixels, centres: dict[int, complex]) -> Pixels:
    """With each panel shifted so that its circle is in the middle."""
    pages = stack.reshape(-1, PAGE, *stack.shape[1:]).copy()
    for panel, centre in centres.items():
        if not (shift := CENTRE - centre):
            continue
        warp = np.array([[1, 0, shift.real], [0, 1, shift.imag]])
        pages[panel] = cv2.warpAffine(pages[panel], warp, (PAGE, PAGE), borderValue=(255, 255, 255))
    return pages.reshape(stack.shape)


def _circle(points: Points) -> tuple[complex, float] | None:
    """The centre and radius of the circle that the points lie on, if there is one near the middle."""
    terms = np.column_stack([2 * points.real, 2 * points.imag, np.ones(len(points))])
    centre = complex(*np.linalg.lstsq(terms, np.abs(points) ** 2)[0][:2])
    radii = np.abs(points - centre)
    return (centre, float(radii.mean())) if radii.std() <= ROUNDNESS and abs(centre - CENTRE) <= FARTHEST else None


def own_pivot(points: Points, pivot: complex) -> complex:
    """A whole drawing that is nearly centred is taken about its own centre, as a scan places none exactly."""
    centre = complex(*cv2.minEnclosingCircle(coordinates(points))[0])
    return centre if OFF_CENTRE[0] < abs(centre - pivot) <= OFF_CENTRE[1] else pivot
