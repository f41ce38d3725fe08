"""What several commands have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Annotated, Literal

import typer

from autorel_common.errors import AutorelError

ModeOption = Annotated[Literal["ranked", "paper", "count"], typer.Option(help="How options are judged.")]
UrlOption = Annotated[str | None, typer.Option(help="Use the gateway at this address, not this process.")]
RayOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this Ray cluster. It needs the extra autorel[ray].")
]
JobsOption = Annotated[int | None, typer.Option(min=1, help="Items at once. One for each core unless told.")]
LimitOption = Annotated[int | None, typer.Option(min=1, help="Only the first so many items.")]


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
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(Exit.FAILED) from None
