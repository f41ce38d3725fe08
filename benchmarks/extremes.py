"""Puzzles at the large end of what users bring."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_lab.puzzles import GeneratedPuzzle, Settings, make_puzzle
from benchmarks.cases import Case, as_sheet, saved

SIDE = 160
PLAIN = Settings(families=("latin-square",))


def extremes() -> dict[str, Case]:
    plain, twelve = make_puzzle(0, PLAIN), make_puzzle(0, PLAIN.model_copy(update={"options": 12}))
    sheet = plain.sheet().image
    return {
        "A plain sheet, to compare with": Case(as_sheet(plain), plain.answer),
        "The same with 10 times the pixels": Case(Pictures(image=saved(_scaled(sheet, 10**0.5))), plain.answer),
        "The same as a 12-megapixel photo": photo(plain, 3000, 4000),
        "The same as a 50-megapixel photo": photo(plain, 6144, 8160),
        "A sheet with 12 options": Case(as_sheet(twelve), twelve.answer),
        "10×10, symbolic": _counting(10, 1, _symbolic),
        "10×10, as 103 pictures": _counting(10, 1, _drawn),
        "5 objects a cell, symbolic": _counting(3, 3, _symbolic),
        "50 objects a cell, symbolic": _counting(3, 48, _symbolic),
        "5 objects a cell, as pictures": _counting(3, 3, _drawn),
        "50 objects a cell, as pictures": _counting(3, 48, _drawn),
    }


def photo(puzzle: GeneratedPuzzle, width: int, height: int) -> Case:
    """The sheet a little askew on a desk, unevenly lit, with a sensor's noise, as a JPEG."""
    sheet = puzzle.sheet().image
    page = _scaled(sheet, 0.85 * min(width / sheet.width, height / sheet.height))
    desk = Image.new("RGB", (width, height), "#b8a890")
    desk.paste(page, ((width - page.width) // 2, (height - page.height) // 2))
    pixels = np.asarray(desk.rotate(2, Image.Resampling.BILINEAR, fillcolor="#b8a890"))
    light = np.linspace(0.75, 0.95, width, dtype=np.float32)[:, None]
    noise = np.random.default_rng(0).integers(0, 8, (height, width, 1), np.uint8)
    taken = Image.fromarray((pixels * light).astype(np.uint8) + noise)
    return Case(Pictures(image=saved(taken, "JPEG", quality=90)), puzzle.answer)


def _scaled(image: Image.Image, factor: float) -> Image.Image:
    return image.resize((round(image.width * factor), round(image.height * factor)), Image.Resampling.BILINEAR)


def _counting(side: int, first: int, make: Callable[[list[list[int]], list[int]], Pictures | Puzzle]) -> Case:
    """The number of dots starts at `first`, and grows by one along rows and columns. The second option is right."""
    counts = [[first + row + col for col in range(side)] for row in range(side)]
    last = counts[-1].pop()
    return Case(make(counts, [last - 1, last, last + 1, last + 2]), 2)


def _symbolic(counts: list[list[int]], options: list[int]) -> Puzzle:
    def dots(count: int) -> list[dict[str, object]]:
        return [{"shape": "dot", "place": f"p{place}"} for place in range(count)]

    *rows, last = ([*map(dots, row)] for row in counts)
    return Puzzle.model_validate({"grid": [*rows, [*last, None]], "options": [*map(dots, options)]})


def _drawn(counts: list[list[int]], options: list[int]) -> Pictures:
    dots = partial(_dots, in_a_row=int(max(options) ** 0.5) + 1)
    return Pictures(cells=tuple(dots(count) for row in counts for count in row), options=tuple(map(dots, options)))


def _dots(count: int, in_a_row: int) -> bytes:
    panel, step = Image.new("RGB", (SIDE, SIDE), "white"), SIDE / (in_a_row + 1)
    for place in range(count):
        row, col = divmod(place, in_a_row)
        ImageDraw.Draw(panel).circle(((col + 1) * step, (row + 1) * step), step / 3, "steelblue")
    return saved(panel)
