"""The median time of each stage for each input form, over HTTP, on generated puzzles. Run it on a quiet machine."""

import os
import platform
import statistics
import time
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from PIL import Image

from autorel import Client, Pictures, Puzzle
from autorel.servers import STAGES, Server, four_services
from autorel_common.errors import UnreadableError
from autorel_lab.puzzles import GeneratedPuzzle, make_puzzle

WARM_UP = 5
MARGIN = 8
"""Pixels kept below the matrix when it is cut from its sheet."""

Case = tuple[Pictures | Puzzle, int]
"""An input and its key."""


def main(count: int = 100, seed: int = 0) -> None:
    cases: dict[str, list[Case]] = defaultdict(list)
    for number in range(count):
        puzzle = make_puzzle(f"benchmark/{seed}/{number}")
        for form, source in forms_of(puzzle).items():
            cases[form].append((source, puzzle.answer))
    print(f"Median ms over {count} puzzles, one at a time, on {os.cpu_count()} {platform.machine()} cores.\n")
    print("| Arrangement | Input | Observer | Encoder | Reasoner | Whole solve | Slowest | Right |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    with TemporaryDirectory() as logs:
        with Server(None, Path(logs)) as server:
            server.wait_until_ready()
            report("`autorel serve`", server.url, cases)
        with four_services(Path(logs)) as servers:
            report("Four services", servers["gateway"].url, cases)


def forms_of(puzzle: GeneratedPuzzle) -> dict[str, Pictures | Puzzle]:
    sheet = puzzle.sheet()
    _, y, _, height = sheet.cells[-1]
    matrix = sheet.image.crop((0, 0, sheet.image.width, y + height + MARGIN))
    cells = tuple(saved(Image.fromarray(cell)) for cell in puzzle.cell_pictures() if cell is not None)
    options = tuple(saved(Image.fromarray(option)) for option in puzzle.option_pictures())
    return {
        "Sheet, PNG": Pictures(image=saved(sheet.image)),
        "Sheet, JPEG": Pictures(image=saved(sheet.image, "JPEG")),
        "Matrix and options": Pictures(matrix=saved(matrix), options=options),
        "Cells and options": Pictures(cells=cells, options=options),
        "Symbolic": puzzle.symbolic(),
    }


def saved(image: Image.Image, kind: str = "PNG") -> bytes:
    file = BytesIO()
    image.save(file, kind)
    return file.getvalue()


def report(arrangement: str, url: str, cases: dict[str, list[Case]]) -> None:
    with Client(url) as client:
        for form, of_form in cases.items():
            measure(client, of_form[:WARM_UP])
            times, right = measure(client, of_form)
            medians = [f"{statistics.median(times[name]):.1f}" if times[name] else "" for name in (*STAGES, "whole")]
            columns = [arrangement, form, *medians, f"{max(times['whole']):.0f}", f"{right}/{len(of_form)}"]
            print(f"| {' | '.join(columns)} |", flush=True)


def measure(client: Client, cases: list[Case]) -> tuple[dict[str, list[float]], int]:
    """The milliseconds of each stage and of the whole solve, and how many answers were right."""
    times: dict[str, list[float]] = defaultdict(list)
    right = 0
    for source, key in cases:
        start = time.perf_counter()
        try:
            result = client.solve(source)
        except UnreadableError:
            continue  # a miss, with no stage times to count
        times["whole"].append(1000 * (time.perf_counter() - start))
        for stage, ms in result.timings_ms.items():
            times[stage].append(ms)
        right += result.answer is not None and result.answer.index == key
    return times, right


if __name__ == "__main__":
    typer.run(main)
