"""Chooses, among all lattices that a page suggests, the matrix and the options."""

import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from autorel_observer.sheet.layout.pairing import mismatch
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


NO_LAYOUT = Layout(-math.inf, ())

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
    best, least = NO_LAYOUT, -math.inf
    for matrix, options in product(matrices, choices):
        score = matrix.as_matrix + options.as_options
        if score + PAINTED < PLAUSIBLE_SCORE:
            continue
        cover = _cover(matrix.amount + options.amount)
        if score + PAINTED + cover > least:  # else no pairing could make it the best
            score -= mismatch(matrix, options)
            if score >= PLAUSIBLE_SCORE and score + cover > least:
                best, least = Layout(score, (matrix, options)), score + cover
    if not best.parts:
        return best
    matrix, options = best.parts
    return Layout(best.score, (matrix, _framed_like(matrix, options, choices)))


def _matrices(surveys: list[Survey]) -> list[Survey]:
    """Once a lattice with a question mark scores SURE_MATRIX, those without one are no candidates."""
    asking = [found for found in surveys if found.asks]
    return asking if any(found.as_matrix >= SURE_MATRIX for found in asking) else surveys


def _framed_like(matrix: Survey, options: Survey, surveys: list[Survey]) -> Survey:
    """Beside a framed matrix, framed options rather than the same as frameless, which explain their labels too."""
    if options.lattice.kind != "spaced" or matrix.lattice.kind == "spaced":
        return options
    twins = [
        found
        for found in surveys
        if found.lattice.kind == "framed"
        and found.as_options > 0
        and found.lattice.painted == matrix.lattice.painted
        and _has_the_cells_of(found, options)
    ]
    return max(twins, key=lambda found: found.amount, default=options)


def _has_the_cells_of(found: Survey, options: Survey) -> bool:
    own, theirs = (it.lattice.only(it.used).centres for it in (found, options))
    across, down = (SAME_CELL * side for side in options.lattice.size)
    pairs = zip(own, theirs, strict=True)
    return len(own) == len(theirs) and all(abs(a[0] - b[0]) < across and abs(a[1] - b[1]) < down for a, b in pairs)


def _best(layouts: list[Layout]) -> Layout:
    plausible = (layout for layout in layouts if layout.score >= PLAUSIBLE_SCORE)
    return max(plausible, key=lambda it: it.score + _cover(it.amount), default=NO_LAYOUT)


def _cover(amount: float) -> float:
    return COVER * math.log1p(amount)
