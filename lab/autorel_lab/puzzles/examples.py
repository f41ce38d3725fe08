"""Draws the bundled examples again: `python -m autorel_lab.puzzles.examples client/autorel/examples`."""

import json
import sys
from dataclasses import replace
from pathlib import Path

from autorel_lab.puzzles.files import ITEMS, sheet_item, symbolic_item
from autorel_lab.puzzles.generator import Settings, make_puzzle
from autorel_lab.sheets import CARDS, Block, Labels, Style


def write_examples(out: Path) -> None:
    """Three sheets and a symbolic puzzle. The demo solves the sheet whose name comes first."""
    out.mkdir(parents=True, exist_ok=True)
    sheets = {
        "combination": (847, Settings(families=("combination",)), replace(CARDS, options_at="right", option_scale=0.9)),
        "overlay": (
            4,
            Settings(families=("overlay",), options=6),
            Style(options=Block(labels=Labels("1")), option_cols=6, option_scale=0.8),
        ),
        "reflection": (36, Settings(families=("analogy",), options=4), CARDS),
    }
    items = []
    for name, (seed, settings, style) in sheets.items():
        puzzle = make_puzzle(seed, settings)
        sheet = puzzle.sheet(style)
        sheet.image.save(out / f"{name}.png")
        items.append(sheet_item(puzzle, name, sheet.labels))
    items.append(symbolic_item(make_puzzle(1, Settings(families=("progression",), options=4)), "progression"))
    cell_by_cell = json.dumps(items[-1]["puzzle"]).replace("], ", "],\n ")
    (out / "progression.json").write_text(f"{cell_by_cell}\n")
    (out / ITEMS).write_text("".join(f"{json.dumps(item)}\n" for item in items))


if __name__ == "__main__":
    write_examples(Path(sys.argv[1]))
