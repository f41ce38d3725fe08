"""Chooses, among all lattices that a page suggests, the matrix and the options."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from autorel_observer.sheet.blanks import find_signs
from autorel_observer.sheet.frames import framed_lattices
from autorel_observer.sheet.ink import Ink
from autorel_observer.sheet.lattice import Lattice
from autorel_observer.sheet.rules import ruled_lattices
from autorel_observer.sheet.spacing import spaced_lattices
from autorel_observer.sheet.survey import Survey
from autorel_observer.text import TextReader

COVER = 12.0
"""The weight of the logarithm of the amount of ink that a layout explains."""
CONVINCING_SCORE, CONVINCING_COVER = 3.0, 0.55
"""Frames and rules that score this much for each lattice, and hold this share of the ink, end the search."""
PLAUSIBLE_SCORE, PLAUSIBLE_COVER = 0.5, 0.1
SHORTLIST = 16


class Layout(NamedTuple):
    """The lattices that a picture is asked for, and the evidence of their form."""

    score: float
    parts: tuple[Survey, ...]

    @property
    def amount(self) -> float:
        return sum(part.amount for part in self.parts)

    @property
    def rank(self) -> float:
        return self.score + COVER * math.log1p(self.amount)


Chooser = Callable[[list[Survey]], Iterable[Layout]]
"""Lists the layouts that the lattices could make."""


def find_layout(ink: Ink, text: TextReader, choose: Chooser) -> tuple[Survey, ...]:
    """The lattices of the best layout; none if nothing on the page is plausible."""
    signs, total = find_signs(ink, text), np.count_nonzero(ink.edges)
    surveys = [Survey(ink, lattice, signs) for lattice in (*ruled_lattices(ink), *framed_lattices(ink))]
    best = _best(choose(surveys))
    if not best.parts or best.score < CONVINCING_SCORE * len(best.parts) or best.amount < CONVINCING_COVER * total:
        taken = [layout.parts[0].lattice for layout in _shortlist([*matrices(surveys), *option_sets(surveys)])[:2]]
        surveys += [Survey(ink, lattice, signs) for lattice in spaced_lattices(ink, taken, signs.cutouts)]
        best = _best(choose(surveys))
    return best.parts if best.amount >= PLAUSIBLE_COVER * total else ()


def matrices(surveys: list[Survey]) -> Iterable[Layout]:
    return (Layout(found.as_matrix, (found,)) for found in surveys)


def option_sets(surveys: list[Survey]) -> Iterable[Layout]:
    return (Layout(found.as_options, (found,)) for found in surveys)


def sheets(surveys: list[Survey]) -> Iterable[Layout]:
    """A matrix with options, or a matrix alone."""
    choices = _shortlist(option_sets(surveys))
    for matrix in _shortlist(matrices(surveys)):
        yield matrix
        for options in choices:
            pairing = _pairing(matrix.parts[0].lattice, options.parts[0].lattice)
            yield Layout(matrix.score + options.score + pairing, matrix.parts + options.parts)


def _best(layouts: Iterable[Layout]) -> Layout:
    plausible = (layout for layout in layouts if layout.score >= PLAUSIBLE_SCORE)
    return max(plausible, key=lambda layout: layout.rank, default=Layout(-math.inf, ()))


def _shortlist(layouts: Iterable[Layout]) -> list[Layout]:
    """The likeliest halves of a sheet. Ink counts less here, or lattices that span both would crowd them out."""
    possible = (layout for layout in layouts if layout.score > -math.inf)
    return sorted(possible, key=lambda layout: -layout.score - COVER / 4 * math.log1p(layout.amount))[:SHORTLIST]


def _pairing(matrix: Lattice, options: Lattice) -> float:
    """Options are cells like the matrix's, set apart from it, and usually after it."""
    after, before = options.bounds[:2] - matrix.bounds[2:], matrix.bounds[:2] - options.bounds[2:]
    distances = np.maximum(after, before)
    axis = int(distances.argmax())
    distance, side = distances[axis], float(matrix.size[axis])
    both_bounded = "spaced" not in (matrix.kind, options.kind)
    if distance < -(0.03 if both_bounded else 0.3) * side:
        return -math.inf
    wider, taller = np.log(options.size / matrix.size)
    unlike = 0.75 * abs(wider + taller) + (4 if both_bounded else 1) * abs(wider - taller)
    apart = (distance - max(matrix.gaps[axis], options.gaps[axis])) / side
    crowded = 4 * min(max(1 - 8 * apart, 0), 1) if matrix.kind == options.kind else 0
    return float(-unlike - crowded - 0.7 * (before[axis] > after[axis]))
