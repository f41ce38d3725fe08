"""The reasoner stage: clingo finds the rules and the answer, and this module makes the reply of them."""

import os
from collections.abc import Iterator
from pathlib import Path

from autorel_common.encoding import Argument, Encoding, Hierarchy
from autorel_common.errors import UnreadableError
from autorel_common.solution import Answer, Mode, Prediction, Revision, Rule, Solution, Verdict
from autorel_reasoner.confidence import LEAST, confidence
from autorel_reasoner.engine import Engine
from autorel_reasoner.findings import Findings
from autorel_reasoner.program import added_operators
from autorel_reasoner.telling import Told, worth_telling
from autorel_reasoner.wording import Phrasing, labels

OPERATORS_VARIABLE = "AUTOREL_OPERATORS_DIR"
"""Names a folder of `.lp` files with further operators."""


class Reasoner:
    """Finds the operators of a puzzle's atoms, predicts the blank and judges each option."""

    def __init__(self) -> None:
        folder = os.environ.get(OPERATORS_VARIABLE)
        self._engine = Engine(added_operators(Path(folder)) if folder else ())

    def get_ready(self, kinds: int = 4) -> None:
        """Does, between puzzles, what the next one need not wait for. Each kind that it is ready for holds 8 MB."""
        self._engine.get_ready(kinds)

    def reason(self, encoding: Encoding, mode: Mode = "ranked") -> Solution:
        try:
            found = self._engine.run(encoding.atoms + "".join(f"\nwithheld({n})." for n in encoding.withheld), mode)
            _check_spelling(found)
            return _solution(found, encoding.hierarchy, mode)
        except (LookupError, RuntimeError) as error:
            raise UnreadableError("`atoms` and `hierarchy` do not match. Send the encoder's reply whole.") from error


def _check_spelling(found: Findings) -> None:
    if found.misspelt:
        known = ", ".join(sorted({name for _, name in found.misspelt}))
        raise UnreadableError(f"There is no operator {found.misspelt[0][0]!r}. `operators` may name: {known}.")


def _solution(found: Findings, hierarchy: Hierarchy, mode: Mode) -> Solution:
    told = worth_telling(found, hierarchy)
    status, answer = found.status, found.answer
    belief = round(confidence(found), 3) if mode == "ranked" else None
    if answer and belief is not None and belief < LEAST:
        status, answer = "ambiguous" if found.leader else "unsolved", None
    return Solution(
        status=status,
        answer=Answer(index=answer, label=hierarchy.options[answer - 1].label) if answer else None,
        confidence=belief,
        explained=found.explained if mode == "ranked" else None,
        rules=[_rule(number, each) for number, each in enumerate(told, 1)],
        options=[
            Verdict(
                index=index,
                label=caption.label,
                box=caption.box,
                score=found.options[index].score if index in found.options else 0,
                breaks=[number for number, each in enumerate(told, 1) if index in each.cited.breakers],
            )
            for index, caption in enumerate(hierarchy.options, 1)
        ],
        prediction=[_prediction(each.phrasing, found) for each in told],
        revisions=[revision for each in told for revision in _revisions(each.phrasing.argument, found, hierarchy)],
    )


def _rule(number: int, told: Told) -> Rule:
    cited, phrasing = told
    return Rule(
        id=number,
        category=phrasing.category.name,
        trait=phrasing.argument.trait,
        operator=cited.name,
        direction=phrasing.direction(),
        text=phrasing.sentence(),
        bits=cited.bits,
        objects=phrasing.category.objects,
    )


def _prediction(phrasing: Phrasing, found: Findings) -> Prediction:
    argument = phrasing.argument
    names = dict.fromkeys(name for (value,) in found.expected[argument.id] for name in labels(argument, value))
    return Prediction(category=phrasing.category.name, trait=argument.trait, values=list(names))


def _revisions(argument: Argument, found: Findings, hierarchy: Hierarchy) -> Iterator[Revision]:
    cells = hierarchy.rows * hierarchy.cols
    for cell, read, taken in found.revised[argument.id]:
        row, col = divmod(cell - 1, hierarchy.cols)
        shared = read & taken if argument.kind == "set" else 0
        yield Revision(
            where=f"option {cell - cells}" if cell > cells else f"row {row + 1}, column {col + 1}",
            trait=argument.trait,
            read=labels(argument, read ^ shared or read)[0],
            taken=labels(argument, taken ^ shared or taken)[0],
        )
