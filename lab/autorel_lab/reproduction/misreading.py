"""Plants one misreading in a puzzle's true traits, as an observer in doubt would make it."""

from collections import defaultdict
from random import Random
from typing import Any

from autorel_common.puzzle import Puzzle
from autorel_lab.puzzles import GeneratedPuzzle

WRONG_CHANCE = 0.6
WITH, WITHOUT = "with revision", "without revision"


def misread(puzzle: GeneratedPuzzle, rng: Random) -> dict[str, Puzzle]:
    """The puzzle with a wrong value first and the true one second, and with the wrong one alone.

    The misreading is one that can matter. It is in the matrix or the key and in a trait that varies, and the wrong
    value is one that other objects of that layer have.
    """
    data = puzzle.symbolic().model_dump()
    cells = [*(cell for row in data["grid"] for cell in row if cell), data["options"][puzzle.answer - 1]]
    things = [thing for cell in cells for thing in cell]
    values: dict[tuple[str | None, str], dict[Any, None]] = defaultdict(dict)
    for thing in things:
        for trait, value in thing.items():
            values[thing.get("layer"), trait][value] = None
    thing, trait = rng.choice([(each, t) for each in things for t in each if len(values[each.get("layer"), t]) > 1])
    true = thing[trait]
    wrong = rng.choice([value for value in values[thing.get("layer"), trait] if value != true])

    def read_as(reading: Any) -> Puzzle:
        thing[trait] = reading
        return Puzzle.model_validate(data)

    doubt = [{"value": wrong, "p": WRONG_CHANCE}, {"value": true, "p": 1 - WRONG_CHANCE}]
    return {WITH: read_as(doubt), WITHOUT: read_as(wrong)}
