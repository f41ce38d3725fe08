"""Pairs each category with each of its traits. Arguments that have the same values everywhere are one."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import chain, permutations, product

from autorel_common import encoding
from autorel_encoder.columns import Column, columns, counted
from autorel_encoder.scene import Category, Grid, Trait, View
from autorel_encoder.vocabulary import plural

MOST_VALUES = 24_000
"""Bounds the reasoner's work: arguments times cells. The plainest views and selectors come first."""
NUMBERED = ("count", "contents", "print"), ("sides 1",)


@dataclass
class Draft:
    """An argument."""

    id: int
    category: int
    column: Column
    echoes: int = 1


@dataclass
class Network:
    """The paper's hierarchy of objects, categories and arguments, as it is gathered."""

    grid: Grid
    doubting: bool = False
    """Whether less likely values are passed on."""
    objects: list[encoding.Entity] = field(default_factory=list)
    categories: list[encoding.Category] = field(default_factory=list)
    drafts: dict[Hashable, Draft] = field(default_factory=dict)
    relations: list[tuple[str, int, int]] = field(default_factory=list)
    """The atoms that tie arguments and categories to each other."""
    _said: dict[Hashable, list[tuple[frozenset[int], Draft | None]]] = field(default_factory=lambda: defaultdict(list))
    """Who has shown what in the matrix. A part of a category does not repeat what the whole says there."""

    def add_view(self, view: View) -> None:
        for thing in (thing for cell in view.cells for thing in cell):
            traits = {t.name: t.label(thing.values[t.key]) for t in view.shown if thing.values.get(t.key) is not None}
            self.objects.append(
                encoding.Entity(id=thing.id, cell=thing.cell + 1, view=view.name, box=thing.box, traits=traits)
            )
        numbers: dict[Hashable, tuple[int, list[tuple[Trait, Draft]]]] = {}
        families: dict[Hashable, list[tuple[Category, int, list[tuple[Trait, Draft]]]]] = defaultdict(list)
        for category in view.categories:
            members = frozenset(thing.id for cell in self.grid.known for thing in category.cells[cell])
            if members not in numbers:
                if self._is_full() or not members:
                    continue
                numbers[members] = self._add_category(view, category, members)
            families[category.family or members].append((category, *numbers[members]))
        everything = sum(len(view.cells[cell]) for cell in self.grid.known)
        for family in families.values():
            self._relate(family, everything)
        # How many there are may become a number of sides, and the reverse.
        drafts = [each for _, own in list(numbers.values())[:4] for each in own if view.name == "figures"]
        counts, sides = ([draft.id for trait, draft in drafts if trait.measure in kinds] for kinds in NUMBERED)
        self.relations += [("peer", a, b) for a, b in (*product(counts, sides), *product(sides, counts)) if a != b]

    def add(self, category: int, column: Column, is_peer: bool = False) -> Draft | None:
        """None if no rule of it could tell anything."""
        values = [column.values[cell] for cell in self.grid.live]
        known, offered = set(values[: len(self.grid.known)]), set(values[len(self.grid.known) :])
        if not (column.doubts or is_peer or column.weights or column.gaps):
            if len(known | offered) < 2 or (len(offered) == 1 and not column.trait.basic):
                return None
            if column.kind == "name" and len(known) == len(self.grid.known) and not (column.maps or column.trait.basic):
                return None
        key = _identity(column, values, is_peer)
        if draft := self.drafts.get(key):
            draft.echoes += 1
            return draft
        return self.drafts.setdefault(key, Draft(len(self.drafts) + 1, category, column))

    def named(self, name: str, view: str, selector: str, is_plural: bool, objects: list[int]) -> int:
        """Adds a category, and gives its id."""
        number = len(self.categories) + 1
        self.categories.append(
            encoding.Category(id=number, name=name, plural=is_plural, objects=objects, view=view, selector=selector)
        )
        return number

    def _is_full(self) -> bool:
        return len(self.drafts) * len(self.grid.live) > MOST_VALUES

    def _add_category(
        self, view: View, category: Category, members: frozenset[int]
    ) -> tuple[int, list[tuple[Trait, Draft]]]:
        several = any(len(category.cells[cell]) > 1 for cell in self.grid.known)
        name = "the " + category.name.replace("{}", plural(view.noun) if several else view.noun, 1)
        objects = sorted(thing.id for cell in category.cells for thing in cell)
        number = self.named(name, view.name, category.selector, several, objects)
        found = [counted(self.grid, category)]
        found += [
            each for trait in view.traits_of(category) for each in columns(self.grid, category, trait, self.doubting)
        ]
        in_a_role = category.family is not None and not several
        drafts = []
        for column in found:
            if draft := self._add_unless_said(number, members, column, in_a_role and column.trait.passes):
                drafts.append((column.trait, draft))
        implied = {"whole", "count"} if any(each.kind == "set" for each in found) else {"whole"}
        self.relations += [("basic", number, draft.id) for t, draft in drafts if t.basic and t.measure not in implied]
        self.relations += [("whole", number, draft.id) for trait, draft in drafts if trait.measure == "whole"]
        return number, drafts

    def _add_unless_said(self, category: int, members: frozenset[int], column: Column, is_peer: bool) -> Draft | None:
        """Where a category that holds these members has said the same, its argument serves."""
        sayers = self._said[_meaning(column, self.grid.known)]
        for whole, draft in sayers:
            if not is_peer and members < whole:
                return draft
        draft = self.add(category, column, is_peer)
        sayers.append((members, draft))
        return draft

    def _relate(self, family: list[tuple[Category, int, list[tuple[Trait, Draft]]]], everything: int) -> None:
        """Categories that share out the objects are a split, and values may pass between those of one object each."""
        if sum(len(category.cells[cell]) for category, _, _ in family for cell in self.grid.known) == everything:
            split = len(self.relations)
            self.relations += [("split", split, number) for _, number, _ in family]
        roles = [drafts for _, number, drafts in family if not self.categories[number - 1].plural]
        fellows = defaultdict[str, list[int]](list)
        for trait, draft in chain.from_iterable(roles):
            fellows[trait.key] += [draft.id] * (trait.passes and draft.column.kind == "name")
        self.relations += [("fellow", own[0], each) for own in fellows.values() if len(set(own)) > 2 for each in own]
        for first, second in permutations(roles[:6], 2):
            peers = {trait.key: draft for trait, draft in second if trait.passes}
            pairs = [(draft.id, peers[trait.key].id) for trait, draft in first if trait.key in peers]
            self.relations += [("peer", a, b) for a, b in pairs if a != b]


