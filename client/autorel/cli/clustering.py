"""`autorel cluster`."""

from typing import Annotated

import typer

from autorel.cli.shared import JobsOption, errors_in_a_line


def cluster(
    host: Annotated[str, typer.Option(help="The head's address, at which the other nodes reach it.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The head's port.")] = 6379,
    join: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Be a further node of this head.")] = None,
    jobs: JobsOption = None,
) -> None:
    """Run a node of a Ray cluster, for --ray.

    The head writes a token to ~/.ray/auth_token. Copy that file to every other machine that joins or uses it.
    """
    from autorel_lab.cluster.nodes import run_node

    with errors_in_a_line():
        run_node(host, port, join, jobs)
