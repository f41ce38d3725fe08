"""Runs the static program on a puzzle's atoms."""

import re
import weakref
from collections import defaultdict
from pathlib import Path
from typing import get_args

from clingo import Control, MessageCode, Symbol, ast

from autorel_common.errors import UnreadableError
from autorel_common.solution import Mode

PROGRAM = Path(__file__).parent / "program"

_NEEDED_FOR = {
    "revision": "maybe(",
    "images": "image(",
    "sets": "code(",
    "shares": "code(",
    "sums": "number(",
    "drift": "stance(",
    "layered": "split(parts,1,",
}
"""Files that derive nothing without a certain input. Leaving them out saves clingo the time to prepare them."""

_NAME = r"[a-z][a-z0-9_]*+"
_NUMBER = r"(?:0|-?[1-9][0-9]{0,8}+)"
_TERM = rf"(?:{_NUMBER}|{_NAME}(?:\({_NUMBER}(?:,{_NUMBER})?\))?)"

TENTHS = 10
"""The program counts evidence in tenths of a bit."""

Model = dict[str, list[list[Symbol]]]
"""The arguments of the shown atoms, by predicate."""


def program_files(mode: Mode) -> list[Path]:
    """What plain clingo needs, beside the atoms."""
    return [*sorted(PROGRAM.glob("*.lp")), *sorted(PROGRAM.glob("operators/*.lp")), PROGRAM / "modes" / f"{mode}.lp"]


def _parse(path: Path) -> list[ast.AST]:
    statements: list[ast.AST] = []
    ast.parse_files([str(path)], statements.append)
    return [each for each in statements if each.ast_type != ast.ASTType.Comment]


class Engine:
    """The parsed program, replayed into a fresh clingo for each puzzle."""

    def __init__(self) -> None:
        self._programs = {
            mode: [(_NEEDED_FOR.get(path.stem, ""), _parse(path)) for path in program_files(mode)]
            for mode in get_args(Mode)
        }
        weakref.finalize(self, self._programs.clear)  # at exit, before clingo itself is torn down
        inputs = (each for each in _parse(PROGRAM / "input.lp") if each.ast_type == ast.ASTType.Defined)
        fact = "|".join(rf"{each.name}\({','.join([_TERM] * each.arity)}\)" for each in inputs)
        # Only facts of the declared input pass: no rule, directive, range or string can reach clingo's parser.
        self._facts = re.compile(rf"(?:[ \r\n]++|% [ -~]*+\n|(?:{fact})\.)*+")

    def run(self, atoms: str, mode: Mode) -> Model:
        self._check(atoms)
        messages: list[str] = []

        def log(_: MessageCode, message: str) -> None:
            messages.append(message)

        control = Control(logger=log)
        with ast.ProgramBuilder(control) as builder:
            for needed_for, statements in self._programs[mode]:
                for statement in statements if needed_for in atoms else ():
                    builder.add(statement)
        try:
            control.add(atoms)
            control.ground()
        except RuntimeError as error:
            messages.append(str(error))
        if messages:
            raise UnreadableError(f"The atoms are not as the encoder writes them: {messages[0]}")
        model: Model = defaultdict(list)
        with control.solve(yield_=True) as models:
            for symbol in next(iter(models)).symbols(shown=True):
                model[symbol.name].append(symbol.arguments)
        return model

    def _check(self, atoms: str) -> None:
        facts = self._facts.match(atoms)
        if facts and (rest := atoms[facts.end() :]):
            raise UnreadableError(f"`atoms` may hold only the facts that the encoder writes, not {rest[:40]!r}.")
