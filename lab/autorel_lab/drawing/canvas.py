"""Paints outlines onto a square picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import Colour
from autorel_observer.panels import Pixels
from autorel_observer.shapes import Outline

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

_FRACTION_BITS = 4
_HATCH_STEPS = {
    "horizontal lines": [(0, 1)],
    "vertical lines": [(1, 0)],
    "rising lines": [(1, 1)],
    "falling lines": [(1, -1)],
    "grid": [(0, 1), (1, 0)],
    "cross-hatched": [(1, 1), (1, -1)],
}
"""For each family of parallel lines in a pattern, the direction across them."""
_DASHES = {"dashed": (2.5, 5), "dotted": (0, 2.5)}
"""The length of a dash and the distance from one to the next, in line widths."""


@dataclass(frozen=True)
class Paint:
    """How a shape is painted. Lengths are shares of the canvas's side."""

    fill: str = "hollow"
    """One of FILLS. What lies under a hollow shape shows through; a pattern has white between its marks."""
    colour: Colour = BLACK
    """Of a solid fill, or of a pattern's marks."""
    line: str = "solid"
    line_colour: Colour = BLACK
    line_width: float = 0.0125
    """0 for no outline."""
    spacing: float = 0.05
    """Between a pattern's lines or dots."""
    coverage: float = 0.25
    """The share of that spacing that a line takes up."""


class Canvas:
    """A white picture, drawn `oversampling` times too large and then reduced: 1 leaves edges jagged."""

    def __init__(self, side: int = 160, oversampling: int = 3) -> None:
        self.side = side
        self._scale = side * oversampling
        self._pixels = np.full((self._scale, self._scale, 3), 255, np.uint8)

    def draw(self, outline: Outline, paint: Paint, closed: bool = True) -> None:
        """Paints a `placed` outline, given in shares of the side, over what is there. An open one has no inside."""
        points = outline * self._scale - 0.5
        closed = closed and len(points) > 2
        if closed and paint.fill == "solid":
            cv2.fillPoly(self._pixels, [_fixed(points)], paint.colour, shift=_FRACTION_BITS)
        elif closed and paint.fill != "hollow":
            self._fill_with_pattern(points, paint)
        if paint.line_width:
            self._stroke(np.concatenate([points, points[:1]]) if closed else points, paint)

    def pixels(self) -> Pixels:
        return np.asarray(cv2.resize(self._pixels, (self.side, self.side), interpolation=cv2.INTER_AREA), np.uint8)

    def _fill_with_pattern(self, points: Outline, paint: Paint) -> None:
        inside = np.zeros(self._pixels.shape[:2], np.uint8)
        cv2.fillPoly(inside, [_fixed(points)], 1, shift=_FRACTION_BITS)
        left, top, width, height = cv2.boundingRect(inside)
        if not width:
            return
        box = np.s_[top : top + height, left : left + width]
        ys, xs = (each / (paint.spacing * self._scale) for each in np.ogrid[box])
        marked = np.asarray(inside[box] & _pattern(paint, xs, ys), np.uint8)
        for colour, mask in ((WHITE, inside[box]), (paint.colour, marked)):
            cv2.copyTo(cv2.repeat(np.array([[colour] * width], np.uint8), height, 1), mask, self._pixels[box])

    def _stroke(self, path: Outline, paint: Paint) -> None:
        width = paint.line_width * self._scale
        runs = [path] if paint.line == "solid" else _dashes(path, *(width * length for length in _DASHES[paint.line]))
        thickness = max(1, round(width - 1))  # OpenCV draws thick lines a pixel wider than asked.
        fixed = [_fixed(run) for run in runs]
        cv2.polylines(self._pixels, fixed, False, paint.line_colour, thickness, shift=_FRACTION_BITS)


def _fixed(points: Outline) -> NDArray[np.int32]:
    return np.asarray(np.rint(points * 2**_FRACTION_BITS), np.int32)


def _pattern(paint: Paint, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which points lie on a mark; coordinates count spacings."""
    if paint.fill == "dotted":
        return np.asarray((xs % 1 - 0.5) ** 2 + (ys % 1 - 0.5) ** 2 < (0.1 + paint.coverage / 2) ** 2)
    across = [(dx * xs + dy * ys) / np.hypot(dx, dy) for dx, dy in _HATCH_STEPS[paint.fill]]
    return np.asarray(np.any([each - np.floor(each) < paint.coverage for each in across], axis=0))


def _dashes(path: Outline, length: float, period: float) -> list[Outline]:
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    starts = np.linspace(0, along[-1], max(2, round(along[-1] / period)), endpoint=False)
    stops = starts[:, None] + np.linspace(0, length, 4)
    return list(np.stack([np.interp(stops, along, axis) for axis in path.T], axis=-1).astype(np.float32))
