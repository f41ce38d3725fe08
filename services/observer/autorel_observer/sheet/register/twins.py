"""What the marks that both the matrix and the options have say about the scale between the two."""

import cv2
import numpy as np

from autorel_observer.sheet.bounds import Flags, Floats
from autorel_observer.sheet.cells.stack import Stack
from autorel_observer.sheet.rect import Point

SMALLEST_RADIUS, MOST_MARKS = 4, 9
LIKE_OUTLINE = 0.035
"""Two marks may be one shape if they fill their hulls, and those their circles, to within this share."""
SAME_RADIUS, SAME_PLACE = 0.7, 1.6
"""Pixels. Lines of another weight make twins differ by this much."""
FARTHEST_SCALE = 0.8
"""A scale is sought within this difference from the logarithm of the expected one."""
TRIALS, SCALES, OTHER_SCALE = 64, 3, 0.04


class Twins:
    """Compares each mark of the options with the matrix's. A mark that several options have counts once."""

    def __init__(self, matrix: Stack, options: Stack) -> None:
        cell_places, self._cell_radii, cell_shapes = _marks(matrix)
        self._places, self._radii, shapes = _marks(options)
        self._cell_places = cell_places - matrix.interior.middle
        self._own_places = self._places - options.interior.middle
        self._alike = _near(shapes, cell_shapes, LIKE_OUTLINE)
        theirs, own = _shared(self._cell_places), _shared(self._places)
        self._shared_places = None if theirs is None or own is None else (theirs, own)
        same_size = _near(shapes, shapes, LIKE_OUTLINE) & (np.abs(self._radii - self._radii[:, None]) < SAME_RADIUS)
        self._size_weights, self._place_weights = (
            _normalised(1 / same.sum(axis=1)) for same in (same_size, _near(self._places, self._places, SAME_PLACE))
        )

    def scales(self, expected: float) -> list[float]:
        """Scales near the expected one: those that give most marks a twin, and the one that spreads them as far."""
        ratios = np.sort((self._cell_radii / self._radii[:, None])[self._alike])
        ratios = ratios[np.abs(np.log(ratios / expected)) < FARTHEST_SCALE]
        ratios = ratios[:: len(ratios) // TRIALS + 1]
        shares = self.sized(ratios)
        found: list[float] = []
        while shares.any() and len(found) < SCALES:
            found.append(float(ratios[shares.argmax()]))
            shares[np.abs(ratios / found[-1] - 1) < OTHER_SCALE] = 0
        theirs, own = (np.abs(places).max(initial=1) for places in (self._cell_places, self._own_places))
        return (
            [*found, theirs / own]
            if own > 10 * SAME_PLACE and abs(np.log(theirs / own / expected)) < FARTHEST_SCALE
            else found
        )

    def anchor(self, scale: float, default: Point, slack: float) -> Point:
        """The point of the options that is a cell's middle, if the marks of each share one centre near the default."""
        if self._shared_places is None:
            return default
        theirs, own = self._shared_places
        x, y = (own - theirs / scale).tolist()
        return (x, y) if SAME_PLACE < scale * max(abs(x - default[0]), abs(y - default[1])) < slack else default

    def sized(self, scales: Floats) -> Floats:
        """For each scale, the share of the options' marks that then have the size of a like mark in the matrix."""
        own, theirs = self._alike.nonzero()
        if not len(own):
            return np.zeros(len(scales))
        misses = (scales[:, None] * self._radii[own] - self._cell_radii[theirs]) / SAME_RADIUS
        marks, starts = np.unique(own, return_index=True)
        return np.asarray(1 / (1 + np.minimum.reduceat(misses**2, starts, axis=1)) @ self._size_weights[marks])

    def placed(self, scale: float, anchor: Point) -> float:
        """The share of the options' marks that then lie where some mark lies in a cell."""
        across, down = (scale * (self._places - anchor)).T[..., None] - self._cell_places.T[:, None]
        misses = (across**2 + down**2).min(axis=1, initial=np.inf) / SAME_PLACE**2
        return float(self._place_weights @ (1 / (1 + misses)))


def _marks(stack: Stack) -> tuple[Floats, Floats, Floats]:
    """The centre and radius of the circle around each larger mark, and two measures of its shape in any pose."""
    found = []
    for ink, (left, top, _, _) in stack.inks():
        contours, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE, offset=(int(left), int(top)))
        outer = [contour for contour, holder in zip(contours, tree[0, :, 3].tolist(), strict=True) if holder < 0]
        for contour in sorted(outer, key=cv2.contourArea, reverse=True)[:MOST_MARKS]:
            (x, y), radius = cv2.minEnclosingCircle(hull := cv2.convexHull(contour))
            area, whole = cv2.contourArea(contour), cv2.contourArea(hull)
            if radius >= SMALLEST_RADIUS:
                found.append((x + 0.5, y + 0.5, radius, area / max(whole, 1), whole / (np.pi * radius**2)))
    marks = np.reshape(found, (-1, 5))
    return marks[:, :2], marks[:, 2], marks[:, 3:]


def _shared(places: Floats) -> Floats | None:
    """The place of most of them."""
    together = _near(places, places, SAME_PLACE)
    if (counts := together.sum(axis=1)).max(initial=0) < max(0.6 * len(places), 1):
        return None
    return np.asarray(places[together[counts.argmax()]].mean(axis=0))


def _near(these: Floats, those: Floats, tolerance: float) -> Flags:
    first, second = np.abs(these.T[..., None] - those.T[:, None].copy()) < tolerance
    return np.asarray(first & second)


def _normalised(weights: Floats) -> Floats:
    return weights / (weights.sum() or 1)
