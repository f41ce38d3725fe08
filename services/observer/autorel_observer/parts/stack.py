"""The working picture: all of a puzzle's panels one under the other, so that each step is one call for them all."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.panels import Pixels

Mask = NDArray[Any]
"""Bytes that are 0 or 1, or that hold one flag in each bit."""
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Points = NDArray[np.complex64]
"""x + iy within a panel's page, so that multiplying by a unit number turns them clockwise."""

SIDE = 120
"""The side at which panels are read. Every length in this package is in pixels at this scale."""
MARGIN = 4
"""White around each panel, which keeps its neighbours in the stack out of every filter's reach."""
PAGE = SIDE + 2 * MARGIN
PAGE_AREA = PAGE * PAGE
CENTRE = (PAGE - 1) / 2 * (1 + 1j)

CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def stacked(panels: list[Pixels]) -> Pixels:
    pages = np.full((len(panels), PAGE, PAGE, 3), 255, np.uint8)
    for page, panel in zip(pages, panels, strict=True):
        page[MARGIN:-MARGIN, MARGIN:-MARGIN] = _resized(panel)
    return pages.reshape(-1, PAGE, 3)


def _resized(panel: NDArray[Any]) -> NDArray[Any]:
    """Halving first loses no thin line, and is several times quicker than averaging areas."""
    while len(panel) >= 2 * SIDE:
        panel = cv2.resize(panel, None, fx=0.5, fy=0.5)
    return cv2.resize(panel, (SIDE, SIDE))


def square(side: int) -> Mask:
    return np.ones((side, side), np.uint8)


def above(picture: NDArray[Any], level: float) -> Mask:
    return cv2.threshold(picture, level, 1, cv2.THRESH_BINARY)[1]


def places(points: NDArray[Any]) -> Indices:
    """The index of each point in a flattened page. Points beyond the page fall on its white edge."""
    pairs = np.ascontiguousarray(points, np.complex64).view(np.float32)
    whole = np.minimum(np.maximum(pairs + 0.5, 0), PAGE - 1).astype(np.intp)
    return np.asarray(whole[..., 1::2] * PAGE + whole[..., ::2])


def widened(flags: Mask, diagonally: bool = True) -> Mask:
    """Each byte's flags, also set in its neighbours. Dilation would keep only the greatest byte."""
    source = flags.ravel()
    result = source.copy()
    for step in (1, PAGE):
        result[step:-step] |= source[: -2 * step] | source[2 * step :]
        source = result if diagonally else source
    return result.reshape(flags.shape)
