"""Audits every item of a bank. One that cannot be read fails alone."""

from collections.abc import Sequence
from contextlib import suppress

from autorel.audit_result import AuditResult
from autorel_common.audit import Audit
from autorel_common.errors import AutorelError, UnavailableError
from autorel_common.service.hosts import Host
from autorel_lab.banks.records import STATUSES, Record
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.pool import Solver, for_each, patiently, solvers

CARDS_SHOWN = 300
"""More pictures would make the report too heavy to open."""


def audit_bank(entries: Sequence[Entry], jobs: int, url: str | None = None) -> list[Record]:
    """A record for each entry, in order. Those that most need a look have a card."""
    pairs = [(entry, Record(entry.place)) for entry in entries]
    jobs = min(jobs, len(entries))
    with solvers(url, entries, jobs) as host:
        for_each(pairs, lambda pair: _fill(host, *pair), jobs, "Auditing")
        audited = sorted((pair for pair in pairs if pair[1].audit), key=lambda pair: STATUSES.index(pair[1].status))
        for_each(audited[:CARDS_SHOWN], lambda pair: _draw(host, *pair), jobs, "Drawing")
    return [record for _, record in pairs]


def _fill(host: Host[Solver], entry: Entry, record: Record) -> None:
    """An absent solver says nothing of the item, so that raises."""
    try:
        item = entry.read()
        record.id, record.group = item.id or entry.place, item.group
        record.audit = patiently(lambda: host.call(_audit, entry))
    except UnavailableError:
        raise
    except AutorelError as error:
        record.error = str(error)


def _draw(host: Host[Solver], entry: Entry, record: Record) -> None:
    with suppress(AutorelError):  # the table of items still has its findings
        if record.audit:
            record.card = host.call(_card, entry, record.audit)


def _audit(solver: Solver, entry: Entry) -> Audit:
    """Runs in a worker, and leaves the item's pictures there."""
    puzzle, key = entry.read().load(entry.folder)
    return Audit(**dict(solver.audit(puzzle, key=key)))


def _card(_: Solver, entry: Entry, audit: Audit) -> str:
    return AuditResult.of(entry.read().load(entry.folder)[0], audit).html()
