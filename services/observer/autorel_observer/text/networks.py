"""Two tiny networks, one for a lone character and one for a line of words, and the form of their inputs."""

import math
import string
from itertools import groupby

import cv2
import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from autorel_observer.panels import Pixels

NOT_A_CHARACTER = ""
GLYPHS = (NOT_A_CHARACTER, *string.digits, *string.ascii_letters, *"?()[].,:-'")
"""The classes of the glyph network."""
SHAPE = "■"
"""What the line network reads for a mark that is no character."""
LETTERS = ("", " ", SHAPE, *GLYPHS[1:])
"""The classes of the line network. The first is CTC's blank."""

HEIGHT = 24
"""Of both networks' input, in pixels. A glyph is as wide as it is high."""
STRIDE = 4
"""Pixels of a line for each column that its network reads."""
MARGIN = 2
INK = 0.4
"""The share of the darkest ink's contrast from which a pixel counts as ink."""
MIN_CONTRAST = 16
"""Grey levels. Anything fainter is noise on bare paper."""

Ink = NDArray[np.float32]
"""0 for paper, 1 for the darkest ink."""


def _block(channels_in: int, channels_out: int, kernel: int, stride: int) -> nn.Sequential:
    convolution = nn.Conv2d(channels_in, channels_out, kernel, stride, padding=kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(channels_out), nn.ReLU(inplace=True))


class Strokes(nn.Sequential):
    """(batch, 1, HEIGHT, width) -> (batch, FEATURES, width / STRIDE)"""

    CHANNELS = 48
    FEATURES = CHANNELS * HEIGHT // STRIDE

    def __init__(self) -> None:
        wide = self.CHANNELS
        super().__init__(_block(1, 24, 5, 2), _block(24, wide, 3, 2), _block(wide, wide, 3, 1), nn.Flatten(1, 2))


class GlyphNetwork(nn.Sequential):
    """(batch, 1, HEIGHT, HEIGHT) -> (batch, len(GLYPHS)) logits"""

    def __init__(self) -> None:
        hidden = nn.Linear(Strokes.FEATURES * HEIGHT // STRIDE, 64, bias=False)
        super().__init__(Strokes(), nn.Flatten(), hidden, nn.BatchNorm1d(64), nn.ReLU(), nn.Linear(64, len(GLYPHS)))


class LineNetwork(nn.Sequential):
    """(batch, 1, HEIGHT, width) -> (batch, len(LETTERS), width / STRIDE) logits

    It reads a line whole, because the letters of small or blurred print touch and cannot be cut apart.
    """

    def __init__(self) -> None:
        super().__init__(
            Strokes(),
            *(nn.Conv1d(Strokes.FEATURES, 64, 1, bias=False), nn.BatchNorm1d(64), nn.ReLU()),
            *(nn.Conv1d(64, 128, 5, padding=2, bias=False), nn.BatchNorm1d(128), nn.ReLU()),
            nn.Conv1d(128, len(LETTERS), 3, padding=1),
        )


def spell(logits: Tensor | NDArray[np.float32]) -> str:
    """The text in one line's logits: each column's best class, without repeats."""
    return "".join(LETTERS[index] for index, _ in groupby(logits.argmax(0).tolist())).strip()


def ink_of(crop: Pixels) -> Ink | None:
    """The crop at full contrast, cut down to its ink. None if it has none."""
    if not crop.size:
        return None
    darkest, paper, _, _ = cv2.minMaxLoc(crop)
    if paper - darkest < MIN_CONTRAST:
        return None
    _, inked = cv2.threshold(crop, math.ceil(paper - INK * (paper - darkest)) - 1, 1, cv2.THRESH_BINARY_INV)
    x, y, width, height = cv2.boundingRect(inked)
    return (np.float32(paper) - crop[y : y + height, x : x + width]) / np.float32(paper - darkest)


def glyph_input(crop: Pixels) -> Pixels:
    """The crop's ink in the middle of a square, in its own proportions."""
    square, ink = np.zeros((HEIGHT, HEIGHT), np.uint8), ink_of(crop)
    if ink is None and crop.size and not np.ptp(crop):  # a bar is all ink
        ink = ink_of(np.pad(crop, 1, constant_values=255))
    if ink is not None:
        glyph = _scaled(ink, (HEIGHT - 2 * MARGIN) / max(ink.shape))
        top, left = ((HEIGHT - side) // 2 for side in glyph.shape)
        square[top : top + glyph.shape[0], left : left + glyph.shape[1]] = glyph
    return square


def line_input(ink: Ink) -> Pixels:
    """One line's ink at the networks' height, and a whole number of columns wide."""
    line = _scaled(ink, (HEIGHT - 2 * MARGIN) / len(ink))
    return np.pad(line, ((MARGIN, MARGIN), (STRIDE, STRIDE + -line.shape[1] % STRIDE)))


def _scaled(ink: Ink, factor: float) -> Pixels:
    height, width = (max(1, round(side * factor)) for side in ink.shape)
    scaled = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR)
    return np.asarray(scaled * (255 / cv2.minMaxLoc(scaled)[1]), np.uint8)
