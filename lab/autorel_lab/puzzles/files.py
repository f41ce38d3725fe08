"""Writes puzzles to a folder, as sheets with an `items.jsonl` that lists their answers."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console
from rich.progress import track

from autorel_lab.puzzles.generated import PLAIN_STYLE, GeneratedPuzzle
from autorel_lab.puzzles.generator import DEFAULT_SETTINGS, Settings, make_puzzle
from autorel_lab.sheets import Style

ITEMS = "items.jsonl"
Item = dict[str, Any]


def generate(count: int, seed: int, out: Path, settings: Settings = DEFAULT_SETTINGS, varied: bool = False) -> None:
    """Write `count` sheets to `out`, and the same puzzles' true traits to `out/symbolic`.

    With `varied`, each sheet has a layout of its own. A larger count starts with the puzzles of a smaller one.
    """
    (out / "symbolic").mkdir(parents=True, exist_ok=True)
    with (out / ITEMS).open("w") as sheets, (out / "symbolic" / ITEMS).open("w") as symbolic:
        for number in track(range(1, count + 1), "Drawing", console=Console(stderr=True)):
            puzzle = make_puzzle(f"{seed}/{number}", settings)
            style = Style.random(np.random.default_rng([abs(seed), number])) if varied else PLAIN_STYLE
            name = f"{number:05}-{puzzle.family}"
            print(json.dumps(write_sheet(puzzle, name, out, style)), file=sheets)
            print(json.dumps(symbolic_item(puzzle, name)), file=symbolic)


def write_sheet(puzzle: GeneratedPuzzle, name: str, out: Path, style: Style) -> Item:
    """Save the sheet as a PNG file, and return its line of `items.jsonl`."""
    sheet = puzzle.sheet(style)
    sheet.image.save(out / f"{name}.png")
    label = sheet.labels[puzzle.answer - 1]
    return _truth(puzzle, name) | ({"label": label} if label else {}) | {"image": f"{name}.png"}


def symbolic_item(puzzle: GeneratedPuzzle, name: str) -> Item:
    return _truth(puzzle, name) | {"puzzle": puzzle.symbolic().model_dump(exclude_none=True)}


def _truth(puzzle: GeneratedPuzzle, name: str) -> Item:
    rules = [rule._asdict() for rule in puzzle.rules]
    return {"id": name, "answer": puzzle.answer, "group": puzzle.family, "rules": rules}
