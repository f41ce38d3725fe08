"""The rules that clingo found, each with the options that keep it. Option N is the bit 2**(N-1)."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from autorel_common.encoding import Argument, Hierarchy

_ABOUT = r"\((\d+),\((\w+)(?:\((\w+)\))?,(\w+)\),(\S+)"
_RULE = re.compile(rf"\brule{_ABOUT},(\w+),(-?\d+),(-?\d+)\)(?!\S)")
_ALLOWS = re.compile(rf"\ballows{_ABOUT},(-?\d+)\)(?!\S)")
_NEARLY = re.compile(rf"\bnearly{_ABOUT},(\d+),(\d+),(\d+)\)(?!\S)")
_ADMITTED = re.compile(rf"\badmitted{_ABOUT}\)(?!\S)")
_REVISED = re.compile(r"\brevised\((\d+),(\d+),(-?\d+),(\d+)\)")
_PERHAPS = re.compile(r"\bperhaps\((\d+),(-?\d+),(\d+),(\d+)\)")
_SCORE = re.compile(r"\bscore\((\d+),(\d+)\)")
_SAYS = re.compile(r'\bsays\((\S+),"((?:[^"\\]|\\.)*)"\)')

SPECK, LEEWAY = 5, 1.15
"""An option keeps a rule about ink if it is off by no more than the best one is, but for so much and such a share."""
MOST_OFF = 0.2
"""The share of all its ink by which even the best option may be off."""


class Revised(NamedTuple):
    cell: int
    """From 1. The options continue the count."""
    value: int
    bits: float


@dataclass
class Found:
    """An operator that holds in the matrix, for one argument and along one way."""

    argument: Argument
    pattern: str
    """Which cells it compares, such as `constant`, `steady` or `line`."""
    detail: str
    """The pattern's own parameter, such as a period."""
    direction: str
    terms: list[str]
    """The operator's functor and its parameters."""
    name: str
    """The operator's, in the reply."""
    foretold: int
    price: float
    """In bits, with its revisions."""
    allowed: dict[int, int] = field(default_factory=dict)
    """The values that it allows in the blank, each with the ink by which it is off."""
    offs: dict[int, int] = field(default_factory=dict)
    """Of a rule about ink: the same for all the options' values."""
    specks: float = 0
    """The share of the matrix's ink that breaks it."""
    keepers: int = 0
    revised: list[Revised] = field(default_factory=list)
    says: str | None = None

    def is_kept_by(self, option: int) -> bool:
        return bool(self.keepers >> option - 1 & 1)

    @property
    def kind(self) -> str:
        """The operator without its amounts."""
        named = [term for term in self.terms[:2] if term.isidentifier()] if self.terms[0] != "layered" else ["layered"]
        return " ".join([*named, self.name] if named[-1] in ("move", "partly") else named)


class Findings(NamedTuple):
    rules: list[Found]
    scores: dict[int, int]
    """Of the options, in the paper's modes."""


def all_options(hierarchy: Hierarchy) -> int:
    """The keepers of a rule that no drawn option breaks."""
    return sum(1 << index - 1 for index in hierarchy.drawn_options())


def findings_of(model: str, atoms: str, hierarchy: Hierarchy, papers_only: bool) -> Findings:
    revised, perhaps = defaultdict(list), defaultdict(list)
    for a, cell, value, cost in _REVISED.findall(model):
        revised[a].append(Revised(int(cell), int(value), int(cost) / 10))
    size = hierarchy.rows * hierarchy.cols
    for a, value, option, cost in _PERHAPS.findall(atoms):
        perhaps[int(a)].append(Revised(size + int(option), int(value), int(cost) / 10))
    says = {operator: re.sub(r"\\(.)", r"\1", text) for operator, text in _SAYS.findall(model)}
    admitted = set(_ADMITTED.findall(model))

    rules: dict[tuple[str, ...], Found] = {}
    merged: dict[tuple[str, ...], Found] = {}
    for a, pattern, detail, direction, operator, name, foretold, cost in sorted(_RULE.findall(model)):
        if papers_only and (a, pattern, detail, direction, operator) not in admitted:
            continue
        argument, terms = hierarchy.arguments[int(a) - 1], re.findall(r"-?\w+", operator)
        name = _name(argument, pattern, direction, terms, name)
        if not hierarchy.operators or name in hierarchy.operators:
            price = int(cost) / 10 + sum(each.bits for each in revised[a])
            found = Found(
                argument, pattern, detail, direction, terms, name, int(foretold), price, revised=list(revised[a])
            )
            found.says = says.get(operator)
            is_vague = terms[0] == "step" and argument.measure != "likeness"  # any of several amounts may fit
            same = (a, pattern, detail, direction, *((terms[1], name) if is_vague else (operator,)))
            rules[a, pattern, detail, direction, operator] = merged.setdefault(same, found)
    for *key, value in _ALLOWS.findall(model):
        if rule := rules.get(tuple(key)):
            rule.allowed[int(value)] = 0
    for *key, value, specks, off in _NEARLY.findall(model):
        if rule := rules.get(tuple(key)):
            rule.offs[int(value)], rule.specks = int(off), int(specks) / 100
    for rule in merged.values():
        judge(rule, size, perhaps[rule.argument.id])
    everyone = all_options(hierarchy)
    telling = [rule for rule in merged.values() if rule.argument.basic or rule.keepers < everyone or not everyone]
    return Findings(telling, {int(option): int(score) for option, score in _SCORE.findall(model)})


def _name(argument: Argument, pattern: str, direction: str, terms: list[str], name: str) -> str:
    """A value that is constant along diagonals is distributed over the rows, and people see it that way."""
    if terms == ["copy"] and pattern == "constant":
        return "distribution" if direction.endswith("diagonals") else "constant"
    if terms == ["copy"] and pattern in ("transposed", "opposite"):
        return "symmetry"
    if terms[0] == "step" and pattern == "parallel" and argument.measure != "likeness":
        return "same change"
    if terms[:2] in (["step", "move"], ["step", "partly"]):
        return argument.motions[int(terms[2])][0].replace("constant", "shift")
    if terms[:2] == ["step", "plus"] and argument.cycle:
        return "turn" if argument.measure in ("direction", "opening", "axis") else "shift"
    return name.replace("_", " ")


def judge(rule: Found, size: int, perhaps: Sequence[Revised] = ()) -> None:
    """Notes which options keep it. `size` is the matrix's."""
    if rule.offs:
        offs = {value: off for value, off in rule.offs.items() if value in rule.argument.values[size:]}
        bar = min(min(offs.values(), default=0) * LEEWAY, MOST_OFF * (rule.argument.ink or math.inf)) + SPECK
        rule.allowed = {value: off for value, off in offs.items() if off <= bar}
    rule.keepers = sum([1 << k for k, value in enumerate(rule.argument.values[size:]) if value in rule.allowed])
    if not rule.keepers and (amends := [each for each in perhaps if each.value in rule.allowed]):
        cheapest = [each for each in amends if each.bits == min(each.bits for each in amends)]
        rule.keepers, rule.price = sum({1 << each.cell - size - 1 for each in cheapest}), rule.price + cheapest[0].bits
        rule.revised += cheapest
