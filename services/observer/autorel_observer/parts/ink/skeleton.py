"""Thin lines to one pixel, and tell their ends from their junctions."""

from typing import Any, NamedTuple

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
_ON_A_LINE = (_BRANCHES == 2) & (_RING.sum(axis=1) == 2) & ~_PASSES[0] & ~_PASSES[1]
"""Such a pixel stays whatever becomes of its neighbours, so it need not be looked at again."""


class Skeleton(NamedTuple):
    mask: Mask
    tips: Indices
    """The pixels at which a line ends."""
    forks: Indices
    """Those that three or more lines leave."""


def thin(lines: Mask, width: int) -> Skeleton:
    """The centre lines of lines up to `width` wide."""
    mask = lines.copy()
    inked = pixels = np.flatnonzero(lines.view(bool))
    for removable in (_BUMPS, *_PASSES * (width // 2), _ENDS, _PASSES[0]):
        fates = (2 * removable + _ON_A_LINE).astype(np.uint8).take(_surroundings(mask, pixels))
        mask.ravel()[pixels.compress(fates == 2)] = 0
        pixels = pixels.compress(fates == 0)
    pixels = inked.compress(mask.take(inked).view(bool))
    branches = _BRANCHES.take(_surroundings(mask, pixels))
    return Skeleton(mask, pixels[branches == 1], pixels[branches > 2])
