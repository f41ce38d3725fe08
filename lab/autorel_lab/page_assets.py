"""Writes the page's examples and outlines again: `python -m autorel_lab.page_assets gateway/autorel_gateway/static`."""

import sys
from pathlib import Path

from autorel_lab.puzzles import Settings, make_puzzle
from autorel_lab.sheets import CARDS
from autorel_observer.shapes import SHAPES

EXAMPLES = {
    "layers": make_puzzle(847, Settings(families=("combination",))),
    "lines": make_puzzle(2, Settings(families=("overlay",))),
    "turns": make_puzzle(4, Settings(families=("progression",))),
    "counts": make_puzzle(1, Settings(families=("counts",))),
}


def outlines_script() -> str:
    """The corners of each named shape, for the page's sketch of the blank."""
    entries = "".join(f"  {name!r}: {each.astype(float).round(2).tolist()},\n" for name, each in SHAPES.items())
    return (
        f"// The corners of each named shape. Written by autorel_lab.page_assets.\n\nexport default {{\n{entries}}};\n"
    )


def write_assets(static: Path) -> None:
    for name, puzzle in EXAMPLES.items():
        puzzle.sheet(CARDS).image.save(static / "examples" / f"{name}.png", optimize=True)
    (static / "scripts" / "outlines.js").write_text(outlines_script())


if __name__ == "__main__":
    write_assets(Path(sys.argv[1]))
