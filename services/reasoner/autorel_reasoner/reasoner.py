"""The reasoner stage: clingo finds the rules, the weights rank the options by them, and this module makes the reply."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from autorel_common.encoding import Encoding, Hierarchy, Reading
from autorel_common.errors import UnreadableError
from autorel_common.solution import SETTLED, Answer, Mode, Prediction, Revision, Rule, Solution, Status, Verdict
from autorel_reasoner.engine import Engine
from autorel_reasoner.findings import Findings, Found, findings_of
from autorel_reasoner.program import added_operators
from autorel_reasoner.ranking import Ranking, ranked
from autorel_reasoner.telling import NOTABLE, Told, worth_telling
from autorel_reasoner.weights import Weights
from autorel_reasoner.wording import Phrasing, labels

OPERATORS_VARIABLE = "AUTOREL_OPERATORS_DIR"
"""Names a folder of `.lp` files with further operators."""
LEAST = 0.6
"""An option that is less likely than this is not given as the answer."""
DISSENT = 0.4
"""The share of the confidence that is lost to a rival reading which is sure of another option."""


class _Look(NamedTuple):
    hierarchy: Hierarchy
    found: Findings
    ranking: Ranking


class Reasoner:
    """Finds the operators of a puzzle's atoms, predicts the blank and judges each option."""

    def __init__(self) -> None:
        folder = os.environ.get(OPERATORS_VARIABLE)
        self._engine, self._weights = Engine(added_operators(Path(folder)) if folder else ()), Weights.load()

    def reason(self, encoding: Encoding, mode: Mode = "ranked") -> Solution:
        self._check_spelling(encoding.hierarchy.operators)
        try:
            looks = [self._look(encoding, encoding.withheld, mode)]
            if mode == "ranked" and round(looks[0].ranking.confidence, 3) < SETTLED:
                looks += [self._look(each, encoding.withheld, mode) for each in encoding.further]
            return _solution(*_chosen(looks), encoding.withheld, mode)
        except (LookupError, RuntimeError, ValueError) as error:
            raise UnreadableError("`atoms` and `hierarchy` do not match. Send the encoder's reply whole.") from error

    def find(self, reading: Reading, mode: Mode = "ranked") -> Findings:
        return findings_of(self._engine.run(reading.atoms, mode), reading.atoms, reading.hierarchy, mode != "ranked")

    def _look(self, reading: Reading, withheld: Collection[int], mode: Mode) -> _Look:
        found = self.find(reading, mode)
        return _Look(reading.hierarchy, found, ranked(found.rules, reading.hierarchy, withheld, self._weights))

    def _check_spelling(self, operators: list[str]) -> None:
        if misspelt := [name for name in operators if name not in self._engine.names]:
            known = ", ".join(sorted(self._engine.names))
            raise UnreadableError(f"There is no operator {misspelt[0]!r}. `operators` may name: {known}.")


def _chosen(looks: list[_Look]) -> tuple[_Look, int]:
    """The surest after the first, with its number. A picture's first is told if it agrees: its rules are plainer."""
    reading = max(range(1, len(looks)), key=lambda k: looks[k].ranking.confidence, default=0)
    first, best = looks[0].ranking, looks[reading].ranking
    dissent = max((each.ranking.confidence for each in looks[1:] if each.ranking.leader != best.leader), default=0)
    is_seen = all(each.view != "given" for each in looks[0].hierarchy.objects[:1])
    agrees = is_seen and first.leader == best.leader and first.confidence >= LEAST
    confidence = max(best.confidence, first.confidence * agrees) * (1 - DISSENT * dissent)
    look = looks[reading := 0 if agrees else reading]
    return look._replace(ranking=look.ranking._replace(confidence=confidence)), reading


