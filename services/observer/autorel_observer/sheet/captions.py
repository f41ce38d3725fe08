"""The labels printed at the cells of a lattice, read together as one run of digits or letters."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.sheet.clutter import padded, phrases
from autorel_observer.sheet.ink import FAINTEST, Ink, around, hull, middles, runs, sizes, within
from autorel_observer.sheet.lattice import Lattice
from autorel_observer.sheet.page import Floats
from autorel_observer.text import TextReader

LOWEST, TALLEST, TALLEST_INSIDE = 0.035, 0.36, 0.2
"""A label's height, as a share of a cell. One inside a frame is smaller."""
NEAREST, NEAREST_INSIDE, USUAL, FARTHEST = 0.22, 0.35, 0.6, 1.0
"""How far a label lies from its cell's centre, along the farther axis, in cells."""
SAME_PLACE = 0.09
"""The labels of one lattice lie within this share of a cell of one offset."""
LEAST_APART = 0.6
"""The share of the labels that stand clear of frames and figures."""
BADGE_FACE, SMALLEST_FACE = 0.68, 9
"""The share of a round badge's bounds that is clear of its edge, and the pixels that a character there needs."""
LARGEST_STOP = 9
MAX_PLACES = 4
MAX_LETTERS = 400
RIM = np.array([-2, -1, 2, 1])
NOT_CHARACTERS = ("", *"()[].,:-'")
LOOK_ALIKES = {"0": "Oo", "1": "lI", "9": "g", "I": "l1i", "i": "I", "l": "I1", "g": "9", "O": "0o", "o": "0O"}
LOOK_ALIKES |= {letter: letter.swapcase() for letter in "cCjJkKpP"}
USUAL_ORDER = 0.3
LEAST_PROBABILITY = 0.55
"""The mean over a run's labels. The rest are named by what the run leaves over."""

Reading = list[dict[str, float]]
"""Each character of a label, from the left."""


@dataclass(frozen=True)
class Labels:
    """Each cell's label, and the bounds of all that is printed for them."""

    names: list[str]
    bounds: Floats


def read_labels(ink: Ink, lattice: Lattice, text: TextReader, *, inside_only: bool = False) -> Labels | None:
    """The cells' labels, if marks at one offset from them all read as a run, in any order."""
    if labels := _read_run(ink, ink.marks, lattice, text, 0.5 if inside_only else FARTHEST):
        return labels
    if inside_only or len(lines := padded(phrases(ink.marks, ink.span))) < LEAST_APART * len(lattice.centres):
        return None
    # A label may be the last word of a caption, as in "Option A".
    endings = np.vstack([_last_word(ink.marks[held]) for held in within(ink.marks, lines)])
    if labels := _read_run(ink, endings, lattice, text, FARTHEST):
        captions = lines[within(np.tile(middles(labels.bounds), 2), lines).any(axis=1)]
        return Labels(labels.names, np.vstack([labels.bounds, captions]))
    return None


def _last_word(letters: Floats) -> Floats:
    letters = letters[letters[:, 0].argsort()]
    gaps = letters[1:, 0] - np.maximum.accumulate(letters[:-1, 2])
    return letters[gaps.argmax() + 1 :]


def _read_run(ink: Ink, marks: Floats, lattice: Lattice, text: TextReader, farthest: float) -> Labels | None:
    columns = (2 * lattice.centres[:, 0] / lattice.size[0]).round()
    orders = [list(range(len(columns))), np.argsort(np.argsort(columns, kind="stable")).tolist()]
    for words in _places(ink, marks, lattice, farthest):
        glyphs = iter(text.glyphs([_glyph(ink, bounds) for word in words for bounds in word]))
        readings = [_characters([next(glyphs) for _ in word]) for word in words]
        score, names = max(_assigned(readings, run, orders) for run in _runs(len(words)))
        if score > LEAST_PROBABILITY:
            return Labels(names, _with_stops(ink, np.array([hull(word) for word in words]) + RIM))
    return None


def _glyph(ink: Ink, bounds: Floats) -> Pixels:
    """The picture of a character, which may be all one mark with the dark badge that it is printed on."""
    left, top, right, bottom = around(middles(bounds), BADGE_FACE * sizes(bounds)).round().clip(0).astype(int)
    face = ink.grey[top:bottom, left:right]
    if min(face.shape) > SMALLEST_FACE:
        rim = np.concatenate([face[0], face[-1], face[:, 0], face[:, -1]])
        if np.mean(rim < 0.75 * face.max()) > 0.9 and face.max() >= ink.paper - FAINTEST:
            return ~face
    return ink.crop(bounds)


def _with_stops(ink: Ink, words: Floats) -> Floats:
    """A full stop after a label may be too small to be a mark."""
    longer = words + sizes(words)[:, 1:] * np.array([0, 0, 0.4, 0])
    return np.where((ink.amounts(longer) - ink.amounts(words) <= LARGEST_STOP)[:, None], longer, words)


