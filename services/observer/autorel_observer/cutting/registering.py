"""Finds the scale and the shift at which the options' ink lies where the matrix's does."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer import masks
from autorel_observer.masks import Floats, Pixels

COARSE = 3
"""Scales are tried on pictures that are so many times smaller."""
SCALES = 1.04 ** np.arange(-21, 18)
DRIFT = 0.14
"""The furthest shift, as a share of a cell."""
SAME_SCALE = 0.06
CLIPPED = 0.8
"""What a fit loses for each share of a drawing that it pushes out of the panel."""
BLUR = 3
"""Pixels by which the edges of a drawing are wider than it is."""
STRAY, SHARED = 0.09, 0.5
"""A frameless drawing is moved by up to this share of its cell, if it then correlates so well with the others."""


class Fit(NamedTuple):
    agreement: float
    """From 0 to 1: how much of the options' edges some cell has too, and the reverse."""
    scale: float
    shift: complex
    """After the options were scaled about their centre."""


class Overlay:
    """The edges of the cells, which are square, and of the options."""

    def __init__(self, cells: Sequence[Pixels], options: Sequence[Pixels]) -> None:
        self._cells, self._options = (np.stack([_edges(each) for each in block]) for block in (cells, options))
        self._side = self._cells.shape[1]
        self._pooled = [np.sqrt(each.mean(axis=0)) for each in (self._cells, self._options)]

    def as_it_is(self) -> Fit:
        """Or so much smaller that wide drawings fit into a panel."""
        x, _, width, _ = cv2.boundingRect(masks.as_mask(self._options.max(axis=0) > 20))
        span = 2 * max(self._options.shape[2] / 2 - x, x + width - self._options.shape[2] / 2)
        return self._judged(0.96 * self._side / span if width and span > self._side else 1, 0)

    def searched(self) -> list[Fit]:
        """At the few scales at which all cells together agree best with all options."""
        coarse = [self._tried(scale, COARSE / 2) for scale in SCALES.tolist()]
        agreements = [0, *(fit.agreement for fit in coarse), 0]
        peaks = [fit for k, fit in enumerate(coarse) if agreements[k] < fit.agreement >= agreements[k + 2]]
        fits = [self.near(peak.scale) for peak in sorted(peaks, reverse=True, key=lambda fit: fit.agreement)[:3]]
        return sorted(fits, reverse=True, key=lambda fit: fit.agreement)

    def spanning(self) -> Fit | None:
        """So that the options reach as far as the cells do, if one scale does that both across and down."""
        (x, y, wide, tall), (u, v, across, down) = (
            cv2.boundingRect(masks.as_mask(each.max(axis=0) > 2)) for each in (self._cells, self._options)
        )
        if min(wide, tall, across, down) < 8 or abs(wide * down / (across * tall) - 1) > SAME_SCALE:
            return None
        scale = (wide + tall - 2 * BLUR) / (across + down - 2 * BLUR)
        middle = complex(2 * u + across, 2 * v + down) - complex(*self._options.shape[:0:-1])
        return self._judged(scale, complex(2 * x + wide, 2 * y + tall) - self._side * (1 + 1j) - scale * middle)

    def near(self, scale: float) -> Fit:
        best = max((self._tried(scale * 1.008**step, 1) for step in range(-3, 4)), key=lambda fit: fit.agreement)
        return self._judged(best.scale, best.shift)

    def _tried(self, scale: float, coarseness: float) -> Fit:
        side = round(self._side / coarseness)
        margin = round(DRIFT * side)
        cells = cv2.resize(self._pooled[0], (side, side), interpolation=cv2.INTER_AREA)
        options = _warped(
            cv2.blur(self._pooled[1], (round(coarseness),) * 2), scale * side / self._side, 0, side + 2 * margin
        )
        products = cv2.matchTemplate(options, cells, cv2.TM_CCORR)
        _, most, _, (x, y) = cv2.minMaxLoc(products)
        norms = float(np.linalg.norm(cells) * np.linalg.norm(self._pooled[1])) * scale * side / self._side
        return Fit(
            most / (norms or 1),
            scale,
            2 * (complex(margin - x, margin - y) - _peak(products, x, y)) * self._side / side,
        )

    def _judged(self, scale: float, shift: complex) -> Fit:
        options = np.stack([_warped(each, scale, shift / 2, self._side) for each in self._options]).reshape(
            len(self._options), -1
        )
        cells = self._cells.reshape(len(self._cells), -1)
        lengths = np.linalg.norm(self._options, axis=(1, 2))[:, None] * scale * np.linalg.norm(cells, axis=1)
        pairs = np.minimum(options @ cells.T / (lengths + 1e-6), 1)
        pooled = (
            np.sqrt(options.mean(axis=0))
            @ self._pooled[0].ravel()
            / (np.prod([np.linalg.norm(each) for each in self._pooled]) * scale + 1e-6)
        )
        kept = options.sum(axis=1) / (self._options.sum(axis=(1, 2)) * scale**2 + 1e-6)
        clipped = np.ptp(kept[kept > 0]) if kept.any() else 0  # they all lose what is left of their cards
        return Fit(float((np.square(pairs.max(axis=1)).mean() + pooled**2) / 2 - CLIPPED * clipped), scale, shift)


def drifts(drawings: Sequence[Pixels], gain: float = 1.04) -> list[complex]:
    """How far each of some frameless drawings lies from where the ink that it shares with the others does."""
    edges, moves = [_edges(each) for each in drawings], [0j] * len(drawings)
    margin = max(1, round(STRAY * len(edges[0])))
    for index in [*range(len(edges))] * 2:
        others = [_moved(each, -move) for k, (each, move) in enumerate(zip(edges, moves, strict=True)) if k != index]
        if others and (usual := np.square(np.mean(others, axis=0))).any():
            products = cv2.matchTemplate(np.pad(edges[index], margin), usual, cv2.TM_CCORR_NORMED)
            _, most, _, (x, y) = cv2.minMaxLoc(products)
            is_clear = most > max(SHARED, gain * products[margin, margin]) and 0 < min(x, y) <= max(x, y) < 2 * margin
            moves[index] = complex(x - margin, y - margin) + _peak(products, x, y) if is_clear else 0
    return [2 * move for move in moves]


def _moved(edges: Floats, shift: complex) -> Floats:
    return (
        cv2.warpAffine(edges, np.array([[1, 0, shift.real], [0, 1, shift.imag]]), edges.shape[::-1]) if shift else edges
    )


def _edges(drawing: Pixels) -> Floats:
    """At half the size, and as strong for faint ink as for black."""
    strong = np.minimum(masks.edges(drawing), 60)
    half = cv2.resize(cv2.subtract(strong, 8), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)  # type: ignore[call-overload]
    return cv2.GaussianBlur(half.astype(np.float32), (0, 0), 0.8)


def _warped(edges: Floats, scale: float, shift: complex, side: int) -> Floats:
    offset = (side - 1) * (0.5 + 0.5j) + shift - scale * complex(edges.shape[1] - 1, len(edges) - 1) / 2
    return cv2.warpAffine(edges, np.array([[scale, 0, offset.real], [0, scale, offset.imag]]), (side, side))


def _peak(values: Floats, x: int, y: int) -> complex:
    """How far the top of a parabola lies from the greatest sample."""

    def along(line: Floats, at: int) -> float:
        before, top, after = line[at - 1 : at + 2].tolist() if 0 < at < len(line) - 1 else (0, 1, 0)
        return float((after - before) / (2 * (2 * top - before - after) or 1))

    return complex(along(values[y], x), along(values[:, x], y))
