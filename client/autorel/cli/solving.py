"""`autorel solve`."""

import json
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import autorel
from autorel.cli.shared import Exit, ModeOption, UrlOption, errors_in_a_line
from autorel_common.errors import AutorelError, StageError, UnreadableError

if TYPE_CHECKING:
    from PIL.Image import Image

    from autorel_gateway.pipeline import Extra

STANDARD_INPUT = Path("-")
PUZZLE_SUFFIXES = {
    *(".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif"),
    *(".npz", ".json"),
}
SAVED_SUFFIXES = {"--save": ".answer.png", "--debug": ".debug.png"}


def solve(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help="Pictures, .npz or .json files, folders of them, or - for standard input.",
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
    include: Annotated[str, typer.Option(help="Add to the JSON any of observation,hierarchy,atoms.")] = "",
    url: UrlOption = None,
    mode: ModeOption = "ranked",
) -> None:
    """Solve puzzles and say why.

    Exits with 0 if all were solved, 3 if some were ambiguous or unsolved, and 1 if some could not be read.
    """
    if not files and sys.stdin.isatty():
        raise typer.BadParameter("name a puzzle's file, or pipe one in")
    with errors_in_a_line():
        paths = [path for file in files or [STANDARD_INPUT] for path in _puzzles_in(file)]
    puzzles = [paths] if option else [[path] for path in paths]
    extras, firsts = _extras(include), [puzzle[0] for puzzle in puzzles]
    needed = _extras(f"{include},observation,hierarchy") if debug else extras
    targets = zip(puzzles, _targets("--save", save, firsts), _targets("--debug", debug, firsts), strict=True)
    solver = autorel.Client(url).solve if url else autorel.solve
    outcomes: Counter[Exit] = Counter()
    for puzzle, answer_file, debug_file in targets:
        try:
            sources = [sys.stdin.buffer.read() if path == STANDARD_INPUT else path for path in puzzle]
            result = solver(sources, option, mode=mode, include=needed)
        except AutorelError as error:
            _print_error(puzzle[0], error, as_json)
            outcomes[Exit.FAILED] += 1
            continue
        _print_result(puzzle[0], result.model_copy(update=dict.fromkeys({*needed} - {*extras})), as_json, brief)
        outcomes[Exit.SOLVED if result.answer else Exit.UNDECIDED] += 1
        if answer_file and (picture := result.annotated()):
            _save(picture, answer_file)
        if debug_file:
            _save(result.debug_picture(), debug_file)
    if len(puzzles) > 1:
        typer.echo(", ".join(f"{outcomes[outcome]} {outcome.name.lower()}" for outcome in Exit), err=True)
    raise typer.Exit(next(worst for worst in (Exit.FAILED, Exit.UNDECIDED, Exit.SOLVED) if outcomes[worst]))


def _puzzles_in(path: Path) -> list[Path]:
    """A folder's puzzles, without the pictures that an earlier run saved. A file is taken whatever its name."""
    from autorel.sources import files_under

    if not path.is_dir():
        return [path]
    saved = tuple(SAVED_SUFFIXES.values())
    if found := [file for file in files_under(path, PUZZLE_SUFFIXES) if not file.name.endswith(saved)]:
        return found
    raise UnreadableError(f"There is no picture, .npz or .json file in {path}. Name the files if they have no suffix.")


def _extras(include: str) -> "list[Extra]":
    from autorel_gateway.pipeline import EXTRAS

    names = {name.strip() for name in include.split(",") if name}
    if unknown := names.difference(EXTRAS):
        raise typer.BadParameter(f"{min(unknown)!r} is not one of {', '.join(EXTRAS)}", param_hint="--include")
    return [extra for extra in EXTRAS if extra in names]


def _targets(flag: str, save: Path | None, paths: list[Path]) -> list[Path | None]:
    """Where each puzzle's picture is saved: never over a puzzle, nor over another's picture."""
    if save is None:
        return [None] * len(paths)
    if save.suffix.lower() not in PUZZLE_SUFFIXES:
        return [save / f"{name}{SAVED_SUFFIXES[flag]}" for name in _distinct_names(paths)]
    if save.suffix.lower() != ".png" or len(paths) > 1 or save.resolve() == paths[0].resolve():
        raise typer.BadParameter("name a folder or, for one puzzle, a .png other than its own", param_hint=flag)
    return [save]


def _save(picture: "Image", target: Path) -> None:
    with errors_in_a_line():
        target.parent.mkdir(parents=True, exist_ok=True)
        picture.save(target)


def _distinct_names(paths: list[Path]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for path in paths:
        name = "stdin" if path == STANDARD_INPUT else path.stem
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}.{seen[name]}"


def _print_result(path: Path, result: "autorel.Result", as_json: bool, brief: bool) -> None:
    from autorel.showing.wording import headline

    if as_json:
        typer.echo(json.dumps({"file": str(path), **result.to_dict()}))
    else:
        typer.echo(f"{typer.format_filename(path)}: {headline(result) if brief else result}")


def _print_error(path: Path, error: AutorelError, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps({"file": str(path), **error.problem()}))
    typer.echo(f"{typer.format_filename(path)}: {error}", err=True)
    if isinstance(error, StageError) and error.__cause__:
        traceback.print_exception(error.__cause__)
