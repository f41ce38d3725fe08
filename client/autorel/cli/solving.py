"""`autorel solve`."""

from pathlib import Path
from typing import Annotated

import typer

from autorel.cli.shared import Exit, ModeOption, UrlOption
from autorel_common.errors import AutorelError


def solve(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Pictures, .npz or .json files.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one reply a line.")] = False,
    url: UrlOption = None,
    mode: ModeOption = "ranked",
) -> None:
    """Solve puzzles and say why."""
    import autorel

    solver = autorel.Client(url).solve if url else autorel.solve
    for file in files:
        try:
            result = solver(file, mode=mode)
        except AutorelError as error:
            typer.echo(f"{file}: {error}", err=True)
            raise typer.Exit(Exit.FAILED) from None
        typer.echo(result.to_json() if as_json else f"{file}: {result}")
