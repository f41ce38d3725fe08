"""Writes puzzles to a folder, as sheets with an `items.jsonl` that lists their answers."""

import json
import re
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL.Image import Image

from autorel_common.errors import AutorelError
from autorel_common.outputs import Outputs
from autorel_lab import pool
from autorel_lab.puzzles.families import FAMILIES
from autorel_lab.puzzles.generated import PLAIN_STYLE, GeneratedPuzzle
from autorel_lab.puzzles.generator import DEFAULT_SETTINGS, Settings, make_puzzle
from autorel_lab.sheets import random_style

ITEMS = "items.jsonl"
SYMBOLIC_ITEMS = f"symbolic/{ITEMS}"
SHEET_NAME = re.compile(rf"(\d{{5,}})-({'|'.join(FAMILIES)})\.png")
FEW = 30
"""So many sheets are drawn in less time than it takes to start workers."""

Item = dict[str, Any]


class Drawn(NamedTuple):
    """One puzzle, ready to be written: a worker may be on a machine that lacks the folder."""

    name: str
    png: bytes
    sheet_line: str
    symbolic_line: str


def generate(
    count: int,
    seed: int,
    out: Path,
    settings: Settings = DEFAULT_SETTINGS,
    varied: bool = False,
    jobs: int | None = None,
    ray: str | None = None,
    force: bool = False,
) -> None:
    """Write `count` sheets to `out`, and the same puzzles' true traits to `out/symbolic`.

    With `varied`, each sheet has a layout of its own. A larger count starts with the puzzles of a smaller one.
    `jobs` and `ray` say where the work is done, as for `pool.workers`, and do not change the result.
    With `force`, the sheets of an earlier run make way.
    """
    outputs, command = Outputs(out, force), f"generate {seed} {settings} {varied}"
    earlier = {path.name: int(sheet[1]) for path in out.glob("*.png") if (sheet := SHEET_NAME.fullmatch(path.name))}
    outputs.claim(command, ITEMS, SYMBOLIC_ITEMS, *earlier)
    if not force and earlier and earlier[last := max(earlier, key=earlier.__getitem__)] > count:
        raise AutorelError(f"{out / last} would lose its key. Ask for as many puzzles, or drop it with --force.")
    if force:  # lest an interruption leave the old keys beside new sheets
        outputs.discard(ITEMS)
    sheets, twins = [], []
    with pool.threads(1) if count <= FEW and ray is None else pool.workers(jobs, ray) as workers:
        for drawn in workers.map(partial(_drawn, seed, settings, varied), range(1, count + 1), "Drawing"):
            outputs.write(command, f"{drawn.name}.png", drawn.png)
            earlier.pop(f"{drawn.name}.png", None)
            sheets.append(f"{drawn.sheet_line}\n")
            twins.append(f"{drawn.symbolic_line}\n")
    outputs.write(command, ITEMS, "".join(sheets))
    outputs.write(command, SYMBOLIC_ITEMS, "".join(twins))
    for name in earlier:
        outputs.discard(name)


def numbered_puzzle(seed: int, number: int, settings: Settings = DEFAULT_SETTINGS) -> GeneratedPuzzle:
    """The puzzle that `generate` gives this number, from 1."""
    return make_puzzle(f"{seed}/{number}", settings)


def png(image: Image) -> bytes:
    """In half the time that Pillow takes at its fastest."""
    pixels = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".png", pixels, [cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_UP])[1].tobytes()


def sheet_item(puzzle: GeneratedPuzzle, name: str, labels: list[str | None]) -> Item:
    label = labels[puzzle.answer - 1]
    return _truth(puzzle, name) | ({"label": label} if label else {}) | {"image": f"{name}.png"}


def symbolic_item(puzzle: GeneratedPuzzle, name: str) -> Item:
    return _truth(puzzle, name) | {"puzzle": puzzle.symbolic().model_dump(exclude_none=True)}


def _drawn(seed: int, settings: Settings, varied: bool, number: int) -> Drawn:
    puzzle = numbered_puzzle(seed, number, settings)
    sheet = puzzle.sheet(random_style(Random(f"{seed}/{number}"), puzzle.item()) if varied else PLAIN_STYLE)
    name = f"{number:05}-{puzzle.family}"
    items = sheet_item(puzzle, name, sheet.labels), symbolic_item(puzzle, name)
    return Drawn(name, png(sheet.image), *map(json.dumps, items))


def _truth(puzzle: GeneratedPuzzle, name: str) -> Item:
    rules = [rule._asdict() for rule in puzzle.rules]
    return {"id": name, "answer": puzzle.answer, "group": puzzle.family, "rules": rules}
