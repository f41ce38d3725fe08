"""`autorel audit`."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import autorel
from autorel.cli.shared import (
    Exit,
    ForceOption,
    JobsOption,
    LimitOption,
    PuzzleOption,
    RestartOption,
    UrlOption,
    errors_in_a_line,
    resumable,
)
from autorel.cli.solving import STANDARD_INPUT
from autorel_common.outputs import Outputs
from autorel_common.terminal import remark, say

if TYPE_CHECKING:
    from autorel_lab.banks import Record

EXIT_CODES = {"failed": Exit.FAILED, "flawed": 4, "unexplained": Exit.UNDECIDED, "clean": 0}
"""A bank exits with the first of these that any of its items has."""
BANK_SUFFIXES = (".jsonl", ".jsonl.gz")
DEFAULT_OUT = Path("audit-report")


def audit(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE",
            help="One item, as for solve. Or a bank: a folder of .npz files, a folder with items.jsonl, or that file.",
            readable=False,
        ),
    ],
    key: Annotated[
        str | None, typer.Option(help="The right option's letter, or its position from 1. A bank has its own keys.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one audit a line.")] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            file_okay=False, help=f"Write audit.html and audit.csv here. For a bank, {DEFAULT_OUT} unless told."
        ),
    ] = None,
    option: Annotated[
        list[Path] | None,
        typer.Option(help="An option's picture, or one of all. FILE... is then the matrix, or its known cells."),
    ] = None,
    puzzle: PuzzleOption = None,
    limit: LimitOption = None,
    jobs: JobsOption = None,
    restart: RestartOption = False,
    force: ForceOption = False,
    url: UrlOption = None,
) -> None:
    """Check test items for flaws, and rate their difficulty.

    Exits with 0 if all are clean, 4 if some are flawed, 3 if the solver could not explain some, and 1 if some could
    not be read. After Ctrl-C, the same command goes on with a bank where it stopped.
    """
    from autorel_lab import banks, evaluation
    from autorel_lab.journal import Journal

    is_bank = files[0].is_dir() or files[0].name.endswith(BANK_SUFFIXES)
    if is_bank and (key or option or puzzle):
        raise typer.BadParameter(
            "a bank's items have their own keys and options, so leave out --key, --option and --puzzle"
        )
    if files[1:] and not option:
        raise typer.BadParameter("name one item or one bank. Several items go in an items.jsonl, with their keys")
    out = out or (DEFAULT_OUT if is_bank else None)
    command = f"audit {[path.resolve() for path in [*files, *(option or [])]]} {puzzle}"
    with resumable() if is_bank else errors_in_a_line(), ExitStack() as unfinished:
        entries = evaluation.find_items(files[0], limit=limit) if is_bank else []
        if outputs := out and Outputs(out, force):
            outputs.claim(command, *banks.FILES)
        if is_bank:
            journal = unfinished.enter_context(Journal(f"{command} {url}", restart))
            records = banks.audit_bank(entries, evaluation.Venue(url, jobs=jobs), journal)
        else:
            records = [_item(files, option, key, puzzle, url, bool(out))]
        if outputs:
            banks.write_reports(outputs, command, records)
    if as_json:
        say("\n".join(json.dumps(record.to_dict()) for record in records))
    elif is_bank:
        say("\n".join(f"{name}: {value}" for name, value in banks.summary(records)))
    else:
        say(f"{records[0].id}: {records[0].audit}")
    if out:
        remark(f"The report is {out / 'audit.html'}, and the table {out / 'audit.csv'}.")
    statuses = {record.status for record in records}
    raise typer.Exit(next(code for status, code in EXIT_CODES.items() if status in statuses))


def _item(
    paths: list[Path], options: list[Path] | None, key: str | None, puzzle: int | None, url: str | None, draw: bool
) -> "Record":
    from autorel.sources import is_npz, read_file
    from autorel.sources.npz import key_of
    from autorel_lab.banks import Record

    files = [sys.stdin.buffer.read() if path == STANDARD_INPUT else read_file(path) for path in paths]
    if key is None and not is_npz(files[0]):
        raise typer.BadParameter(
            "give the right option's letter or position, as in --key C or --key 3", param_hint="--key"
        )
    auditor = autorel.Client(url).audit if url else autorel.audit
    result = auditor(files, options, key=key_of(files[0]) if key is None else key, puzzle=puzzle)
    return Record(typer.format_filename(paths[0]), audit=result, card=result.html() if draw else None)
