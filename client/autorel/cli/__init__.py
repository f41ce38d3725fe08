"""The `autorel` command. Each command imports what it needs when it runs, so that `--help` is instant."""

from typing import Annotated

import typer

from autorel.cli import auditing, evaluating, making, serving, solving
from autorel_common import __version__

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False)
app.command()(solving.solve)
app.command("eval")(evaluating.evaluate)
app.command()(auditing.audit)
app.command()(serving.serve)
app.command()(serving.demo)
app.command()(making.generate)
app.command()(making.train)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Solve matrix-reasoning puzzles, from pictures or symbols, and say why."""
