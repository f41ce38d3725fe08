"""Operations on masks, which hold 1 inside and 0 outside, and on colours."""

from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Pixels = np.ndarray[Any, Any]
Mask = np.ndarray[Any, Any]
Floats = np.ndarray[Any, Any]
"""Of bytes, of bytes that are 0 or 1, and of 32-bit floats. OpenCV's annotations do not tell them apart."""

FAINTEST = 20
"""Levels of contrast. Anything fainter is noise, a shadow or a watermark."""


class Blob(NamedTuple):
    """A connected part of a mask, cut out with a margin."""

    mask: Mask
    window: tuple[slice, slice]
    area: int


@cache
def disc(radius: int) -> Mask:
    squares = np.arange(-radius, radius + 1) ** 2
    return np.asarray(squares + squares[:, None] <= radius * (radius + 1), np.uint8)


def grown(mask: Mask, radius: int) -> Mask:
    return cv2.dilate(mask, disc(radius))


def shrunk(mask: Mask, radius: int) -> Mask:
    return cv2.erode(mask, disc(radius))


def opened(mask: Mask, radius: int) -> Mask:
    """Without what is too thin to hold a disc."""
    return grown(shrunk(mask, radius), radius)


def closed(mask: Mask, radius: int) -> Mask:
    """With the gaps filled that are too thin to hold a disc."""
    return shrunk(grown(mask, radius), radius)


def without(mask: Mask, other: Mask) -> Mask:
    return cv2.subtract(mask, other)


def filled(mask: Mask) -> Mask:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(np.zeros_like(mask), contours, -1, 1, cv2.FILLED)


def hull(mask: Mask) -> Mask:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    empty = np.zeros_like(mask)
    return cv2.fillConvexPoly(empty, cv2.convexHull(np.concatenate(contours)), 1) if contours else empty


def area(mask: Mask) -> int:
    return cv2.countNonZero(mask)


def depth(mask: Mask) -> Floats:
    """Each pixel's distance from the outside."""
    return cv2.distanceTransform(mask, cv2.DIST_L2, 5)


def as_mask(flags: NDArray[Any]) -> Mask:
    return flags.view(np.uint8)


def blobs(mask: Mask, least: int = 1, most: int = 64, connectivity: int = 8, margin: int = 3) -> list[Blob]:
    """The largest first."""
    if not mask.any():
        return []
    labels_type = cv2.CV_16U if mask.size < 2**17 else cv2.CV_32S  # twice as fast, where it cannot overflow
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=connectivity, ltype=labels_type)
    found = []
    for number, (x, y, width, height, size) in sorted(enumerate(stats[1:].tolist(), 1), key=lambda each: -each[1][4])[
        :most
    ]:
        if size >= least:
            window = np.s_[max(0, y - margin) : y + height + margin, max(0, x - margin) : x + width + margin]
            found.append(Blob(as_mask(labels[window] == number), window, size))
    return found


def pasted(parts: list[Blob], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape[:2], np.uint8)
    for part in parts:
        mask[part.window] |= part.mask
    return mask


def strongest(pixels: Pixels) -> Pixels:
    """Of each pixel's channels."""
    red, green, blue = cv2.split(pixels)
    return cv2.max(cv2.max(red, green), blue)


def contrast(pixels: Pixels, colour: ArrayLike) -> Pixels:
    return strongest(cv2.absdiff(pixels, (*np.asarray(colour, float).tolist(), 0)))  # type: ignore[call-overload]


def edges(pixels: Pixels) -> Pixels:
    """How much each pixel's neighbours differ."""
    return strongest(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, disc(1)))


def coverage(strength: Pixels, faintest: int = FAINTEST) -> Pixels:
    """How much of each pixel is ink, in 255ths of the strongest contrast nearby, so that blur counts for little."""
    return cv2.divide(strength, cv2.max(grown(strength, 2), 2 * faintest), scale=255)


def inked(share: Pixels) -> Mask:
    return as_mask(share > 120)


def usual_colour(colours: Pixels) -> NDArray[np.float64]:
    """The commonest of some colours, which are rows."""
    colours = colours[:: 1 + len(colours) // 400]
    keys = (colours >> 5) @ np.array([64, 8, 1])
    return np.asarray(
        np.sort(colours[keys == np.bincount(keys).argmax()], axis=0, kind="stable")[np.bincount(keys).max() // 2], float
    )


def skeleton(lines: Mask, width: int = 9) -> Mask:
    """The centre lines of lines up to so wide."""
    for removable in (*_PASSES * (width // 2 + 1), _TIPS, _TIPS, _PASSES[0]):
        lines = without(lines, cv2.LUT(_neighbours(lines), removable))
    return lines


def branches(centre_lines: Mask) -> Pixels:
    """How many lines leave each pixel of a skeleton."""
    return cv2.LUT(_neighbours(centre_lines), _BRANCHES) * centre_lines


def _neighbours(mask: Mask) -> Pixels:
    """Of each pixel as a byte, clockwise from the one above."""
    return cv2.filter2D(mask, -1, _BITS, borderType=cv2.BORDER_CONSTANT)


def _removable(ring: NDArray[Any]) -> Mask:
    """One pass of Guo and Hall's thinning, as a table over a pixel's neighbours."""
    sides, corners = ring[:, 0::2], ring[:, 1::2]
    following = np.roll(sides, -1, axis=1)
    simple = ((1 - sides) & (corners | following)).sum(axis=1) == 1
    bulk = np.minimum((sides | corners).sum(axis=1), (corners | following).sum(axis=1))
    sheltered = (ring[:, 4] | ring[:, 5] | (1 - ring[:, 7])) & ring[:, 6]
    return as_mask(simple & (bulk >= 2) & (bulk <= 3) & (sheltered == 0))


_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)
_RING = (np.arange(256)[:, None] >> np.arange(8)) & 1
_BRANCHES = (np.roll(_RING, 1, axis=1) < _RING).sum(axis=1).astype(np.uint8)
_PASSES = (_removable(_RING), _removable(np.roll(_RING, 4, axis=1)))
_TIPS = as_mask((_BRANCHES == 1) & (_RING.sum(axis=1) <= 3))
