"""Names a fill of evenly spaced lines or dots, from the waves that stand out of its spectrum."""

from functools import cache

import cv2
import numpy as np

from autorel_observer.figures.ink import MIN_CONTRAST, Image

MAX_PERIOD = 20
MIN_REPEATS = 3.4
"""Across a square of the fill's area. Fewer marks are counted, and do not make a pattern."""
MIN_SHARE = 0.27
"""Of the fill's variance, that its strongest waves must explain."""
MIN_CROSSING = 0.3
"""A second wave with this share of the first's power makes a mesh."""
SHARPNESS = 6
"""How quickly a name's odds fall as the lines turn away from its direction."""
_PADDING = 1.5
"""So that little of a peak is lost between two bins."""
_LINES = {"vertical lines": 0, "rising lines": 45, "horizontal lines": 90, "falling lines": 135}
_MESHES = {"grid": 0, "cross-hatched": 45}
"""The direction across each pattern's lines."""


def weave_of(tone: Image, inside: Image) -> dict[str, float]:
    """The chances of each pattern; none if the fill does not repeat."""
    mean, spread = (float(each[0, 0]) for each in cv2.meanStdDev(tone, mask=inside))
    if spread < MIN_CONTRAST / 3:
        return {}
    side = 32 * int(np.ceil(_PADDING * max(tone.shape) / 32))
    signal = np.zeros((side, side), np.float32)
    signal[: tone.shape[0], : tone.shape[1]] = (tone - np.float32(mean)) * inside
    waves = np.abs(cv2.dft(signal, flags=cv2.DFT_COMPLEX_OUTPUT, nonzeroRows=len(tone))[: side // 2].view(np.complex64))
    area = cv2.countNonZero(inside)
    frequencies, directions = _bins(side)
    waves = waves.ravel() * (frequencies > max(1 / MAX_PERIOD, MIN_REPEATS / np.sqrt(area)))
    first = waves.argmax()
    second = (waves * (np.abs(np.abs(directions - directions[first]) - 90) < 50)).argmax()
    strong, weak = 2 * (waves[[first, second]] / (area * spread)) ** 2
    if weak < MIN_CROSSING * strong:
        return _by_direction(_LINES, directions[first], 180) if strong > MIN_SHARE else {}
    if strong + weak < MIN_SHARE:
        return {}
    dark: Image = inside & (tone > mean)
    dots, gaps = cv2.connectedComponents(dark)[0], cv2.connectedComponents(inside - dark, connectivity=4)[0]
    dotted = dots**2 / (dots**2 + gaps**2)
    return {"dotted": dotted} | {
        name: p * (1 - dotted) for name, p in _by_direction(_MESHES, directions[first], 90).items()
    }


def _by_direction(names: dict[str, int], direction: float, period: int) -> dict[str, float]:
    odds = np.exp(SHARPNESS * np.cos(2 * np.pi * (np.array(list(names.values())) - direction) / period))
    return dict(zip(names, (odds / odds.sum()).tolist(), strict=True))


@cache
def _bins(side: int) -> tuple[Image, Image]:
    """The frequency and the direction, from 0 to 180 degrees, of each bin in the upper half of a spectrum."""
    across = np.fft.fftfreq(side)
    waves = (across + 1j * across[: side // 2, None]).astype(np.complex64).ravel()
    return np.abs(waves), np.angle(waves, deg=True)
