"""Reads labels, question marks and options that are words."""

import numpy as np

from autorel_observer.inference import CPU
from autorel_observer.panels import Pixels
from autorel_observer.runs import runs
from autorel_observer.text.frozen import Features, frozen
from autorel_observer.text.networks import (
    GLYPHS,
    INK,
    NOT_A_CHARACTER,
    SHAPE,
    STRIDE,
    GlyphNetwork,
    Ink,
    LineNetwork,
    glyph_input,
    ink_of,
    line_input,
    spell,
)
from autorel_observer.text.phrases import closest_reply, says_none
from autorel_observer.text.series import Probabilities, Series, name_labels
from autorel_observer.weights import load_weights

BARE_PAPER = np.array(GLYPHS) == NOT_A_CHARACTER
MAX_LINES = 6
MIN_LINE_HEIGHT = 4
"""Pixels. Lower bands of ink are the dots of an "i", or underlines."""
LINE_ASPECTS = (2.0, 40.0)
"""The longest line of a phrase is between these many times as wide as it is high."""
MIN_STROKES = 4
"""The middle of that line crosses at least this many strokes."""
MIN_DISTINCT_LETTERS = 6
"""An unknown phrase has at least this many. Puzzles that are drawn with letters use fewer in a cell."""


class TextReader:
    """Reads print. All crops are grey, dark on white, and of any size."""

    def __init__(self) -> None:
        """The networks are too small to repay a GPU."""
        self._glyph_network = frozen(load_weights(GlyphNetwork(), "glyphs", CPU))
        self._line_network = frozen(load_weights(LineNetwork(), "lines", CPU))

    def glyphs(self, crops: list[Pixels]) -> Probabilities:
        """For each crop (a row), the probability of each of `GLYPHS` (a column)."""
        if not crops:
            return np.empty((0, len(GLYPHS)), np.float32)
        inputs = np.array([glyph_input(crop) for crop in crops])
        logits = self._glyph_network(_batch(inputs))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        probabilities: Probabilities = odds / odds.sum(axis=1, keepdims=True)
        probabilities[~inputs.any(axis=(1, 2))] = BARE_PAPER
        return probabilities

    def likelihoods(self, character: str, crops: list[Pixels]) -> Probabilities:
        """How likely each crop is to show the character."""
        return self.glyphs(crops)[:, GLYPHS.index(character)]

    def labels(self, words: list[list[Pixels]], orders: list[list[int]]) -> Series:
        """The likeliest series of labels for the words, from the crops of their glyphs."""
        glyphs = self.glyphs([crop for word in words for crop in word])
        return name_labels(glyphs, [len(word) for word in words], orders)

    def words(self, crop: Pixels) -> tuple[str, bool] | None:
        """The words in the crop, and whether they say that no option fits. None if it is a drawing."""
        lines = _lines(crop)
        if not _is_set_like_print(lines):
            return None
        inputs = [line_input(line) for line in lines]
        logits = self._line_network(_batch(np.hstack(inputs)[None]))[0]  # all lines in one run
        ends = np.cumsum([line.shape[1] // STRIDE for line in inputs[:-1]], dtype=int)
        text = " ".join(map(spell, np.split(logits, ends, axis=1))).strip()
        return (text.replace(SHAPE, ""), says_none(text)) if _is_prose(text) else None


def _batch(inputs: Pixels) -> Features:
    return inputs[:, None] * np.float32(1 / 255)


def _lines(crop: Pixels) -> list[Ink]:
    """The bands of ink between rows of bare paper, from the top."""
    ink = ink_of(crop)
    if ink is None:
        return []
    bands = runs(ink.max(axis=1) > INK)
    least = max(MIN_LINE_HEIGHT, max(bottom - top for top, bottom in bands) / 3)
    lines = []
    for top, bottom in bands:
        if bottom - top >= least:
            strokes = runs(ink[top:bottom].max(axis=0) > INK)
            lines.append(ink[top:bottom, strokes[0][0] : strokes[-1][1]])
    return lines


def _is_set_like_print(lines: list[Ink]) -> bool:
    """A test that spares the network nearly all drawings."""
    if not 0 < len(lines) <= MAX_LINES:
        return False
    longest = max(lines, key=lambda line: line.shape[1] / len(line))
    if not LINE_ASPECTS[0] <= longest.shape[1] / len(longest) <= LINE_ASPECTS[1]:
        return False
    middle = longest[len(longest) // 2]
    return len(runs(middle > middle.mean())) >= MIN_STROKES


def _is_prose(text: str) -> bool:
    letters = [character for character in text.lower() if character.isalpha()]
    if 4 * text.count(SHAPE) > len(letters):
        return False
    return len(set(letters)) >= MIN_DISTINCT_LETTERS or closest_reply(text) is not None
