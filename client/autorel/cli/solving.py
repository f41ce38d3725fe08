"""`autorel solve`."""

import json
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import autorel
from autorel.cli.saving import SUFFIXES, Saver
from autorel.cli.shared import Exit, ForceOption, ModeOption, PuzzleOption, UrlOption, errors_in_a_line
from autorel_common.errors import AutorelError, SeveralPuzzlesError, StageError, UnreadableError
from autorel_common.terminal import remark, say

if TYPE_CHECKING:
    from autorel_gateway.pipeline import Extra

STANDARD_INPUT = Path("-")


def solve(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help="Pictures, PDF, .npz or .json files, folders of them, or - for standard input.",
            readable=False,
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one reply a line.")] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Print the answer without the reasons.")] = False,
    save: Annotated[
        Path | None, typer.Option(help="Save the picture with the answer outlined, as this .png or into this folder.")
    ] = None,
    debug: Annotated[
        Path | None, typer.Option(help="Save a picture of all that was found, as this .png or into this folder.")
    ] = None,
    option: Annotated[
        list[Path] | None,
        typer.Option(help="An option's picture, or one of all. FILE... is then the matrix, or its known cells."),
    ] = None,
    puzzle: PuzzleOption = None,
    force: ForceOption = False,
    include: Annotated[str, typer.Option(help="Add to the JSON any of observation,hierarchy,atoms.")] = "",
    url: UrlOption = None,
    mode: ModeOption = "ranked",
) -> None:
    """Solve puzzles and say why.

    Exits with 0 if all were solved, 3 if some were ambiguous or unsolved, and 1 if some could not be read.
    """
    if not files and sys.stdin.isatty():
        raise typer.BadParameter("name a puzzle's file, or pipe one in")
    extras = _extras(include)
    needed = _extras(f"{include},observation,hierarchy") if debug else extras
    solver = partial(autorel.Client(url).solve if url else autorel.solve, options=option, mode=mode, include=needed)
    outcomes: Counter[Exit] = Counter()
    with errors_in_a_line():
        paths = [path for file in files or [STANDARD_INPUT] for path in _puzzles_in(file)]
        groups = [paths] if option else [[path] for path in paths]
        if save and debug and save.suffix.lower() == ".png" and save.resolve() == debug.resolve():
            raise typer.BadParameter("name two files", param_hint="--save, --debug")
        inputs, firsts = [*paths, *(option or [])], [group[0] for group in groups]
        answers = Saver("--save", save, firsts, inputs, puzzle, force) if save else None
        findings = Saver("--debug", debug, firsts, inputs, puzzle, force) if debug else None
        for group in groups:
            sources = [sys.stdin.buffer.read() if path == STANDARD_INPUT else path for path in group]
            for number, result in _results(partial(solver, sources), puzzle):
                if isinstance(result, AutorelError):
                    _print_error(group[0], number, result, as_json)
                    outcomes[Exit.FAILED] += 1
                    continue
                shown = result.model_copy(update=dict.fromkeys({*needed} - {*extras}))
                _print_result(group[0], number, shown, as_json, brief)
                outcomes[Exit.SOLVED if result.answer else Exit.UNDECIDED] += 1
                if answers and (picture := result.annotated()):
                    answers.save(group[0], number, picture)
                if findings:
                    findings.save(group[0], number, result.debug_picture())
    if outcomes.total() > 1:
        remark(", ".join(f"{outcomes[outcome]} {outcome.name.lower()}" for outcome in Exit))
    raise typer.Exit(next(worst for worst in (Exit.FAILED, Exit.UNDECIDED, Exit.SOLVED) if outcomes[worst]))


def _results(
    solve: "Callable[..., autorel.Result]", number: int | None
) -> "Iterator[tuple[int | None, autorel.Result | AutorelError]]":
    """Of the file's puzzle with that number, or else of each that it holds."""
    try:
        yield number, solve(puzzle=number)
    except SeveralPuzzlesError as several:
        for each in range(1, several.puzzles + 1):
            yield from _results(solve, each)
    except AutorelError as error:
        yield number, error


def _puzzles_in(path: Path) -> list[Path]:
    """A folder's puzzles, without the pictures that an earlier run saved. A file is taken whatever its name."""
    from autorel.sources.folders import files_under, is_puzzle

    if not path.is_dir():
        return [path]
    if found := files_under(path, lambda file: not file.name.endswith(tuple(SUFFIXES.values())) and is_puzzle(file)):
        return found
    raise UnreadableError(f"There is no picture, PDF, .npz or .json file in {path}. Check the path.")


def _extras(include: str) -> "list[Extra]":
    from autorel_gateway.pipeline import EXTRAS

    names = {name.strip() for name in include.split(",") if name}
    if unknown := names.difference(EXTRAS):
        raise typer.BadParameter(f"{min(unknown)!r} is not one of {', '.join(EXTRAS)}", param_hint="--include")
    return [extra for extra in EXTRAS if extra in names]


def _print_result(path: Path, number: int | None, result: "autorel.Result", as_json: bool, brief: bool) -> None:
    from autorel.showing.wording import headline

    if as_json:
        say(_line(path, number, result.to_dict()))
    else:
        say(f"{_title(path, number)}: {headline(result) if brief else result}")


def _print_error(path: Path, number: int | None, error: AutorelError, as_json: bool) -> None:
    if as_json:
        say(_line(path, number, error.problem()))
    remark(f"{_title(path, number)}: {error}")
    if isinstance(error, StageError) and error.__cause__:
        remark("".join(traceback.format_exception(error.__cause__)))


def _line(path: Path, number: int | None, reply: Mapping[str, object]) -> str:
    return json.dumps({"file": str(path), **({"puzzle": number} if number else {}), **reply})


def _title(path: Path, number: int | None) -> str:
    return f"{path}, puzzle {number}" if number else str(path)
