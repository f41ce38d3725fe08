"""Tells ink from the ground that it lies on, and reshapes masks. A mask is 1 on the thing and 0 elsewhere."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import Colour
from autorel_observer.panels import Pixels

Image = NDArray[Any]
"""One channel of any depth; OpenCV's annotations keep no dtype."""

SIDE = 160
"""Panels are read at about this many pixels a side, so lengths in this package are in such pixels."""
WHITE: Colour = (255, 255, 255)
MIN_CONTRAST = 26
"""Fainter marks are paper grain or JPEG noise."""
EDGE_LEVEL = 0.4
"""A mark ends where its contrast falls to this share of the strongest nearby, so that blur does not fatten it."""

NEARBY = np.ones((5, 5), np.uint8)


def contrast(pixels: Pixels, ground: Colour = WHITE) -> Image:
    """How much each pixel differs from the ground, as the mean over its channels."""
    pixels = np.ascontiguousarray(pixels)  # OpenCV takes ten times as long over a window on a larger picture.
    red, green, blue = cv2.split(
        pixels if ground == WHITE else 255 - cv2.absdiff(pixels, np.array([*ground, 0], float))
    )
    return cv2.addWeighted(cv2.addWeighted(red, 0.5, green, 0.5, 0), -2 / 3, blue, -1 / 3, 255)


def ink_of(tone: Image) -> Image:
    """The mask of the marks in a picture of contrast."""
    level = cv2.convertScaleAbs(cv2.dilate(tone, NEARBY), alpha=EDGE_LEVEL)
    return ((tone > level) & (tone > MIN_CONTRAST)).view(np.uint8)


def outer_contours(mask: Image) -> Sequence[Image]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def filled(mask: Image) -> Image:
    """The mask without its holes."""
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), outer_contours(mask), -1, 1, cv2.FILLED)


def area_within(contour: Image, like: Image) -> Image:
    """The mask of all that a contour encloses."""
    return cv2.drawContours(np.zeros(like.shape, np.uint8), [contour], -1, 1, cv2.FILLED)


def depth_in(mask: Image) -> Image:
    """Each pixel's distance from the nearest one outside the mask."""
    return cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_5)


def grown(mask: Image, radius: int = 1) -> Image:
    return cv2.dilate(mask, _disc(radius))


def shrunk(mask: Image, radius: int = 1) -> Image:
    return cv2.erode(mask, _disc(radius))


def opened(mask: Image, radius: int) -> Image:
    """The mask without whatever is too thin to hold a disc of that radius."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, _disc(radius))


def padded(mask: Image, margin: int) -> Image:
    return cv2.copyMakeBorder(mask, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=0)


def closed(mask: Image, radius: int) -> Image:
    """The mask with every gap bridged that is too narrow for a disc of that radius."""
    bridged = cv2.morphologyEx(padded(mask, radius), cv2.MORPH_CLOSE, _disc(radius))
    return np.ascontiguousarray(bridged[radius:-radius, radius:-radius])


def is_thin(mask: Image, radius: int = 2) -> bool:
    """Whether most of the mask is too thin to hold a disc of that radius."""
    return 2 * cv2.countNonZero(opened(mask, radius)) < cv2.countNonZero(mask)


def enclosing_circle(mask: Image) -> tuple[float, float, float]:
    """The centre and radius of the smallest circle through the centres of the mask's outermost pixels."""
    (x, y), radius = cv2.minEnclosingCircle(np.concatenate(outer_contours(mask)))
    return x, y, radius


@cache
def straight_runs(length: int) -> tuple[Image, ...]:
    """Kernels of so many pixels: level, upright, and along both diagonals."""
    level, slanting = np.ones((1, length), np.uint8), np.eye(length, dtype=np.uint8)
    return level, level.T, slanting, np.fliplr(slanting).copy()


@cache
def _disc(radius: int) -> Image:
    ys, xs = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(np.hypot(xs, ys) <= radius + 0.5, np.uint8)
