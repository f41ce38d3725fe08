"""The puzzles that are timed: generated ones, or a sample of a folder's."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from autorel_common.calls import body_of, form_of
from autorel_common.naming import key_position
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_lab.evaluation.items import find_items
from autorel_lab.puzzles import GeneratedPuzzle, make_puzzle
from autorel_lab.sheets import Item, Style, compose

PANELS, SHEET, MATRIX, SYMBOLIC = "panels", "sheet", "matrix and options", "symbolic"


class Case(NamedTuple):
    puzzle: Pictures | Puzzle
    key: int

    def request(self) -> dict[str, Any]:
        """Arguments for httpx's `post`. It is left to encode a form, as in any client but ours, which is faster."""
        return form_of(self.puzzle) if isinstance(self.puzzle, Pictures) else body_of(self.puzzle)


Suites = dict[tuple[str, str], list[Case]]
"""Cases by their source and their form."""


def generated(count: int, seed: int) -> list[GeneratedPuzzle]:
    return [make_puzzle(f"benchmark/{seed}/{number}") for number in range(count)]


def generated_suites(count: int, seed: int) -> Suites:
    puzzles = generated(count, seed)
    return {
        ("generated", form): [Case(make(puzzle), puzzle.answer) for puzzle in puzzles]
        for form, make in ((PANELS, as_panels), (SHEET, as_sheet), (SYMBOLIC, GeneratedPuzzle.symbolic))
    }


def folder_suites(folder: Path, count: int, seed: int) -> Suites:
    """Items that come as panels are also laid out as sheets."""
    entries, suites = find_items(folder), Suites()
    for entry in Random(seed).sample(entries, min(count, len(entries))):
        puzzle, key = entry.read().load(entry.file)
        assert not isinstance(puzzle, Observation)
        for each in _with_sheet(puzzle) if isinstance(puzzle, Pictures) and puzzle.cells else [puzzle]:
            suites.setdefault((folder.name, _form(each)), []).append(Case(each, key_position(key, [])))
    return suites


def as_panels(puzzle: GeneratedPuzzle) -> Pictures:
    cells = [cell for cell in puzzle.cell_pictures() if cell is not None]
    return Pictures(cells=pngs(cells), options=pngs(puzzle.option_pictures()))


def as_sheet(puzzle: GeneratedPuzzle) -> Pictures:
    return Pictures(image=saved(puzzle.sheet().image))


def saved(image: Image.Image, kind: str = "PNG", **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def pngs(panels: list[Any]) -> tuple[bytes, ...]:
    return tuple(saved(Image.fromarray(np.asarray(panel))) for panel in panels)


def _with_sheet(pictures: Pictures) -> list[Pictures]:
    """The panels as PNG files, as a client would send them, and as one sheet."""
    cells, options = ([Image.open(BytesIO(file)) for file in files] for files in (pictures.cells, pictures.options))
    _, cols, blank = pictures.grid()
    empty = Item([None if k == blank - 1 else [] for k in range(len(cells) + 1)], cols, [[]] * len(options), 1)
    sheet = compose(empty, Style(side=cells[0].height + 2))
    boxes = [box for k, box in enumerate(sheet.cells + sheet.options, 1) if k != blank]
    for panel, (x, y, _, _) in zip([*cells, *options], boxes, strict=True):
        sheet.image.paste(panel, (x + 1, y + 1))
    return [replace(pictures, cells=pngs(cells), options=pngs(options)), Pictures(image=saved(sheet.image))]


def _form(puzzle: Pictures | Puzzle) -> str:
    if isinstance(puzzle, Puzzle):
        return SYMBOLIC
    return PANELS if puzzle.cells else SHEET if puzzle.image else MATRIX
