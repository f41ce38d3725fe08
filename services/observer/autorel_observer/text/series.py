"""Reads the labels of several cells together, as one series of numbers or letters in any order."""

from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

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
UNUSUAL_ORDER, UNUSUAL_START = 0.7, 0.8
"""A series counts for less in another order, as when each row was given the labels of the next, or from 0."""
LEAST_PROBABILITY = 0.55
"""Of a series. Labels that were not read are named by what the series leaves over."""


class Series(NamedTuple):
    probability: float
    """The mean over its labels."""
    names: list[str]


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


def name_labels(glyphs: Probabilities, lengths: Sequence[int], orders: list[list[int]]) -> Series:
    """From the readings of all the cells' glyphs, and how many each cell has.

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
            probability *= (1 if places in orders else UNUSUAL_ORDER) * (UNUSUAL_START if first == "0" else 1)
            found.append(Series(probability, [LABELS[start + place] for place in places]))
    return max(found, default=Series(0, []))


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
    places = favoured.argmax(axis=1).tolist()
    if len(set(places)) < len(p):  # some want the same
        for _ in cells:
            cell, place = divmod(int(favoured.argmax()), len(p))
            places[cell], favoured[cell], favoured[:, place] = place, -1, -1
    return float(p[cells, places].sum()) / len(p), places
