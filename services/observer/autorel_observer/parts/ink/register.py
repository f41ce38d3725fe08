"""Bring panels into register that were drawn or scanned a little out of place or size.

Drawings that fill one box are fitted to it. Those that are built on one circle are centred on it, and turn about it.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.parts.ink.scan import Scan
from autorel_observer.parts.ink.tracing import Traces
from autorel_observer.parts.stack import CENTRE, PAGE, Mask, Points, above, gradient

INK_LEVEL = 95
MOST_PLAY = 8
"""How far a drawing's side may be from the usual one, and still be meant to lie there."""
MOST_TWINNED = 0.6
"""If more drawings than this share have the very box of another, they are placed exactly, and differ on purpose."""
LEAST_USUAL = 0.6
"""The share of the drawings' sides that must be near the usual ones."""
LEAST_GAIN = 1.15
"""How much better the panels' edges must coincide afterwards. Drawings that merely differ gain little."""
LEAST_AGREEMENT = 2.5
"""With how many other panels a typical edge must then coincide. A figure that turns is left as it is."""

FARTHEST = 12
"""A centre farther than this from the panel's is that of some figure, not of the drawing."""
SHORTEST_ARC = 50
ROUNDNESS = 0.6
"""How far the points of an arc stray from its circle, as a root mean square."""
SAME_CIRCLE = 1.5

Warps = dict[int, NDArray[Any]]
"""The affine matrix of each panel that is to move."""


def registered(scan: Scan) -> tuple[Scan, complex]:
    """The scan once its panels are in register, and the point that their drawings turn about."""
    if warps := _box_warps(scan):
        scan = Scan(_warped(scan.colours, warps, paper=255))
    centres = _circle_centres(scan.linework.traces)
    pivot = sum(centres.values()) / len(centres) if centres else CENTRE
    if all(abs(centre - pivot) <= SAME_CIRCLE for centre in centres.values()):
        return scan, pivot
    shifts = {panel: CENTRE - centre for panel, centre in centres.items()}
    warps = {panel: np.array([[1, 0, shift.real], [0, 1, shift.imag]]) for panel, shift in shifts.items()}
    return Scan(_warped(scan.colours, warps, paper=255)), CENTRE


def _warped(stack: Pixels, warps: Warps, paper: int) -> Pixels:
    pages = stack.reshape(-1, PAGE, *stack.shape[1:])
    moved = pages.copy()
    for panel, warp in warps.items():
        cv2.warpAffine(pages[panel], warp, (PAGE, PAGE), moved[panel], borderValue=(paper,) * 3)
    moved[:, [0, -1]] = moved[:, :, [0, -1]] = paper  # Every pixel of ink must have neighbours in its own page.
    return moved.reshape(stack.shape)


def _box_warps(scan: Scan) -> Warps:
    """Empty unless the drawings nearly fill the same box, and coincide better once they do."""
    inks = above(scan.darkness, INK_LEVEL)
    boxes = np.array([cv2.boundingRect(page) for page in inks.reshape(-1, PAGE, PAGE)], float)
    drawn = np.flatnonzero(boxes[:, 2])
    boxes = boxes[drawn]
    boxes[:, 2:] += boxes[:, :2] - 1
    twinned = np.count_nonzero((boxes[:, None] == boxes).all(axis=2).sum(axis=1) > 1)
    if not len(drawn) or twinned > MOST_TWINNED * len(drawn):
        return {}
    usual = np.sort(boxes, axis=0)[[(len(boxes) - 1) // 2, len(boxes) // 2]].mean(axis=0)
    if np.mean(np.abs(boxes - usual) <= MOST_PLAY) < LEAST_USUAL:
        return {}
    warps = dict(zip(drawn.tolist(), _fittings(boxes, usual), strict=True))
    after = _agreement(above(_warped(scan.darkness, warps, paper=0), INK_LEVEL))
    return warps if after > LEAST_AGREEMENT and after > LEAST_GAIN * _agreement(inks) else {}


def _fittings(boxes: NDArray[Any], usual: NDArray[Any]) -> NDArray[Any]:
    """Along each axis, a box is stretched if both sides are near the usual ones, and shifted if one is."""
    gaps = (usual - boxes).reshape(-1, 2, 2).swapaxes(0, 1)
    (low, high), (first, last) = gaps, np.abs(gaps) <= MOST_PLAY
    low, high = np.where(first, low, high * last), np.where(last, high, low * first)
    scales = 1 + (high - low) / np.maximum(boxes[:, 2:] - boxes[:, :2], MOST_PLAY * 2)
    centring = (PAGE - 1 - usual[:2] - usual[2:]) / 2
    shifts = boxes[:, :2] * (1 - scales) + low + centring * (np.abs(centring) <= MOST_PLAY / 2)
    return np.dstack([scales[..., None] * np.eye(2), shifts])


def _agreement(inks: Mask) -> float:
    """For a pixel at the edge of some ink, how many other panels have such an edge there."""
    counts = gradient(inks, 3).reshape(-1, PAGE * PAGE).sum(axis=0, dtype=np.uint8).astype(np.float32)
    return float(counts @ counts / max(counts.sum(), 1)) - 1


def _circle_centres(traces: Traces) -> dict[int, complex]:
    """By panel, the centre of its longest arc. Empty unless all drawings are built on one circle near the middle."""
    arcs = np.flatnonzero(~traces.straight & (traces.sizes >= SHORTEST_ARC))
    arcs = arcs[np.argsort(-traces.sizes[arcs])]
    panels, centres, radii = set(traces.panels.tolist()), {}, []
    if panels != set(traces.panels[arcs].tolist()):
        return {}
    for panel in sorted(panels):
        fitted = (_circle(traces.points[traces.span(arc)]) for arc in arcs[traces.panels[arcs] == panel].tolist())
        if not (circle := next(filter(None, fitted), None)):
            return {}
        centres[panel] = circle[0]
        radii.append(circle[1])
    return centres if radii and max(radii) - min(radii) <= 2 * SAME_CIRCLE else {}


def _circle(points: Points) -> tuple[complex, float] | None:
    """The centre and radius of the circle that the points lie on, if there is one near the middle."""
    middle = complex(points.sum()) / len(points)
    arms = points - middle
    squares = np.abs(arms) ** 2
    spread, stretch, skew = float(squares.sum()), complex(arms @ arms), complex(squares @ arms)
    centre = middle + (spread * skew - stretch * skew.conjugate()) / max(spread**2 - abs(stretch) ** 2, 1)
    radii = np.abs(points - centre)
    radius = float(radii.sum()) / len(radii)
    is_round = cv2.norm(radii - radius) <= ROUNDNESS * len(radii) ** 0.5
    return (centre, radius) if is_round and abs(centre - CENTRE) <= FARTHEST else None
