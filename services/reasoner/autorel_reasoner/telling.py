"""Which of the rules that hold a reply tells, and in what order."""

from collections.abc import Sequence
from typing import NamedTuple

from autorel_common.encoding import Hierarchy
from autorel_reasoner.findings import Found, all_options

NOTABLE = 2.0
"""Bits. A weaker rule is told only if nothing else says why an option fails."""
FAINT = 0.1
PLAIN_PATTERNS = ("constant", "steady", "line", "shuffled", "period")
MAIN = ("all", "role", "depth", "spot")
"""The selectors of categories that anyone would name."""
MOST = 12


class Told(NamedTuple):
    rule: Found
    bits: float


def worth_telling(
    rules: Sequence[Found], bits: Sequence[float], hierarchy: Hierarchy, leader: int, fits: bool
) -> list[Told]:
    """The notable rules of basic traits, and as few others as rule out every option that any does.

    Where the leader `fits`, those that it breaks are taken for luck.
    """
    own = 1 << leader >> 1
    everyone = all_options(hierarchy)
    offers = [Told(rule, worth) for rule, worth in zip(rules, bits, strict=True) if worth >= FAINT]
    offers = [each for each in offers if each.rule.keepers & own or (not fits and (each.bits >= NOTABLE or not own))]
    offers.sort(key=lambda each: -each.bits * _plainness(each.rule, hierarchy) ** 0.9)
    told: list[Told] = []
    left = everyone
    for each in offers:
        if any(_repeats(each.rule, other.rule, hierarchy) for other in told) and not left & ~each.rule.keepers & ~own:
            continue
        is_news = all(each.rule.keepers != other.rule.keepers for other in told) or each.rule.keepers in (0, everyone)
        stands_out = _is_plain(each, hierarchy) and _is_main(each.rule, hierarchy) and is_news and len(told) < MOST
        if left & ~each.rule.keepers or stands_out or not told:
            told.append(each)
            left = left & each.rule.keepers | own
    return sorted(told, key=lambda each: (each.rule.keepers == everyone, -each.bits))


def _is_plain(told: Told, hierarchy: Hierarchy) -> bool:
    return told.rule.argument.basic and told.bits >= NOTABLE / 2


def _plainness(rule: Found, hierarchy: Hierarchy) -> float:
    """How many times its worth a rule counts for, in the choice of those to tell."""
    is_simple = rule.pattern in PLAIN_PATTERNS and rule.kind not in ("offset quickening", "tally", "step trend")
    is_natural = rule.direction in ("rows", "columns") or rule.name == "distribution"
    about = 1 + 1.0 * rule.argument.basic + 0.4 * _is_main(rule, hierarchy)
    return (
        about / (1 + rule.price / 4) * (1 + 0.6 * is_simple) * (1 + 0.3 * is_natural + 0.1 * (rule.direction == "rows"))
    )


def _is_main(rule: Found, hierarchy: Hierarchy) -> bool:
    """Whether it is about a category that anyone would name, and one trait of it."""
    return hierarchy.category_of(rule.argument).selector in MAIN and rule.argument.measure != "whole"


def _repeats(rule: Found, other: Found, hierarchy: Hierarchy) -> bool:
    """Whether both are about one trait of some of the same objects."""
    objects = (set(hierarchy.category_of(each.argument).objects) for each in (rule, other))
    return rule.argument.trait == other.argument.trait and (
        rule.argument is other.argument or bool(set.intersection(*objects))
    )
