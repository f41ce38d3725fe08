"""What the weights are told of each rule: the kinds that it belongs to, and some amounts.

How many options keep a rule is not among them, and neither is how often a value occurs among the options.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from autorel_common.encoding import Argument, Hierarchy
from autorel_reasoner.findings import SPECK, Found

FIRM = 4.0
"""Bits, from which a rule lends support to others of its category or its direction."""
USUAL_OPTIONS = 2, 0.5
"""The weights are fitted on puzzles with options. One that has none is given this `novel` and `familiar`."""


class Description(NamedTuple):
    kinds: list[str]
    amounts: list[float]
    company: tuple[Hashable, ...]
    """What it may share with other rules, which then bear on its worth."""


class _Spread(NamedTuple):
    variety: int
    """How many values the matrix shows."""
    novel: int
    """How many more the options show."""
    surprise: float
    """In bits: how seldom two cells have the same value by chance."""
    members: float
    """Of a cell's set, on average."""
    step: float
    """The least, between two numbers."""
    lacking: float
    """The share of the options that have no value."""
    familiar: float
    """The share of their values that the matrix shows too. Few do where the options were misread."""
    range: float
    """Of its numbers, as a share of the largest."""
    order: tuple[int, ...]
    """Which cells have the same value."""


class _Members(NamedTuple):
    """Of a category."""

    presence: float
    """The share of the matrix's cells that have any."""
    share: float
    """Of their view's objects."""
    are_even: bool
    """Whether those cells have equally many."""
    offered: float
    """The share of the options that have as many as some cell has."""
    extent: float


def described(rules: Sequence[Found], hierarchy: Hierarchy) -> list[Description]:
    size, grid = hierarchy.rows * hierarchy.cols, _grid(hierarchy)
    ruled = {rule.argument.id: rule.argument for rule in rules}
    spreads, members = {k: _spread(argument, size) for k, argument in ruled.items()}, list(_members(hierarchy))
    bits = [_bits(rule, spreads[rule.argument.id], hierarchy) for rule in rules]
    arguments = Counter(argument.category for argument in hierarchy.arguments)

    familiar = defaultdict[str, list[float]](list)
    for k, argument in ruled.items():
        familiar[hierarchy.category_of(argument).view].append(spreads[k].familiar)
    trust = {view: fmean(own) for view, own in familiar.items()}

    best, counts = defaultdict[object, float](float), Counter[object]()
    company = defaultdict[object, set[int]](set)
    for rule, own in zip(rules, bits, strict=True):
        argument, way = rule.argument, (rule.pattern, rule.detail, rule.direction, rule.kind)
        for key in (argument.id, rule.direction, None):
            best[key] = max(best[key], own)
        alike = way, spreads[argument.id].order
        counts.update([(argument.id, rule.pattern, rule.kind), way, (way, rule.keepers), alike, (alike, rule.keepers)])
        company["keepers", rule.keepers].add(argument.category)
        company["alike", alike].add(argument.id)
        if own >= FIRM:
            company[argument.category].add(argument.id)

    descriptions = []
    for rule, own in zip(rules, bits, strict=True):
        argument, way = rule.argument, (rule.pattern, rule.detail, rule.direction, rule.kind)
        values, firm = spreads[argument.id], len(company[argument.category])
        view = hierarchy.category_of(argument).view
        alike, is_kept = (way, values.order), bool(rule.keepers)
        offset = abs(int(rule.terms[2])) / values.step if rule.terms[0] == "offset" else 0
        amounts = [
            _squashed(own),
            math.log1p(rule.foretold),
            math.log1p(offset),
            math.log1p(len(rule.revised)) * (view != "given"),  # a given doubt has its true price
            10 * rule.specks,
            math.log1p(min(rule.allowed.values(), default=0)) / 3,
            _clearance(rule),
            bool(rule.allowed.keys() & {*argument.values[:size]}),
            argument.values[hierarchy.blank - 2] in rule.allowed,
            # its argument
            values.range,
            argument.basic,
            values.surprise / 2,
            math.log1p(values.novel),
            math.log1p(values.members),
            values.lacking,
            values.familiar,
            trust[view],
            math.log(argument.echoes),
            math.log1p(argument.ink) / 5,
            counts[argument.id, rule.pattern, rule.kind] > 1,
            _squashed(best[argument.id] - own),
            # its category
            *members[argument.category - 1],
            firm / arguments[argument.category],
            math.log1p(firm) / 2,
            # the other rules: those that go the same way, and those that read the matrix alike
            math.log1p(len(hierarchy.arguments)) / 3,
            _squashed(best[None] - own),
            _squashed(best[None] - best[rule.direction]),
            math.log(counts[way] / len(hierarchy.arguments)),
            math.log(len(company["keepers", rule.keepers])) / 2 * is_kept,
            math.log(counts[way, rule.keepers]) * is_kept,
            math.log(counts[alike]),
            counts[alike, rule.keepers] / counts[alike],
            argument.id == min(company["alike", alike]),
        ]
        subject = view if argument.measure == "count" else argument.id  # a number can be counted in several ways
        shared = subject, argument.category, (view, argument.trait), (rule.pattern, rule.direction)
        descriptions.append(Description(_kinds(rule, hierarchy, grid, values.variety), amounts, shared))
    return descriptions


