"""Runs the program on a puzzle's atoms."""

import re
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from clingo import Control, Symbol, ast

from autorel_common.base import MAX_SIDE
from autorel_common.errors import UnreadableError
from autorel_common.solution import Mode
from autorel_reasoner.program import PROGRAM, Cut, Program, Signature, parse, program_files

TENTHS = 10
"""The program counts evidence in tenths of a bit."""
KINDS = 32
"""For so many kinds of puzzle, the most recent, a clingo stands ready."""

_NAME = r"[a-z][a-z0-9_]*+"
_NUMBER = r"(?:0|-?[1-9][0-9]{0,8}+)"
_TERM = rf"(?:{_NUMBER}|{_NAME}(?:\({_NUMBER}(?:,{_NUMBER})?\))?)"
_LAYOUT = re.compile(r"grid\((\d+),(\d+)\)\.\s*blank\((\d+)\)\.")

Model = dict[str, list[list[Symbol]]]
"""The arguments of the shown atoms, by predicate."""


class _Kind(NamedTuple):
    """All that decides which rules a puzzle needs."""

    mode: Mode
    layout: str
    given: frozenset[Signature]


class _Run:
    """A clingo that has taken in a program, and waits for one puzzle."""

    def __init__(self, program: Cut) -> None:
        messages = self._messages = list[str]()
        self._control = Control(["--single-shot", "--warn=no-atom-undefined"], lambda _, text: messages.append(text))
        with ast.ProgramBuilder(self._control) as builder:
            for rule in program.rules:
                builder.add(rule)
        self._control.add(program.ways)
        self._control.ground([])

    def solve(self, atoms: str) -> Model:
        try:
            self._control.add(atoms)
            self._control.ground()
        except RuntimeError as error:
            self._messages.append(str(error))
        if self._messages:
            raise UnreadableError(f"The atoms are not as the encoder writes them: {self._messages[0]}")
        shown: Sequence[Symbol] = ()
        with self._control.solve(yield_=True) as models:
            for each in models:  # each is better than the last
                shown = each.symbols(shown=True)
        model: Model = defaultdict(list)
        for symbol in shown:
            model[symbol.name].append(symbol.arguments)
        return model


class Engine:
    """Gives each puzzle a fresh clingo. Another thread makes the next one, and disposes of the last."""

    def __init__(self, extensions: Sequence[Path] = ()) -> None:
        self._program = cache(lambda mode: Program([*program_files(mode), *extensions]))
        self._cut = lru_cache(KINDS)(lambda kind: self._program(kind.mode).cut(kind.layout, kind.given))
        self._ready: OrderedDict[_Kind, Future[_Run]] = OrderedDict()
        self._aside = ThreadPoolExecutor(1, "clingo")
        inputs = [(e.name, e.arity) for e in parse([PROGRAM / "input.lp"]) if e.ast_type == ast.ASTType.Defined]
        forms = {(name, n): rf"{name}\({','.join([_TERM] * n)}\)\." for name, n in inputs}
        self._inputs = {signature: re.compile(form) for signature, form in forms.items()}
        # Only facts of the declared input pass: no rule, directive, range or string can reach clingo's parser.
        self._facts = re.compile(rf"(?:[ \r\n]++|% [ -~]*+\n|{'|'.join(forms.values())})*+")

    def run(self, atoms: str, mode: Mode) -> Model:
        given = frozenset(signature for signature, form in self._inputs.items() if form.search(atoms))
        used = [self._take(_Kind(mode, self._layout(atoms), given))]
        model = used[0].solve(atoms)
        self._aside.submit(used.clear)
        return model

    def _take(self, kind: _Kind) -> _Run:
        ready = self._ready.pop(kind, None) or self._aside.submit(self._prepare, kind)
        self._ready[kind] = self._aside.submit(self._prepare, kind)
        if len(self._ready) > KINDS:
            self._ready.popitem(last=False)
        return ready.result()

    def _prepare(self, kind: _Kind) -> _Run:
        """Only ever on the one other thread: clingo's parsed rules crash the process if two threads share them."""
        return _Run(self._cut(kind))

    def _layout(self, atoms: str) -> str:
        """Checks the atoms, and gives those that lay out the grid."""
        facts = self._facts.match(atoms)
        if facts and (rest := atoms[facts.end() :]):
            raise UnreadableError(f"`atoms` may hold only the facts that the encoder writes, not {rest[:40]!r}.")
        layout = _LAYOUT.search(atoms)
        if not layout or max(int(layout[1]), int(layout[2])) > MAX_SIDE:
            raise UnreadableError(f"`atoms` must have a `grid` of at most {MAX_SIDE} by {MAX_SIDE}, then its `blank`.")
        return layout[0]
