"""Solves one item and judges the reply. These jobs run in the workers."""

import time
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from autorel.markup import card
from autorel_common.errors import AutorelError, UnavailableError
from autorel_common.solution import Mode, Status
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.solvers import Solver

Outcome = Literal["right", "wrong", "undecided", "failed"]


@dataclass(frozen=True)
class Run:
    """The set of items, and how they are judged."""

    folder: Path
    mode: Mode = "ranked"
    labels: bool = True


class Score(BaseModel):
    """What became of one item."""

    id: str
    group: str | None = None
    outcome: Outcome = "failed"
    key: int | None = None
    key_label: str | None = None
    status: Status | None = None
    answer: int | None = None
    label: str | None = None
    confidence: float | None = None
    ms: float | None = None
    error: str | None = None


def score(solver: Solver, entry: Entry, run: Run) -> Score:
    """An item is right only if it is solved with its key. An absent solver says nothing of the item, so that raises."""
    known = Score(id=entry.place)
    try:
        item = entry.read()
        known.id, known.group, known.key_label = item.id or entry.place, item.group, item.label
        puzzle, known.key = item.load(entry.file)
        start = time.perf_counter()
        result = solver.solve(puzzle, mode=run.mode)
    except UnavailableError:
        raise
    except AutorelError as error:
        known.error = str(error)
        return known
    known.ms = round(1000 * (time.perf_counter() - start), 1)
    known.status, known.confidence, known.outcome = result.status, result.confidence, "undecided"
    if result.answer:
        known.answer, known.label = result.answer.index, result.answer.label
        labelled = not run.labels or known.key_label in (None, known.label)
        known.outcome = "right" if known.answer == known.key and labelled else "wrong"
    return known


def failure(entry: Entry, error: AutorelError) -> Score:
    """The score of an item that took its worker down."""
    item = entry.read()
    return Score(id=item.id or entry.place, group=item.group, key=item.answer, error=str(error))


def show(solver: Solver, entry: Entry, run: Run) -> str:
    """The item with the solver's reasons, as HTML. It is solved again, so that a run need not keep every reply."""
    try:
        puzzle, key = entry.read().load(entry.file)
        return card(puzzle, solver.solve(puzzle, mode=run.mode), key)
    except AutorelError as error:
        return f"<p>{escape(str(error))}</p>"