def _clearance(rule: Found) -> float:
    """Of a rule about ink: how many times further off the nearest value is that it does not allow."""
    offs = [off for value, off in rule.offs.items() if value and value not in rule.allowed]
    least = min(rule.allowed.values(), default=0) + 2 * SPECK
    return min(2, math.log1p(min(offs, default=math.inf) / least)) * bool(rule.offs and rule.allowed)


def _grid(hierarchy: Hierarchy) -> str:
    size, side = hierarchy.rows * hierarchy.cols, min(hierarchy.rows, hierarchy.cols)
    if side == 1:
        return f"series {min(size, 7)}"
    return {4: "analogy", 9: "matrix"}.get(size, "small" if side == 2 else "large")


def _kinds(rule: Found, hierarchy: Hierarchy, grid: str, variety: int) -> list[str]:
    argument, operator, family = rule.argument, f"{rule.pattern} {rule.kind}", grid.split()[0]
    category = hierarchy.category_of(argument)
    return [
        f"view {category.view}",
        f"selector {category.selector}",
        f"trait {argument.measure}",
        f"trait {argument.measure} {argument.kind} of {'several' if category.plural else 'one'}",
        f"operator {operator}",
        f"operator {operator} {argument.kind} in {family}",
        f"way {rule.pattern} {rule.direction} in {family}",
        f"variety {min(variety, 8)} of {argument.kind} in {grid}",
        f"variety {min(variety, 5)} under {rule.pattern} in {family}",
        f"{category.view} in {family}",
        f"{rule.name} of {argument.measure}",
        f"{argument.measure} in {category.view}",
        f"{argument.measure} by {category.selector}",
        f"{rule.kind} of {argument.measure} in {family}",
        f"{' '.join(term for term in rule.terms if term.isidentifier())} in {category.view}",
    ]


def _members(hierarchy: Hierarchy) -> Iterator[_Members]:
    size, objects = hierarchy.rows * hierarchy.cols, {each.id: each for each in hierarchy.objects}
    known = [cell for cell in range(1, size + 1) if cell != hierarchy.blank]
    in_view = Counter(each.view for each in hierarchy.objects if each.cell <= size)
    for category in hierarchy.categories:
        own = [objects[each] for each in category.objects]
        tally = Counter([each.cell for each in own])
        counts = [tally[cell] for cell in known]
        yield _Members(
            1 - counts.count(0) / (len(known) or 1),
            sum(counts) / (in_view[category.view] or 1),
            len(set(counts) - {0}) == 1,
            fmean([tally[size + 1 + k] in counts for k in range(len(hierarchy.options))] or [1]),
            math.log(fmean([max(each.box[2:]) if each.box else 1 for each in own] or [1]) + 0.02),
        )


def _bits(rule: Found, spread: _Spread, hierarchy: Hierarchy) -> float:
    """What it saves in a description of the matrix. Shuffled lines must still be told their order."""
    length = hierarchy.rows if rule.direction == "columns" else hierarchy.cols
    order = math.lgamma(length + 1) / math.log(2) / length if rule.pattern == "shuffled" else 0
    surprise = min(1, spread.surprise) if rule.terms[1:2] in (["trend"], ["growth"]) else spread.surprise
    return rule.foretold * (surprise - order) - rule.price


def _spread(argument: Argument, size: int) -> _Spread:
    known = Counter(value for value in argument.values[:size] if value is not None)
    novel = set(argument.values[size:]) - known.keys() - {None}
    total = known.total() + len(novel)
    collision = (sum([count * count for count in known.values()]) + len(novel)) / (total * total or 1)
    members = sum([value.bit_count() for value in known.elements()]) / (known.total() or 1) * (argument.kind == "set")
    step = min([b - a for a, b in pairwise(sorted(known))], default=1)
    lacking = fmean([value is None for value in argument.values[size:]] or [0])
    extent = (max(known) - min(known)) / (max(map(abs, known)) + 1) if known and argument.kind == "number" else 0
    order = tuple(map(argument.values.index, argument.values[:size]))
    offered = set(argument.values[size:])
    added, familiar = (len(novel), len(offered & known.keys()) / len(offered)) if offered else USUAL_OPTIONS
    return _Spread(len(known), added, -math.log2(collision or 1), members, step, lacking, familiar, extent, order)


def _squashed(bits: float) -> float:
    return math.asinh(bits / 4)
