"""Judges the key by the rules. A flaw is reported only where the solver can be trusted; else a doubt is."""

from dataclasses import dataclass, field

from autorel_common.audit import Finding
from autorel_common.naming import option_names
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Rule, Solution
from autorel_gateway.audit.hearing import LUCK_BITS, Hearing, bits, broken, chooses
from autorel_gateway.audit.looks import Look
from autorel_gateway.audit.trust import Trust

CLOSE_BITS = 1.5
"""Options whose evidence differs by less are as good as each other."""
STRONG_BITS = 3.5
"""A key is said to be wrong only for breaking a rule as strong as this."""
RIVAL_SHARE = 0.6
"""The share of a rule's evidence that another rule for the same trait needs, to be a fair alternative to it."""
SURE = 0.9
"""From this confidence in another option, the solver contradicts the author whatever is drawn."""
LIKELY = 0.85
"""From this one it does so where it understands the drawings."""
MOST_MISSED = 2
"""If even the best option breaks more rules than this, the options were more likely misread."""
MOST_FITTING = 3
"""If more options than this fit, the solver has more likely missed a rule."""


@dataclass(frozen=True)
class Judgement:
    findings: list[Finding] = field(default_factory=list)
    doubt: str | None = None
    trial: Solution | None = None
    """A solution whose answer is the key, if the key keeps the rules."""


