"""Closed contours in flat arrays, so that all of a puzzle's are measured at once."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import PAGE, PAGE_AREA, Flags, Indices, Mask, Points, coordinates, dilated, eroded

Contour = NDArray[Any]
Shape = Sequence[Contour]
"""An outer contour, followed by those of its holes."""

SAME_PLACE = 4.0
SAME_SIZE = 1.7
SAME_SHAPE = 0.85
"""How much two outlines' reach in each direction may differ, as a root mean square, once place and size are equal."""

_DETAIL = {True: cv2.CHAIN_APPROX_NONE, False: cv2.CHAIN_APPROX_SIMPLE}
_COMPASS = np.exp(2j * np.pi * np.arange(16) / 16).astype(np.complex64)


def contours_of(mask: Mask, mode: int = cv2.RETR_LIST, *, whole: bool = False) -> Sequence[Contour]:
    """From the bottom of the stack up. They have every pixel if `whole`, and otherwise only their corners."""
    return cv2.findContours(mask, mode, _DETAIL[whole])[0]


def components(mask: Mask, shortest: int = 0, *, whole: bool = True) -> list[Shape]:
    """The connected shapes whose outer contour has so many points. OpenCV lists each one's contours together."""
    contours, links = cv2.findContours(mask, cv2.RETR_CCOMP, _DETAIL[whole])
    bounds = [*(np.flatnonzero(links[0, :, 3] < 0).tolist() if contours else ()), len(contours)]
    return [contours[start:stop] for start, stop in pairwise(bounds) if len(contours[start]) >= shortest]


def open_lines(mask: Mask, thinnest: int) -> Mask:
    """The ink that lies outside all closed shapes, which are at least so thick."""
    flooded = mask.copy()
    cv2.floodFill(flooded, None, (0, 0), 2)
    return np.asarray(mask & ~dilated(eroded((flooded != 2).view(np.uint8), thinnest), thinnest + 4))


class Outlines:
    """Contours of a stack, end to end."""

    def __init__(self, contours: Sequence[Contour]) -> None:
        corners = np.concatenate([np.empty((0, 1, 2), np.int32), *contours]).reshape(-1, 2)
        self.pixels: Indices = (corners[:, 1] * PAGE + corners[:, 0]).astype(np.intp)
        self.points: Points = (corners & (PAGE - 1)).astype(np.float32).view(np.complex64).ravel()
        self.sizes = np.fromiter(map(len, contours), np.intp, len(contours))
        self.starts = self.sizes.cumsum() - self.sizes
        self.panels: Indices = self.pixels[self.starts] // PAGE_AREA

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, index: int) -> Points:
        return self.points[self.starts[index] : self.starts[index] + self.sizes[index]]

    def totals(self, values: NDArray[Any]) -> Indices:
        """For each outline, the sum of some values that are given by point."""
        return np.add.reduceat(values, self.starts, dtype=np.intp)

    def repeats(self, tones: NDArray[Any]) -> Iterator[tuple[int, Flags]]:
        """Each set of outlines that are one shape, of one tone, in one place, after the index of its first."""
        if not len(self):
            return
        reaches = np.maximum.reduceat(coordinates(_COMPASS) @ coordinates(self.points).T, self.starts, axis=1)
        centres = _COMPASS @ reaches * 2 / len(_COMPASS)
        sizes = reaches.mean(axis=0)
        radii = np.add.reduceat(np.abs(self.points - centres.repeat(self.sizes)), self.starts) / self.sizes
        shapes = np.vstack([reaches - coordinates(_COMPASS) @ coordinates(centres).T, radii, radii]) - sizes
        left = np.ones(len(self), bool)
        while left[first := int(left.argmax())]:
            same = left & (tones == tones[first]) & (np.abs(centres - centres[first]) <= SAME_PLACE)
            same &= np.abs(sizes - sizes[first]) <= SAME_SIZE
            same &= ((shapes - shapes[:, first, None]) ** 2).sum(axis=0) <= len(shapes) * SAME_SHAPE**2
            left &= ~same
            yield first, same
