"""Turns a family's design into a puzzle."""

from random import Random
from typing import Literal, Self

from pydantic import Field, model_validator

from autorel_common.base import MAX_OPTIONS, Contract
from autorel_lab.puzzles.dealing import Values, deal, own_values
from autorel_lab.puzzles.families import FAMILIES, PAPER_FAMILIES, Design
from autorel_lab.puzzles.generated import GeneratedPuzzle, TrueRule
from autorel_lab.puzzles.patterns import same_everywhere
from autorel_lab.puzzles.pieces import Scene

DEFAULT_FAMILIES = (*PAPER_FAMILIES, *["combination"] * (len(PAPER_FAMILIES) - 2))
"""Equal shares, except that half of all puzzles combine three or more rules."""


class Settings(Contract):
    """What puzzles to make."""

    families: tuple[str, ...] = Field(DEFAULT_FAMILIES, min_length=1)
    """One is drawn for each puzzle, so a family named twice comes up twice as often."""
    difficulty: int = Field(2, ge=1, le=3)
    size: int = Field(3, ge=3, le=5)
    """The rows, and the columns, of the matrix. An analogy always has two."""
    options: int = Field(8, ge=2, le=MAX_OPTIONS)
    blank: Literal["last", "anywhere"] = "last"
    """`anywhere` keeps to the last column where an operator such as the union does not determine its operands."""

    @model_validator(mode="after")
    def _families_exist(self) -> Self:
        if unknown := set(self.families) - set(FAMILIES):
            raise ValueError(f"there is no family {min(unknown)!r}; choose from {', '.join(FAMILIES)}")
        return self


DEFAULT_SETTINGS = Settings()


def make_puzzle(seed: int | str, settings: Settings = DEFAULT_SETTINGS) -> GeneratedPuzzle:
    """The same seed and settings give the same puzzle."""
    rng = Random(seed)
    family = rng.choice(settings.families)
    while not (puzzle := _attempt(rng, family, settings)):
        pass
    return puzzle


def _attempt(rng: Random, family: str, settings: Settings) -> GeneratedPuzzle | None:
    design = FAMILIES[family](rng, settings.difficulty)
    rules = {(n, trait): rule for n, category in enumerate(design) for trait, rule in category.rules.items()}
    fixed = {
        (n, t): same_everywhere(values) for n, category in enumerate(design) for t, values in category.fixed.items()
    }
    size = 2 if family == "analogy" else settings.size
    row = col = size - 1
    if settings.blank == "anywhere":
        row = rng.randrange(size)
        col = rng.randrange(size) if all(rule.invertible for rule in rules.values()) else col
    if not (dealt := deal(rng, rules, fixed, (size, size), (row, col), settings.options)):
        return None
    return GeneratedPuzzle(
        family=family,
        grid=[[_scene(design, values) for values in line] for line in dealt.grid],
        blank=(row, col),
        options=[_scene(design, values) for values in dealt.options],
        rules=[TrueRule(design[n].name, trait, rule.operator, rule.direction) for (n, trait), rule in rules.items()],
    )


def _scene(design: Design, values: Values) -> Scene:
    return tuple(piece for index, category in enumerate(design) for piece in category.scene(own_values(values, index)))
