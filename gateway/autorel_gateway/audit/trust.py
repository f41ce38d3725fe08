"""When the solver's reading may be held against an author.

Authors err less often than the solver misreads, so a disagreement becomes a finding only where the usual causes of a
misreading are ruled out.
"""

from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Rule, Solution
from autorel_gateway.audit.hearing import LUCK_BITS, Hearing, broken
from autorel_gateway.audit.looks import Look, differ_in_one, recognised

EXPLAINED = 0.5
"""The share of the matrix's traits that must have a rule."""
DELICATE = {"size", "shade", "outline shade", "outline colour", "horizontal position", "vertical position"}
"""Traits whose values lie close together, or change with the scale at which the options are drawn."""
OBVIOUS = {"size", "paint", "line"}
"""The looks in which a rule would have been found. Many rules of shape, pose and place are beyond the solver."""


class Trust:
    """`options` are those in the running, and `looks` has each one that is drawn."""

    def __init__(
        self, source: Observation | Puzzle, looks: dict[int, Look], hearing: Hearing, options: set[int]
    ) -> None:
        self._looks, self._drawn = looks, options.intersection(looks)
        self._hearing, self._figures = hearing, hearing.figures()
        self.exact = isinstance(source, Puzzle)
        """Whether the traits were given, so that none can be misread."""
        known = isinstance(source, Puzzle) or recognised(source.cells)
        self.understood = known and (hearing.among(options).explained or 0) >= EXPLAINED
        """Whether the solver knows the matrix's shapes by name, and has rules for most of its traits."""

    def sound(self, rules: list[Rule]) -> list[Rule]:
        """Those about whole figures. Strokes and areas are many, so their rules are more often luck."""
        return [rule for rule in rules if self.exact or self._figures.intersection(rule.objects)]

    def damning(self, case: Solution, key: int) -> list[Rule]:
        """Of the rules that the key breaks, those that are unlikely to be luck or a misreading."""
        if self.exact:
            return broken(case, key)
        breakers = {rule.id: sum(rule in broken(case, option) for option in self._drawn) for rule in case.rules}
        offered = [rule for rule in case.rules if breakers[rule.id] < len(self._drawn)]
        lead = min((self._hearing.lag(option, key) for option in self._drawn - {key}), default=0)
        # An author who means a rule offers its value in some option, unless nothing else decides the item either.
        decided = lead >= LUCK_BITS or any(breakers[rule.id] for rule in offered)
        meant = [rule for rule in self.sound(broken(case, key)) if rule in offered or not decided]
        return [rule for rule in meant if rule.trait not in DELICATE or (decided and lead < 0)]

    def differ_plainly(self, first: int, second: int) -> bool:
        """Whether two options differ in one trait alone, and one whose rule would have been found."""
        looks = self._looks[first], self._looks[second]
        return differ_in_one(*looks, {trait for each in looks[0] for trait, _ in each} if self.exact else OBVIOUS)
