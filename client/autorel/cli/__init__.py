"""The `autorel` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import atexit
import gc
import os
from pathlib import Path
from typing import Annotated

import typer

from autorel.cli import auditing, clustering, evaluating, making, reproducing, serving, solving
from autorel_common import __version__
from autorel_observer.paper import WEIGHTS_SETTING

ALLOCATIONS_PER_COLLECTION = 50_000

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False)
app.command()(solving.solve)
app.command("eval")(evaluating.evaluate)
app.command()(auditing.audit)
app.command()(serving.serve)
app.command()(serving.demo)
app.command()(making.generate)
app.command()(making.train)
app.command()(reproducing.reproduce)
app.command()(clustering.cluster)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
    paper_weights: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            help="Observe with the paper's network, from this file of `autorel train --network paper`.",
        ),
    ] = None,
) -> None:
    """Solve matrix-reasoning puzzles, from pictures or symbols, and say why."""
    # Looking for cycles among PyTorch's objects, as they are imported and again at exit, is a fifth of a lone solve.
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)
    if paper_weights:
        os.environ[WEIGHTS_SETTING] = str(paper_weights.resolve())  # so that workers get it too
