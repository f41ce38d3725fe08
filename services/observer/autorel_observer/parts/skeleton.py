"""Thin lines to one pixel, and tell their ends from their junctions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import PAGE, Indices, Mask

_AROUND = np.array([-PAGE, 1 - PAGE, 1, PAGE + 1, PAGE, PAGE - 1, -1, -PAGE - 1])
"""Steps to a pixel's neighbours in a flattened stack, clockwise from the one above."""
_RING = (np.arange(256)[:, None] >> np.arange(8)) & 1
"""Which neighbours are set, for each byte that `_surroundings` can give."""
_BRANCHES = (np.roll(_RING, 1, axis=1) < _RING).sum(axis=1).astype(np.uint8)


def _surroundings(mask: Mask, pixels: Indices) -> NDArray[Any]:
    """The eight neighbours of each of some pixels, as one byte."""
    flat, corner = mask.ravel(), pixels - PAGE - 1
    codes = np.zeros(len(pixels), np.uint8)
    for step in _AROUND[::-1]:
        codes += codes
        codes += flat[step + PAGE + 1 :].take(corner)
    return codes


def _removable(ring: NDArray[Any]) -> NDArray[np.bool_]:
    """One pass of Guo and Hall's thinning, as a table over a pixel's surroundings."""
    sides, corners = ring[:, 0::2], ring[:, 1::2]
    following = np.roll(sides, -1, axis=1)
    simple = ((1 - sides) & (corners | following)).sum(axis=1) == 1
    bulk = np.minimum((sides | corners).sum(axis=1), (corners | following).sum(axis=1))
    sheltered = (ring[:, 4] | ring[:, 5] | (1 - ring[:, 7])) & ring[:, 6]
    return np.asarray(simple & (bulk >= 2) & (bulk <= 3) & (sheltered == 0))


_PASSES = (_removable(_RING), _removable(np.roll(_RING, 4, axis=1)))
_ENDS = _BRANCHES == 1
_BUMPS = _ENDS & (_RING.sum(axis=1) == 3) & (_RING[:, ::2].sum(axis=1) == 1)
"""A pixel that sticks out of a line's side would grow into a spur."""


def thin(lines: Mask, width: int) -> Mask:
    """The centre lines of lines up to `width` wide."""
    skeleton = lines.copy()
    pixels = np.flatnonzero(lines.view(bool))
    for removable in (_BUMPS, *_PASSES * (width // 2), _ENDS, _PASSES[0]):
        gone = removable.take(_surroundings(skeleton, pixels))
        skeleton.ravel()[pixels[gone]] = 0
        pixels = pixels[~gone]
    return skeleton


def branches(skeleton: Mask) -> Mask:
    """How many lines leave each pixel: 1 at a line's end, 3 or more at a junction."""
    pixels = np.flatnonzero(skeleton.view(bool))
    counts = np.zeros_like(skeleton)
    counts.ravel()[pixels] = _BRANCHES.take(_surroundings(skeleton, pixels))
    return counts
