"""Solves one item and judges the reply. These jobs run in the workers."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from autorel.showing.markup import card
from autorel_common.errors import AutorelError
from autorel_common.naming import key_position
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
    """An item is right only if it is solved with its key."""
    item = entry.read()
    puzzle, key = item.load(entry.file)
    start = time.perf_counter()
    result = solver.solve(puzzle, mode=run.mode)
    ms = round(1000 * (time.perf_counter() - start), 1)
    key = key_position(key, [option.label for option in result.options])
    answer, label = (result.answer.index, result.answer.label) if result.answer else (None, None)
    right = answer == key and (not run.labels or not item.label or item.label.upper() == (label or "").upper())
    return Score(
        id=item.id or entry.place,
        group=item.group,
        outcome="right" if right else "wrong" if answer else "undecided",
        key=key,
        key_label=item.label,
        status=result.status,
        answer=answer,
        label=label,
        confidence=result.confidence,
        ms=ms,
    )


def failure(entry: Entry, error: AutorelError) -> Score:
    name, group = entry.identity()
    return Score(id=name, group=group, error=str(error))


def show(solver: Solver, entry: Entry, run: Run) -> str:
    """The item with the solver's reasons, as HTML. It is solved again, so that a run need not keep every reply."""
    puzzle, key = entry.read().load(entry.file)
    result = solver.solve(puzzle, mode=run.mode)
    return card(puzzle, result, key_position(key, [option.label for option in result.options]))
