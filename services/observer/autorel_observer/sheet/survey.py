"""What the cells of a lattice hold, and how much it looks like a matrix or like a set of options.

Scores are rough log odds, so that they can be added.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_observer.sheet.blanks import Signs
from autorel_observer.sheet.ink import FAINTEST, Ink, around, middles, sizes, within
from autorel_observer.sheet.lattice import LEEWAY, Lattice
from autorel_observer.sheet.page import Floats

ZONES = np.array(
    [
        [-0.5, -0.5, 0.5, 0.5],  # the whole cell
        [-0.4, -0.4, 0.4, 0.4],  # what is clear of its frame
        [-0.2, -0.2, 0.2, 0.2],  # its core
        [-0.18, -0.33, 0.18, 0.33],  # the room of one character
        [-0.25, -0.53, 0.25, -0.45],  # the middle of each side
        [-0.25, 0.45, 0.25, 0.53],
        [-0.53, -0.25, -0.45, 0.25],
        [0.45, -0.25, 0.53, 0.25],
    ]
)
SPECKS = 0.1
"""A zone is bare if it has fewer edge pixels than this share of the cell's side."""
SMALLEST_CUTOUT = 0.62
SHOWN_BY = {"framed": 3.0, "ruled": 3.2, "spaced": 2.0}
MARKED_BLANK, EMPTY_BLANK, CUT_OUT_BLANK, LETTERED_BLANK, NO_BLANK = 3.0, 2.0, 1.0, -1.5, -4.0
LAST_BLANK, FRAMED_BLANK = 0.5, 0.5
MISSING_FRAME, CHANCE_CORNER = 1.5, 1.2
REPETITION = 0.15
"""For each cell: any two things are evenly spaced, but ten are not so by chance."""

Flags = NDArray[np.bool_]


