"""Small operations on pixels. A picture is height × width × channel, with one channel if it is grey and else RGB."""

import math
from functools import cache

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Floats
from autorel_observer.sheet.rect import Point, Rect

CORNER_SIGNS = np.array([1.0, -1.0, -1.0, 1.0])
FAINTEST_COLOUR = 4
"""Channels that differ by no more than this are a grey that some conversion has rounded."""


def grey(pixels: Pixels) -> Pixels:
    """The darkest channel, in which yellow ink shows as well as blue."""
    if pixels.shape[-1] == 1:
        return pixels[..., 0]
    red, green, blue = cv2.split(np.ascontiguousarray(pixels).reshape(-1, *pixels.shape[-2:]))
    return np.asarray(cv2.min(cv2.min(red, green), blue), np.uint8).reshape(pixels.shape[:-1])


def lightness(picture: Pixels) -> Pixels:
    """Mostly the darkest channel, with enough of the lightest for black to show on a pure colour."""
    if picture.shape[2] == 1:
        return picture[..., 0]
    red, green, blue = cv2.split(picture)
    darkest, lightest = cv2.min(cv2.min(red, green), blue), cv2.max(cv2.max(red, green), blue)
    return np.asarray(cv2.addWeighted(darkest, 0.75, lightest, 0.25, 0), np.uint8)


def in_colour(picture: Pixels) -> Pixels:
    """As RGB."""
    return np.ascontiguousarray(cv2.cvtColor(picture, cv2.COLOR_GRAY2RGB) if picture.shape[2] == 1 else picture)


def colourfulness(red: MatLike, green: MatLike, blue: MatLike) -> float:
    """The greatest difference of red or blue from green."""
    return max(cv2.norm(green, red, cv2.NORM_INF), cv2.norm(green, blue, cv2.NORM_INF))


def grey_if_colourless(picture: Pixels) -> Pixels:
    """With one channel, if that loses nothing."""
    if picture.shape[2] == 1:
        return picture
    for rows in picture[::32], picture:  # a few rows show most colour
        if colourfulness(*(channels := cv2.split(rows))) > FAINTEST_COLOUR:
            return picture
    return as_picture(channels[1])


def as_picture(result: MatLike) -> Pixels:
    """OpenCV drops the channel axis of a grey picture."""
    picture = np.asarray(result, np.uint8)
    return picture[..., None] if picture.ndim == 2 else picture


def scaled(picture: Pixels, across: float, down: float) -> Pixels:
    """Smoothly, so that hairlines keep their weight."""
    size = max(1, round(across * picture.shape[1])), max(1, round(down * len(picture)))
    if size == picture.shape[1::-1]:
        return picture
    if max(across, down) < 0.5:  # halving takes a thirtieth of the time
        picture = halved(picture)
    return as_picture(cv2.resize(picture, size, interpolation=cv2.INTER_AREA if across < 1 else cv2.INTER_CUBIC))


def halved(picture: Pixels) -> Pixels:
    if min(picture.shape[:2]) < 2:
        return picture
    return as_picture(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


def sampled(picture: Pixels, side: int) -> Pixels:
    """A square of evenly spread pixels."""
    return as_picture(cv2.resize(picture, (side, side), interpolation=cv2.INTER_NEAREST))


def usual_shade(shades: MatLike) -> int:
    """The median, by counting, which is several times quicker than by sorting."""
    return int(np.bincount(shades.ravel()).cumsum().searchsorted(shades.size / 2))


def window(picture: MatLike, left: int, top: int, width: int, height: int, paper: int) -> Pixels:
    """A rectangle of the picture, which is paper where it lies outside the picture."""
    part = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    if part.shape[:2] == (height, width):
        return np.asarray(part, np.uint8)
    cut = np.full((height, width, *picture.shape[2:]), paper, np.uint8)
    cut[max(-top, 0) :, max(-left, 0) :][: part.shape[0], : part.shape[1]] = part
    return cut


def centred(picture: Pixels, middle: Point, side: int, paper: int) -> Pixels:
    """A square of the picture around a point, to the nearest pixel."""
    left, top = (math.floor(at - side / 2 + 0.5) for at in middle)
    return window(picture, left, top, side, side, paper)


class Sums:
    """The sums of a picture within any rectangles, from its integral."""

    def __init__(self, picture: MatLike) -> None:
        self._height, self._width = picture.shape
        self._integral = cv2.integral(picture)

    def within(self, rect: Rect) -> int:
        left, top, right, bottom = map(round, rect)
        if left < 0 or top < 0 or right > self._width or bottom > self._height:
            left, right = (min(max(x, 0), self._width) for x in (left, right))
            top, bottom = (min(max(y, 0), self._height) for y in (top, bottom))
        at = self._integral.item
        return int(at(bottom, right) - at(bottom, left) - at(top, right) + at(top, left))

    def within_each(self, bounds: Floats) -> Floats:
        limits, row = (self._width, self._height) * 2, self._width + 1.0
        to_corners = np.array([[1, 0, 1, 0], [row, row, 0, 0], [0, 1, 0, 1], [0, 0, row, row]])
        corners = np.minimum(np.maximum(np.rint(bounds), 0.0), limits).dot(to_corners)
        sums: Floats = self._integral.take(corners.astype(np.intp)).dot(CORNER_SIGNS)
        return sums


@cache
def square(side: int) -> Pixels:
    """A kernel for morphology."""
    return np.ones((side, side), np.uint8)
