"""Which of the cited rules a reply tells, and in what order."""

from collections.abc import Hashable
from typing import NamedTuple

from autorel_common.encoding import Hierarchy
from autorel_reasoner.findings import Citation, Findings
from autorel_reasoner.wording import Phrasing

DECIDING = 2.5
"""In bits. A weaker rule is told only if it alone says why an option fails."""
IDLE = 7.0
"""What a rule must be worth to be told, if it rules out no option that stronger ones leave."""


class Told(NamedTuple):
    cited: Citation
    phrasing: Phrasing


def worth_telling(found: Findings, hierarchy: Hierarchy) -> list[Told]:
    """The leading rules, those that decide first, and any other rule that is needed to say why an option fails."""
    rules = [Told(cited, _phrasing(cited, hierarchy, found.says)) for cited in found.citations]
    told: list[Told] = []
    excluded: set[int] = set()
    for each in sorted(_leading(rules), key=lambda each: -each.cited.bits):
        if not found.options or each.cited.bits >= IDLE or each.cited.breakers - excluded:
            told.append(each)
            excluded |= each.cited.breakers
    for each in sorted(rules, key=_precedence):
        if each.cited.breakers - excluded:
            told.append(each)
            excluded |= each.cited.breakers
    return sorted(told, key=lambda each: (not each.cited.breakers, *_precedence(each)))


def _precedence(rule: Told) -> tuple[bool, float]:
    return not rule.cited.leading, -rule.cited.bits


def _leading(rules: list[Told]) -> list[Told]:
    """A trait that only goes along with an earlier one, as a shape's size may, rules out the same options."""
    stories: dict[Hashable, Told] = {}
    for cited, phrasing in rules:
        if cited.leading and cited.bits >= DECIDING:
            story = phrasing.category.id, phrasing.along, cited.name, cited.breakers or cited.argument
            stories.setdefault(story, Told(cited, phrasing))
    return list(stories.values())


def _phrasing(cited: Citation, hierarchy: Hierarchy, says: dict[int, str]) -> Phrasing:
    argument, way = hierarchy.arguments[cited.argument - 1], cited.way.name
    direction = cited.way.arguments[0].name if way in ("merged", "every") else way
    length = hierarchy.rows if direction == "columns" else hierarchy.cols
    category, sliding = hierarchy.categories[argument.category - 1], way == direction and length > 3
    return Phrasing(argument, category, direction, length, sliding, cited.operator, cited.name, says.get(argument.id))
