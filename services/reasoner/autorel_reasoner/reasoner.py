"""The reasoner stage: clingo finds the rules and the answer, and this module words them."""

import os
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from pathlib import Path

from clingo import Symbol

from autorel_common.encoding import Encoding, Hierarchy
from autorel_common.errors import UnreadableError
from autorel_common.solution import Answer, Mode, Prediction, Revision, Rule, Solution, Verdict
from autorel_reasoner.confidence import LEAST, confidence, explained, features
from autorel_reasoner.engine import TENTHS, Engine, Model
from autorel_reasoner.program import added_operators
from autorel_reasoner.wording import Phrasing, labels

OPERATORS_VARIABLE = "AUTOREL_OPERATORS_DIR"
"""Names a folder of `.lp` files with further operators."""

DECIDING = 2.5
"""In bits. A weaker rule is told only if it alone says why an option fails."""
IDLE = 7.0
"""What a rule must be worth to be told, if it rules out no option that stronger ones leave."""

_Numbers = dict[int, list[list[int]]]
"""For each argument, the other terms of its atoms of one predicate, in rising order."""


@dataclass(frozen=True)
class _Found:
    phrasing: Phrasing
    bits: float
    leading: bool
    breakers: frozenset[int]


class Reasoner:
    """Finds the operators of a puzzle's atoms, predicts the blank and judges each option."""

    def __init__(self) -> None:
        folder = os.environ.get(OPERATORS_VARIABLE)
        self._engine = Engine(added_operators(Path(folder)) if folder else ())

    def get_ready(self) -> None:
        """Does, between puzzles, what the next one need not wait for."""

    def reason(self, encoding: Encoding, mode: Mode = "ranked") -> Solution:
        model = self._engine.run(encoding.atoms + "".join(f"\nwithheld({n})." for n in encoding.withheld), mode)
        if misspelt := model["misspelt"]:
            known = ", ".join(sorted({_spaced(name) for _, name in misspelt}))
            raise UnreadableError(f"There is no operator {_spaced(misspelt[0][0])!r}. `operators` may name: {known}.")
        try:
            return _solution(model, encoding.hierarchy, mode)
        except (LookupError, RuntimeError) as error:
            raise UnreadableError("`atoms` and `hierarchy` do not match. Send the encoder's reply whole.") from error


def _spaced(name: Symbol) -> str:
    return name.name.replace("_", " ")


def _solution(model: Model, hierarchy: Hierarchy, mode: Mode) -> Solution:
    scores = {option.number: score.number / TENTHS for option, score, _ in model["option"]}
    texts = {argument.number: text.string for argument, text in model["says"]}
    found = _worth_telling([_found(terms, hierarchy, scores, texts) for terms in model["rule"]], options=bool(scores))
    status, answers = model["status"][0][0].name, [index.number for (index,) in model["answer"]]
    belief = round(confidence(model), 3) if mode == "ranked" else None
    if answers and belief is not None and belief < LEAST:
        status, answers = "ambiguous" if features(model) else "unsolved", []
    expected, revised = _by_argument(model["expects"]), _by_argument(model["revised"])
    return Solution(
        status=status,
        answer=Answer(index=answers[0], label=hierarchy.options[answers[0] - 1].label) if answers else None,
        confidence=belief,
        explained=explained(model) if mode == "ranked" else None,
        rules=[_rule(number, each) for number, each in enumerate(found, 1)],
        options=[
            Verdict(
                index=index,
                label=caption.label,
                box=caption.box,
                score=scores.get(index, 0),
                breaks=[number for number, each in enumerate(found, 1) if index in each.breakers],
            )
            for index, caption in enumerate(hierarchy.options, 1)
        ],
        prediction=[_prediction(each.phrasing, expected) for each in found],
        revisions=[revision for each in found for revision in _revisions(each.phrasing, revised, hierarchy)],
    )


def _by_argument(atoms: list[list[Symbol]]) -> _Numbers:
    grouped: _Numbers = defaultdict(list)
    for argument, *rest in sorted([term.number for term in terms] for terms in atoms):
        grouped[argument].append(rest)
    return grouped


def _found(terms: list[Symbol], hierarchy: Hierarchy, options: Iterable[int], texts: dict[int, str]) -> _Found:
    number, way, operator, name, bits, leading, keepers = terms
    argument, along, mask = hierarchy.arguments[number.number - 1], way.name, keepers.number
    direction = way.arguments[0].name if along in ("merged", "every") else along
    length = hierarchy.rows if direction == "columns" else hierarchy.cols
    category, sliding = hierarchy.categories[argument.category - 1], along == direction and length > 3
    return _Found(
        Phrasing(argument, category, direction, length, sliding, operator, _spaced(name), texts.get(argument.id)),
        bits.number / TENTHS,
        bool(leading.number),
        frozenset(index for index in options if not mask >> index & 1),
    )


def _worth_telling(found: list[_Found], *, options: bool) -> list[_Found]:
    """The leading rules, those that decide first, and any other rule that is needed to say why an option fails."""
    told: dict[Hashable, _Found] = {}
    for each in sorted(found, key=lambda each: each.phrasing.argument.id):
        if each.leading and each.bits >= DECIDING:
            # A trait that only goes along with an earlier one, as a shape's size may, rules out the same options.
            phrasing = each.phrasing
            story = phrasing.category.id, phrasing.along, phrasing.name, each.breakers or phrasing.argument.id
            told.setdefault(story, each)
    excluded: set[int] = set()
    for key, each in sorted(told.items(), key=lambda item: -item[1].bits):
        if options and each.bits < IDLE and each.breakers <= excluded:
            del told[key]
        excluded |= each.breakers
    for each in sorted(found, key=lambda each: (not each.leading, -each.bits)):
        if each.breakers - excluded:
            told[each.phrasing.argument.id] = each
            excluded |= each.breakers
    return sorted(told.values(), key=lambda each: (not each.breakers, not each.leading, -each.bits))


def _rule(number: int, found: _Found) -> Rule:
    phrasing = found.phrasing
    return Rule(
        id=number,
        category=phrasing.category.name,
        trait=phrasing.argument.trait,
        operator=phrasing.name,
        direction=phrasing.direction(),
        text=phrasing.sentence(),
        bits=found.bits,
        objects=phrasing.category.objects,
    )


def _prediction(phrasing: Phrasing, expected: _Numbers) -> Prediction:
    argument = phrasing.argument
    names = dict.fromkeys(name for (value,) in expected[argument.id] for name in labels(argument, value))
    return Prediction(category=phrasing.category.name, trait=argument.trait, values=list(names))


def _revisions(phrasing: Phrasing, revised: _Numbers, hierarchy: Hierarchy) -> list[Revision]:
    argument, cells = phrasing.argument, hierarchy.rows * hierarchy.cols
    revisions = []
    for cell, read, taken in revised[argument.id]:
        row, col = divmod(cell - 1, hierarchy.cols)
        shared = read & taken if argument.kind == "set" else 0
        revisions.append(
            Revision(
                where=f"option {cell - cells}" if cell > cells else f"row {row + 1}, column {col + 1}",
                trait=argument.trait,
                read=labels(argument, read ^ shared or read)[0],
                taken=labels(argument, taken ^ shared or taken)[0],
            )
        )
    return revisions
