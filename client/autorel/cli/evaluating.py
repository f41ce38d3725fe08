"""`autorel eval`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from autorel.cli.shared import (
    Exit,
    ForceOption,
    JobsOption,
    LimitOption,
    ModeOption,
    RayOption,
    RestartOption,
    UrlOption,
    resumable,
)
from autorel_common.outputs import Outputs
from autorel_common.terminal import say


def evaluate(
    folder: Annotated[Path, typer.Argument(help="A folder of .npz files, a folder with items.jsonl, or that file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
    out: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Write summary.json, items.json, items.csv and misses.html to this folder."),
    ] = None,
    split: Annotated[
        Literal["train", "val", "test"] | None, typer.Option(help="Only .npz files with this word in their name.")
    ] = None,
    limit: LimitOption = None,
    labels: Annotated[bool, typer.Option(help="Where an item gives the key's printed label, demand it too.")] = True,
    jobs: JobsOption = None,
    restart: RestartOption = False,
    force: ForceOption = False,
    url: UrlOption = None,
    ray: RayOption = None,
    mode: ModeOption = "ranked",
) -> None:
    """Measure accuracy on puzzles with known keys.

    After Ctrl-C, the same command goes on where it stopped. It exits with 1 if no item could be read.
    """
    from autorel_lab import evaluation

    if url and ray:
        raise typer.BadParameter("give either a gateway or a cluster", param_hint="--url, --ray")
    run, venue = evaluation.Run(folder, mode, labels), evaluation.Venue(url, ray, jobs)
    with resumable():
        items = evaluation.find_items(folder, split, limit)
        summary = evaluation.evaluate(run, items, venue, Outputs(out, force) if out else None, restart)
    if as_json:
        say(summary.model_dump_json())
    else:
        evaluation.print_summary(summary)
    if summary.failed == summary.total:
        raise typer.Exit(Exit.FAILED)
