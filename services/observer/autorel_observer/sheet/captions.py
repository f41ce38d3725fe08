"""The labels printed at the cells of a lattice, read together as one run of digits or letters."""

import math
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from autorel_observer.sheet.ink import Ink, hull, middles, sizes
from autorel_observer.sheet.page import Floats
from autorel_observer.text import TextReader

HEIGHTS = (0.035, 0.36)
"""Of a label, as shares of a cell."""
NEAREST, FARTHEST = 0.22, 1.0
"""How far a label lies from its cell's centre, along the farther axis, in cells."""
SAME_PLACE = 0.09
"""The labels of one lattice lie within this share of a cell of one offset."""
MAX_PLACES = 4
PUNCTUATION = "()[].,:-'"
LOOK_ALIKES = ("0Oo", "1lI", "cC", "iI", "jJ", "kK", "pP", "9g")
UNREAD = 0.002
"""The probability of a character that the reader gave none, or that was not found."""
LEAST_PROBABILITY = 0.2
"""The geometric mean over a run's labels."""

Reading = list[dict[str, float]]
"""Each character of a label, from the left."""


@dataclass(frozen=True)
class Labels:
    """A label for each cell, and the bounds of all their marks."""

    names: list[str]
    marks: Floats


def read_labels(ink: Ink, centres: Floats, size: Floats, text: TextReader) -> Labels | None:
    """The labels of the cells at these centres, if marks at one offset from them all read as a run."""
    places = _places(ink, centres, size)
    glyphs = [bounds for words in places for word in words for bounds in word]
    readings = iter(text.glyphs([ink.crop(bounds) for bounds in glyphs]))
    best, labels = math.log(LEAST_PROBABILITY), None
    for words in places:
        read = [_characters([next(readings) for _ in word]) for word in words]
        for run in _runs(len(centres)):
            score, names = _assigned(read, run)
            if score > best:
                best, labels = score, Labels(names, np.concatenate(words))
    return labels


def _places(ink: Ink, centres: Floats, size: Floats) -> list[list[Floats]]:
    """For each offset at which nearly every cell has a small mark: each cell's word there, as its glyphs' bounds."""
    width, height = sizes(ink.marks).T
    small = ink.marks[(height <= HEIGHTS[1] * size.min()) & (width <= HEIGHTS[1] * size.min())]
    width, height = sizes(small).T
    letters = small[(height >= max(5, HEIGHTS[0] * size.min())) & (width <= 2 * height)]
    offsets = (middles(letters) - centres[:, None]) / size
    reach = np.abs(offsets).max(axis=2)
    cells, found = np.nonzero((reach >= NEAREST) & (reach <= FARTHEST))
    offsets = offsets[cells, found]
    apart = np.abs(offsets - offsets[:, None]).max(axis=2)
    shared = (apart <= SAME_PLACE) @ (cells[:, None] == np.arange(len(centres)))
    support = shared.sum(axis=1) - 4 * np.abs(np.abs(offsets).max(axis=1) - 0.55)
    waiting = shared.sum(axis=1) >= max(2, 0.6 * len(centres))
    places: list[list[Floats]] = []
    while waiting.any() and len(places) < MAX_PLACES:
        k = np.where(waiting, support, -1).argmax()
        waiting &= apart[k] > 2 * SAME_PLACE
        near = [letters[found[(cells == cell) & (apart[k] <= SAME_PLACE)]] for cell in range(len(centres))]
        words = [
            _word(ink, marks[0], small) - np.tile(c, 2) for marks, c in zip(near, centres, strict=True) if len(marks)
        ]
        usual = sorted(words, key=len)[len(words) // 2]  # where a label has run into a frame or a figure
        found_words = iter(words)
        relative = [next(found_words) if len(marks) else usual for marks in near]
        places.append([word + np.tile(centre, 2) for word, centre in zip(relative, centres, strict=True)])
    return places


def _word(ink: Ink, letter: Floats, small: Floats) -> Floats:
    """The bounds of the glyphs that stand in a line with the letter, from the left. Only their dark cores part them."""
    height = letter[3] - letter[1]
    beside = np.abs(middles(small) - middles(letter)) <= np.array([1.4, 0.8]) * height
    left, top, right, bottom = hull(small[beside.all(axis=1) & (sizes(small)[:, 1] <= 1.9 * height)]).astype(int)
    word = ink.grey[top:bottom, left:right]
    cores = word.min(axis=0) < (float(word.min()) + ink.paper) / 2
    runs = np.flatnonzero(np.diff(cores, prepend=False, append=False)).reshape(-1, 2)
    return np.array([(left + start, top, left + end, bottom) for start, end in runs] or [letter], float)


def _characters(glyphs: Reading) -> Reading:
    """The reading without brackets, stops and specks."""
    worth = [1 - sum(glyph.get(mark, 0) for mark in ("", *PUNCTUATION)) for glyph in glyphs]
    return [glyph for glyph, p in zip(glyphs, worth, strict=True) if p >= min(0.5, max(worth))]


def _runs(count: int) -> list[list[str]]:
    digits = [str(number) for number in range(count + 1)]
    return [digits[1:], list(ascii_uppercase[:count]), list(ascii_lowercase[:count]), digits[:-1]]


def _assigned(readings: list[Reading], run: list[str]) -> tuple[float, list[str]]:
    """Gives each cell one label of the run, the surest first. Returns the mean log probability too."""
    scores = np.log([[_probability(reading, label) for label in run] for reading in readings])
    ranks = scores + np.eye(len(run))  # in doubt, labels follow the reading order
    names, total = [""] * len(run), 0.0
    for _ in run:
        cell, label = np.unravel_index(ranks.argmax(), ranks.shape)
        names[cell], total = run[label], total + scores[cell, label]
        ranks[cell], ranks[:, label] = -np.inf, -np.inf
    return total / len(run), names


def _probability(reading: Reading, label: str) -> float:
    if len(reading) != len(label):
        return UNREAD
    p = 1.0
    for glyph, character in zip(reading, label, strict=True):
        twins = "".join(group for group in LOOK_ALIKES if character in group)
        p *= glyph.get(character, 0) + 0.9 * sum(glyph.get(twin, 0) for twin in set(twins) - {character})
    return max(p, UNREAD)