def _solution(look: _Look, reading: int, withheld: Collection[int], mode: Mode) -> Solution:
    hierarchy, found, ranking = look
    if mode == "ranked":
        status, answer, confidence = _verdict(ranking, hierarchy, withheld)
        scores, leader = ranking.scores, ranking.leader
    else:
        scores, confidence = dict(found.scores), None
        leaders = [k for k, score in scores.items() if score == max(scores.values()) > 0 and k not in withheld]
        leader = min(leaders, default=0)
        status, answer = ("solved", leader) if len(leaders) == 1 else ("ambiguous" if leaders else "unsolved", 0)
    told = worth_telling(found.rules, ranking.worths, hierarchy, leader, status != "unsolved" and answer in (0, leader))
    return Solution(
        status=status,
        answer=Answer(index=answer, label=hierarchy.options[answer - 1].label) if answer else None,
        confidence=confidence and round(confidence, 3),
        explained=_explained(look) if mode == "ranked" else None,
        rules=[_rule(number, each, hierarchy) for number, each in enumerate(told, 1)],
        options=[
            Verdict(
                index=index,
                label=caption.label,
                box=caption.box,
                score=round(scores.get(index, 0), 2),
                breaks=[
                    n for n, each in enumerate(told, 1) if caption.text is None and not each.rule.is_kept_by(index)
                ],
            )
            for index, caption in enumerate(hierarchy.options, 1)
        ],
        prediction=[_prediction(each.rule, hierarchy) for each in told],
        revisions=list(
            {each.model_dump_json(): each for rule, _ in told for each in _revisions(rule, hierarchy)}.values()
        ),
        reading=reading,
        notes=hierarchy.notes,
    )


def _verdict(ranking: Ranking, hierarchy: Hierarchy, withheld: Collection[int]) -> tuple[Status, int, float]:
    """With the answer, or 0, and the confidence."""
    if ranking.confidence >= LEAST:
        return "solved", ranking.leader, ranking.confidence
    has_rules = ranking.leader and max(ranking.worths) >= NOTABLE
    if has_rules and ranking.misfit >= LEAST:
        for index, caption in enumerate(hierarchy.options, 1):
            if caption.says_none and index not in withheld:
                return "solved", index, ranking.misfit
    return "ambiguous" if has_rules and ranking.misfit < 0.5 else "unsolved", 0, ranking.confidence


def _explained(look: _Look) -> float:
    """The share of the basic traits that have a notable rule, in some category."""
    ruled = {
        rule.argument.trait for rule, bits in zip(look.found.rules, look.ranking.worths, strict=True) if bits >= NOTABLE
    }
    traits = {argument.trait for argument in look.hierarchy.arguments if argument.basic and argument.measure != "whole"}
    return round(len(traits & ruled) / len(traits), 3) if traits else float(bool(ruled))


def _rule(number: int, told: Told, hierarchy: Hierarchy) -> Rule:
    rule, phrasing = told.rule, Phrasing(told.rule, hierarchy)
    category = hierarchy.category_of(rule.argument)
    return Rule(
        id=number,
        category=category.name,
        trait=rule.argument.trait,
        operator=rule.name,
        direction=phrasing.direction(),
        text=phrasing.sentence(),
        bits=round(told.bits, 1),
        objects=category.objects,
    )


def _prediction(rule: Found, hierarchy: Hierarchy) -> Prediction:
    argument = rule.argument
    values = dict.fromkeys(label for value in sorted(rule.allowed) for label in labels(argument, value))
    return Prediction(category=hierarchy.category_of(argument).name, trait=argument.trait, values=list(values))


def _revisions(rule: Found, hierarchy: Hierarchy) -> Iterator[Revision]:
    argument, cells = rule.argument, hierarchy.rows * hierarchy.cols
    for cell, taken, _ in rule.revised:
        row, col = divmod(cell - 1, hierarchy.cols)
        read = argument.values[cell - 1] or 0
        shared = read & taken if argument.kind == "set" else 0
        yield Revision(
            where=f"option {cell - cells}" if cell > cells else f"row {row + 1}, column {col + 1}",
            trait=argument.trait,
            read=labels(argument, read ^ shared or read)[0],
            taken=labels(argument, taken ^ shared or taken)[0],
        )
