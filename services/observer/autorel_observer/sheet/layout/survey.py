"""How much a lattice looks like a matrix, or like a set of options.

Scores are rough log odds, so that they can be added.
"""

import math
from dataclasses import replace
from typing import NamedTuple, Self

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_observer.sheet.layout.contents import Content
from autorel_observer.sheet.layout.lattice import Lattice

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
LABEL_ROW, LABEL_INK = 3.0, 0.45
"""The cost of taking the labels for a row of cells, and the most ink that they have beside a drawing."""
FEW, CHANCE_CORNER = 6, 1.2
"""Three blots in a corner, with no question mark, are hardly a matrix."""
STRAY_GAP = 5.0
"""Nor is a gap amid loosely spaced blots a blank."""
MARKED_BLANK, EMPTY_BLANK, SHADED_BLANK, CUT_OUT_BLANK, DOUBTFUL_BLANK, NO_BLANK = 3.0, 2.0, 1.5, 1.0, -1.5, -4.0
FILLS_FRAME = 0.8
"""A smaller empty outline in a frame is more likely a figure than a cut-out."""
OPEN_END = -2.5
"""A single row needs no blank: what is asked is the figure that comes next."""
LAST_BLANK, FRAMED_BLANK = 0.5, 0.5
SHADED_OPTION = 2.0
"""A plain, shaded tile at the end is a blank rather than an option."""


class Blank(NamedTuple):
    place: int
    """In reading order, from 0. It lies beyond the lattice if that is a series with an open end."""
    evidence: float


def _excess(count: int) -> int:
    """A fourth row or column may be the options'. A grid of many more is no such mistake."""
    return min(max(count - 3, 0), 3)


