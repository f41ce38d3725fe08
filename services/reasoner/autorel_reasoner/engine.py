"""Runs the program on a puzzle's atoms, with a clingo that stands ready where possible."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from autorel_common.solution import Mode
from autorel_reasoner.facts import read_facts
from autorel_reasoner.findings import Findings
from autorel_reasoner.program import Program, Signature, program_files
from autorel_reasoner.run import Run

KINDS = 24
"""For so many kinds of puzzle, the most recent, a clingo stands ready."""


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
        self._cut = lru_cache(KINDS)(lambda kind: program(kind.mode).cut(kind.layout, kind.given))
        self._ready: OrderedDict[_Kind, Run] = OrderedDict()
        self._wanted: set[_Kind] = set()
        self._lock = Lock()  # clingo's parsed rules crash the process if two threads use them at once

    def run(self, atoms: str, mode: Mode) -> Findings:
        facts = read_facts(atoms)
        kind = _Kind(mode, facts.layout, frozenset(facts.given))
        with self._lock:
            nearest = min((each for each in self._ready if each.covers(kind)), key=lambda k: len(k.given), default=kind)
            run = self._ready.pop(nearest, None) or Run(self._cut(kind))
            self._wanted = {kind, nearest}
        return Findings.of(run.solve(facts.given))

    def get_ready(self) -> None:
        """Starts a clingo for the next puzzle that is like the last, and replaces the one that the last used."""
        with self._lock:
            for kind in self._wanted - self._ready.keys():
                self._ready[kind] = Run(self._cut(kind))
            while len(self._ready) > KINDS:
                self._ready.popitem(last=False)[1].cancel()
