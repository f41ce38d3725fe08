"""Which rules an option keeps. The reasoner finds and weighs the rules; here it is only asked about fewer options.

Once the better options are left out, an option leads, and is given the best rule set that it keeps.
"""

import re
from collections.abc import Iterable
from functools import cache

from autorel_common.encoding import Encoding
from autorel_common.solution import Rule, Solution
from autorel_gateway.pipeline import Stages

RIVAL_SHARE = 0.6
"""The share of a rule's evidence that another rule for the same trait needs, to be a fair alternative to it."""

_OPTION = re.compile(r"\b(?:option\((\d+),\d+\)|none_fits\((\d+)\))\.")


class Hearing:
    def __init__(self, stages: Stages, encoding: Encoding) -> None:
        self._stages, self._encoding = stages, encoding
        self._reason = cache(self._reason_on)

    def among(self, options: Iterable[int]) -> Solution:
        """The solution if only these options were on offer."""
        return self._reason(self._atoms(set(options)))

    def kept(self, option: int) -> list[Rule]:
        """The best rule set that the option keeps."""
        return [rule for rule in self._led_by(option).rules if rule not in self.missed(option)]

    def missed(self, option: int) -> list[Rule]:
        """The rules of the matrix that it breaks, even by the reading that suits it best."""
        return broken(self._led_by(option), option)

    def completeness(self) -> float:
        """The share of traits that have a rule, which is how sure "none of these" is when it is the only option."""
        return self._reason(self._atoms(set()) + "none_fits(1).\n").confidence or 0

    def _led_by(self, option: int) -> Solution:
        """Worse options stay, since a modest rule is told only if it excludes one."""
        verdicts = self._reason(self._encoding.atoms).options
        return self.among([option, *(each.index for each in verdicts if each.score < verdicts[option - 1].score)])

    def _atoms(self, options: set[int]) -> str:
        return _OPTION.sub(lambda fact: fact[0] * (int(fact[1] or fact[2]) in options), self._encoding.atoms)

    def _reason_on(self, atoms: str) -> Solution:
        return self._stages.reason(self._encoding.model_copy(update={"atoms": atoms}), "ranked")


def broken(solution: Solution, option: int) -> list[Rule]:
    """The solution's rules that the option breaks."""
    return [rule for rule in solution.rules if rule.id in solution.options[option - 1].breaks]


def besides(rules: Iterable[Rule], others: Iterable[Rule]) -> list[Rule]:
    """The rules that are not among the others. One that only measures its trait on another scale is no new rule."""
    known = {(rule.category, rule.trait, rule.operator, rule.direction) for rule in others}
    return [rule for rule in rules if (rule.category, rule.trait, rule.operator, rule.direction) not in known]


def unanswered(rules: Iterable[Rule], others: list[Rule]) -> list[Rule]:
    """The rules for which the others hold no fair alternative."""
    return [rule for rule in rules if not any(_stands_for(other, rule) for other in others)]


def bits(rules: Iterable[Rule]) -> float:
    return sum(rule.bits for rule in rules)


def _stands_for(own: Rule, other: Rule) -> bool:
    return (own.category, own.trait) == (other.category, other.trait) and own.bits >= RIVAL_SHARE * other.bits
