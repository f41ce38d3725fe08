"""What became of each item of a bank, and what shows only in all of them together."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from autorel_common.audit import Audit, Flaw, Outcome

Status = Outcome | Literal["failed"]
STATUSES: tuple[Status, ...] = ("flawed", "failed", "unexplained", "clean")
"""The most pressing first."""
FLAWS: tuple[Flaw, ...] = get_args(Flaw)


@dataclass
class Record:
    """An item with its audit, or with the error that prevented one."""

    id: str
    group: str | None = None
    audit: Audit | None = None
    error: str | None = None
    card: str | None = None
    """The item beside its findings, as HTML."""

    @property
    def status(self) -> Status:
        return self.audit.status if self.audit else "failed"

    def remarks(self) -> str:
        """All that is wrong with it or unknown, in a few sentences."""
        if self.audit is None:
            return self.error or ""
        return " ".join(filter(None, [*(finding.text for finding in self.audit.findings), self.audit.doubt]))

    def to_dict(self) -> dict[str, Any]:
        outcome = self.audit.model_dump(mode="json") if self.audit else {"status": "failed", "error": self.error}
        return {"id": self.id, "group": self.group, **outcome}


def summary(records: Sequence[Record]) -> Iterator[tuple[str, str]]:
    """Measures of the bank, each with its name."""
    statuses = Counter(record.status for record in records)
    audits = [record.audit for record in records if record.audit]
    yield "Items", str(len(records))
    yield from ((status.capitalize(), str(statuses[status])) for status in STATUSES)
    for flaw in FLAWS:
        yield f"Flaw: {flaw}", str(sum(any(each.flaw == flaw for each in audit.findings) for audit in audits))
    if compared := [audit for audit in audits if audit.typical]:
        # A slight lead that no single item is faulted for still shows in how often this guess is right.
        guessed = statistics.mean((audit.key in audit.typical) / len(audit.typical) for audit in compared)
        chance = statistics.mean(1 / len(audit.solution.options) for audit in compared)
        yield "Score by picking the most typical option", f"{guessed:.0%} (chance is {chance:.0%})"
    if keys := Counter(audit.key for audit in audits):
        yield "Keys at each position, from 1", ", ".join(str(keys[key]) for key in range(1, max(keys) + 1))
    for difficulty, count in sorted(Counter(audit.difficulty for audit in audits if audit.difficulty).items()):
        yield f"Items that need {difficulty} rule{'s' * (difficulty > 1)}", str(count)
