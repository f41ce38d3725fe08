"""Closed contours in flat arrays, so that all of a puzzle's are measured at once."""

from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import PAGE, Flags, Indices, Mask, Points, dilated, morphed

Contour = NDArray[Any]

SAME_PLACE = 4.0
SAME_SIZE = 1.7
SAME_SHAPE = 0.85
"""How much two outlines' reach in each direction may differ, as a root mean square, once place and size are equal."""

_COMPASS = np.exp(-2j * np.pi * np.arange(16) / 16).astype(np.complex64)[:, None]


def components(mask: Mask) -> list[list[Contour]]:
    """Each connected shape's outer contour, followed by those of its holes."""
    contours, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    shapes: dict[int, list[Contour]] = {}
    for index, contour in enumerate(contours):
        holder = int(links[0, index, 3])
        shapes.setdefault(index if holder < 0 else holder, []).append(contour)
    return list(shapes.values())


def outer_contours(mask: Mask) -> list[Contour]:
    """From the bottom of the stack up."""
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])


def open_lines(mask: Mask, outers: list[Contour], thinnest: int) -> Mask:
    """The ink that lies outside all closed shapes, which are at least so thick. `outers` are its outer contours."""
    filled = np.zeros_like(mask)
    for outer in outers:
        cv2.fillPoly(filled, [outer], 1)
    return np.asarray(mask & ~dilated(morphed(filled, cv2.MORPH_OPEN, thinnest), 5))


class Outlines:
    """Contours of a stack, end to end."""

    def __init__(self, contours: Sequence[Contour]) -> None:
        self.x, self.y = np.concatenate([np.empty((0, 1, 2), np.intp), *contours])[:, 0].T
        self.points: Points = (self.x + 1j * (self.y % PAGE)).astype(np.complex64)
        self.sizes = np.array([len(contour) for contour in contours], np.intp)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.panels: Indices = self.y[self.starts] // PAGE

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, index: int) -> Points:
        return self.points[self.starts[index] : self.starts[index] + self.sizes[index]]

    def repeats(self, tones: NDArray[Any]) -> Iterator[tuple[int, Flags]]:
        """Each set of outlines that are one shape, of one tone, in one place, after the index of its first."""
        if not len(self):
            return
        reaches = np.maximum.reduceat((self.points * _COMPASS).real, self.starts, axis=1)
        centres = (reaches * _COMPASS.conj()).sum(axis=0) * 2 / len(_COMPASS)
        sizes = reaches.mean(axis=0)
        radii = np.add.reduceat(np.abs(self.points - np.repeat(centres, self.sizes)), self.starts) / self.sizes
        shapes = np.vstack([reaches - (centres * _COMPASS).real, radii, radii]) - sizes
        left = np.ones(len(self), bool)
        while left.any():
            first = int(left.argmax())
            same = left & (tones == tones[first]) & (np.abs(centres - centres[first]) <= SAME_PLACE)
            same &= np.abs(sizes - sizes[first]) <= SAME_SIZE
            same &= ((shapes - shapes[:, first, None]) ** 2).sum(axis=0) <= len(shapes) * SAME_SHAPE**2
            left &= ~same
            yield first, same
