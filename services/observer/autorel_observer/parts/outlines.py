"""Closed contours in flat arrays, so that all of a puzzle's are measured at once."""

from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import PAGE, Flags, Indices, Mask, Points

Contour = NDArray[Any]

SAME_PLACE = 2.1
"""How much any measure of two outlines may differ, if they are one shape in one place."""

_COMPASS = np.exp(-2j * np.pi * np.arange(16) / 16).astype(np.complex64)[:, None]


def components(mask: Mask) -> list[list[Contour]]:
    """Each connected shape's outer contour, followed by those of its holes."""
    contours, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    shapes: dict[int, list[Contour]] = {}
    for index, contour in enumerate(contours):
        holder = int(links[0, index, 3])
        shapes.setdefault(index if holder < 0 else holder, []).append(contour)
    return list(shapes.values())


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

    def repeats(self, tones: NDArray[Any]) -> Iterator[Flags]:
        """Each set of outlines that are one shape, of one tone, in one place."""
        if not len(self):
            return
        measures = np.vstack([self._measures(), tones * float(PAGE)])
        left = np.ones(len(self), bool)
        while left.any():
            same = left & (np.abs(measures - measures[:, left.argmax(), None]).max(axis=0) <= SAME_PLACE)
            left &= ~same
            yield same

    def _measures(self) -> NDArray[Any]:
        """How far each outline reaches in every direction, and where within that its points lie."""
        reaches = np.maximum.reduceat((self.points * _COMPASS).real, self.starts, axis=1)
        middles = np.add.reduceat(self.points, self.starts) / self.sizes
        radii = np.add.reduceat(np.abs(self.points - np.repeat(middles, self.sizes)), self.starts) / self.sizes
        return np.vstack([reaches, middles.real, middles.imag, 2 * radii])
