"""Gathers lattices from a page, the cheapest kinds first, until a layout is convincing."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.sheet.bounds import within
from autorel_observer.sheet.layout.blanks import Signs, find_signs, with_dashed_cutouts
from autorel_observer.sheet.layout.choice import CONVINCING_COVER, Chooser, best_matrix, best_options
from autorel_observer.sheet.layout.frames import framed_lattices
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.layout.rules import ruled_lattices
from autorel_observer.sheet.layout.spacing import SpacingSearch, even_lattices
from autorel_observer.sheet.layout.survey import Survey
from autorel_observer.sheet.scanning.clutter import clutter_amount, is_clutter
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded
from autorel_observer.text import TextReader

SEARCH_ROUNDS = (4, 16, 16, 12)
"""How many regions each round of the search for frameless cells tries."""
LARGEST_CELL = 0.6
"""Of the page's longer side."""


def find_layout(ink: Ink, text: TextReader, choose: Chooser) -> tuple[Survey, ...]:
    """The lattices of the best layout; none if nothing on the page is plausible."""
    search = Search(ink, find_signs(ink, text), choose)
    search.add_bounded([*ruled_lattices(ink), *framed_lattices(ink, ink.traces)])
    if not search.is_done or search.best.amount < CONVINCING_COVER * search.total:
        search.add_bounded(replace(lattice, pale=True) for lattice in framed_lattices(ink, ink.pale_traces))
    if not search.is_done and ink.is_on_paper:
        search.signs = with_dashed_cutouts(ink, search.signs)
        search.add_bounded(framed_lattices(ink, ink.enclosures))
    if not search.is_done and ink.is_on_paper:
        search.add_spaced()
    return search.best.parts if search.best.explains(search.total) else ()


class Search:
    """The lattices that were surveyed so far, and the best layout that they make."""

    def __init__(self, ink: Ink, signs: Signs, choose: Chooser) -> None:
        self._ink, self.signs, self._choose = ink, signs, choose
        self._surveys: list[Survey] = []
        self.best = choose([])
        self.total = float(cv2.countNonZero(ink.edges))
        """The ink that is to be explained."""

    @property
    def is_done(self) -> bool:
        return self.best.convinces(self.total)

    def add_bounded(self, lattices: Iterable[Lattice]) -> None:
        self._add([Survey.of_bounded(self._ink, lattice, self.signs) for lattice in lattices])

    def add_spaced(self) -> None:
        """Frameless cells explain only figures. They may hold a few words too, but no prose."""
        ink, clutter = self._ink, is_clutter(self._ink)
        self.total = max(self.total - clutter_amount(ink, clutter), self.best.amount)
        is_prose = within(ink.marks, padded(ink.prose)).any(axis=0)
        weights = ink.mark_amounts * np.array([~is_prose, ~clutter])
        spacing = SpacingSearch(ink.marks[~clutter], self.signs.cutouts)

        def add(lattices: Iterable[Lattice]) -> None:
            small = (lattice for lattice in lattices if max(lattice.size) < LARGEST_CELL * ink.span)
            self._add([Survey.of_spaced(ink, lattice, self.signs, weights) for lattice in small])

        add(even_lattices(ink.grey.shape[1], ink.grey.shape[0], ink.marks[~clutter]))
        for regions in SEARCH_ROUNDS:
            leads = [*best_options(self._surveys).parts, *best_matrix(self._surveys).parts, *self.best.parts]
            add(spacing.beside([lead.lattice for lead in dict.fromkeys(leads)], regions))
            if self.is_done:
                return

    def _add(self, surveys: list[Survey]) -> None:
        if surveys:
            self._surveys += surveys
            self.best = self._choose(self._surveys)
