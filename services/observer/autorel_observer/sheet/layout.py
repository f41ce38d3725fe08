"""Chooses, among all lattices that a page suggests, the matrix and the options."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from autorel_observer.sheet.frames import framed_lattices
from autorel_observer.sheet.ink import Ink
from autorel_observer.sheet.lattice import Lattice
from autorel_observer.sheet.rules import ruled_lattices
from autorel_observer.sheet.spacing import spaced_lattices
from autorel_observer.sheet.survey import Survey, question_marks, survey
from autorel_observer.text import TextReader

COVER = 8.0
"""The weight of the logarithm of the share of the page's ink that a layout explains."""
CONVINCING = 2.5
"""For each lattice of a layout. Frames and rules that score this much end the search."""
PLAUSIBLE = -1.5
SHORTLIST = 10


class Layout(NamedTuple):
    """The lattices that a picture was asked for; the score is of all the evidence for them."""

    score: float
    lattices: tuple[Survey, ...]


Chooser = Callable[[list[Survey], float], Iterable[Layout]]
"""Lists layouts, given the surveyed lattices and the amount of ink on the page."""


def find_layout(ink: Ink, text: TextReader, choose: Chooser) -> tuple[Survey, ...]:
    """The lattices of the best layout; none if nothing on the page is plausible."""
    questions = question_marks(ink, text)
    total = float(np.count_nonzero(ink.edges))
    surveys = [survey(ink, lattice, questions) for lattice in (*ruled_lattices(ink), *framed_lattices(ink))]
    best = _best(choose(surveys, total))
    if not best.lattices or best.score < CONVINCING * len(best.lattices):
        taken = [found.lattice for found in _shortlist(surveys, lambda s: max(s.as_matrix, s.as_options))[:2]]
        surveys += [survey(ink, lattice, questions) for lattice in spaced_lattices(ink, taken)]
        best = _best(choose(surveys, total))
    return best.lattices if best.score >= PLAUSIBLE else ()


def matrices(surveys: list[Survey], total: float) -> Iterable[Layout]:
    return (Layout(found.as_matrix + _cover(total, found), (found,)) for found in surveys)


def option_sets(surveys: list[Survey], total: float) -> Iterable[Layout]:
    return (Layout(found.as_options + _cover(total, found), (found,)) for found in surveys)


def sheets(surveys: list[Survey], total: float) -> Iterable[Layout]:
    """A matrix with options, or a matrix alone."""
    yield from matrices(surveys, total)
    choices = _shortlist(surveys, lambda found: found.as_options)
    for matrix in _shortlist(surveys, lambda found: found.as_matrix):
        for options in choices:
            if (pairing := _pairing(matrix.lattice, options.lattice)) > -math.inf:
                score = matrix.as_matrix + options.as_options + pairing + _cover(total, matrix, options)
                yield Layout(score, (matrix, options))


def _best(layouts: Iterable[Layout]) -> Layout:
    return max(layouts, key=lambda layout: layout.score, default=Layout(-math.inf, ()))


def _shortlist(surveys: list[Survey], role: Callable[[Survey], float]) -> list[Survey]:
    ranked = sorted(surveys, key=lambda found: -role(found) - math.log1p(found.amounts.sum()))
    return ranked[: 2 * SHORTLIST]


def _cover(total: float, *surveys: Survey) -> float:
    return COVER * math.log((1 + sum(found.amounts.sum() for found in surveys)) / (1 + total))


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
