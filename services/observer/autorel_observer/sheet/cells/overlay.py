"""Lays the edges of all options over those of all cells, to see where they belong."""

import math
from itertools import product

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Floats, middles
from autorel_observer.sheet.cells.stack import Stack
from autorel_observer.sheet.raster import as_picture, centred, scaled, square

FULL_CONTRAST = 80
SLACK = 0.15
"""How far, in cells, ink may move the options from where their frames or their middles put them."""
DETAIL = 12
"""Only what is finer than a cell's side divided by this is compared: all drawings are a blot in the middle."""


class Overlay:
    """Correlates the two at one scale after another."""

    def __init__(self, matrix: Stack, options: Stack) -> None:
        side = max(matrix.pixels.shape[1:3])
        self.slack = 2 * round(SLACK * side / 2)
        self._side, self._detail = side + side % 2, side // DETAIL | 1
        self._source = _edges(options)
        self._fixed = self._fine(_edges(matrix), 1, middles(matrix.interior), self._side + 4 * self.slack)
        self._sketch = _halved(self._fixed)
        self._norm = cv2.norm(self._fixed)

    def best(self, scale: float, anchor: Floats, trust: float) -> tuple[float, Floats]:
        """The best match near the anchor, and its own anchor. Staying there gains `trust`.

        A match is the squared correlation, since weak ones are luck. It is sought at half the size, and then refined.
        """
        slack, side = self.slack, self._side + 2 * self.slack
        moving = self._fine(self._source, scale, anchor, side)
        norm = max(self._norm * cv2.norm(moving), 1e-9)

        def match(place: tuple[int, int]) -> float:
            x, y = place
            correlation = float(np.einsum("ij,ij", self._fixed[y : y + side, x : x + side], moving)) / norm
            return correlation * abs(correlation) + trust * (place == (slack, slack))

        rough = cv2.minMaxLoc(cv2.matchTemplate(self._sketch, _halved(moving), cv2.TM_CCORR))[3]
        near = product(*(range(max(2 * at - 1, 0), min(2 * at + 1, 2 * slack) + 1) for at in rough))
        score, place = max((match((x, y)), (x, y)) for x, y in {(slack, slack), *near})
        return score, anchor - (np.array(place) - slack) / scale

    def _fine(self, edges: Pixels, scale: float, anchor: Floats, side: int) -> MatLike:
        """The fine detail of the edges, on a square with the anchor in its middle."""
        placed = centred(scaled(edges, scale), scale * anchor, side, 0)
        return cv2.subtract(placed, cv2.blur(placed, (self._detail,) * 2), dtype=cv2.CV_32F)


def _edges(stack: Stack) -> Pixels:
    """Where the stack's pictures have edges. Pale lines count as much as dark ones, and rare ink nearly as common."""
    count, height, width = stack.shades.shape
    contrast = cv2.morphologyEx(stack.shades.reshape(-1, width), cv2.MORPH_GRADIENT, square(3))
    _, capped = cv2.threshold(contrast, FULL_CONTRAST, 0, cv2.THRESH_TRUNC)
    total = cv2.reduce(capped.reshape(count, -1), 0, cv2.REDUCE_SUM, dtype=cv2.CV_32F).reshape(height, width)
    return as_picture(cv2.convertScaleAbs(cv2.sqrt(total), alpha=255 / math.sqrt(count * FULL_CONTRAST)))


def _halved(picture: MatLike) -> MatLike:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
