"""Chooses, among all lattices that a page suggests, the matrix and the options."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from autorel_observer.sheet.layout.pairing import Traits, mismatches
from autorel_observer.sheet.layout.survey import PAINTED, Survey

COVER = 12.0
"""The weight of the logarithm of the amount of ink that a layout explains."""
PLAUSIBLE_SCORE, PLAUSIBLE_COVER = 0.5, 0.1
BARE_SCORE = 2.0
"""What it takes if nothing but even spacing shows the cells and the blank."""
LEAST_AS_OPTIONS = -1.5
"""A good matrix and much ink must not make options of just anything."""
CHANCE_COVER = 0.8
"""A few of many scattered shapes may be in line by chance, but not most of them."""
CONVINCING_SCORE, CONVINCING_COVER = 3.0, 0.88
"""A layout that scores this much for each lattice, and holds this share of the ink, ends the search."""
FAIR_SCORE, NEAT, ALL_INK = 2.0, 0.7, 0.96
"""So does one that scores less, if its lattices fit neatly and leave next to nothing out."""
FRAMED_COVER = 0.5
"""Two lattices with frames or rules need only this share: the rest is the page around them."""
SURE_MATRIX = 5.0
WITHOUT_OPTIONS = 1.0
"""The cost of a sheet that has none."""
SAME_CELL = 0.25
"""Cells of two lattices are one if their centres are within this share of a cell."""


class Layout(NamedTuple):
    """The lattices that a picture is asked for, and the evidence of their form."""

    score: float
    parts: tuple[Survey, ...]

    @property
    def amount(self) -> float:
        return sum(part.amount for part in self.parts)

    def explains(self, total: float) -> bool:
        """Whether it is more than chance, on a page with this much ink."""
        least = CHANCE_COVER if all(part.may_be_chance for part in self.parts) else PLAUSIBLE_COVER
        bare = sum(part.lattice.kind == "spaced" and not part.is_signed for part in self.parts)
        return self.amount >= least * total and (bare < 2 or self.score >= BARE_SCORE)

    def convinces(self, total: float) -> bool:
        """Whether it is not worth looking for a better one."""
        if not self.parts:
            return False
        lattices, score = [part.lattice for part in self.parts], self.score / len(self.parts)
        is_neat = all(it.fit >= NEAT and not it.painted for it in lattices) and not self.parts[0].may_be_chance
        is_framed = sum(it.kind != "spaced" for it in lattices) == 2 and self.parts[0].has_clear_blank
        if score >= CONVINCING_SCORE:
            return self.amount > (FRAMED_COVER if is_framed else CONVINCING_COVER) * total
        return is_neat and score >= FAIR_SCORE and self.amount > ALL_INK * total


Chooser = Callable[[list[Survey]], Layout]
"""Picks the best layout that the lattices can make."""


def best_matrix(surveys: list[Survey]) -> Layout:
    return _best([Layout(found.as_matrix, (found,)) for found in surveys])


def best_options(surveys: list[Survey]) -> Layout:
    return _best([Layout(found.as_options, (found,)) for found in surveys])


def best_sheet(surveys: list[Survey]) -> Layout:
    """A matrix with options, or a matrix alone."""
    matrices = _matrices(surveys)
    alone = [Layout(found.as_matrix - WITHOUT_OPTIONS, (found,)) for found in matrices if not found.may_be_chance]
    return _best([_best_pair(matrices, [found for found in surveys if found.as_options >= LEAST_AS_OPTIONS]), *alone])


def _best_pair(matrices: list[Survey], choices: list[Survey]) -> Layout:
    most = max((found.as_options for found in choices), default=-math.inf)
    if not (matrices := [found for found in matrices if found.as_matrix + most + PAINTED >= PLAUSIBLE_SCORE]):
        return _best([])
    ours, theirs = Traits.of(matrices, (-1, 1)), Traits.of(choices, (1, -1))
    scores = ours.as_matrix + theirs.as_options - mismatches(ours, theirs)
    ranks = np.where(scores >= PLAUSIBLE_SCORE, scores + COVER * np.log1p(ours.amount + theirs.amount), -np.inf)
    row, column = divmod(int(ranks.argmax()), len(choices))
    return Layout(scores[row, column], (matrices[row], _framed_like(matrices[row], choices[column], choices)))


def _matrices(surveys: list[Survey]) -> list[Survey]:
    """Once a lattice with a question mark scores SURE_MATRIX, those without one are no candidates."""
    asking = [found for found in surveys if found.asks]
    return asking if any(found.as_matrix >= SURE_MATRIX for found in asking) else surveys


def _framed_like(matrix: Survey, options: Survey, surveys: list[Survey]) -> Survey:
    """Beside a framed matrix, framed options rather than the same as frameless, which explain their labels too."""
    if options.lattice.kind != "spaced" or matrix.lattice.kind == "spaced":
        return options
    centres, reach = options.lattice.centres[options.used], SAME_CELL * options.lattice.size
    twins = [
        found
        for found in surveys
        if found.lattice.kind == "framed"
        and found.as_options > 0
        and found.lattice.painted == matrix.lattice.painted
        and len(found.used) == len(centres)
        and (np.abs(found.lattice.centres[found.used] - centres) < reach).all()
    ]
    return max(twins, key=lambda found: found.amount, default=options)


def _best(layouts: list[Layout]) -> Layout:
    plausible = (layout for layout in layouts if layout.score >= PLAUSIBLE_SCORE)
    return max(plausible, key=lambda it: it.score + COVER * math.log1p(it.amount), default=Layout(-math.inf, ()))
