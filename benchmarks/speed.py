"""Every figure of docs/speed.md, against a baseline measured beside it. Run it on a quiet machine."""

import platform
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from autorel_lab.pool import CORES
from benchmarks import batches, features
from benchmarks.cases import folder_suites, generated_suites
from benchmarks.measuring import FOUR, ONE, running
from benchmarks.solves import solves


class Part(StrEnum):
    SERVE = auto()
    SERVICES = auto()
    FEATURES = auto()
    BATCHES = auto()


ARRANGEMENTS = {Part.SERVE: ONE, Part.SERVICES: FOUR}


def main(
    folders: Annotated[list[Path] | None, typer.Argument(help="Sets to time in place of generated puzzles.")] = None,
    only: Annotated[list[Part] | None, typer.Option(help="Only this part. May be repeated.")] = None,
    count: Annotated[int, typer.Option(min=1, help="The most puzzles of each set to solve one at a time.")] = 200,
    seconds: Annotated[float, typer.Option(min=0.1, help="The longest to spend on those.")] = 6,
    items: Annotated[int, typer.Option(min=2 * batches.FEW, help="For each command that takes many.")] = 600,
    seed: int = 0,
) -> None:
    """Times solves through `autorel serve` and through four services, the other features, and batches of items."""
    parts, folders = only or list(Part), folders or []
    print(f"On {CORES} {platform.machine()} cores.")
    if arrangements := [ARRANGEMENTS[part] for part in parts if part in ARRANGEMENTS]:
        suites = {} if folders else generated_suites(count, seed)
        for folder in folders:
            suites |= folder_suites(folder, count, seed)
        for arrangement in arrangements:
            solves(arrangement, suites, seconds)
    if Part.FEATURES in parts:
        with running(ONE) as servers:
            features.large_inputs(servers["gateway"])
            features.interfaces(servers["gateway"])
            features.cold_starts(servers["gateway"])
    if Part.BATCHES in parts:
        batches.rates(folders, items)


if __name__ == "__main__":
    typer.run(main)
