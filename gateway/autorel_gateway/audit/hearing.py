"""Which rules an option keeps. The reasoner finds and weighs the rules; here it is only asked about fewer options."""

from collections.abc import Iterable
from functools import cache

from autorel_common.encoding import Encoding
from autorel_common.solution import Rule, Solution
from autorel_gateway.pipeline import Stages

LUCK_BITS = 2.5
"""A rule or a lead that is worth less is often luck."""


class Hearing:
    def __init__(self, stages: Stages, encoding: Encoding) -> None:
        self._stages, self._encoding = stages, encoding
        self._options = frozenset(range(1, len(encoding.hierarchy.options) + 1))
        self._without = cache(self._reason)

    def figures(self) -> set[int]:
        """The ids of a picture's whole figures, as against the parts that they are also read as."""
        return {each.id for each in self._encoding.hierarchy.objects if each.view == "figures"}

    def among(self, options: Iterable[int]) -> Solution:
        """The solution if only these options could be the answer. The others are still judged by its rules."""
        return self._without(self._options.difference(options))

    def score(self, option: int) -> float:
        return self.among(self._options).options[option - 1].score

    def lag(self, option: int, other: int) -> float:
        """In bits, how far the option is behind the other."""
        return self.score(other) - self.score(option)

    def case(self, option: int) -> Solution:
        """The solution by the reading that suits this option best."""
        open_contest = self.among(self._options)
        return open_contest if chooses(open_contest, option) else self.among([option])

    def kept(self, option: int) -> list[Rule]:
        """The best rule set that the option keeps."""
        return [rule for rule in self.case(option).rules if rule not in self.missed(option)]

    def missed(self, option: int) -> list[Rule]:
        """The rules of the matrix that it breaks, even by the reading that suits it best."""
        return broken(self.case(option), option)

    def _reason(self, withheld: frozenset[int]) -> Solution:
        return self._stages.reason(self._encoding.model_copy(update={"withheld": sorted(withheld)}), "ranked")


def chooses(solution: Solution, option: int, confidence: float = 0) -> bool:
    return bool(solution.answer and solution.answer.index == option and (solution.confidence or 0) >= confidence)


def broken(solution: Solution, option: int) -> list[Rule]:
    """The solution's rules that the option breaks."""
    return [rule for rule in solution.rules if rule.id in solution.options[option - 1].breaks]


def bits(rules: Iterable[Rule]) -> float:
    return sum(rule.bits for rule in rules)
