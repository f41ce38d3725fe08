"""Reads the labels of several cells together, as one series of numbers or letters in any order."""

from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from autorel_observer.text.networks import GLYPHS, NOT_A_CHARACTER

Probabilities = NDArray[np.float32]

LABELS = (*map(str, range(100)), *ascii_uppercase, *ascii_lowercase)
SERIES = (("1", "99"), ("A", "Z"), ("a", "z"), ("0", "99"))
"""The first and the last label of each."""
LOOK_ALIKES = {"0": "Oo", "1": "lI", "9": "g", "I": "l1i", "i": "I", "l": "I1", "g": "9", "O": "0o", "o": "0O"}
LOOK_ALIKES |= {letter: letter.swapcase() for letter in "cCjJkKpP"}
USUAL_ORDER = 0.3
"""In doubt, a cell has the label that the order of the others gives it."""
LEAST_PROBABILITY = 0.55
"""The mean over a series' labels. The rest are named by what the series leaves over."""


def _passes_for(place: int) -> Probabilities:
    """How well each glyph (a row) passes for the character at that place of each label (a column)."""
    return np.array(
        [
            [(glyph == label[place]) + 0.9 * (glyph in tuple(LOOK_ALIKES.get(label[place], ""))) for label in LABELS]
            for glyph in GLYPHS
        ],
        np.float32,
    )


_AS_FIRST, _AS_LAST = _passes_for(0), _passes_for(-1)
_LENGTHS = np.array([len(label) for label in LABELS])
_IS_CHARACTER = np.array([glyph not in (NOT_A_CHARACTER, *"()[].,:-'") for glyph in GLYPHS], np.float32)


def name_labels(glyphs: Probabilities, lengths: Sequence[int], orders: list[list[int]]) -> list[str] | None:
    """Each cell's label, from the readings of all their glyphs and how many each has. None if they are no series.

    An order is each cell's place in the series, in one of the ways that are usual.
    """
    firsts, lasts, counts = np.array(_characters((glyphs @ _IS_CHARACTER).tolist(), lengths)).T
    p = (glyphs[firsts] @ _AS_FIRST) * np.where(_LENGTHS > 1, glyphs[lasts] @ _AS_LAST, 1)
    p *= counts[:, None] == _LENGTHS
    found = []
    for first, last in SERIES:
        start = LABELS.index(first)
        own = p[:, start : min(start + len(p), LABELS.index(last) + 1)]
        if own.shape[1] == len(p) and own.max(axis=0).sum() > LEAST_PROBABILITY * len(p):
            probability, places = _assigned(own, orders)
            found.append((probability, [LABELS[start + place] for place in places]))
    probability, names = max(found, default=(0.0, []))
    return names if probability > LEAST_PROBABILITY else None


def _characters(worth: list[float], lengths: Sequence[int]) -> list[tuple[int, int, int]]:
    """The first and the last glyph of each word, and its length, without brackets, stops and specks."""
    words, start = [], 0
    for length in lengths:
        least = min(0.5, max(worth[start : start + length]))
        kept = [glyph for glyph in range(start, start + length) if worth[glyph] >= least]
        words.append((kept[0], kept[-1], len(kept)))
        start += length
    return words


def _assigned(p: Probabilities, orders: list[list[int]]) -> tuple[float, list[int]]:
    """Gives each cell (a row) one label (a column), the surest first. Returns the mean probability too."""
    cells = np.arange(len(p))
    favoured = p.copy()
    favoured[cells, max(orders, key=lambda order: p[cells, order].sum())] += USUAL_ORDER
    places = [0] * len(p)
    for _ in cells:
        cell, place = divmod(int(favoured.argmax()), len(p))
        places[cell], favoured[cell], favoured[:, place] = place, -1, -1
    return float(p[cells, places].sum()) / len(p), places
