"""An audit as Python callers get it."""

from typing import TYPE_CHECKING, Self

from pydantic import PrivateAttr

from autorel.showing.markup import beside
from autorel.showing.wording import plain_text
from autorel_common.audit import Audit, Finding, Flaw
from autorel_common.naming import option_names
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Reply, Rule

if TYPE_CHECKING:
    from PIL.Image import Image

CAPTIONS: dict[Flaw, str] = {"duplicate options": "copy", "second answer": "fits too", "key breaks a rule": "fits"}
"""What is written on the options that a finding names."""
RULES_ARE: dict[Flaw, str] = {"second answer": "It keeps", "key breaks a rule": "The key breaks"}


class AuditResult(Audit):
    """The reply of `/audit`. Printing it gives the findings, and a notebook shows the item too."""

    _puzzle: Pictures | Puzzle | None = PrivateAttr(None)

    @classmethod
    def of(cls, puzzle: Pictures | Observation | Puzzle, audit: Audit) -> Self:
        result = cls(**dict(audit))
        result._puzzle = None if isinstance(puzzle, Observation) else puzzle
        return result

    def html(self) -> str:
        """The item beside its findings, as a piece of HTML that loads nothing."""
        return beside(self._puzzle, self._outlined, self._headline(), self._sections())

    _repr_html_ = html

    def __str__(self) -> str:
        return plain_text(self._headline(), self._sections())

    def _headline(self) -> str:
        key = f"The key is {option_names([self.solution.options[self.key - 1]])}."
        return {
            "clean": f"Clean. {key} The rules single it out, and no flaw was found.",
            "flawed": f"Flawed. {key}",
            "unexplained": f"Unexplained. {key} No flaw was found, but the solver could not check the key.",
        }[self.status]

    def _sections(self) -> dict[str, list[str]]:
        titled: dict[str, list[str]] = {}
        for finding in self.findings:
            titled.setdefault(finding.flaw.capitalize(), []).extend(_lines(finding))
        if self.doubt:
            titled["Not checked against the rules"] = [self.doubt]
        if self.needed:
            titled[f"Rules needed (difficulty {self.difficulty})"] = _listed(self.needed)
        return titled

    def _outlined(self, pictures: Pictures) -> "Image":
        from autorel.showing.illustration import (
            illustrate,
        )  # loads the observer's decoders, which symbolic puzzles do not need

        named = {n: f"{n}: {CAPTIONS[finding.flaw]}" for finding in self.findings for n in finding.options}
        return illustrate(pictures, Reply(**dict(self.solution), timings_ms={}), self.key, named)


def _lines(finding: Finding) -> list[str]:
    if not finding.rules:
        return [finding.text]
    return [f"{finding.text} {RULES_ARE[finding.flaw]}:", *_listed(finding.rules)]


def _listed(rules: list[Rule]) -> list[str]:
    return [f"- {rule.text}" for rule in rules]
