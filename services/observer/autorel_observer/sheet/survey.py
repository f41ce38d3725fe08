"""How much a lattice looks like a matrix, or like a set of options.

Scores are rough log odds, so that they can be added.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_observer.sheet.blanks import Signs
from autorel_observer.sheet.contents import Contents, Flags, held_amounts, look_into
from autorel_observer.sheet.ink import Ink
from autorel_observer.sheet.lattice import Lattice
from autorel_observer.sheet.page import Floats

SHOWN_BY = {"framed": 3.0, "ruled": 3.2, "spaced": 2.0}
PAINTED = 1.8
"""Tiles of a deep colour look like figures, unless one of them holds the question mark."""
REPETITION = 0.15
"""For each cell: any two things are evenly spaced, but ten are not so by chance."""
OBLONG, UNLIKE_INK = 2.0, 1.5
"""For each unit of the logarithm of a cell's aspect, and of the spread of the logarithms of the cells' ink."""
EMPTY_CELL = {"framed": 0.6, "ruled": 0.6, "spaced": 2.0}
"""An empty cell makes sense only if something shows where it is."""
MISSING_FRAME = 1.5
FEW, CHANCE_CORNER = 6, 1.2
"""Three blots in a corner, with no question mark, are hardly a matrix."""
STRAY_GAP = 5.0
"""Nor is a gap amid loosely spaced blots a blank."""
MARKED_BLANK, EMPTY_BLANK, CUT_OUT_BLANK, LETTERED_BLANK, NO_BLANK = 3.0, 2.0, 1.0, -1.5, -4.0
OPEN_END = -2.5
"""A single row needs no blank: what is asked is the figure that comes next."""
LAST_BLANK, FRAMED_BLANK = 0.5, 0.5


class Blank(NamedTuple):
    place: int
    """In reading order, from 0. It lies beyond the lattice if that is a series with an open end."""
    evidence: float


@dataclass(frozen=True, eq=False)
class Survey:
    """A lattice with what was seen in its cells."""

    lattice: Lattice
    contents: Contents
    amount: float
    """The ink that it explains."""

    @classmethod
    def of(cls, ink: Ink, lattice: Lattice, signs: Signs, figures: Floats | None = None) -> Self:
        """A frameless lattice explains only the `figures` among its marks, and no print."""
        contents = look_into(ink, lattice, signs)
        if figures is not None:
            amounts = np.minimum(contents.amounts, held_amounts(lattice, figures, ink.amounts(figures)))
        else:
            amounts = ink.amounts(lattice.with_frames)
        return cls(lattice, contents, float(amounts.sum()))

    def parted(self) -> tuple[Self, ...]:
        """A matrix and its options, if they are one grid: a square that ends in the blank, and the rows below it."""
        rows, cols = self.lattice.rows, self.lattice.cols
        if rows <= cols or self.blank.place != cols**2 - 1 or not 2 <= (rows - cols) * cols <= MAX_OPTIONS:
            return (self,)
        return tuple(
            replace(
                self,
                lattice=replace(self.lattice, rows=count, centres=self.lattice.centres[part], extent=None),
                contents=Contents._make(entries[..., part] for entries in self.contents),
            )
            for count, part in ((cols, slice(cols**2)), (rows - cols, slice(cols**2, None)))
        )

    @cached_property
    def closed(self) -> Flags:
        """Which cells have a frame on all sides."""
        return np.asarray(self.contents.sides.all(axis=0) & (self.lattice.kind != "spaced"))

    @cached_property
    def blank(self) -> Blank:
        """The last cell with the strongest sign of a blank."""
        contents, last = self.contents, len(self.closed) - 1
        # Bare paper beside a single row says nothing.
        shown = self.closed | (self.lattice.kind == "ruled" or min(self.lattice.rows, self.lattice.cols) > 1)
        for found, evidence in (
            (contents.asks, MARKED_BLANK),
            (contents.empty & shown, EMPTY_BLANK),
            (contents.cut_out, CUT_OUT_BLANK),
            (contents.lettered, LETTERED_BLANK),
        ):
            if found.any():
                place = int(np.flatnonzero(found)[-1])
                return Blank(place, evidence + LAST_BLANK * (place == last) + FRAMED_BLANK * bool(self.closed[place]))
        if self.lattice.rows == 1 and last + 1 < MAX_SIDE and not contents.empty[last]:
            return Blank(last + 1, OPEN_END)
        return Blank(last, NO_BLANK)

    @property
    def has_clear_blank(self) -> bool:
        """Whether the blank is more than a gap in a row of frames."""
        return self.lattice.kind == "ruled" or bool((self.closed | self.contents.asks)[self._at_blank].any())

    @property
    def may_be_chance(self) -> bool:
        """Whether it is a few blots in line, with no frame and no question mark."""
        return self.lattice.kind == "spaced" and len(self.closed) <= FEW and not self.contents.asks.any()

    @property
    def cutout(self) -> float | None:
        """The height of an outline that marks the blank among frameless cells."""
        return (float(self.contents.outlines[self._at_blank].sum()) or None) if self.lattice.kind == "spaced" else None

    @property
    def has_unframed_blank(self) -> bool:
        """Whether the blank lacks the frame that the other cells have."""
        return self.lattice.kind == "framed" and not self.closed[self._at_blank].any()

    @cached_property
    def used(self) -> Flags:
        """Which places hold an option: those at the ends of the last row may have neither ink nor a frame."""
        used = ~self.contents.empty | self.closed | (self.lattice.rows == 1 and self.lattice.kind == "ruled")
        start = (self.lattice.rows - 1) * self.lattice.cols
        last = used[start:]
        used[start:] = np.logical_or.accumulate(last) & np.logical_or.accumulate(last[::-1])[::-1]
        used[:start] = True
        return used

    @cached_property
    def as_matrix(self) -> float:
        rows, cols, count = self.lattice.rows, self.lattice.cols, len(self.closed)
        if count != rows * cols or count < 3 or max(rows, cols) > MAX_SIDE:
            return -math.inf
        unusual = (rows != cols) + (cols == 1) + 0.4 * max(rows - 3, 0) + 0.2 * max(cols - 3, 0)
        if self.lattice.kind == "spaced" and not self.contents.asks.any():
            unusual += CHANCE_CORNER * (rows == cols == 2) + STRAY_GAP * (1 - self.lattice.fit) * (
                self.blank.place < count - 1
            )
        return self._likeness(~self._at_blank) + self.blank.evidence - unusual

    @cached_property
    def as_options(self) -> float:
        count = int(self.used.sum())
        if not 2 <= count <= MAX_OPTIONS:
            return -math.inf
        unusual = 0.7 * max(4 - count, 0) + 0.1 * max(count - 8, 0)
        return self._likeness(self.used) - unusual - MARKED_BLANK * bool(self.contents.asks.any())

    @property
    def _at_blank(self) -> Flags:
        return np.asarray(np.arange(len(self.closed)) == self.blank.place)

    def _likeness(self, cells: Flags) -> float:
        """The evidence that these are like cells: squarish, evenly set, each with a like amount of ink."""
        kind, (width, height) = self.lattice.kind, self.lattice.size
        drawn = np.log1p(self.contents.amounts[cells & ~self.contents.empty])
        if len(drawn) < 2:
            return -math.inf
        crossed = self.contents.sides.mean() if kind == "spaced" else 0
        frameless = np.count_nonzero(cells & ~self.closed) if kind == "framed" else 0
        return float(
            SHOWN_BY[kind] * (self.lattice.fit - crossed)
            + REPETITION * min(len(drawn) - 4, 6)
            - OBLONG * abs(math.log(width / height))
            - UNLIKE_INK * drawn.std()
            - EMPTY_CELL[kind] * (np.count_nonzero(cells) - len(drawn))
            - MISSING_FRAME * frameless
            - PAINTED * (self.lattice.painted and not (self.closed & self.contents.asks).any())
        )