class Survey:
    """A lattice with what was seen in each of its cells."""

    def __init__(self, ink: Ink, lattice: Lattice, signs: Signs, figures: Floats | None = None) -> None:
        """A frameless lattice explains only those of the `figures` that it holds, and no rule or print."""
        self.lattice = lattice
        side, spaced = float(lattice.size.min()), lattice.kind == "spaced"
        zones = np.tile(lattice.centres, 2) + ZONES[:, None] * np.tile(lattice.size, 2)
        self.amounts, inner, core, character, *sides = ink.amounts(zones.reshape(-1, 4)).reshape(len(ZONES), -1)
        self.amount = float(self.amounts.sum())
        if figures is not None:
            held = within(ink.marks, around(lattice.centres, LEEWAY * lattice.size))
            self.amounts = np.minimum(self.amounts, held @ ink.mark_amounts)
            drawn = within(figures, around(lattice.centres, LEEWAY * lattice.size)) @ ink.amounts(figures)
            self.amount = float(np.minimum(self.amounts, drawn).sum())
        self.crossed = float(np.mean(np.array(sides) >= SPECKS * side)) * spaced
        self.closed: Flags = (np.min(sides, axis=0) >= SPECKS * side) & (not spaced)
        self.empty: Flags = (self.amounts if spaced else inner) < SPECKS * side
        if not spaced and self.empty.sum() > 1:  # some may have ink beside the frame alone
            self.empty &= self.amounts <= np.min(self.amounts[self.empty]) + 4 * side
        cutouts = signs.cutouts[sizes(signs.cutouts).min(axis=1) > SMALLEST_CUTOUT * side]
        outlines = within(np.tile(middles(cutouts), 2), zones[2]) * sizes(cutouts)[:, 1]
        self._outlines = outlines.max(axis=1, initial=0)
        is_plain = inner <= character + SPECKS * side
        self.cut_out = _if_rare((self._outlines > 0) | (is_plain & _is_shaded(ink, zones[1])))
        is_central = within(np.tile(middles(signs.questions), 2), zones[2]) & within(signs.questions, zones[0])
        asked = is_central @ ink.amounts(signs.questions)
        self.asks = _if_rare((asked > 0) & (np.where(self.cut_out, core, inner) <= 1.2 * asked + SPECKS * side))
        self.lettered = _if_rare(is_plain & (inner == inner.min()))

    @cached_property
    def blank(self) -> tuple[int, float]:
        """The index of the likeliest blank, and the evidence for it."""
        # Bare paper beside a single row says nothing.
        shown = self.closed | (self.lattice.kind == "ruled" or min(self.lattice.rows, self.lattice.cols) > 1)
        for found, evidence in (
            (self.asks, MARKED_BLANK),
            (self.empty & shown, EMPTY_BLANK),
            (self.cut_out, CUT_OUT_BLANK),
            (self.lettered & ~self.empty, LETTERED_BLANK),
        ):
            if found.any():
                index = int(np.flatnonzero(found)[-1])
                return index, evidence + LAST_BLANK * (index == len(found) - 1) + FRAMED_BLANK * bool(
                    self.closed[index]
                )
        return len(self.empty) - 1, NO_BLANK

    @property
    def has_clear_blank(self) -> bool:
        """Whether the blank is more than a gap in a row of frames."""
        return self.lattice.kind == "ruled" or bool((self.closed | self.asks)[self.blank[0]])

    @property
    def cutout(self) -> float | None:
        """The height of an outline that marks the blank among frameless cells."""
        return (float(self._outlines[self.blank[0]]) or None) if self.lattice.kind == "spaced" else None

    @cached_property
    def used(self) -> Flags:
        """Which places hold an option: those at the ends of the last row may have neither ink nor a frame."""
        used = ~self.empty | self.closed | (self.lattice.rows == 1 and self.lattice.kind == "ruled")
        start = (self.lattice.rows - 1) * self.lattice.cols
        last = used[start:]
        used[start:] = np.logical_or.accumulate(last) & np.logical_or.accumulate(last[::-1])[::-1]
        used[:start] = True
        return used

    @cached_property
    def as_matrix(self) -> float:
        rows, cols = self.lattice.rows, self.lattice.cols
        if len(self.empty) != rows * cols or rows * cols < 3 or max(rows, cols) > MAX_SIDE:
            return -math.inf
        index, evidence = self.blank
        unusual = (rows != cols) + (cols == 1) + 0.4 * max(rows - 3, 0) + 0.2 * max(cols - 3, 0)
        # Three blots in a corner are no matrix yet.
        unusual += CHANCE_CORNER * (self.lattice.kind == "spaced" and rows * cols <= 4 and not self.asks.any())
        return self._likeness(np.arange(rows * cols) != index) + evidence - unusual

    @cached_property
    def as_options(self) -> float:
        count = int(self.used.sum())
        if not 2 <= count <= MAX_OPTIONS:
            return -math.inf
        unusual = 0.7 * max(4 - count, 0) + 0.1 * max(count - 8, 0)
        return self._likeness(self.used) - unusual - MARKED_BLANK * bool(self.asks.any())

    def _likeness(self, cells: Flags) -> float:
        """The evidence that these are like cells: squarish, evenly set, each with a like amount of ink."""
        kind, (width, height) = self.lattice.kind, self.lattice.size
        drawn = np.log1p(self.amounts[cells & ~self.empty]).tolist()
        if len(drawn) < 2:
            return -math.inf
        mean = sum(drawn) / len(drawn)
        unlike = math.sqrt(sum((amount - mean) ** 2 for amount in drawn) / len(drawn))
        # An empty cell makes sense only if something shows where it is.
        empty = (int(cells.sum()) - len(drawn)) * (2.0 if kind == "spaced" else 0.6)
        frameless = MISSING_FRAME * int((cells & ~self.closed).sum()) * (kind == "framed")
        repeats = REPETITION * min(len(drawn) - 4, 6)
        oblong = 2 * abs(math.log(width / height))
        return SHOWN_BY[kind] * (self.lattice.fit - self.crossed) + repeats - oblong - 1.5 * unlike - empty - frameless


def _is_shaded(ink: Ink, zones: Floats) -> Flags:
    """Which zones are darker than the paper at two opposite corners."""
    xs, ys = zones.reshape(-1, 2, 2).clip(0, np.array(ink.grey.shape[::-1]) - 1).astype(int).T
    return np.asarray(ink.grey[ys, xs].max(axis=0) < ink.paper - 2 * FAINTEST)


def _if_rare(flags: Flags) -> Flags:
    """A sign that is in a quarter of the cells or more, and not in one alone, is a figure."""
    count = np.count_nonzero(flags)
    return flags & (count == 1 or count < len(flags) / 4)
