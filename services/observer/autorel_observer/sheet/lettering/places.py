"""Where labels may be: small marks that lie at one offset from most cells of a lattice."""

from collections.abc import Iterator

import numpy as np

from autorel_observer.sheet.bounds import OUTWARDS, Flags, Floats, around, middles, sizes, twice, within
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.scanning.ink import FAINTEST, Ink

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
ROUND, SMALLEST_BOX = 0.7, 9
"""The share of its bounds that a tick box fills, and its least size in pixels."""


def small_marks(marks: Floats, lattice: Lattice, farthest: float) -> Floats:
    """The marks near the lattice that are small enough for glyphs, less any ring or badge around another."""
    near = within(marks, _surroundings(lattice, farthest))[0]
    small = marks[near & (sizes(marks).max(axis=1) <= TALLEST * lattice.size.min())][:MAX_LETTERS]
    height = small[:, 3] - small[:, 1]
    holds = within(small, small - 2 * OUTWARDS) & (height > 0.3 * height[:, None])
    return np.asarray(small[~holds.any(axis=1)])


def places(ink: Ink, small: Floats, lattice: Lattice, farthest: float) -> Iterator[dict[int, list[float]]]:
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
        _is_crossed(ink, letters)[found],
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


def tick_boxes(ink: Ink, lattice: Lattice) -> Flags:
    """Which marks are small, empty rings or boxes, at one offset from each option and nowhere else on the page."""
    (width, height), centres = sizes(ink.marks).T, middles(ink.marks)
    boxes = (np.abs(width - height) <= 1) & (ink.fills > ROUND) & (height >= SMALLEST_BOX)
    boxes &= height < TALLEST_INSIDE * lattice.size.min()
    if np.count_nonzero(boxes) >= len(lattice.centres):
        xs, ys = centres.astype(int).T
        boxes &= ink.grey[ys, xs] >= max(ink.paper - 2 * FAINTEST, 0)
        near = within(ink.marks, _surroundings(lattice, FARTHEST))[0]
        boxes &= near | ~within(ink.marks, ink.phrases).any(axis=0)  # the letter "o" is a ring too
        for size in set(height[boxes & near].tolist()):
            found: Flags = boxes & (np.abs(height - size) <= 1)
            if np.count_nonzero(found) == len(lattice.centres) and _are_at_one_offset(centres[found], lattice):
                return found
    return np.zeros(len(boxes), bool)


def _are_at_one_offset(points: Floats, lattice: Lattice) -> bool:
    """Whether each cell has one of the points at the same place near its edge."""
    usual = (points.mean(axis=0) - lattice.centres.mean(axis=0)) / lattice.size
    misses = np.abs((points - lattice.centres[:, None]) / lattice.size - usual).max(axis=2).min(axis=1)
    return bool(NEAREST < np.abs(usual).max() < FARTHEST and misses.max() <= SAME_PLACE)


def _surroundings(lattice: Lattice, reach: float) -> Floats:
    """One row of bounds: the lattice's, widened by that many cells."""
    return np.array([lattice.bounds + reach * OUTWARDS * twice(lattice.size)])


def _is_crossed(ink: Ink, marks: Floats) -> Flags:
    return ink.amounts(around(middles(marks), np.maximum(HEART * sizes(marks), 3))) > 0
