"""Find the points that shapes lie about, from the boxes round their lines."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.outlines import Outlines, contours_of
from autorel_observer.parts.stack import CENTRE, Indices, Mask, Points, coordinates, dilated

SAME_CENTRE = 2.5
LEAST_AGREEING = 0.35
MOST_DRIFT = 4
"""How far a panel may be out of register. One whose middle is farther off is drawn so."""
LOPSIDED = 0.8
"""How far from both axes of its box an outline's centroid lies, if it is symmetric about neither."""
WIDEST_BREAK = 9
"""The break that other shapes' lines leave in a clump of stray line."""
SMALLEST_CLUMP = 56
"""The outline of a clump, widened by that break, below which it is the tip of a sharp corner."""

_FRAMES = np.exp(1j * np.radians([[0], [45]])).astype(np.complex64)


def shared_centres(lines: Mask) -> dict[int, complex]:
    """By panel, the middle of a box that its outline is symmetric in, or where that usually is.

    Empty if few panels have their middle there.
    """
    edges = Outlines(contours_of(lines, cv2.RETR_EXTERNAL, whole=True)[::-1])
    if not len(edges):
        return {}
    panels, firsts = np.unique(edges.panels, return_index=True)
    middles = _box_centres(edges.points, edges.starts[firsts])
    usual = _commonest(middles[:, :1], np.ones(len(panels)))
    apart = np.abs(middles - usual)
    if np.mean(apart.min(axis=1) <= SAME_CENTRE) < LEAST_AGREEING:
        return {}
    centroids = np.add.reduceat(edges.points, edges.starts[firsts]) / np.add.reduceat(edges.sizes, firsts)
    off_axis = np.abs(coordinates((centroids[:, None] - middles) / _FRAMES.T)).min(axis=2)
    apart[off_axis > LOPSIDED] = np.inf
    own = np.where(apart.min(axis=1) <= MOST_DRIFT, middles[np.arange(len(panels)), apart.argmin(axis=1)], usual)
    return dict(zip(panels.tolist(), own.tolist(), strict=True))


def other_centre(stray: Mask, tried: list[complex]) -> complex | None:
    """From the page's centre, the middle that most clumps of stray line share, of those not yet tried."""
    contours = contours_of(dilated(stray, WIDEST_BREAK), cv2.RETR_EXTERNAL)
    clumps, sizes = Outlines(contours), np.array([cv2.arcLength(contour, closed=True) for contour in contours])
    if not len(clumps):
        return None
    middles = _box_centres(clumps.points, clumps.starts) - CENTRE
    left = (sizes >= SMALLEST_CLUMP) & (np.abs(middles[:, :1] - np.array(tried)).min(axis=1) > SAME_CENTRE)
    return _commonest(middles[left], sizes[left]) if left.any() else None


def with_mirror_images(centres: list[complex]) -> Points:
    """Most layouts are symmetric, so a shape is worth trying opposite to where one was found."""
    found = np.array(centres, np.complex64)
    found = np.concatenate([found, -found, found.conj(), -found.conj()])
    return np.asarray(found[~np.tril(np.abs(found[:, None] - found) < SAME_CENTRE, -1).any(axis=1)])


def _box_centres(points: Points, starts: Indices) -> Points:
    """For each run of points, the middle of its upright and of its slanted box."""
    framed = (points / _FRAMES)[..., None].view(np.float32)
    doubled = np.minimum.reduceat(framed, starts, axis=1) + np.maximum.reduceat(framed, starts, axis=1)
    return np.asarray((doubled.view(np.complex64)[..., 0] / 2 * _FRAMES).T)


def _commonest(middles: Points, weights: NDArray[Any]) -> complex:
    """The middle that is nearest to some middle of every box."""
    apart = np.abs(middles.ravel()[:, None, None] - middles).min(axis=2)
    return complex(middles.ravel()[(np.minimum(apart, SAME_CENTRE) @ weights).argmin()])