class Survey:
    """A lattice with what was seen in its cells, and its scores."""

    def __init__(self, lattice: Lattice, contents: list[Content], amount: float) -> None:
        """`amount` is the ink that it explains."""
        self.lattice, self.contents, self.amount = lattice, contents, amount
        self._closed = [
            lattice.kind != "spaced" and (cell.sides == 4 or (lattice.pale and not cell.empty)) for cell in contents
        ]
        self.asks = any(content.asks for content in contents)
        self.blank, self.used = self._blank(), self._used()
        self.as_matrix, self.as_options = self._as_matrix(), self._as_options()

    def parted(self) -> tuple[Self, ...]:
        """A matrix and its options, if they are one grid: a square that ends in the blank, and the rows below it."""
        lattice, rows, cols = self.lattice, self.lattice.rows, self.lattice.cols
        if rows <= cols or self.blank.place != cols**2 - 1 or not 2 <= (rows - cols) * cols <= MAX_OPTIONS:
            return (self,)
        return tuple(
            type(self)(replace(lattice, rows=count, centres=lattice.centres[part], extent=None), self.contents[part], 0)
            for count, part in ((cols, slice(cols**2)), (rows - cols, slice(cols**2, None)))
        )

    @property
    def has_clear_blank(self) -> bool:
        """Whether the blank is more than a gap in a row of frames."""
        is_shown = self.lattice.kind == "ruled" or self._has_framed_blank or self.asks
        return is_shown and self.blank.evidence > 0

    @property
    def is_signed(self) -> bool:
        """Whether something was drawn to mark the blank."""
        return self.asks or self.cutout is not None or self.contents[-1].underlined

    @property
    def may_be_chance(self) -> bool:
        """Whether it is a few blots in line, with no frame and no question mark."""
        return self.lattice.kind == "spaced" and len(self.contents) <= FEW and not self.asks

    @property
    def cutout(self) -> float | None:
        """The height of an outline that marks the blank among frameless cells."""
        is_frameless = self.lattice.kind == "spaced" and self.blank.place < len(self.contents)
        return (self.contents[self.blank.place].outline or None) if is_frameless else None

    @property
    def has_unframed_blank(self) -> bool:
        """Whether the blank lacks the frame that the other cells have."""
        return self.lattice.kind == "framed" and not self._has_framed_blank

    @property
    def _has_framed_blank(self) -> bool:
        return self.blank.place < len(self.contents) and self._closed[self.blank.place]

    def _blank(self) -> Blank:
        """The last cell with the strongest sign of a blank."""
        lattice, last = self.lattice, len(self.contents) - 1
        # Bare paper beside a single row says nothing.
        shown = lattice.kind == "ruled" or min(lattice.rows, lattice.cols) > 1
        signs = []
        for place, (cell, closed) in enumerate(zip(self.contents, self._closed, strict=True)):
            if cell.asks:
                signs.append((MARKED_BLANK, place))
            elif cell.underlined or (cell.empty and (shown or closed)):
                signs.append((EMPTY_BLANK, place))
            elif cell.shaded:
                signs.append((SHADED_BLANK, place))
            elif cell.cut_out and not (closed and cell.outline < FILLS_FRAME * lattice.size[1]):
                signs.append((CUT_OUT_BLANK, place))
            elif cell.cut_out or cell.lettered:
                signs.append((DOUBTFUL_BLANK, place))
        if signs:
            evidence, place = max(signs)
            return Blank(place, evidence + LAST_BLANK * (place == last) + FRAMED_BLANK * self._closed[place])
        if lattice.rows == 1 and last + 1 < MAX_SIDE and not self.contents[last].empty:
            return Blank(last + 1, OPEN_END)
        return Blank(last, NO_BLANK)

    def _used(self) -> list[int]:
        """The places that hold an option: those at the ends of the last row may have neither ink nor a frame."""
        lattice, count = self.lattice, len(self.contents)
        if lattice.rows == 1 and lattice.kind == "ruled":
            return list(range(count))
        start = (lattice.rows - 1) * lattice.cols
        shown = [place for place in range(start, count) if self._closed[place] or not self.contents[place].empty]
        return [*range(start), *(range(shown[0], shown[-1] + 1) if shown else ())]

    def _as_matrix(self) -> float:
        lattice, rows, cols, count = self.lattice, self.lattice.rows, self.lattice.cols, len(self.contents)
        if count != rows * cols or count < 3 or max(rows, cols) > MAX_SIDE:
            return -math.inf
        unusual = (rows != cols) + (cols == 1) + 0.4 * _excess(rows) + 0.2 * _excess(cols)
        if lattice.kind == "spaced" and not self.asks:
            unusual += CHANCE_CORNER * (rows == cols == 2)
            unusual += STRAY_GAP * (1 - lattice.fit) * (self.blank.place < count - 1)
        known = [place for place in range(count) if place != self.blank.place]
        return self._likeness(known) + self.blank.evidence - unusual

    def _as_options(self) -> float:
        if not 2 <= (count := len(self.used)) <= MAX_OPTIONS:
            return -math.inf
        unusual = 0.7 * max(4 - count, 0) + 0.1 * max(count - 8, 0)
        unusual += SHADED_OPTION * self.contents[self.used[-1]].shaded
        return self._likeness(self.used) - unusual - MARKED_BLANK * self.asks

    def _has_row_of_labels(self) -> bool:
        """Whether the first or the last row is of tiny marks, far lighter than any drawing of the others."""
        cols, drawn = self.lattice.cols, [cell for cell in self.contents if not cell.empty]
        return any(
            all(cell.tiny for cell in row)
            and max(cell.amount for cell in row) < LABEL_INK * min(cell.amount for cell in rest)
            for row, rest in ((drawn[:cols], drawn[cols:]), (drawn[-cols:], drawn[:-cols]))
            if rest
        )

    def _likeness(self, places: list[int]) -> float:
        """The evidence that these are like cells: squarish, evenly set, each with a like amount of ink."""
        lattice, cells = self.lattice, self.contents
        kind, (width, height) = lattice.kind, lattice.size
        drawn = [math.log1p(cells[place].amount) for place in places if not cells[place].empty]
        if len(drawn) < 2:
            return -math.inf
        spread = math.dist(drawn, [sum(drawn) / len(drawn)] * len(drawn)) / math.sqrt(len(drawn))
        crossed = sum(cell.sides for cell in cells) / (4 * len(cells)) if kind == "spaced" else 0
        frameless = sum(not self._closed[place] for place in places) if kind == "framed" else 0
        return (
            SHOWN_BY[kind] * (lattice.fit - crossed)
            + REPETITION * min(len(drawn) - 4, 6)
            - OBLONG * abs(math.log(width / height))
            - UNLIKE_INK * spread
            - EMPTY_CELL[kind] * (len(places) - len(drawn))
            - LABEL_ROW * (kind == "spaced" and self._has_row_of_labels())
            - MISSING_FRAME * frameless
            - PAINTED * (lattice.painted and not (self.asks and self._has_framed_blank))
        )
