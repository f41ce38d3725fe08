"""Where `autorel solve` saves its pictures."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from autorel_common.outputs import Outputs

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = {"--save": ".answer.png", "--debug": ".debug.png"}


class Saver:
    """Saves one kind of picture for each of some `files`: as the `.png` that `target` names, or into that folder."""

    def __init__(
        self, flag: str, target: Path, files: list[Path], inputs: list[Path], puzzle: int | None, force: bool
    ) -> None:
        from autorel.sources.folders import PUZZLE_SUFFIXES

        self._flag, self._puzzle = flag, puzzle
        if target.suffix.lower() not in PUZZLE_SUFFIXES:
            self._outputs, self._stems, self._suffix = Outputs(target, force), _distinct_stems(files), SUFFIXES[flag]
        elif target.suffix.lower() != ".png" or files[1:] or target.resolve() in map(Path.resolve, inputs):
            raise typer.BadParameter(f"{target} must be a folder or, for one puzzle, a new .png", param_hint=flag)
        else:
            self._outputs, self._suffix = Outputs(target.parent, force), target.suffix
            self._stems = {files[0]: target.stem}
        for file in files:
            self._outputs.claim(*self._output(file, puzzle))

    def save(self, file: Path, number: int | None, picture: "Image") -> None:
        with self._outputs.writing(*self._output(file, number)) as draft:
            picture.save(draft)

    def _output(self, file: Path, number: int | None) -> tuple[str, str]:
        """The command and the name, which has the puzzle's number where a file's puzzles are all solved."""
        infix = f".puzzle-{number}" if number != self._puzzle else ""
        return f"solve {self._flag} {file.resolve()} {number}", self._stems[file] + infix + self._suffix


def _distinct_stems(files: list[Path]) -> dict[Path, str]:
    """Distinct also where capitals make no difference to a file's name."""
    stems: dict[str, tuple[Path, str]] = {}
    for file in dict.fromkeys(files):
        stem = "stdin" if file == Path("-") else file.stem
        offers = (f"{stem}.{number}" if number > 1 else stem for number in count(1))
        free = next(offer for offer in offers if offer.casefold() not in stems)
        stems[free.casefold()] = file, free
    return dict(stems.values())