def _places(ink: Ink, marks: Floats, lattice: Lattice, farthest: float) -> Iterator[list[Floats]]:
    """For each offset at which most cells have a letter-sized mark, the likeliest first: each cell's word there."""
    centres, side = lattice.centres, lattice.size.min()
    small = marks[sizes(marks).max(axis=1) <= TALLEST * side][:MAX_LETTERS]
    holds = within(small, small + np.array([2, 2, -2, -2])) & (sizes(small)[:, 1] > 0.3 * sizes(small)[:, 1:])
    small = small[~holds.any(axis=1)]  # a ring or a badge around a label
    width, height = sizes(small).T
    letters = small[(height >= max(5, LOWEST * side)) & (width <= 2 * height)]
    offsets = (middles(letters) - centres[:, None]) / lattice.size  # cell × letter × axis
    reach = np.maximum(np.abs(offsets[..., 0]), np.abs(offsets[..., 1]))
    possible = (reach >= NEAREST) & (reach <= farthest)
    if lattice.kind != "spaced":
        possible &= (reach > 0.5) | ((reach >= NEAREST_INSIDE) & (sizes(letters)[:, 1] <= TALLEST_INSIDE * side))
    cells, found = np.nonzero(possible)
    xs, ys = offsets[possible].T
    apart = np.maximum(np.abs(xs - xs[:, None]), np.abs(ys - ys[:, None]))
    shared = ((apart <= SAME_PLACE) @ (cells[:, None] == np.arange(len(centres)))).mean(axis=1)
    promise = np.where(shared >= LEAST_APART, shared - np.abs(reach[possible] - USUAL) / 2, 0)
    for _ in range(MAX_PLACES):
        if not promise.any():
            return
        distances = apart[promise.argmax()]
        promise[distances <= 2 * SAME_PLACE] = 0
        near = distances <= SAME_PLACE
        yield _words(ink, dict(zip(cells[near][::-1], letters[found[near]][::-1], strict=True)), centres, small)


def _words(ink: Ink, letters: dict[int, Floats], centres: Floats, small: Floats) -> list[Floats]:
    """The word at each cell's letter. A label that has run into a frame or a figure is sought where the others are."""
    words = {cell: _word(ink, letter, small) for cell, letter in letters.items()}
    usual = sorted(words, key=lambda cell: len(words[cell]))[len(words) // 2]
    moves = np.tile(centres - centres[usual], 2)
    return [words.get(cell, words[usual] + move) for cell, move in enumerate(moves)]


def _word(ink: Ink, letter: Floats, small: Floats) -> Floats:
    """The bounds of the glyphs that stand in a line with the letter, from the left. Only their dark cores part them."""
    height = letter[3] - letter[1]
    beside = np.abs(middles(small) - middles(letter)) <= np.array([1.4, 0.8]) * height
    left, top, _, bottom = bounds = hull(small[beside.all(axis=1) & (sizes(small)[:, 1] <= 1.9 * height)])
    darkest = ink.crop(bounds).min(axis=0)
    cores = runs(darkest < (int(darkest.min()) + int(darkest.max())) / 2)
    left = max(left - 1, 0)
    return np.array([(left + start, top, left + end, bottom) for start, end in cores], float) if cores else letter[None]


def _characters(glyphs: Reading) -> Reading:
    """The reading without brackets, stops and specks."""
    worth = [1 - sum(glyph.get(mark, 0) for mark in NOT_CHARACTERS) for glyph in glyphs]
    return [glyph for glyph, p in zip(glyphs, worth, strict=True) if p >= min(0.5, max(worth))]


def _runs(count: int) -> list[list[str]]:
    digits = [str(number) for number in range(count + 1)]
    letters = [list(alphabet[:count]) for alphabet in (ascii_uppercase, ascii_lowercase) if count <= len(alphabet)]
    return [digits[1:], *letters, digits[:-1]]


def _assigned(readings: list[Reading], run: list[str], orders: list[list[int]]) -> tuple[float, list[str]]:
    """Gives each cell one label of the run, the surest first. Returns the mean probability too.

    In doubt, labels follow the one of the `orders` (each cell's place in the run) that the others follow best.
    """
    p = [[_probability(word, label) for label in run] for word in readings]
    usual = max(orders, key=lambda order: sum(own[place] for own, place in zip(p, order, strict=True)))
    pairs = product(range(len(run)), repeat=2)
    places: dict[int, int] = {}
    for cell, place in sorted(pairs, key=lambda at: -p[at[0]][at[1]] - USUAL_ORDER * (usual[at[0]] == at[1])):
        if cell not in places and place not in places.values():
            places[cell] = place
    return sum(p[cell][place] for cell, place in places.items()) / len(run), [run[places[k]] for k in range(len(run))]


def _probability(reading: Reading, label: str) -> float:
    if len(reading) != len(label):
        return 0
    p = 1.0
    for glyph, character in zip(reading, label, strict=True):
        share = glyph.get(character, 0)
        for twin in LOOK_ALIKES.get(character, ""):
            share += 0.9 * glyph.get(twin, 0)
        p *= share
    return p
