"""What several commands have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Annotated, Literal

import typer

from autorel_common.errors import AutorelError
from autorel_common.terminal import remark

ModeOption = Annotated[Literal["ranked", "paper", "count"], typer.Option(help="How options are judged.")]
UrlOption = Annotated[str | None, typer.Option(help="Use the gateway at this address, not this process.")]
RayOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this `autorel cluster`. It needs the extra autorel[ray].")
]
JobsOption = Annotated[int | None, typer.Option(min=1, help="Items at once. One for each core unless told.")]
LimitOption = Annotated[int | None, typer.Option(min=1, help="Only the first so many items.")]
PuzzleOption = Annotated[int | None, typer.Option(min=1, help="Which puzzle of a file that holds several.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace files that the same command did not write.")]
RestartOption = Annotated[bool, typer.Option("--restart", help="Forget an interrupted run.")]


INTERRUPTED = 130


class Exit(IntEnum):
    """2 is taken: it means that the command itself was mistyped."""

    SOLVED = 0
    FAILED = 1
    UNDECIDED = 3


@contextmanager
def errors_in_a_line() -> Iterator[None]:
    """Ends the command with a message, not a traceback, where the fault is not a bug."""
    try:
        yield
    except (AutorelError, OSError) as error:
        remark(f"Error: {error}")
        raise typer.Exit(Exit.FAILED) from None


@contextmanager
def resumable() -> Iterator[None]:
    """The same, for a command that keeps a journal."""
    try:
        with errors_in_a_line():
            yield
    except KeyboardInterrupt:
        remark("Interrupted. Run the same command again to go on from here.")
        raise typer.Exit(INTERRUPTED) from None
