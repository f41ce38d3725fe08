"""Chooses, among all lattices that a page suggests, the matrix and the options."""

import math
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.sheet.bounds import Floats
from autorel_observer.sheet.layout.blanks import find_signs
from autorel_observer.sheet.layout.frames import framed_lattices
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.layout.rules import ruled_lattices
from autorel_observer.sheet.layout.spacing import SpacingSearch, even_lattices
from autorel_observer.sheet.layout.survey import PAINTED, Survey
from autorel_observer.sheet.scanning.clutter import is_clutter
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.text import TextReader

COVER = 12.0
"""The weight of the logarithm of the amount of ink that a layout explains."""
PLAUSIBLE_SCORE, PLAUSIBLE_COVER = 0.5, 0.1
CHANCE_COVER, LEAST_CHANCE_COVER = 0.8, 0.05
"""A few of many scattered shapes may be in line by chance, but not most of them."""
CONVINCING_SCORE, CONVINCING_COVER = 3.0, 0.88
"""A layout that scores this much for each lattice, and holds this share of the ink, ends the search."""
FRAMED_COVER = 0.5
"""Two lattices with frames or rules need only this share: the rest is the page around them."""
SEARCH_ROUNDS = (4, 16, 16, 12)
"""How many regions each round of the search for frameless cells tries."""
APART, CROWDED = 0.125, 4.0
"""Two lattices may be halves of one, at a cost up to CROWDED, unless they lie APART cells farther than their cells."""
USUAL_RESCALING, AIRY = math.log(1.6), math.log(1.2)
OPTIONS_FIRST, WITHOUT_OPTIONS = 0.7, 1.0


class Layout(NamedTuple):
    """The lattices that a picture is asked for, and the evidence of their form."""

    score: float
    parts: tuple[Survey, ...]

    @property
    def amount(self) -> float:
        return sum(part.amount for part in self.parts)

    def explains(self, total: float) -> bool:
        doubtful = [part.amount for part in self.parts if part.may_be_chance]
        least = CHANCE_COVER if len(doubtful) == len(self.parts) else PLAUSIBLE_COVER
        return self.amount >= least * total and min(doubtful, default=total) >= LEAST_CHANCE_COVER * total

    def convinces(self, total: float) -> bool:
        framed = sum(part.lattice.kind != "spaced" for part in self.parts) == 2 and self.parts[0].has_clear_blank
        cover = FRAMED_COVER if framed else CONVINCING_COVER
        return self.amount > cover * total and self.score >= CONVINCING_SCORE * len(self.parts)


Chooser = Callable[[list[Survey]], Layout]
"""Picks the best layout that the lattices can make."""


def find_layout(ink: Ink, text: TextReader, choose: Chooser) -> tuple[Survey, ...]:
    """The lattices of the best layout; none if nothing on the page is plausible."""
    signs, total = find_signs(ink, text), float(cv2.countNonZero(ink.edges))
    surveys = [
        Survey.of_bounded(ink, lattice, signs) for lattice in (*ruled_lattices(ink), *framed_lattices(ink, ink.traces))
    ]
    if not (best := choose(surveys)).convinces(total) and ink.is_on_paper:
        surveys += [Survey.of_bounded(ink, lattice, signs) for lattice in framed_lattices(ink, ink.enclosures())]
        best = choose(surveys)
    if not best.convinces(total) and ink.is_on_paper:
        clutter = is_clutter(ink)
        figures, total = ink.marks[~clutter], total - ink.mark_amounts[clutter].sum()
        search = SpacingSearch(figures, signs.cutouts)
        height, width = ink.grey.shape
        surveys += [
            Survey.of_spaced(ink, lattice, signs, ~clutter) for lattice in even_lattices(width, height, figures)
        ]
        for regions in SEARCH_ROUNDS:
            leads = dict.fromkeys([*best.parts, *best_matrix(surveys).parts, *best_options(surveys).parts])
            found = search.beside([lead.lattice for lead in leads], regions)
            surveys += [Survey.of_spaced(ink, lattice, signs, ~clutter) for lattice in found]
            if (best := choose(surveys)).convinces(total):
                break
    return best.parts if best.explains(total) else ()


def best_matrix(surveys: list[Survey]) -> Layout:
    return _best([Layout(found.as_matrix, (found,)) for found in surveys])


def best_options(surveys: list[Survey]) -> Layout:
    return _best([Layout(found.as_options, (found,)) for found in surveys])


def best_sheet(surveys: list[Survey]) -> Layout:
    """A matrix with options, or a matrix alone."""
    if not surveys:
        return _best([])
    as_matrix, as_options, amounts = np.array([(s.as_matrix, s.as_options, s.amount) for s in surveys]).T
    scores = as_matrix[:, None] + as_options + _pairings([found.lattice for found in surveys])
    ranks = np.where(scores >= PLAUSIBLE_SCORE, scores + COVER * np.log1p(amounts[:, None] + amounts), -np.inf)
    matrix, options = np.unravel_index(ranks.argmax(), ranks.shape)
    alone = [Layout(found.as_matrix - WITHOUT_OPTIONS, (found,)) for found in surveys if not found.may_be_chance]
    return _best([Layout(scores[matrix, options], (surveys[matrix], surveys[options])), *alone])


def _best(layouts: list[Layout]) -> Layout:
    plausible = (layout for layout in layouts if layout.score >= PLAUSIBLE_SCORE)
    return max(plausible, key=lambda it: it.score + COVER * math.log1p(it.amount), default=Layout(-math.inf, ()))


def _pairings(lattices: list[Lattice]) -> Floats:
    """For each lattice as the matrix (a row) and each as the options (a column), how well they go together.

    Options are cells like the matrix's, set apart from it, and usually after it.
    """
    bounds = np.array([lattice.bounds for lattice in lattices])
    size, gaps = np.array([lattice.size for lattice in lattices]), np.array([lattice.gaps for lattice in lattices])
    kinds = np.array([lattice.kind for lattice in lattices])
    after = (bounds[:, :2] - bounds[:, None, 2:]) / size[:, None]  # matrix × options × axis, in cells
    before = (bounds[:, None, :2] - bounds[:, 2:]) / size[:, None]
    distance = np.maximum(after, before)
    apart = (distance - np.nan_to_num(np.fmin(gaps, gaps[:, None])) / size[:, None]).max(axis=2)
    bounded = (kinds != "spaced") & (kinds != "spaced")[:, None]
    wider, taller = np.moveaxis(np.log(size / size[:, None]), 2, 0)
    # A frameless cell may be mostly gap.
    rescaled = np.abs(wider + taller) / 2
    rescaled -= np.minimum(rescaled, AIRY) * ((kinds == "spaced")[:, None] & (kinds != "spaced") & (wider < 0))
    unlike = (
        1.5 * rescaled + 5 * (rescaled - USUAL_RESCALING).clip(0) + np.where(bounded, 4, 1) * np.abs(wider - taller)
    )
    crowded = CROWDED * (1 - apart / APART).clip(0, 1) * (kinds == kinds[:, None]) * (kinds != "ruled")
    costs = unlike + crowded + OPTIONS_FIRST * (before.max(axis=2) > after.max(axis=2))
    painted = np.array([lattice.painted for lattice in lattices])
    costs -= PAINTED * (painted & painted[:, None])  # options may be painted as the matrix's cells are
    # Frameless cells are only roughly placed so far.
    return np.where(distance.max(axis=2) < np.where(bounded, -0.03, -0.3), -np.inf, -costs)
