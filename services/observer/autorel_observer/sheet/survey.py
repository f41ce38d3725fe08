"""What the cells of a lattice hold, and how much it looks like a matrix or like a set of options.

Scores are rough log odds, so that they can be added.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_observer.sheet.ink import Ink, around, hull, middles, sizes, within
from autorel_observer.sheet.lattice import Lattice
from autorel_observer.sheet.page import Floats
from autorel_observer.text import TextReader

INNER = 0.8
"""The share of a cell's side that is clear of its frame."""
SPECKS = 0.1
"""A cell is empty if it has fewer edge pixels than this share of its side."""
SHOWN_BY = {"framed": 3.0, "ruled": 3.2, "spaced": 2.0}
MAX_QUESTION_MARKS = 24
MARKED_BLANK, EMPTY_BLANK, OUTLINED_BLANK, NO_BLANK = 3.0, 2.0, 0.0, -5.0


@dataclass(frozen=True, eq=False)
class Survey:
    """A lattice with what was seen in each of its cells."""

    lattice: Lattice
    amounts: Floats
    """Edge pixels, frames included."""
    empty: NDArray[np.bool_]
    hollow: NDArray[np.bool_]
    """Whether there is nothing but an outline around bare paper."""
    asks: NDArray[np.bool_]
    """Whether there is nothing but a question mark."""

    @cached_property
    def blank(self) -> tuple[int, float]:
        """The index of the likeliest blank, and the evidence for it."""
        for found, evidence in (self.asks, MARKED_BLANK), (self.empty, EMPTY_BLANK), (self.hollow, OUTLINED_BLANK):
            if found.any():
                index = int(np.flatnonzero(found)[-1])
                return index, evidence + 0.5 * (index == len(found) - 1)
        return len(self.empty) - 1, NO_BLANK

    @cached_property
    def count(self) -> int:
        """The number of options: a short last row leaves places with neither ink nor a frame."""
        places = len(self.empty)
        if self.lattice.rows == 1:
            return places
        unused = self.empty & (self.amounts < 3 * self.lattice.size.min())
        return max(places - self.lattice.cols + 1, places - int(np.argmin(unused[::-1])))

    @cached_property
    def as_matrix(self) -> float:
        rows, cols = self.lattice.rows, self.lattice.cols
        if len(self.empty) != rows * cols or rows * cols < 3 or max(rows, cols) > MAX_SIDE:
            return -math.inf
        index, evidence = self.blank
        others = self.empty.sum() - self.empty[index] + 3 * (self.asks.sum() - self.asks[index])
        shape = (rows != cols) + (cols == 1) + 0.5 * max(rows - 3, 0) + 0.3 * max(cols - 3, 0)
        return self._own + evidence - shape - self._emptiness * float(others)

    @cached_property
    def as_options(self) -> float:
        count = self.count
        if not 2 <= count <= MAX_OPTIONS or self.empty[:count].all():
            return -math.inf
        unusual = 0.7 * max(4 - count, 0) + 0.3 * max(count - 8, 0) + 0.3 * (len(self.empty) - count)
        return self._own - unusual - self._emptiness * float(self.empty[:count].sum()) - 3 * float(self.asks.sum())

    @property
    def _emptiness(self) -> float:
        """The cost of an empty cell, which makes sense only if something shows where it is."""
        return 2.0 if self.lattice.kind == "spaced" else 0.8

    @cached_property
    def _own(self) -> float:
        width, height = self.lattice.size
        drawn = np.log1p(self.amounts[~self.empty & ~self.asks])
        unlike = float(drawn.std()) if len(drawn) else math.inf
        return SHOWN_BY[self.lattice.kind] * self.lattice.fit - 2 * abs(math.log(width / height)) - 1.5 * unlike


def survey(ink: Ink, lattice: Lattice, questions: Floats) -> Survey:
    """Looks into each cell. `questions` are the bounds of the page's question marks."""
    whole, inner, core = (around(lattice.centres, lattice.size * share) for share in (1.0, INNER, INNER / 2))
    amounts, inside, central = ink.amounts(np.concatenate([whole, inner, core])).reshape(3, -1)
    specks = SPECKS * lattice.size.min()
    asked = within(questions, whole) @ ink.amounts(questions)
    asks = (asked > 0) & (central <= asked + specks)
    empty = (amounts if lattice.kind == "spaced" else inside) < specks
    if lattice.kind != "spaced" and empty.sum() > 1:  # some may have ink beside the frame alone
        empty &= amounts <= amounts[empty].min() + 4 * lattice.size.min()
    hollow = (central < specks) & (within(ink.marks, whole).sum(axis=1) <= 1)
    return Survey(lattice, amounts, empty, hollow, asks)


def question_marks(ink: Ink, text: TextReader) -> Floats:
    """The bounds of each question mark: a hook, with a dot below it, that the reader knows."""
    size = sizes(ink.marks)
    hooks = ink.marks[(size[:, 1] >= 7) & (size[:, 0] < 1.25 * size[:, 1]) & (size[:, 1] < 3 * size[:, 0])]
    width, height = sizes(hooks).T
    below = np.column_stack([hooks[:, 0], hooks[:, 3] - 1, hooks[:, 2], hooks[:, 3] + 0.7 * height])
    dots = within(ink.marks, below) & (size[:, 0] <= 0.65 * width[:, None])
    dots &= np.abs(middles(ink.marks)[:, 0] - middles(hooks)[:, :1]) <= 0.25 * width[:, None]
    found = [hull(np.vstack([hooks[k], ink.marks[dots[k]]])) for k in np.flatnonzero(dots.sum(axis=1) == 1)]
    found = found[:MAX_QUESTION_MARKS]
    readings = text.glyphs([ink.crop(bounds) for bounds in found])
    return np.reshape([bounds for bounds, p in zip(found, readings, strict=True) if p.get("?", 0) > 0.5], (-1, 4))
