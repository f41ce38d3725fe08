"""Finds the labels that are printed at the cells of a lattice."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import OUTWARDS, Floats, around, middles, sizes, twice, within
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.raster import runs
from autorel_observer.sheet.scanning.ink import FAINTEST, Ink
from autorel_observer.sheet.scanning.phrases import padded
from autorel_observer.text import TextReader

LOWEST, TALLEST, TALLEST_INSIDE = 0.035, 0.36, 0.2
"""A label's height, as a share of a cell. One inside a frame is smaller."""
NEAREST, NEAREST_INSIDE, USUAL, FARTHEST = 0.22, 0.35, 0.6, 1.0
"""How far a label lies from its cell's centre, along the farther axis, in cells."""
SAME_PLACE = 0.09
"""The labels of one lattice lie within this share of a cell of one offset."""
LEAST_APART = 0.6
"""The share of the labels that stand clear of frames and figures."""
HEART, LEAST_CROSSED = 0.25, 0.4
"""A stroke crosses this middle share of most characters, and of few small figures. The share that must have one."""
BADGE_FACE, SMALLEST_FACE = 0.68, 9
"""The share of a round badge's bounds that is clear of its edge, and the pixels that a character there needs."""
LARGEST_STOP = 9
MAX_PLACES, MAX_LETTERS, MAX_GLYPHS = 4, 400, 4
RIM = np.array([-2, -1, 2, 1])

Word = list[list[float]]
"""The bounds of each glyph, from the left."""


class Labels(NamedTuple):
    """Each cell's label, and the bounds of all that is printed for them."""

    names: list[str]
    bounds: Floats


def read_labels(ink: Ink, lattice: Lattice, text: TextReader, *, inside_only: bool = False) -> Labels | None:
    """The cells' labels, if marks at one offset from them all read as a series, in any order."""
    if labels := _read_series(ink, ink.marks, lattice, text, 0.5 if inside_only else FARTHEST):
        return labels
    if inside_only or len(lines := padded(ink.phrases)) < LEAST_APART * len(lattice.centres):
        return None
    # A label may be the last word of a caption, as in "Option A".
    endings = np.vstack([_last_word(ink.marks[held]) for held in within(ink.marks, lines)])
    if labels := _read_series(ink, endings, lattice, text, FARTHEST):
        captions = lines[within(twice(middles(labels.bounds)), lines).any(axis=1)]
        return Labels(labels.names, np.vstack([labels.bounds, captions]))
    return None


def _last_word(letters: Floats) -> Floats:
    letters = letters[letters[:, 0].argsort()]
    gaps = letters[1:, 0] - np.maximum.accumulate(letters[:-1, 2])
    return letters[gaps.argmax() + 1 :]


def _read_series(ink: Ink, marks: Floats, lattice: Lattice, text: TextReader, farthest: float) -> Labels | None:
    small = _small(marks, lattice, farthest)
    for letters in _places(ink, small, lattice, farthest):
        words = _words(ink, letters, lattice.centres, small)
        crops = [[_glyph(ink, bounds) for bounds in word] for word in words]
        if names := text.labels(crops, _orders(lattice)):
            return Labels(names, _with_stops(ink, np.array([word[0][:2] + word[-1][2:] for word in words]) + RIM))
    return None


def _orders(lattice: Lattice) -> list[list[int]]:
    """Each cell's place if labels run along the rows, and if they run down the columns."""
    columns = np.rint(2 * lattice.centres[:, 0] / lattice.size[0])
    return [list(range(len(columns))), columns.argsort(kind="stable").argsort().tolist()]


def _small(marks: Floats, lattice: Lattice, farthest: float) -> Floats:
    """The marks near the lattice that are small enough for glyphs, less any ring or badge around another."""
    near = within(marks, (lattice.bounds + farthest * OUTWARDS * twice(lattice.size))[None])[0]
    small = marks[near & (sizes(marks).max(axis=1) <= TALLEST * lattice.size.min())][:MAX_LETTERS]
    height = small[:, 3] - small[:, 1]
    holds = within(small, small - 2 * OUTWARDS) & (height > 0.3 * height[:, None])
    return np.asarray(small[~holds.any(axis=1)])


def _places(ink: Ink, small: Floats, lattice: Lattice, farthest: float) -> Iterator[dict[int, list[float]]]:
    """For each offset at which most cells have a letter-sized mark, the likeliest first: each such cell's mark."""
    count, side = len(lattice.centres), lattice.size.min()
    width, height = sizes(small).T
    letters = small[(height >= max(5, LOWEST * side)) & (width <= 2 * height)]
    if len(letters) < LEAST_APART * count:
        return
    centres, size = middles(letters), sizes(letters)
    across, down = ((centres - lattice.centres[:, None]) / lattice.size).transpose(2, 0, 1)  # cell × letter
    reach = np.maximum(np.abs(across), np.abs(down))
    possible = (reach >= NEAREST) & (reach <= farthest)
    if lattice.kind != "spaced":
        possible &= (reach > 0.5) | ((reach >= NEAREST_INSIDE) & (size[:, 1] <= TALLEST_INSIDE * side))
    cells, found = possible.nonzero()
    xs, ys, crossed = (
        across[possible],
        down[possible],
        ink.amounts(around(centres, np.maximum(HEART * size, 3)))[found] > 0,
    )
    apart = np.maximum(np.abs(xs - xs[crossed, None]), np.abs(ys - ys[crossed, None]))
    near = apart <= SAME_PLACE
    shared = (near @ (cells[:, None] == np.arange(count))).sum(axis=1) / count
    is_print = (shared >= LEAST_APART) & ((near & crossed).sum(axis=1) >= LEAST_CROSSED * count)
    promise = (shared - np.abs(reach[possible][crossed] - USUAL) / 2) * is_print
    for _ in range(MAX_PLACES):
        if not promise.any():
            return
        best = promise.argmax()
        promise[apart[best, crossed] <= 2 * SAME_PLACE] = 0
        yield dict(zip(cells[near[best]].tolist()[::-1], letters[found[near[best]]].tolist()[::-1], strict=True))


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
    return (
        [[left + start, top, left + end, bottom] for start, end in cores] if 0 < len(cores) <= MAX_GLYPHS else [bounds]
    )


def _glyph(ink: Ink, bounds: list[float]) -> Pixels:
    """The picture of a character, which may be all one mark with the dark badge that it is printed on."""
    left, top, right, bottom = bounds
    across, down = (1 - BADGE_FACE) / 2 * (right - left), (1 - BADGE_FACE) / 2 * (bottom - top)
    left, top, right, bottom = (max(round(it), 0) for it in (left + across, top + down, right - across, bottom - down))
    if min((face := ink.grey[top:bottom, left:right]).shape) > SMALLEST_FACE:
        rim = sorted(b"".join(side.tobytes() for side in (face[0], face[-1], face[:, 0], face[:, -1])))
        lightest = cv2.minMaxLoc(face)[1]
        if rim[9 * len(rim) // 10] < 0.75 * lightest and lightest >= ink.paper - FAINTEST:
            return ~face
    return ink.crop(bounds)


def _with_stops(ink: Ink, words: Floats) -> Floats:
    """A full stop after a label may be too small to be a mark."""
    longer = words + sizes(words)[:, 1:] * np.array([0, 0, 0.4, 0])
    with_stop, without = ink.amounts(np.array([longer, words]))
    return np.where((with_stop - without <= LARGEST_STOP)[:, None], longer, words)
