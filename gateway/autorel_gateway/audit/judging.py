"""Judges the key by the rules. A flaw is reported only where the solver is sure of its reading; else a doubt is."""

from dataclasses import dataclass, field

from autorel_common.audit import Finding
from autorel_common.naming import option_names
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Rule, Solution
from autorel_gateway.audit.hearing import RIVAL_SHARE, Hearing, besides, bits, broken, unanswered
from autorel_gateway.audit.looks import recognised

LUCK_BITS = 4.0
LUCK_SHARE = 0.12
"""A rule below both these bits and this share of all the evidence is often luck, so breaking it faults no option."""
STRONG_BITS = 6.0
"""A key is said to be wrong only for breaking a rule as strong as this."""
CLOSE_BITS = 2.0
"""Rule sets whose evidence differs by less are as good as each other."""
SURE = 0.9
"""The confidence that the solver needs to contradict the author."""
COMPLETE = 0.5
"""The share of traits that must have a rule, before the matrix alone is held against the key."""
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

    def __init__(self, source: Observation | Puzzle, hearing: Hearing, options: set[int], key: int) -> None:
        self._hearing, self._options, self._key = hearing, options, key
        worded = [getattr(option, "text", None) is not None for option in source.options]
        self._drawn = [option for option in sorted(options) if not worded[option - 1]]
        self._recognised = isinstance(source, Puzzle) or recognised(source.cells)
        self._solution = hearing.among(options)

    def judge(self) -> Judgement:
        if not self._solution.rules:
            return Judgement(doubt="No rule was found in the matrix.")
        if self._key not in self._drawn:
            return self._judge_words()
        if self._missed(self._key) and all(map(self._missed, self._drawn)):
            return self._against_matrix(", as does every other option", "No option keeps the rules that were found")
        leader = max(self._drawn, key=self._score)
        fitting = [option for option in self._drawn if option == leader or self._is_rival(option, leader)]
        if len(fitting) > MOST_FITTING:
            return Judgement(doubt=f"The rules that were found do not tell {self._names(*fitting)} apart.")
        return self._upheld(fitting) if self._key in fitting else self._outdone_by(fitting, leader)

    def _upheld(self, fitting: list[int]) -> Judgement:
        rivals = [option for option in fitting if option != self._key]
        trial = self._hearing.among(self._options.difference(rivals))
        if not _chooses(trial, self._key):
            return Judgement(doubt="The rules that were found are too weak to single out the key.")
        # That no rule tells two options apart counts only where the solver is unlikely to have missed one.
        if not all(map(self._own_rules, rivals)) and not (self._recognised and _chooses(trial, self._key, SURE)):
            return Judgement(doubt=f"The rules that were found do not tell {self._names(*fitting)} apart.")
        return Judgement([self._second_answer(rival) for rival in rivals], trial=trial)

    def _outdone_by(self, fitting: list[int], leader: int) -> Judgement:
        trial = self._hearing.among(self._options.difference(fitting) | {leader})
        rules = broken(self._solution, self._key)
        if _chooses(trial, leader, SURE) and any(rule.bits >= STRONG_BITS for rule in rules):
            return self._wrong_key(fitting, rules)
        return self._against_matrix("", f"The rules that were found favour {self._names(leader)}")

    def _against_matrix(self, others: str, suspicion: str) -> Judgement:
        """Where no other option is surely right, the key is faulted only by a reading that explains the matrix well."""
        missed = self._missed(self._key)
        near = any(len(self._missed(option)) <= MOST_MISSED for option in self._drawn)
        if missed and near and self._recognised and self._hearing.completeness() >= COMPLETE:
            text = f"The key breaks a rule of the matrix{others}."
            return Judgement([Finding(flaw="key breaks a rule", text=text, options=[], rules=missed)])
        return Judgement(doubt=f"{suspicion}, but the solver is not sure enough of them to fault the key.")

    def _judge_words(self) -> Judgement:
        """A key such as "none of these" has no traits, so it is right only if no drawing is."""
        if _chooses(self._solution, self._key):
            return Judgement(trial=self._solution)
        leader = max(self._drawn, key=self._score, default=0)
        if _chooses(self._solution, leader, SURE) and not self._missed(leader):
            return self._wrong_key([leader], [])
        return Judgement(doubt="The key is in words, and the solver is not sure whether any drawing fits.")

    def _wrong_key(self, fitting: list[int], rules: list[Rule]) -> Judgement:
        fault = "breaks a rule" if rules else "is wrong"
        text = f"The key {fault}, while {self._names(*fitting)} {'keep' if fitting[1:] else 'keeps'} every rule."
        return Judgement([Finding(flaw="key breaks a rule", text=text, options=fitting, rules=rules)])

    def _second_answer(self, rival: int) -> Finding:
        own = self._own_rules(rival)
        why = "another set of rules fits the matrix too" if own else "no strong rule tells it from the key"
        rules = sorted(self._hearing.kept(rival), key=lambda rule: rule not in own)
        text = f"There is a case for {self._names(rival)}: {why}."
        return Finding(flaw="second answer", text=text, options=[rival], rules=rules)

    def _own_rules(self, rival: int) -> list[Rule]:
        """The strong rules that speak for a rival, and not for the key."""
        own = besides(self._hearing.kept(rival), self._hearing.kept(self._key))
        return [rule for rule in own if rule.bits >= STRONG_BITS]

    def _is_rival(self, option: int, leader: int) -> bool:
        """Whether the option keeps the leader's rules, or has rules of its own that make up for those it breaks."""
        luck = min(LUCK_BITS, LUCK_SHARE * self._score(leader))
        lost = [rule for rule in broken(self._solution, option) if rule.bits >= luck]
        behind = self._score(leader) - self._score(option)
        if behind >= max(luck, (1 - RIVAL_SHARE) * bits(lost) + CLOSE_BITS):
            return False
        if not lost:
            return True
        own = besides(self._hearing.kept(option), self._solution.rules)
        # They may be about other traits, such as the number of objects where the leader's are about their places.
        return not unanswered(lost, own) or (behind < CLOSE_BITS and bits(own) >= STRONG_BITS)

    def _missed(self, option: int) -> list[Rule]:
        return [rule for rule in self._hearing.missed(option) if rule.bits >= STRONG_BITS]

    def _score(self, option: int) -> float:
        return self._solution.options[option - 1].score

    def _names(self, *options: int) -> str:
        return option_names(self._solution.options[option - 1] for option in options)


def _chooses(solution: Solution, option: int, confidence: float = 0) -> bool:
    return bool(solution.answer and solution.answer.index == option and (solution.confidence or 0) >= confidence)
