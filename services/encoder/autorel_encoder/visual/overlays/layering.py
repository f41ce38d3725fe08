"""Finds the briefest ways to describe the figures of a matrix as threads and stocks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations, islice, product
from operator import attrgetter
from typing import NamedTuple

from autorel_common.observation import Figure
from autorel_encoder.visual.overlays.habits import DIRECTIONS, HABITS, Lines, foretold, habit_costs

NEW_FORM, VARIANT, MISREAD = 6, 2, 5
"""In bits: to name a form, to give it in another size or pose, and to take a small figure for another form."""
THREAD, TWIN, REPAINT, WHICH_STOCK = 6, 3, 2, 0.5
"""In bits: a thread, a figure hidden by its twin in the other layer, another paint, and one of two stocks."""
UNORDERED = NEW_FORM + 10
"""In bits: an outline that is in no layer."""
SMALL = 0.25
MOST_THREADS = 100
"""For each direction. It bounds the work on cells that are crowded with like shapes."""
MOST_RIVALS, NEARLY_AS_BRIEF = 4, 1


class Stratum(NamedTuple):
    """One layer."""

    members: frozenset[int]
    lines: Lines | None = None
    """For a thread, those along which it keeps its form."""
    undecided: bool = False
    """Whether it is the outlines that either of two stocks might have, so that nothing follows for them."""


class Layering(NamedTuple):
    cost: float
    strata: tuple[Stratum, ...]


class Matrix:
    """The figures of the known cells, which are counted from 0. `outlines` is equal for those that coincide."""

    def __init__(self, figures: Mapping[int, Figure], outlines: Mapping[int, int], cells: dict[int, list[int]]) -> None:
        self._figures, self._outlines, self._cells = figures, outlines, cells
        self._cell_of = {member: cell for cell, members in cells.items() for member in members}
        (self._blank,) = set(range(9)) - cells.keys()

    def layerings(self) -> list[tuple[Stratum, ...]]:
        """The briefest and its close rivals, if they are briefer than the matrix is as it stands."""
        threads = [thread for lines in DIRECTIONS for thread in islice(self._threads(lines), MOST_THREADS)]
        found = sorted([self._stocks(), *map(self._over_stock, threads), *self._pairs(threads)], key=attrgetter("cost"))
        limit = min(found[0].cost + NEARLY_AS_BRIEF, UNORDERED * len(self._copies(self._cell_of)))
        brief = (each.strata for each in found if each.cost <= limit)
        return list({frozenset(stratum.members for stratum in each): each for each in brief}.values())[:MOST_RIVALS]

    def place_costs(self, members: Iterable[int]) -> list[tuple[int, ...]]:
        """By outline and habit, what it takes to say in which cells some members are."""
        return [habit_costs(self._presence(copies), self._blank) for copies in self._copies(members).values()]

    def _threads(self, lines: Lines) -> Iterator[Layering]:
        for runs in product(*(self._runs([self._cells[c] for c in line if c != self._blank]) for line in lines)):
            members = frozenset(chain.from_iterable(runs))
            forms = [{self._figures[member].form for member in run} for run in runs]
            kinds = len(set[int]().union(*forms))
            variants, misread = len(self._copies(members)) - kinds, sum(map(len, forms)) - len(forms)
            cost = THREAD + NEW_FORM * min(kinds, len(forms)) + VARIANT * variants + MISREAD * misread
            yield Layering(cost, (Stratum(members, lines),))

    def _runs(self, cells: list[list[int]]) -> list[tuple[int, ...]]:
        """The ways to take a figure of one form from each of some cells. Small ones may have been misread."""
        small = [[member for member in members if self._figures[member].size < SMALL] for members in cells]
        runs: dict[tuple[int, ...], None] = {}
        for form in {self._figures[member].form for members in cells for member in members}:
            exact = [[member for member in members if self._figures[member].form == form] for members in cells]
            runs |= dict.fromkeys(product(*(own or other for own, other in zip(exact, small, strict=True))))
        return list(runs)

    def _copies(self, members: Iterable[int]) -> dict[int, list[int]]:
        copies = defaultdict(list)
        for member in members:
            copies[self._outlines[member]].append(member)
        return copies

    def _presence(self, copies: list[int]) -> int:
        return sum({1 << self._cell_of[member] for member in copies})

    def _costs(self, copies: list[int], extra: float = 0) -> list[float]:
        """Of an outline as one of a stock, for each habit."""
        extra += NEW_FORM + REPAINT * (len({self._figures[member].colour[0] // 32 for member in copies}) - 1)
        return [extra + cost for cost in habit_costs(self._presence(copies), self._blank)]

    def _stocks(self) -> Layering:
        """One stock, or two with different habits. Outlines that would do in either, to different ends, are a third."""
        outlines = [(copies, self._costs(copies)) for copies in self._copies(self._cell_of).values()]
        total, _, habits = min(
            (sum(min(costs[h] for h in habits) + WHICH_STOCK * (count - 1) for _, costs in outlines), count, habits)
            for count in (1, 2)
            for habits in combinations(range(len(HABITS)), count)
        )
        stocks: dict[int | None, set[int]] = defaultdict(set)
        for copies, costs in sorted(outlines, key=lambda each: -len({each[1][habit] for habit in habits})):
            best = [habit for habit in habits if costs[habit] == min(costs[each] for each in habits)]
            agreed = len({foretold(self._presence(copies), self._blank, habit) for habit in best}) == 1
            stocks[min(best, key=lambda habit: len(stocks.get(habit, ()))) if agreed else None].update(copies)
        return Layering(total, tuple(Stratum(frozenset(own), undecided=habit is None) for habit, own in stocks.items()))

    def _over_stock(self, thread: Layering) -> Layering:
        """The thread, and all else as one stock, which may also have one of the thread's figures for each outline."""
        taken = thread.strata[0].members
        twins, readings = self._copies(taken), []
        for outline, copies in self._copies(self._cell_of.keys() - taken).items():
            rivals = [copies, *([*copies, twin] for twin in twins.get(outline, ()))]
            readings.append([(self._costs(each, TWIN * (each is not copies)), each) for each in rivals])
        totals = [sum(min(costs[habit] for costs, _ in own) for own in readings) for habit in range(len(HABITS))]
        habit = totals.index(min(totals))
        stock = frozenset(member for own in readings for member in min(own, key=lambda each: each[0][habit])[1])
        return Layering(thread.cost + totals[habit], (*thread.strata, Stratum(stock)) if stock else thread.strata)

    def _pairs(self, threads: list[Layering]) -> Iterator[Layering]:
        """Two threads. A figure that is alone in its cell is in both."""
        alone = {members[0] for members in self._cells.values() if len(members) == 1}
        briefest = {thread.strata[0].members: thread for thread in sorted(threads, key=lambda each: -each.cost)}
        for members, first in briefest.items() if len(alone) < len(self._cells) else ():
            if second := briefest.get(frozenset(self._cell_of.keys() - members | alone)):
                yield Layering(first.cost + second.cost + TWIN * len(alone), first.strata + second.strata)
