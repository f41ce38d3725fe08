"""Where labels may be: small marks that lie at one offset from most cells of a lattice."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_observer.sheet.bounds import INWARDS, Flags, Floats, middles, sizes, table, twice, within
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.ink import Ink

LEGIBLE = 5
"""The least height of a label, in pixels."""
LOWEST, TALLEST, TALLEST_INSIDE = 0.035, 0.36, 0.25
"""A label's height, as a share of a cell. One inside a frame is smaller."""
NEAREST, NEAREST_INSIDE, USUAL, FARTHEST = 0.22, 0.28, 0.6, 1.0
"""How far a label lies from its cell's centre, along the farther axis, in cells."""
SAME_PLACE = 0.09
"""The labels of one lattice lie within this share of a cell of one offset."""
LEAST_APART = 0.6
"""The share of the labels that stand clear of frames and figures."""
HEART, LEAST_CROSSED = 0.25, 0.4
"""A stroke crosses this middle share of most characters, and of few small figures. The share that must have one."""
MAX_PLACES, MAX_LETTERS = 4, 400
BESIDE, TALLEST_BESIDE = np.array([1.4, 0.8]), 1.9
"""In heights of a letter: how far across and down the rest of its label may lie, and how tall it may be."""

Place = dict[int, Rect]
"""For each cell that has print at some offset, the bounds of that print."""


class Offsets(NamedTuple):
    """Each pair of a cell and a letter that could be its label."""

    cells: NDArray[np.intp]
    letters: NDArray[np.intp]
    across: Floats
    down: Floats


def near(marks: list[Rect], lattice: Lattice, farthest: float) -> list[Rect]:
    """The marks within that many cells of the lattice that are small enough for glyphs."""
    (width, height), largest = lattice.size, TALLEST * min(lattice.size)
    surroundings = lattice.bounds.widened(farthest * width, farthest * height)
    small = [mark for mark in marks if mark.right - mark.left <= largest and mark.bottom - mark.top <= largest]
    return list(filter(surroundings.holds, small))[:MAX_LETTERS]


def places(ink: Ink, marks: list[Rect], lattice: Lattice, farthest: float) -> Iterator[Place]:
    """Each offset, up to the farthest, at which most cells have a letter, the likeliest first."""
    count = len(lattice.centres)
    if len(marks := near(marks, lattice, farthest)) < LEAST_APART * count:
        return
    small = table(marks)
    centres, size = middles(small), sizes(small)
    is_letter = (size[:, 1] >= max(LEGIBLE, LOWEST * min(lattice.size))) & (size[:, 0] <= 2 * size[:, 1])
    hearts = twice(centres) - twice(np.maximum(HEART / 2 * size, 1.5)) * INWARDS
    is_crossed = ink.amounts.within_each(hearts) > 0
    if np.count_nonzero(is_letter & is_crossed) < LEAST_CROSSED * count:
        return
    is_bare = ~_holds_another(small, size[:, 1])
    offsets = _offsets(centres, size[:, 1], is_letter & is_bare, lattice, farthest)
    for letters in _shared(offsets, is_crossed[offsets.letters], count):
        own = list(letters.values())
        heights = size[own, 1:]
        beside = (np.abs(centres - centres[own, None]) <= BESIDE * heights[..., None]).all(axis=2)
        beside &= is_bare & (size[:, 1] <= TALLEST_BESIDE * heights)
        yield {cell: Rect.hull(compress(marks, row)) for cell, row in zip(letters, beside.tolist(), strict=True)}


def _holds_another(marks: Floats, heights: Floats) -> Flags:
    """Which are a ring or a badge around a letter."""
    return np.asarray((within(marks, marks + 2 * INWARDS) & (heights > 0.3 * heights[:, None])).any(axis=1))


def _offsets(centres: Floats, heights: Floats, is_letter: Flags, lattice: Lattice, farthest: float) -> Offsets:
    across, down = ((centres - np.array(lattice.centres)[:, None]) / lattice.size).transpose(2, 0, 1)  # cell × mark
    reach = np.maximum(np.abs(across), np.abs(down))
    possible = is_letter & (reach >= NEAREST) & (reach <= farthest)
    if lattice.kind != "spaced":
        possible &= (reach > 0.5) | ((reach >= NEAREST_INSIDE) & (heights <= TALLEST_INSIDE * min(lattice.size)))
    cells, letters = possible.nonzero()
    return Offsets(cells, letters, across[possible], down[possible])


def _shared(offsets: Offsets, crossed: Flags, count: int) -> Iterator[dict[int, int]]:
    """For each offset that most of the cells share, the letter of each such cell."""
    cells, letters, across, down = offsets
    xs, ys = across[crossed], down[crossed]
    apart = np.maximum(np.abs(across - xs[:, None]), np.abs(down - ys[:, None]))
    close = apart <= SAME_PLACE
    shared = (close @ (cells[:, None] == np.arange(count))).sum(axis=1) / count
    is_print = (shared >= LEAST_APART) & ((close & crossed).sum(axis=1) >= LEAST_CROSSED * count)
    promise = (shared - np.abs(np.maximum(np.abs(xs), np.abs(ys)) - USUAL) / 2) * is_print
    for _ in range(MAX_PLACES):
        if not promise.any():
            return
        best = promise.argmax()
        yield dict(zip(cells[close[best]].tolist()[::-1], letters[close[best]].tolist()[::-1], strict=True))
        promise[apart[best, crossed] <= 2 * SAME_PLACE] = 0