def _meaning(column: Column, known: list[int]) -> Hashable:
    """What a column says of the matrix, whichever category it is of."""
    values = [column.values[cell] or 0 for cell in known]
    if column.kind == "set":
        said = [frozenset([label for bit, label in column.labels.items() if bit & value]) for value in values]
        return column.trait.key, column.cycle, *said
    if column.kind == "name":
        return column.trait.key, *map(column.labels.get, values), *map(values.index, values)
    return column.trait.key, column.cycle, *(round(value / (3 * column.slack or 1)) for value in values)


def _identity(column: Column, values: list[int | None], is_peer: bool) -> Hashable:
    """Equal for columns that follow the same rules."""
    marks = column.kind, column.cycle, column.trait.unit, tuple(column.doubts), tuple(column.weights), len(column.gaps)
    if column.kind == "number" or is_peer or column.cycle:
        step = 2 * column.slack or 1
        least = min(value for value in values if value is not None) if column.slack and not column.cycle else 0
        return (
            *marks,
            bool(column.slack),
            tuple(value and round((value - least) / step) for value in values),
            _order(values),
        )
    order = _order(values)
    codes = dict(zip(values, order, strict=True))
    maps = frozenset((codes.get(a), codes.get(b), motion) for a, b, motion in column.maps)
    return *marks, maps, order if column.kind == "name" else _holders(values, column.labels)


def _order(values: list[int | None]) -> tuple[int, ...]:
    return tuple(map(values.index, values))


def _holders(values: list[int | None], bits: Iterable[int]) -> Hashable:
    return frozenset(tuple([bool((value or 0) & bit) for value in values]) for bit in bits)
