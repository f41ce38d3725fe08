"""A picture that remembers where its pixels came from."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from autorel_common.base import Box
from autorel_observer.panels import Pixels

Floats = NDArray[np.float64]
"""Coordinates count pixel edges: the first pixel spans 0 to 1. A row of bounds is left, top, right, bottom."""


@dataclass(frozen=True)
class Page:
    """RGB pixels, perhaps reduced or straightened."""

    pixels: Pixels
    to_original: Floats
    """The homography from these pixels to the upright picture that was sent."""

    def box(self, bounds: Floats) -> Box:
        """Where the bounds lie in the picture that was sent."""
        corners = bounds[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(1, 4, 2)
        placed = cv2.perspectiveTransform(corners, self.to_original)[0].round().clip(0)
        (left, top), (right, bottom) = placed.min(axis=0), placed.max(axis=0)
        return int(left), int(top), int(right - left), int(bottom - top)


def window(picture: MatLike, left: int, top: int, width: int, height: int, paper: float) -> MatLike:
    """A rectangle of the picture, which is paper where it lies outside the picture."""
    part = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    if part.shape[:2] == (height, width):
        return part
    cut = np.full((height, width, *picture.shape[2:]), paper, picture.dtype)
    cut[max(-top, 0) :, max(-left, 0) :][: part.shape[0], : part.shape[1]] = part
    return cut


def grey(pixels: Pixels) -> Pixels:
    """The darkest channel, in which yellow ink shows as well as blue."""
    red, green, blue = cv2.split(np.ascontiguousarray(pixels).reshape(-1, *pixels.shape[-2:]))
    return np.asarray(cv2.min(cv2.min(red, green), blue), np.uint8).reshape(pixels.shape[:-1])


def square(side: int) -> Pixels:
    """A kernel for morphology."""
    return np.ones((side, side), np.uint8)
