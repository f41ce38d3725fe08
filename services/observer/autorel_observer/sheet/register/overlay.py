"""Lays the edges of all options over those of all cells, to see where they belong."""

import math

import cv2
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.cells.stack import Stack
from autorel_observer.sheet.raster import as_picture, centred, scaled, square
from autorel_observer.sheet.rect import Point

FULL_CONTRAST = 80
SLACK = 0.15
"""How far, in cells, ink may move the options from where their frames or their middles put them."""
DETAIL = 12
"""Only what is finer than a cell's side divided by this is compared: all drawings are a blot in the middle."""


class Overlay:
    """Correlates the two at one scale after another."""

    def __init__(self, matrix: Stack, options: Stack) -> None:
        self.slack = slack = 2 * round(SLACK * matrix.side / 2)
        self._detail = matrix.side // DETAIL | 1
        self._side = 2 * cv2.getOptimalDFTSize((matrix.side + self._detail + 1) // 2 + slack)
        self._source = _edges(options)
        x, y = matrix.interior.middle  # set off by the slack, so that no move is backwards
        self._fixed, self._norm = self._spectrum(_edges(matrix), 1, (x - slack, y - slack))

    def best(self, scale: float, anchor: Point, trust: float) -> tuple[float, Point]:
        """The best match near the anchor, and its own anchor. Staying there gains `trust`.

        A match is the squared correlation, since weak ones are luck.
        """
        slack, moves = self.slack, 2 * self.slack + 1
        moving, norm = self._spectrum(self._source, scale, anchor)
        product = cv2.mulSpectrums(self._fixed, moving, 0, conjB=True)
        sums = cv2.idft(product, flags=cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT, nonzeroRows=moves)[:moves, :moves]
        _, peak, _, (x, y) = cv2.minMaxLoc(sums)
        moved, stayed = (it * abs(it) / max(self._norm * norm, 1e-9) ** 2 for it in (peak, sums.item(slack, slack)))
        if stayed + trust >= moved:
            return stayed + trust, anchor
        return moved, (anchor[0] - (x - slack) / scale, anchor[1] - (y - slack) / scale)

    def _spectrum(self, edges: Pixels, scale: float, anchor: Point) -> tuple[MatLike, float]:
        """Of the fine detail of the edges, on a square with the anchor in its middle; and that detail's norm."""
        placed = centred(scaled(edges, scale, scale), (scale * anchor[0], scale * anchor[1]), self._side, 0)
        fine = cv2.subtract(placed, cv2.blur(placed, (self._detail,) * 2), dtype=cv2.CV_32F)
        return cv2.dft(fine), cv2.norm(fine)


def _edges(stack: Stack) -> Pixels:
    """Where the stack's pictures have edges. Pale lines count as much as dark ones, and rare ink nearly as common."""
    count, height, width = stack.shades.shape
    contrast = cv2.morphologyEx(stack.shades.reshape(-1, width), cv2.MORPH_GRADIENT, square(3))
    _, capped = cv2.threshold(contrast, FULL_CONTRAST, 0, cv2.THRESH_TRUNC)
    total = cv2.reduce(capped.reshape(count, -1), 0, cv2.REDUCE_SUM, dtype=cv2.CV_32F).reshape(height, width)
    return as_picture(cv2.convertScaleAbs(cv2.sqrt(total), alpha=255 / math.sqrt(count * FULL_CONTRAST)))