class Judge:
    """`options` holds the key, and one of each group of copies."""

    def __init__(
        self, source: Observation | Puzzle, looks: dict[int, Look], hearing: Hearing, options: set[int], key: int
    ) -> None:
        self._hearing, self._options, self._key = hearing, options, key
        self._drawn = sorted(options.intersection(looks))
        self._solution = hearing.among(options)
        self._trust = Trust(source, looks, hearing, options)

    def judge(self) -> Judgement:
        if not self._solution.rules:
            return Judgement(doubt="No rule was found in the matrix.")
        if self._key not in self._drawn:
            return self._judge_words()
        leader = max(self._drawn, key=self._hearing.score)
        level = [option for option in self._drawn if self._hearing.lag(option, leader) < CLOSE_BITS]
        keeps_up = self._hearing.lag(self._key, leader) < LUCK_BITS and not self._missed(self._key)
        if keeps_up or self._is_defensible(leader):
            return self._upheld()
        return self._outdone_by(level, leader)

    def _is_defensible(self, leader: int) -> bool:
        """Whether the key, though it scores less, is as good an answer as a leader that keeps every rule."""
        argued = self._is_level(self._key, leader) or self._alternatives(self._key, leader)
        return bool(argued) and not self._missed(leader)

    def _upheld(self) -> Judgement:
        others = [option for option in self._drawn if option != self._key]
        argued = {option: rules for option in others if (rules := self._alternatives(option, self._key))}
        level = [option for option in others if option not in argued and self._is_level(option, self._key)]
        rivals = sorted([*argued, *level])
        trial = self._hearing.among(self._options.difference(rivals))
        plain = self._trust.exact or all(self._trust.differ_plainly(self._key, option) for option in level)
        if rivals and not (len(rivals) < MOST_FITTING and self._trust.understood and plain):
            return Judgement(doubt=f"The rules that were found do not tell {self._names(self._key, *rivals)} apart.")
        close = [each for each in others if each not in rivals and self._hearing.lag(each, self._key) < CLOSE_BITS]
        if close or not chooses(trial, self._key):
            return Judgement(doubt="The rules that were found are too weak to single out the key.")
        return Judgement([self._second_answer(rival, argued.get(rival, [])) for rival in rivals], trial=trial)

    def _outdone_by(self, level: list[int], leader: int) -> Judgement:
        fitting = [option for option in level if not self._missed(option)]
        if fitting and chooses(self._solution, leader, SURE) and (rules := broken(self._solution, self._key)):
            return self._wrong_key(fitting, rules)
        trial = self._hearing.among(self._options.difference(level) | {leader})
        likely = chooses(trial, leader, LIKELY) and 0 < len(fitting) <= MOST_FITTING
        # Where no other option is likely right, the key must break a rule even by the reading that suits it best.
        rules = _strong(self._trust.damning(trial if likely else self._hearing.case(self._key), self._key))
        if rules and self._trust.understood and any(len(self._missed(n)) <= MOST_MISSED for n in self._drawn):
            return self._wrong_key(fitting if likely or chooses(self._solution, leader) else [], rules)
        found = f"The rules that were found favour {self._names(*fitting)}" if fitting else "No option keeps the rules"
        return Judgement(doubt=f"{found}, but the solver is not sure enough of them to fault the key.")

    def _judge_words(self) -> Judgement:
        """A key such as "none of these" has no traits, so it is right only if no drawing is."""
        if chooses(self._solution, self._key):
            return Judgement(trial=self._solution)
        leader = max(self._drawn, key=self._hearing.score, default=0)
        if chooses(self._solution, leader, SURE) and not self._missed(leader):
            return self._wrong_key([leader], [])
        return Judgement(doubt="The key is in words, and the solver is not sure whether any drawing fits.")

    def _wrong_key(self, fitting: list[int], rules: list[Rule]) -> Judgement:
        fault = "breaks a rule" if rules else "is wrong"
        others = "and no other option is clearly right"
        if fitting:
            others = f"while {self._names(*fitting)} {'keep' if fitting[1:] else 'keeps'} every rule"
        text = f"The key {fault}, {others}."
        return Judgement([Finding(flaw="key breaks a rule", text=text, options=fitting, rules=rules)])

    def _second_answer(self, rival: int, own: list[Rule]) -> Finding:
        why = "another set of rules fits the matrix too" if own else "no strong rule tells it from the key"
        rules = sorted(self._hearing.kept(rival), key=lambda rule: rule not in own)
        text = f"There is a case for {self._names(rival)}: {why}."
        return Finding(flaw="second answer", text=text, options=[rival], rules=rules)

    def _is_level(self, option: int, other: int) -> bool:
        """Whether nothing but luck could put the option behind the other."""
        close = self._hearing.lag(option, other) < CLOSE_BITS
        if not (lost := broken(self._hearing.case(other), option)):
            return close
        sound = self._trust.sound(lost)
        return (not sound or (close and bits(sound) < LUCK_BITS)) and self._trust.differ_plainly(option, other)

    def _alternatives(self, option: int, other: int) -> list[Rule]:
        """The option's own rules, which the other breaks, if they answer all the other's rules that it breaks."""
        lost = [rule for rule in broken(self._hearing.case(other), option) if rule.bits >= LUCK_BITS]
        if not lost or self._hearing.lag(option, other) >= bits(lost) - CLOSE_BITS:
            return []  # it has won nothing back, so the reasoner need not be asked
        refused = broken(self._hearing.case(option), other)
        own = self._trust.sound([rule for rule in self._hearing.kept(option) if rule in refused])
        level = self._hearing.lag(option, other) < CLOSE_BITS
        answers = [[each for each in own if _stands_for(each, rule, level)] for rule in lost]
        return [each for found in answers for each in found] if all(answers) else []

    def _missed(self, option: int) -> list[Rule]:
        return _strong(self._hearing.missed(option))

    def _names(self, *options: int) -> str:
        return option_names(self._solution.options[option - 1] for option in sorted(options))


def _strong(rules: list[Rule]) -> list[Rule]:
    return [rule for rule in rules if rule.bits >= STRONG_BITS]


def _stands_for(own: Rule, other: Rule, level: bool) -> bool:
    """Whether it is a fair alternative, and not the same rule on another scale.

    Between level options it may be about another trait, such as the objects' number in place of their places.
    """
    about = not set(own.objects).isdisjoint(other.objects) and (level or own.trait == other.trait)
    new = (own.trait, own.operator, own.direction) != (other.trait, other.operator, other.direction)
    return about and new and own.bits >= max(LUCK_BITS, RIVAL_SHARE * other.bits)
