"""Makes a category of each layer, and deals the options' figures out over them."""

import math
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum

from autorel_common.observation import Figure
from autorel_encoder.scene import Category, Layer, Scene
from autorel_encoder.traits import Members, Trait, numbered
from autorel_encoder.visual.overlays.habits import BOTH_WAYS, ONE_WAY
from autorel_encoder.visual.overlays.layering import Matrix, Stratum
from autorel_encoder.vocabulary import told_apart

CENTRAL = 0.05
"""How far from the cell's centre a figure may be, and lie about it."""
SAME_SIZE, SAME_PAINT = 0.03, 40
MOST_CREDIT = 8
"""In bits, for a stock that the columns combine as the rows do. The program counts only one direction."""


class _Claim(IntEnum):
    """How surely an option's figure is of a layer."""

    NONE = 0
    ANY_THREAD = 1
    FORM_ELSEWHERE = 2
    NAME_IN_LINE = 3
    FORM_IN_LINE = 4
    IN_STOCK = 5


def overlay_layer(
    scene: Scene, figures: Mapping[int, Figure], traits: Callable[[Category], Iterable[Trait]]
) -> Layer | None:
    """None unless the figures are see-through and fall into layers. Those off the centre are one more.

    `traits` gives those of a thread. A stock has only one: which of its outlines are there.
    """
    if (scene.rows, scene.cols) != (3, 3) or not any(figure.see_through for figure in figures.values()):
        return None
    others = tuple(
        member for member, figure in figures.items() if math.dist((figure.x, figure.y), (0.5, 0.5)) > CENTRAL
    )
    crowd = [Category("figure", others, " off the centre")] * (2 * scene.counts(others).count(0) < len(scene.known))
    overlay = _Overlay(scene, {m: figure for m, figure in figures.items() if not (crowd and m in others)})
    splits = [overlay.categories(strata) + crowd for strata in overlay.matrix.layerings()]
    return Layer("objects", splits, lambda each: overlay.stocks.get(each) or traits(each)) if splits else None


class _Overlay:
    def __init__(self, scene: Scene, figures: dict[int, Figure]) -> None:
        self._scene, self._figures, self._cells = scene, figures, scene.by_cell(tuple(figures))
        self._outlines: dict[int, int] = {}
        for member, figure in figures.items():
            alike = (first for first in set(self._outlines.values()) if _coincide(figures[first], figure))
            self._outlines[member] = next(alike, member)
        self.matrix = Matrix(figures, self._outlines, {cell - 1: self._cells[cell] for cell in scene.known})
        self.stocks: dict[Category, list[Trait]] = {}
        self._made: dict[Members, Category] = {}

    def categories(self, strata: tuple[Stratum, ...]) -> list[Category]:
        dealt = [set(stratum.members) for stratum in strata]
        for members in (self._cells[cell] for cell in self._scene.options.values()):
            claims = {member: [self._claim(stratum, member) for stratum in strata] for member in members}
            for member, own in claims.items():
                dealt[own.index(max(own))].add(member)
            for index, stratum in enumerate(strata):
                # A thread's figure may lie exactly on one of the other layer.
                if stratum.lines and dealt[index].isdisjoint(members):
                    dealt[index].update([m for m in members if claims[m][index] == _Claim.FORM_IN_LINE][:1])
        suffixes = [f" of the {ordinal} layer" for ordinal in ("first", "second", "third")] if strata[1:] else [""]
        layers = zip(strata, dealt, suffixes, strict=False)
        return [self._category(each, tuple(sorted(own)), suffix) for each, own, suffix in layers if not each.undecided]

    def _claim(self, stratum: Stratum, member: int) -> _Claim:
        if stratum.lines is None:
            return (
                _Claim.IN_STOCK if self._outlines[member] in map(self._outlines.get, stratum.members) else _Claim.NONE
            )
        (line,) = (line for line in stratum.lines if self._scene.blank - 1 in line)
        peers = [self._figures[own] for cell in line for own in self._cells.get(cell + 1, ()) if own in stratum.members]
        figure = self._figures[member]
        if any(peer.form == figure.form for peer in peers):
            return _Claim.FORM_IN_LINE
        if any(peer.shape == figure.shape for peer in peers):
            return _Claim.NAME_IN_LINE
        elsewhere = any(self._figures[own].form == figure.form for own in stratum.members)
        return _Claim.FORM_ELSEWHERE if elsewhere else _Claim.ANY_THREAD

    def _category(self, stratum: Stratum, members: Members, suffix: str) -> Category:
        if members not in self._made:
            name, *others = {self._figures[member].shape[0].value for member in stratum.members}
            category = self._made[members] = Category("figure" if others else name, members, suffix, key="layer")
            if stratum.lines is None:
                self.stocks[category] = [self._look(stratum, members)]
        return self._made[members]

    def _look(self, stock: Stratum, members: Members) -> Trait:
        """An option's figure is one of the stock if it has its outline and a paint that it has in the matrix."""
        figures, outlines = self._figures, self._outlines
        paints = {(outlines[member], figures[member].colour) for member in stock.members}

        def look(member: int) -> tuple[int, bool]:
            own = (paint for outline, paint in paints if outline == outlines[member])
            return outlines[member], any(math.dist(paint, figures[member].colour) < SAME_PAINT for paint in own)

        values, looks = numbered({member: look(member) for member in members})
        labels = told_apart([figures[outline].shape[0].value for outline, _ in looks])
        costs = self.matrix.place_costs(stock.members)
        orderly = any(set(habit) == {BOTH_WAYS} for habit in zip(*costs, strict=True))
        credit = min(MOST_CREDIT, (ONE_WAY - BOTH_WAYS) * len(costs)) * orderly
        return Trait("look", values, labels, cost=-credit, identifies=True)


def _coincide(first: Figure, second: Figure) -> bool:
    near = math.dist((first.x, first.y), (second.x, second.y)) < CENTRAL and abs(first.size - second.size) < SAME_SIZE
    return near and first.form == second.form and first.pose == second.pose
