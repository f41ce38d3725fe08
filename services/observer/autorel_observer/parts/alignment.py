"""Even out drawings that fill the same box in every panel, but were drawn or scanned a little out of place or size."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.parts.stack import PAGE, Flags, Mask, morphed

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
INK_LEVEL = 160


def aligned(stack: Pixels) -> Pixels:
    pages = stack.reshape(-1, PAGE, PAGE, 3)
    inks = _inks(stack)
    drawn = np.flatnonzero(inks.any(axis=(1, 2)))
    if not len(drawn):
        return stack
    boxes = np.array([cv2.boundingRect(inks[page]) for page in drawn], float)
    boxes[:, 2:] += boxes[:, :2] - 1
    usual = np.median(boxes, axis=0)
    near = np.abs(boxes - usual) <= MOST_PLAY
    twinned = (boxes[:, None] == boxes).all(axis=2).sum(axis=1) > 1
    if near.mean() < LEAST_USUAL or twinned.mean() > MOST_TWINNED:
        return stack
    moved = pages.copy()
    for page, box, snaps in zip(drawn, boxes, near, strict=True):
        moved[page] = _fitted(pages[page], box, usual, snaps)
    result = moved.reshape(stack.shape)
    needed = max(LEAST_GAIN * _agreement(inks), LEAST_AGREEMENT)
    return result if _agreement(_inks(result)) > needed else stack


def _inks(stack: Pixels) -> Mask:
    return (cv2.cvtColor(stack, cv2.COLOR_RGB2GRAY) < INK_LEVEL).view(np.uint8).reshape(-1, PAGE, PAGE)


def _centring(box: NDArray[np.float64]) -> NDArray[np.float64]:
    """The shift that puts a box in the middle of the page, if it is nearly there."""
    shift = (PAGE - 1 - box[:2] - box[2:]) / 2
    return np.where(np.abs(shift) <= MOST_PLAY / 2, shift, 0)


def _fitted(page: Pixels, box: NDArray[Any], usual: NDArray[Any], snaps: Flags) -> Pixels:
    """Along each axis, stretched if both sides are near the usual ones, and shifted if one is."""
    low, high = (usual - box).reshape(2, 2)
    first, last = snaps.reshape(2, 2)
    low, high = np.where(first, low, high * last), np.where(last, high, low * first)
    scale = 1 + (high - low) / np.maximum(box[2:] - box[:2], MOST_PLAY * 2)
    warp = np.column_stack([np.diag(scale), box[:2] * (1 - scale) + low + _centring(usual)])
    return np.asarray(cv2.warpAffine(page, warp, (PAGE, PAGE), borderValue=(255, 255, 255)))


def _agreement(inks: Mask) -> float:
    """For a pixel at the edge of some ink, how many other panels have such an edge there."""
    edges = morphed(inks.reshape(-1, PAGE), cv2.MORPH_GRADIENT, 3).reshape(inks.shape)
    counts = edges.sum(axis=0, dtype=np.float32)
    return float((counts**2).sum() / max(counts.sum(), 1)) - 1
