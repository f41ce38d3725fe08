"""A bank's audit as one HTML page and one CSV file."""

from collections.abc import Sequence
from html import escape

from autorel_common.audit import Audit, Flaw
from autorel_common.outputs import Outputs
from autorel_lab.banks.records import FLAWS, STATUSES, Record, summary
from autorel_lab.evaluation.writing import Markup, csv_text, html_page, html_table

PAGE, TABLE = FILES = "audit.html", "audit.csv"
COLUMNS = (
    "id",
    "group",
    "status",
    "remarks",
    "key",
    *(flaw.replace(" ", "_") for flaw in FLAWS),
    "difficulty",
    "rules",
)
LEGEND = (
    "<p>A <b>flawed</b> item has at least one finding. Findings rest on how the solver read the item, so check each "
    "against its picture. An <b>unexplained</b> item has none, but the solver could not check its key. "
    "A <b>failed</b> one could not be read. Difficulty is the number of rules needed to exclude every wrong option.</p>"
)


def write_reports(out: Outputs, command: str, records: Sequence[Record]) -> None:
    out.write(command, TABLE, csv_text(COLUMNS, map(_csv_row, records)))
    numbered = list(enumerate(sorted(records, key=lambda record: STATUSES.index(record.status)), 1))
    rows = [_table_row(number, record) for number, record in numbered]
    body = [
        html_table(("Measure", "Value"), summary(records)),
        LEGEND,
        html_table(("Item", "Group", "Status", "Difficulty", "Remarks"), rows, numbers=False),
        *(
            f'<section id="item-{number}"><h2>{escape(record.id)}</h2>{record.card}</section>'
            for number, record in numbered
            if record.card
        ),
    ]
    out.write(command, PAGE, html_page("Item audit", body))


def _table_row(number: int, record: Record) -> list[object]:
    name = Markup(f'<a href="#item-{number}">{escape(record.id)}</a>') if record.card else record.id
    difficulty = record.audit and record.audit.difficulty
    return [name, record.group or "", record.status, "" if difficulty is None else difficulty, record.remarks()]


def _csv_row(record: Record) -> list[object]:
    row: list[object] = [record.id, record.group, record.status, record.remarks()]
    if audit := record.audit:
        rules = " ".join(rule.text for rule in audit.needed)
        row += [audit.key, *(_culprits(audit, flaw) for flaw in FLAWS), audit.difficulty, rules]
    return row + [None] * (len(COLUMNS) - len(row))


def _culprits(audit: Audit, flaw: Flaw) -> str:
    """The options that the findings of one kind name, such as "2 5; 3 4", or "yes" for one that names none."""
    return "; ".join(" ".join(map(str, each.options)) or "yes" for each in audit.findings if each.flaw == flaw)
