"""Audits every item of a bank. One that cannot be read fails alone."""

from collections.abc import Sequence

from autorel.audit_result import AuditResult
from autorel_common.audit import Audit
from autorel_common.errors import AutorelError
from autorel_lab.banks.records import STATUSES, Record
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.reports import print_failures
from autorel_lab.evaluation.solvers import Solver, Venue, solvers
from autorel_lab.journal import Journal

CARDS_SHOWN = 300
"""More pictures would make the report too heavy to open."""


def audit_bank(entries: Sequence[Entry], venue: Venue, journal: Journal) -> list[Record]:
    """A record for each entry, in order. Those that most need a look have a card."""
    with solvers(venue, entries) as ready:
        records = ready.resume(journal, Record, _record, entries, _failure)
        print_failures((record.id, record.error) for record in records)
        pressing = sorted(range(len(records)), key=lambda index: STATUSES.index(records[index].status))
        shown = {index: (entries[index], audit) for index in pressing[:CARDS_SHOWN] if (audit := records[index].audit)}
        cards = ready.pool.map(_card, list(shown.values()), "Drawing", lambda *_: "")
        for index, card in zip(shown, cards, strict=True):
            records[index].card = card
    return records


def _record(solver: Solver, entry: Entry) -> Record:
    """A plain `Audit`, so that the item's pictures stay in the worker."""
    puzzle, key = entry.read().load(entry.file)
    return Record(*entry.identity(), Audit(**dict(solver.audit(puzzle, key=key))))


def _failure(entry: Entry, error: AutorelError) -> Record:
    return Record(*entry.identity(), error=str(error))


def _card(audited: tuple[Entry, Audit]) -> str:
    entry, audit = audited
    return AuditResult.of(entry.read().load(entry.file)[0], audit).html()
