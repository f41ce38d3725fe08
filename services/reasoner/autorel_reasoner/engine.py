"""Runs the program on a puzzle's atoms, with a clingo that has started early where possible."""

import weakref
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from autorel_common.solution import Mode
from autorel_reasoner.facts import INPUT, read_facts
from autorel_reasoner.findings import Findings
from autorel_reasoner.program import Program, Signature, program_files
from autorel_reasoner.run import EarlyRun, Run

NEEDLESS = 25
"""A kind of puzzle gets its own waiting clingo, if the one that would serve it has so many more rules."""
USUAL_INPUT = INPUT - {("predict", 1), ("permits", 1)}


class _Kind(NamedTuple):
    """All that decides which rules a puzzle needs."""

    mode: Mode
    layout: str
    given: frozenset[Signature]

    def covers(self, other: "_Kind") -> bool:
        return (self.mode, self.layout) == (other.mode, other.layout) and self.given >= other.given


class Engine:
    """Gives each puzzle a fresh clingo."""

    def __init__(self, extensions: Sequence[Path] = ()) -> None:
        program = cache(lambda mode: Program([*program_files(mode), *extensions]))
        self._cut = lru_cache(256)(lambda kind: program(kind.mode).cut(kind.layout, kind.given))
        self._lock = Lock()  # clingo's parsed rules crash the process if two threads use them at once
        self._waiting: dict[_Kind, EarlyRun] = {}
        self._due: list[_Kind] = []  # what the last puzzle suggests, the most needed last
        self._spent: Run | None = None  # freeing it takes a millisecond, which its puzzle need not wait for
        weakref.finalize(self, _cancel, self._waiting, 0)

    def run(self, atoms: str, mode: Mode) -> Findings:
        facts = read_facts(atoms)
        with self._lock:
            run = self._spent = self._take(_Kind(mode, facts.layout, frozenset(facts.given)))
        return Findings.of(run.solve(facts.given))

    def get_ready(self, kinds: int) -> None:
        """Starts clingo for the next puzzle, on the guess that it is of one of the last so many kinds."""
        with self._lock:
            self._spent = None
            for kind in self._due[-kinds:]:
                if kind not in self._waiting:
                    self._waiting[kind] = EarlyRun(self._cut(kind))
            _cancel(self._waiting, kinds)

    def _take(self, kind: _Kind) -> Run:
        """The waiting run with the fewest needless rules. If none will do, the next is made to suit most puzzles."""
        nearest = min((each for each in self._waiting if each.covers(kind)), key=self._size, default=None)
        if nearest is None:
            self._due = [kind._replace(given=kind.given | USUAL_INPUT)]
            return Run(self._cut(kind))
        self._due = [nearest] if self._size(nearest) - self._size(kind) < NEEDLESS else [kind, nearest]
        return self._waiting.pop(nearest)

    def _size(self, kind: _Kind) -> int:
        return len(self._cut(kind).rules)


def _cancel(waiting: dict[_Kind, EarlyRun], spared: int) -> None:
    """Ends all but the newest runs. One that is still inside clingo when Python exits would abort the process."""
    while len(waiting) > spared:
        waiting.pop(next(iter(waiting))).cancel()
