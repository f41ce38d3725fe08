"""The working picture: all of a puzzle's panels one under the other, so that each step is one call for them all.

A *pixel* is an index into the flattened stack, and a *place* is one into a single page of it.
"""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.base import Patch
from autorel_observer.panels import Pixels

Mask = NDArray[np.uint8]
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
"""A power of two, so that a mask gives the remainder."""
PAGE_AREA = PAGE * PAGE
CENTRE = (PAGE - 1) / 2 * (1 + 1j)

CROSS: Mask = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.uint8)


def stacked(panels: list[Pixels], side: int = SIDE) -> Pixels:
    pages = np.full((len(panels), side + 2 * MARGIN, side + 2 * MARGIN, panels[0].shape[2]), 255, np.uint8)
    for page, panel in zip(pages[:, MARGIN:-MARGIN, MARGIN:-MARGIN], panels, strict=True):
        cv2.resize(_halved(panel, side), (side, side), page)
    return pages.reshape(-1, *pages.shape[2:])


def _halved(panel: NDArray[Any], side: int) -> NDArray[Any]:
    """Halving before resizing loses no thin line, and is several times quicker than averaging areas."""
    return _halved(cv2.resize(panel, None, fx=0.5, fy=0.5), side) if len(panel) > 2.5 * side else panel


def grey_of(colours: Pixels) -> Pixels:
    """Of a stack with three channels, or one."""
    return np.asarray(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY) if colours.shape[2] > 1 else colours[..., 0], np.uint8)


def above(picture: NDArray[Any], level: float) -> Mask:
    return np.asarray(cv2.threshold(picture, level, 1, cv2.THRESH_BINARY)[1], np.uint8)


def dilated(picture: NDArray[Any], element: int | Mask) -> Mask:
    """A number stands for a square of that side."""
    return np.asarray(cv2.dilate(picture, _square(element) if isinstance(element, int) else element), np.uint8)


def eroded(picture: NDArray[Any], element: int | Mask) -> Mask:
    return np.asarray(cv2.erode(picture, _square(element) if isinstance(element, int) else element), np.uint8)


def gradient(picture: NDArray[Any], element: int | Mask) -> Mask:
    """How much the values round each pixel differ."""
    return dilated(picture, element) - eroded(picture, element)


@cache
def _square(side: int) -> Mask:
    return np.ones((side, side), np.uint8)


def widened(flags: Mask, diagonally: bool = True) -> Mask:
    """Each byte's flags, also set in its neighbours. Dilation would keep only the greatest byte."""
    source = flags.ravel()
    result = source.copy()
    for step in (1, PAGE):
        result[step:-step] |= source[: -2 * step] | source[2 * step :]
        source = result if diagonally else source
    return result.reshape(flags.shape)


def around(pixels: Indices, side: int) -> Indices:
    """The square round each of a few pixels, along a new axis. It is cheaper than dilating the whole stack."""
    return pixels[:, None] + _offsets(side)


@cache
def _offsets(side: int) -> Indices:
    steps = np.arange(side) - side // 2
    return np.add.outer(steps * PAGE, steps).ravel()


def marked(pixels: Indices, count: int = 1) -> Mask:
    """A stack of so many pages, with those pixels set."""
    mask = np.zeros((count * PAGE, PAGE), np.uint8)
    mask.put(pixels, 1, mode="clip")
    return mask


def labelled(mask: NDArray[Any]) -> tuple[int, NDArray[np.int32]]:
    """How many connected shapes there are, the background included, and the number of each pixel's."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return count, np.asarray(labels, np.int32)


def coordinates(points: NDArray[Any]) -> NDArray[np.float32]:
    """Points as OpenCV takes them, with x and y along a last axis."""
    return np.ascontiguousarray(points, np.complex64)[..., None].view(np.float32)


def fixed_point(points: NDArray[Any]) -> NDArray[np.int32]:
    """Points as OpenCV draws them with `shift=3`."""
    return np.asarray(np.rint(coordinates(points) * 8), np.int32)


def places(points: NDArray[Any]) -> Indices:
    """Points beyond the page fall on its white edge."""
    whole = np.minimum(np.maximum(np.floor(coordinates(points) + 0.5), 0), PAGE - 1)
    return np.asarray((whole[..., 1] * PAGE + whole[..., 0]), np.intp)


def box_of(points: Points) -> Patch:
    x, y, width, height = cv2.boundingRect(coordinates(points))
    return (x - MARGIN) / SIDE, (y - MARGIN) / SIDE, width / SIDE, height / SIDE
