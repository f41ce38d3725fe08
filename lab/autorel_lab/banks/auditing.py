"""Audits every item of a bank. One that cannot be read fails alone."""

from collections.abc import Sequence
from contextlib import suppress

from autorel.audit_result import AuditResult
from autorel_common.audit import Audit
from autorel_common.errors import AutorelError, UnavailableError
from autorel_lab.banks.records import STATUSES, Record
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.reports import print_failures
from autorel_lab.evaluation.solvers import Solver, Venue, solvers

CARDS_SHOWN = 300
"""More pictures would make the report too heavy to open."""


def audit_bank(entries: Sequence[Entry], venue: Venue) -> list[Record]:
    """A record for each entry, in order. Those that most need a look have a card."""
    with solvers(venue, entries) as pool:
        records = list(pool.map(_record, entries, "Auditing", _failure))
        print_failures((record.id, record.error) for record in records)
        audited = [(entry, record) for entry, record in zip(entries, records, strict=True) if record.audit]
        shown = sorted(audited, key=lambda pair: STATUSES.index(pair[1].status))[:CARDS_SHOWN]
        for (_, record), card in zip(shown, pool.pool.map(_card, shown, "Drawing", lambda *_: None), strict=True):
            record.card = card
    return records


def _record(solver: Solver, entry: Entry) -> Record:
    """The item's pictures stay in the worker. An absent solver says nothing of the item, so that raises."""
    try:
        item = entry.read()
        puzzle, key = item.load(entry.file)
        return Record(item.id or entry.place, item.group, Audit(**dict(solver.audit(puzzle, key=key))))
    except UnavailableError:
        raise
    except AutorelError as error:
        return _failure(entry, error)


def _failure(entry: Entry, error: AutorelError) -> Record:
    with suppress(AutorelError):
        item = entry.read()
        return Record(item.id or entry.place, item.group, error=str(error))
    return Record(entry.place, error=str(error))


def _card(pair: tuple[Entry, Record]) -> str | None:
    entry, record = pair
    with suppress(AutorelError):  # the table of items still has its findings
        return AuditResult.of(entry.read().load(entry.file)[0], record.audit).html() if record.audit else None
    return None
