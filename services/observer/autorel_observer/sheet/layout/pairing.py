"""How well two lattices go together: options are cells like the matrix's, set apart from it, and usually after it."""

import math
from typing import NamedTuple, Self

import numpy as np

from autorel_observer.sheet.bounds import Flags, Floats
from autorel_observer.sheet.layout.survey import PAINTED, Survey

APART, CROWDED = 0.125, 4.0
"""Two lattices may be halves of one, at a cost up to CROWDED, unless they lie APART cells farther than their cells."""
OTHER_GAP = 0.06
"""Nor are they halves of one if their gaps differ by this share of a cell."""
USUAL_RESCALING, AIRY = math.log(1.6), math.log(1.2)
OPTIONS_FIRST = 0.7
OVERLAP, FRAMELESS_OVERLAP = 0.03, 0.3
"""In cells. Frameless cells are only roughly placed so far."""
SLIGHT = 0.08
"""A few blots in line are no partner for a lattice if they have less than this share of its ink."""
KINDS = ("framed", "ruled", "spaced")
RULED, SPACED = KINDS.index("ruled"), KINDS.index("spaced")


class Traits(NamedTuple):
    """Of many surveys: as matrices down a column, or as options along a row, so that they broadcast to all pairs."""

    as_matrix: Floats
    as_options: Floats
    amount: Floats
    may_be_chance: Floats
    kind: Floats
    painted: Floats
    start: Floats
    """This and the rest have a first axis for across and down."""
    end: Floats
    size: Floats
    gaps: Floats

    @classmethod
    def of(cls, surveys: list[Survey], shape: tuple[int, int]) -> Self:
        table = np.array([_row(survey) for survey in surveys]).T
        return cls(*table[:6].reshape(6, *shape), *table[6:].reshape(4, 2, *shape))


def _row(survey: Survey) -> list[float]:
    lattice = survey.lattice
    return [
        *(survey.as_matrix, survey.as_options, survey.amount, survey.may_be_chance),
        *(KINDS.index(lattice.kind), lattice.painted),
        *(lattice.bounds.tolist() + lattice.size.tolist() + lattice.gaps.tolist()),
    ]


def mismatches(matrix: Traits, options: Traits) -> Floats:
    """The cost of each matrix (a row) with each set of options (a column)."""
    bounded = (matrix.kind != SPACED) & (options.kind != SPACED)
    after, before = (options.start - matrix.end) / matrix.size, (matrix.start - options.end) / matrix.size
    distance = np.maximum(after, before)
    apart = (distance - np.fmax(np.fmin(matrix.gaps, options.gaps), 0) / matrix.size).max(axis=0)
    crowded = np.minimum(np.maximum(1 - apart / APART, 0), 1) * (matrix.kind == options.kind) * (matrix.kind != RULED)
    crowded *= ~(np.abs(matrix.gaps - options.gaps) > OTHER_GAP * matrix.size).any(axis=0)
    costs = (
        _unlike(matrix, options, bounded) + CROWDED * crowded + OPTIONS_FIRST * (before.max(axis=0) > after.max(axis=0))
    )
    costs -= PAINTED * matrix.painted * options.painted  # options may be painted as the matrix's cells are
    overlaps = distance.max(axis=0) < -np.where(bounded, OVERLAP, FRAMELESS_OVERLAP)
    return np.where(overlaps | _is_slight(matrix, options) | _is_slight(options, matrix), np.inf, costs)


def _unlike(matrix: Traits, options: Traits, bounded: Flags) -> Floats:
    """The cost of cells of another size and shape. A frameless cell may be mostly gap."""
    wider, taller = np.log(options.size / matrix.size)
    rescaled = np.abs(wider + taller) / 2
    rescaled -= np.minimum(rescaled, AIRY) * ((matrix.kind == SPACED) & (options.kind != SPACED) & (wider < 0))
    stretched = np.where(bounded, 4, 1) * np.abs(wider - taller)
    return np.asarray(1.5 * rescaled + 5 * np.maximum(rescaled - USUAL_RESCALING, 0) + stretched)


def _is_slight(these: Traits, those: Traits) -> Flags:
    return np.asarray((these.may_be_chance > 0) & (these.amount < SLIGHT * those.amount))
