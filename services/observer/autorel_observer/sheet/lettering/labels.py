"""Finds the labels that are printed at the cells of a lattice."""

from itertools import accumulate
from typing import NamedTuple

import cv2

from autorel_observer.runs import runs
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.lettering.places import FARTHEST, LEAST_APART, MAX_LETTERS, Place, places
from autorel_observer.sheet.raster import window
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import FAINTEST, Ink
from autorel_observer.sheet.scanning.phrases import TALLEST_PRINT, padded
from autorel_observer.text import TextReader
from autorel_observer.text.networks import NOT_A_CHARACTER
from autorel_observer.text.series import LEAST_PROBABILITY

BADGE, DARK_BADGE = 1.2, 0.8
"""How far a badge may reach beyond its label, in heights of that, and the most that its shade is of the label's."""
SURE = 0.85
"""A series that is this likely ends the search."""
INSIDE = 0.5
"""How far from its cell's centre a label may lie within it, in cells."""
SAMPLE, NO_PRINT = 3, 0.9
"""If each of up to so many marks is this likely to be no character, the others are not read."""
LARGEST_STOP = 9
"""In pixels of ink."""
MAX_GLYPHS = 4
"""As in "(12)"."""
RIM = (2, 1)
"""Smoothing reaches this far, across and down, beyond the dark cores of a word."""

Word = list[Rect]
"""The bounds of each glyph, from the left."""


class Labels(NamedTuple):
    """Each cell's label, and the bounds of all that is printed for them."""

    names: list[str]
    bounds: list[Rect]


def inner_labels(ink: Ink, lattice: Lattice, text: TextReader) -> Labels | None:
    """The labels within the cells."""
    return _read_series(ink, [mark.bounds for mark in ink.marks], lattice, text, INSIDE)


def read_labels(ink: Ink, marks: list[Rect], lattice: Lattice, text: TextReader) -> Labels | None:
    """The cells' labels, if some of the marks, at one offset from them all, read as a series."""
    return (
        _read_series(ink, marks, lattice, text)
        or _read_series(ink, _light_marks(ink), lattice, text)
        or _read_captions(ink, lattice, text)
    )


def _light_marks(ink: Ink) -> list[Rect]:
    """Light print on a dark badge is a hole in the ink, lighter than the corners of its bounds."""
    tallest = TALLEST_PRINT * ink.span
    holes = [it.bounds for it in ink.traces if it.is_hole and it.height < tallest and it.width < tallest]
    return [hole.widened(-1, -1) for hole in holes[:MAX_LETTERS] if _is_light(ink, hole)]


def _is_light(ink: Ink, hole: Rect) -> bool:
    (left, top, right, bottom), at = map(int, hole), ink.grey.item
    corners: int = max(at(top, left), at(top, right - 1), at(bottom - 1, left), at(bottom - 1, right - 1))
    return corners < DARK_BADGE * 255 and corners < DARK_BADGE * max(ink.grey[top:bottom, left:right].tobytes())


def _read_captions(ink: Ink, lattice: Lattice, text: TextReader) -> Labels | None:
    """A label may be the last word of a caption, as in "Option A"."""
    if len(lines := list(map(padded, ink.phrases))) < LEAST_APART * len(lattice.centres):
        return None
    endings = [letter for line in lines for letter in _last_word(sorted(it.bounds for it in ink.marks_within(line)))]
    if not (labels := _read_series(ink, endings, lattice, text)):
        return None
    middles = [Rect.around(label.middle, 0, 0) for label in labels.bounds]
    return Labels(labels.names, labels.bounds + [line for line in lines if any(map(line.holds, middles))])


def _last_word(letters: list[Rect]) -> list[Rect]:
    """The letters after the widest gap. They come in order."""
    reached = accumulate((letter.right for letter in letters), max)
    gaps = [letter.left - end for letter, end in zip(letters[1:], reached, strict=False)]
    return letters[gaps.index(max(gaps)) + 1 :]


