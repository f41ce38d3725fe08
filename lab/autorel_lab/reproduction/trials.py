"""What a worker does with one puzzle, in each study. A trial takes the seed and the puzzle's number."""

import re
from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import Any, get_args

from autorel.local import stages_for
from autorel_common.encoding import Encoding
from autorel_common.errors import AutorelError
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.solution import Mode, Solution
from autorel_gateway.pipeline import examine, opened
from autorel_lab.puzzles import GeneratedPuzzle, Settings
from autorel_lab.puzzles.files import numbered_puzzle, png
from autorel_lab.puzzles.pieces import Scene
from autorel_lab.reproduction.misreading import misread
from autorel_lab.reproduction.traits import tally_traits

MODES: tuple[Mode, ...] = get_args(Mode)
ABLATED_MODES: tuple[Mode, ...] = ("ranked", "paper")
REMOVED_ATOMS = {
    "value": "the cells' traits",
    "offers": "the options' traits",
    "split": "categories",
    "basic": "arguments",
}
"""The predicates of the paper's theory, and what each tells of."""
OPTION_COUNTS = (4, 8, 10, 12, 16)

Record = dict[str, Any]
"""The result of a trial, as JSON."""
Trial = Callable[[int, int], Record]


class Outcome(StrEnum):
    """As in the paper, all but the first are misses."""

    RIGHT = "right"
    SEVERAL = "several solutions"
    NONE = "no solution"
    WRONG = "a wrong solution"
    FAILED = "an error"


def from_atoms(seed: int, number: int) -> Record:
    puzzle = numbered_puzzle(seed, number)
    return _in_each_mode(puzzle, stages_for(False).encode(puzzle.symbolic()))


def from_picture(seed: int, number: int) -> Record:
    puzzle, stages = numbered_puzzle(seed, number), stages_for(True)
    try:
        observation, encoding = examine(stages, Pictures(image=png(puzzle.sheet().image)), "ranked")[:2]
        assert isinstance(observation, Observation)
        return _in_each_mode(puzzle, opened(encoding)) | {"traits": tally_traits(puzzle, observation)}
    except AutorelError:
        return failure(seed, number)


def failure(seed: int, number: int) -> Record:
    """It has no outcomes, so it is a miss in every table."""
    return {"family": numbered_puzzle(seed, number).family}


def outcome(record: Record, key: str) -> Outcome:
    return Outcome(record.get(key, Outcome.FAILED))


def without_atoms(seed: int, number: int) -> Record:
    puzzle = numbered_puzzle(seed, number)
    record: Record = {}
    encoding = stages_for(False).encode(puzzle.symbolic())
    for predicate in REMOVED_ATOMS:
        atoms = re.sub(rf"\b{predicate}\([^.]*\)\.", "", encoding.atoms)
        record |= _ablated(predicate, puzzle, encoding.model_copy(update={"atoms": atoms}))
    return record


def with_other_options(seed: int, number: int) -> Record:
    record: Record = {}
    for count in OPTION_COUNTS:
        puzzle = numbered_puzzle(seed, number, Settings(options=count))
        record |= _ablated(str(count), puzzle, stages_for(False).encode(puzzle.symbolic()))
    return record


def with_a_misreading(seed: int, number: int) -> Record:
    puzzle, stages = numbered_puzzle(seed, number), stages_for(False)
    forms = misread(puzzle, Random(f"{seed}/{number}/misread"))
    return {name: _judged(puzzle, stages.reason(stages.encode(form), "ranked")) for name, form in forms.items()}


def _in_each_mode(puzzle: GeneratedPuzzle, encoding: Encoding) -> Record:
    solutions = {mode: stages_for(False).reason(encoding, mode) for mode in MODES}
    record: Record = {mode: _judged(puzzle, solution) for mode, solution in solutions.items()}
    record["family"] = puzzle.family
    if record["paper"] in (Outcome.SEVERAL, Outcome.WRONG):
        key = puzzle.options[puzzle.answer - 1]
        rivals = (puzzle.options[index - 1] for index in _leaders(solutions["paper"]) if index <= len(puzzle.options))
        record["unchecked"] = sorted({trait for rival in rivals for trait in _differences(key, rival)})
    return record


def _ablated(name: str, puzzle: GeneratedPuzzle, encoding: Encoding) -> Record:
    return {f"{name} {mode}": _judged(puzzle, stages_for(False).reason(encoding, mode)) for mode in ABLATED_MODES}


def _judged(puzzle: GeneratedPuzzle, solution: Solution) -> Outcome:
    if solution.status == "unsolved":
        return Outcome.NONE
    if solution.answer:
        return Outcome.RIGHT if solution.answer.index == puzzle.answer else Outcome.WRONG
    return Outcome.SEVERAL if puzzle.answer in _leaders(solution) else Outcome.WRONG


def _leaders(solution: Solution) -> list[int]:
    best = max(option.score for option in solution.options)
    return [option.index for option in solution.options if option.score == best]


def _differences(key: Scene, rival: Scene) -> set[str]:
    """The traits in which they differ, such as "background colour"."""
    ours, theirs = ({(piece.layer, piece.place): piece.thing() for piece in scene} for scene in (key, rival))
    found = {(layer, "presence") for layer, _ in ours.keys() ^ theirs.keys()}
    for spot in ours.keys() & theirs.keys():
        found |= {(spot[0], trait) for trait, value in ours[spot].items() if theirs[spot][trait] != value}
    return {f"{layer} {trait}" if layer else trait for layer, trait in found}
