"""`autorel reproduce`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from autorel.cli.making import Epochs, Folder, Seed, Side
from autorel.cli.shared import ForceOption, JobsOption, RayOption, resumable

LEAST_DRAWINGS = 640
"""A tenth of them must still make two batches."""


def reproduce(
    out: Folder = Path("reproduction"),
    size: Annotated[
        Literal["quick", "full"], typer.Option(help="A few minutes, or the paper's 40,000 puzzles.")
    ] = "quick",
    seed: Seed = 0,
    atoms: Annotated[int | None, typer.Option(min=0, help="Puzzles solved from their true traits.")] = None,
    pictures: Annotated[int | None, typer.Option(min=0, help="Puzzles solved from their sheets.")] = None,
    ablations: Annotated[int | None, typer.Option(min=0, help="Puzzles for each ablation of the reasoner.")] = None,
    guesses: Annotated[int | None, typer.Option(min=0, help="Puzzles guessed from their options alone.")] = None,
    train: Annotated[bool, typer.Option(help="Train the paper's network and its ablations, or reuse them.")] = True,
    side: Side = None,
    drawings: Annotated[int | None, typer.Option(min=LEAST_DRAWINGS, help="For the paper's network.")] = None,
    epochs: Epochs = None,
    restart: Annotated[bool, typer.Option("--restart", help="Drop the puzzles that an interrupted run did.")] = False,
    jobs: JobsOption = None,
    ray: RayOption = None,
    force: ForceOption = False,
) -> None:
    """Run the paper's experiment, and write its tables beside ours. Other options override those of --size."""
    from autorel_lab.reproduction import running

    preset = running.SIZES[size]
    counts = {"atoms": atoms, "pictures": pictures, "ablations": ablations, "guesses": guesses}
    network = preset.network.resized(side, drawings, epochs) if train and preset.network else None
    scope = replace(preset, network=network, **{name: count for name, count in counts.items() if count is not None})
    with resumable():
        tables = running.reproduce(scope, seed, out, jobs, ray, restart, force)
    if tables:
        typer.echo(tables[0].markdown())
    typer.echo(f"Wrote {running.REPORT}, {running.RESULTS} and {running.PLOT} to {out}.")
