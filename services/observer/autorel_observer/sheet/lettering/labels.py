"""Finds the labels that are printed at the cells of a lattice."""

from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.sheet.bounds import OUTWARDS, Floats, middles, sizes, twice, within
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.lettering.places import FARTHEST, LEAST_APART, MAX_LETTERS, places, small_marks
from autorel_observer.sheet.raster import runs, window
from autorel_observer.sheet.scanning.ink import FAINTEST, Ink
from autorel_observer.sheet.scanning.phrases import TALLEST_PRINT, padded
from autorel_observer.text import TextReader
from autorel_observer.text.series import LEAST_PROBABILITY

BADGE, DARK_BADGE = 1.2, 0.8
"""How far a badge may reach beyond its label, in heights of that, and the most that its shade is of the label's."""
SURE = 0.85
"""A series that is this likely ends the search."""
LARGEST_STOP = 9
"""In pixels of ink."""
MAX_GLYPHS = 4
"""As in "(12)"."""
RIM = np.array([-2, -1, 2, 1])
"""Smoothing reaches this far beyond the dark cores of a word."""

Word = list[list[float]]
"""The bounds of each glyph, from the left."""


class Labels(NamedTuple):
    """Each cell's label, and the bounds of all that is printed for them."""

    names: list[str]
    bounds: Floats


def read_labels(
    ink: Ink, marks: Floats, lattice: Lattice, text: TextReader, *, inside_only: bool = False
) -> Labels | None:
    """The cells' labels, if some of the marks, at one offset from them all, read as a series."""
    labels = _read_series(ink, marks, lattice, text, 0.5 if inside_only else FARTHEST)
    if labels or inside_only:
        return labels
    if labels := _read_series(ink, _light_marks(ink), lattice, text, FARTHEST):
        return labels
    if len(lines := padded(ink.phrases)) < LEAST_APART * len(lattice.centres):
        return None
    # A label may be the last word of a caption, as in "Option A".
    endings = np.vstack([_last_word(ink.marks[held]) for held in within(ink.marks, lines)])
    if labels := _read_series(ink, endings, lattice, text, FARTHEST):
        captions = lines[within(twice(middles(labels.bounds)), lines).any(axis=1)]
        return Labels(labels.names, np.vstack([labels.bounds, captions]))
    return None


def _light_marks(ink: Ink) -> Floats:
    """Light print on a dark badge is a hole in the ink, lighter than the corners of its bounds."""
    holes = ink.traces.bounds[ink.traces.is_hole & (sizes(ink.traces.bounds).max(axis=1) < TALLEST_PRINT * ink.span)]
    crops = (ink.grey[top:bottom, left:right] for left, top, right, bottom in holes[:MAX_LETTERS].astype(int).tolist())
    is_light = [crop[:: len(crop) - 1, :: crop.shape[1] - 1].max() < DARK_BADGE * crop.max() for crop in crops]
    return np.asarray(holes[:MAX_LETTERS][np.array(is_light, bool)] - OUTWARDS)


def _last_word(letters: Floats) -> Floats:
    letters = letters[letters[:, 0].argsort()]
    gaps = letters[1:, 0] - np.maximum.accumulate(letters[:-1, 2])
    return letters[gaps.argmax() + 1 :]


def _read_series(ink: Ink, marks: Floats, lattice: Lattice, text: TextReader, farthest: float) -> Labels | None:
    small, least, labels = small_marks(marks, lattice, farthest), LEAST_PROBABILITY, None
    for letters in places(ink, small, lattice, farthest):
        words = _words(ink, letters, lattice.centres, small)
        probability, names = text.labels([[ink.crop(bounds) for bounds in word] for word in words], _orders(lattice))
        if probability > least:
            least, labels = probability, Labels(names, _printed(ink, words))
        if probability > SURE:
            break
    return labels


def _orders(lattice: Lattice) -> list[list[int]]:
    """Each cell's place if labels run along the rows, and if they run down the columns."""
    columns = np.rint(2 * lattice.centres[:, 0] / lattice.size[0])
    return [list(range(len(columns))), columns.argsort(kind="stable").argsort().tolist()]


def _words(ink: Ink, letters: dict[int, list[float]], centres: Floats, small: Floats) -> list[Word]:
    """The word at each cell's letter. A label that has run into a frame or a figure is sought where the others are."""
    starts = np.array(list(letters.values()))
    height = sizes(starts)[:, 1:, None]
    beside = (np.abs(middles(small) - middles(starts)[:, None]) <= np.array([1.4, 0.8]) * height).all(axis=2)
    beside &= sizes(small)[:, 1] <= 1.9 * height[:, 0]
    words = {cell: _word(ink, small[own].T.tolist()) for cell, own in zip(letters, beside, strict=True)}
    usual = sorted(words, key=lambda cell: len(words[cell]))[len(words) // 2]
    return [words.get(k) or (words[usual] + twice(at - centres[usual])).tolist() for k, at in enumerate(centres)]


def _word(ink: Ink, edges: list[list[float]]) -> Word:
    """From the lefts, tops, rights and bottoms of marks in a line. Only their dark cores part the glyphs."""
    left, top, _, bottom = bounds = [min(edges[0]), min(edges[1]), max(edges[2]), max(edges[3])]
    darkest = ink.crop(bounds).min(axis=0)
    shades = darkest.tobytes()
    cores = runs(darkest < (min(shades) + max(shades)) / 2)
    left = max(left - 1, 0)
    if not 0 < len(cores) <= MAX_GLYPHS:
        return [bounds]
    return [[left + start, top, left + end, bottom] for start, end in cores]


def _printed(ink: Ink, words: list[Word]) -> Floats:
    """The bounds of all that is printed for each word."""
    bounds = np.array([word[0][:2] + word[-1][2:] for word in words]) + RIM
    return np.array([_with_badge(ink, each) for each in _with_stops(ink, bounds).tolist()])


def _with_badge(ink: Ink, bounds: list[float]) -> list[float]:
    """The bounds of the patch of one shade that a label is printed on, if that ends close by."""
    left, top, right, bottom = map(int, bounds)
    reach = round(BADGE * (bottom - top))
    near = window(ink.grey, left - reach, top - reach, right - left + 2 * reach, bottom - top + 2 * reach, ink.paper)
    seed = reach, len(near) // 2
    if abs(int(near[seed[::-1]]) - ink.paper) <= 2 * FAINTEST:
        return bounds
    *_, (x, y, width, height) = cv2.floodFill(near.copy(), None, seed, 0, FAINTEST, FAINTEST, cv2.FLOODFILL_FIXED_RANGE)
    if max(width / near.shape[1], height / len(near)) > 0.95 or height < bottom - top:
        return bounds
    x, y = left - reach + x, top - reach + y
    return [x - 2, y - 2, x + width + 2, y + height + 2]


def _with_stops(ink: Ink, words: Floats) -> Floats:
    """A full stop after a label may be too small to be a mark."""
    longer = words + sizes(words)[:, 1:] * np.array([0, 0, 0.4, 0])
    with_stop, without = ink.amounts(np.array([longer, words]))
    return np.where((with_stop - without <= LARGEST_STOP)[:, None], longer, words)
