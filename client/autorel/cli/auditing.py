"""`autorel audit`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import autorel
from autorel.cli.shared import Exit, JobsOption, LimitOption, UrlOption, errors_in_a_line
from autorel.cli.solving import STANDARD_INPUT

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
        int | None, typer.Option(min=1, help="The right option's position in reading order. A bank has its own keys.")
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
    limit: LimitOption = None,
    jobs: JobsOption = None,
    url: UrlOption = None,
) -> None:
    """Check test items for flaws, and rate their difficulty.

    Exits with 0 if all are clean, 4 if some are flawed, 3 if the solver could not explain some, and 1 if some could
    not be read.
    """
    from autorel_lab import banks

    is_bank = files[0].is_dir() or files[0].name.endswith(BANK_SUFFIXES)
    if is_bank and (key or option):
        raise typer.BadParameter("a bank's items have their own keys and options, so leave out --key and --option")
    if files[1:] and not option:
        raise typer.BadParameter("name one item or one bank. Several items go in an items.jsonl, with their keys")
    out = out or (DEFAULT_OUT if is_bank else None)
    with errors_in_a_line():
        records = _bank(files[0], out, limit, jobs, url) if is_bank else [_item(files, option, key, url, bool(out))]
        if out:
            out.mkdir(parents=True, exist_ok=True)
            banks.write_reports(out, records)
    if as_json:
        typer.echo("\n".join(json.dumps(record.to_dict()) for record in records))
    elif is_bank:
        typer.echo("\n".join(f"{name}: {value}" for name, value in banks.summary(records)))
    else:
        typer.echo(f"{records[0].id}: {records[0].audit}")
    if out:
        typer.echo(f"The report is {out / 'audit.html'}, and the table {out / 'audit.csv'}.", err=True)
    statuses = {record.status for record in records}
    raise typer.Exit(next(code for status, code in EXIT_CODES.items() if status in statuses))


def _bank(path: Path, out: Path | None, limit: int | None, jobs: int | None, url: str | None) -> "list[Record]":
    from autorel_lab import banks, evaluation

    entries = evaluation.find_items(path)[:limit]
    if out:
        out.mkdir(parents=True, exist_ok=True)  # fail now, and not after the run
    return banks.audit_bank(entries, evaluation.Venue(url, jobs=jobs))


def _item(paths: list[Path], options: list[Path] | None, key: int | None, url: str | None, draw: bool) -> "Record":
    from autorel.sources import is_npz, read_file
    from autorel.sources.npz import key_of
    from autorel_lab.banks import Record

    files = [sys.stdin.buffer.read() if path == STANDARD_INPUT else read_file(path) for path in paths]
    if key is None and not is_npz(files[0]):
        raise typer.BadParameter("give the right option's position, as in --key 3", param_hint="--key")
    result = (autorel.Client(url).audit if url else autorel.audit)(files, options, key=key or key_of(files[0]))
    return Record(typer.format_filename(paths[0]), audit=result, card=result.html() if draw else None)
