"""Gathers lattices from a page, the cheapest kinds first, until a layout is convincing."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, islice

import numpy as np

from autorel_observer.sheet.bounds import Floats, table, within
from autorel_observer.sheet.layout.blanks import Signs, find_signs, with_dashed_cutouts
from autorel_observer.sheet.layout.choice import (
    ALL_INK,
    CONVINCING_COVER,
    NO_LAYOUT,
    Chooser,
    best_matrix,
    best_options,
)
from autorel_observer.sheet.layout.contents import ink_by_zone, look_into
from autorel_observer.sheet.layout.lattice import LEEWAY, Lattice
from autorel_observer.sheet.layout.proposals.faint import enclosures, pale_traces
from autorel_observer.sheet.layout.proposals.frames import framed_lattices
from autorel_observer.sheet.layout.proposals.growing import grown
from autorel_observer.sheet.layout.proposals.rules import ruled_lattices
from autorel_observer.sheet.layout.proposals.spacing import SpacingSearch, even_lattices
from autorel_observer.sheet.layout.proposals.tiles import Tile, are_same, like_tiles
from autorel_observer.sheet.layout.survey import Survey
from autorel_observer.sheet.scanning.clutter import is_clutter, own_amount
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded
from autorel_observer.sheet.scanning.traces import Trace
from autorel_observer.text import TextReader

SEARCH_ROUNDS = (4, 16, 16, 12)
"""How many regions each round of the search for frameless cells tries."""
LARGEST_CELL = 0.6
"""Of the page's longer side."""


def find_layout(ink: Ink, text: TextReader, choose: Chooser) -> tuple[Survey, ...]:
    """The lattices of the best layout; none if nothing on the page is plausible."""
    search = Search(ink, find_signs(ink, text), choose)
    search.add_bounded(list(ruled_lattices(ink)))
    search.add_framed(ink.traces)
    if not search.is_done or search.best.amount < CONVINCING_COVER * search.total:
        search.add_framed(pale_traces(ink), pale=True)
    if not search.is_done and ink.is_on_paper:
        search.signs = with_dashed_cutouts(ink, search.signs, holes := enclosures(ink))
        search.add_framed(holes)
    if not search.is_done and ink.is_on_paper:
        search.add_spaced()
    return search.best.parts if search.best.explains(search.total) else ()


class Search:
    """The lattices that were surveyed so far, and the best layout that they make."""

    def __init__(self, ink: Ink, signs: Signs, choose: Chooser) -> None:
        self._ink, self.signs, self._choose = ink, signs, choose
        self._surveys: list[Survey] = []
        self._tile_sets: list[list[Tile]] = []
        self.best = NO_LAYOUT
        self.total = float(ink.total)
        """The ink that is to be explained."""

    @property
    def is_done(self) -> bool:
        return self.best.convinces(self.total)

    def add_framed(self, traces: list[Trace], *, pale: bool = False) -> None:
        """From those sets of frames among the traces that no earlier traces showed."""
        ink = self._ink
        sets = [tiles for tiles in like_tiles(ink, traces) if not any(are_same(tiles, old) for old in self._tile_sets)]
        self._tile_sets += sets
        lattices = [lattice for tiles in sets for lattice in framed_lattices(tiles, ink.paper)]
        if pale:
            lattices = [replace(lattice, pale=True) for lattice in lattices]
        self.add_bounded(lattices)
        if not self.is_done or self.best.amount < ALL_INK * self.total:  # else no frame was missed
            self.add_bounded([larger for lattice in lattices for larger in grown(ink, lattice)])

    def add_bounded(self, lattices: list[Lattice]) -> None:
        """Framed or ruled cells explain all the ink in them."""
        if not lattices:
            return
        ink = self._ink
        for lattice, zones in zip(lattices, ink_by_zone(ink, lattices), strict=True):
            amount = sum(map(ink.amounts.within, lattice.with_frames()))
            self._surveys.append(Survey(lattice, look_into(ink, lattice, self.signs, zones), amount))
        self.best = self._choose(self._surveys)

    def add_spaced(self) -> None:
        """Frameless cells explain only figures. They may hold a few words too, but no prose."""
        ink, clutter = self._ink, is_clutter(self._ink)
        self.total = max(self.total - sum(own_amount(ink, it) for it in compress(ink.marks, clutter)), self.best.amount)
        is_prose = within(ink.mark_bounds, table(map(padded, ink.prose))).any(axis=0)
        weights = ink.amounts.within_each(ink.mark_bounds) * ~np.array([is_prose, clutter])
        figures = [mark.bounds for mark, is_other in zip(ink.marks, clutter, strict=True) if not is_other]
        spacing = SpacingSearch(figures, self.signs.cutouts)
        self._add_frameless(even_lattices(ink.grey.shape[1], ink.grey.shape[0], figures), weights)
        for regions in SEARCH_ROUNDS:
            leads = [*best_options(self._surveys).parts, *best_matrix(self._surveys).parts, *self.best.parts]
            self._add_frameless(spacing.beside([lead.lattice for lead in dict.fromkeys(leads)], regions), weights)
            if self.is_done:
                return

    def _add_frameless(self, candidates: Iterable[Lattice], weights: Floats) -> None:
        """`weights` has two rows: the ink of each mark that a cell may hold, and of each that it then explains."""
        ink = self._ink
        if not (lattices := [it for it in candidates if max(it.size) < LARGEST_CELL * ink.span]):
            return
        cells = table(cell for lattice in lattices for cell in lattice.cells(LEEWAY))
        held, explained = map(iter, (weights @ within(ink.mark_bounds, cells).T).tolist())
        for lattice, zones in zip(lattices, ink_by_zone(ink, lattices), strict=True):
            contents = look_into(ink, lattice, self.signs, zones, list(islice(held, len(lattice.centres))))
            self._surveys.append(Survey(lattice, contents, sum(min(cell.amount, next(explained)) for cell in contents)))
        self.best = self._choose(self._surveys)