def _read_series(
    ink: Ink, marks: list[Rect], lattice: Lattice, text: TextReader, farthest: float = FARTHEST
) -> Labels | None:
    least, labels = LEAST_PROBABILITY, None
    for place in places(ink, marks, lattice, farthest):
        if farthest <= INSIDE and not _shows_print(ink, place, text):
            continue
        words = _words(ink, place, lattice.centres)
        probability, names = text.labels([list(map(ink.crop, word)) for word in words], _orders(lattice))
        if probability > least:
            least, labels = probability, Labels(names, [_printed(ink, word) for word in words])
        if probability > SURE:
            break
    return labels


def _shows_print(ink: Ink, place: Place, text: TextReader) -> bool:
    """Small marks within cells are mostly figures, so a few are tried first."""
    sample = list(place.values())[:: len(place) // SAMPLE + 1]
    crops = [ink.crop(glyph) for bounds in sample for glyph in _word(ink, bounds)]
    return bool(text.likelihoods(NOT_A_CHARACTER, crops).min() < NO_PRINT)


def _orders(lattice: Lattice) -> list[list[int]]:
    """Each cell's place if labels run along the rows, and if they run down the columns."""
    cells = range(len(lattice.centres))
    downwards = sorted(cells, key=lambda cell: round(2 * lattice.centres[cell][0] / lattice.size[0]))
    return [list(cells), [downwards.index(cell) for cell in cells]]


def _words(ink: Ink, place: Place, centres: list[Point]) -> list[Word]:
    """The word of each cell. A label that has run into a frame or a figure is sought where the others are."""
    words = {cell: _word(ink, bounds) for cell, bounds in place.items()}
    usual = sorted(words, key=lambda cell: len(words[cell]))[len(words) // 2]
    usual_x, usual_y = centres[usual]
    return [
        words.get(cell) or [glyph.moved(x - usual_x, y - usual_y) for glyph in words[usual]]
        for cell, (x, y) in enumerate(centres)
    ]


def _word(ink: Ink, bounds: Rect) -> Word:
    """Only their dark cores part the glyphs."""
    darkest = ink.crop(bounds).min(axis=0)
    shades = darkest.tobytes()
    cores = runs(darkest < (min(shades) + max(shades) + 1) // 2)
    if not 0 < len(cores) <= MAX_GLYPHS:
        return [bounds]
    left = max(bounds.left - 1, 0)
    return [Rect(left + start, bounds.top, left + end, bounds.bottom) for start, end in cores]


def _printed(ink: Ink, word: Word) -> Rect:
    """The bounds of all that is printed for the word. A full stop after it may be too small to be a mark."""
    bounds = Rect.hull(word).widened(*RIM)
    after = Rect(bounds.right, bounds.top, bounds.right + 0.4 * bounds.height, bounds.bottom)
    return _with_badge(ink, Rect.hull([bounds, after]) if ink.amounts.within(after) <= LARGEST_STOP else bounds)


def _with_badge(ink: Ink, bounds: Rect) -> Rect:
    """The bounds of the patch of one shade that a label is printed on, if that ends close by."""
    left, top, right, bottom = map(int, bounds)
    reach = round(BADGE * (bottom - top))
    near = window(ink.grey, left - reach, top - reach, right - left + 2 * reach, bottom - top + 2 * reach, ink.paper)
    seed = reach, len(near) // 2
    if abs(near.item(seed[::-1]) - ink.paper) <= 2 * FAINTEST:
        return bounds
    *_, (x, y, width, height) = cv2.floodFill(near.copy(), None, seed, 0, FAINTEST, FAINTEST, cv2.FLOODFILL_FIXED_RANGE)
    if max(width / near.shape[1], height / len(near)) > 0.95 or height < bottom - top:
        return bounds
    return Rect(x, y, x + width, y + height).moved(left - reach, top - reach).widened(2, 2)
