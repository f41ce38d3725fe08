"""Runs the static program on a puzzle's atoms."""

import re
from collections import defaultdict
from pathlib import Path

from clingo import Control, MessageCode, Symbol, ast

from autorel_common.errors import UnreadableError
from autorel_common.solution import Mode

PROGRAM_FILES = sorted((Path(__file__).parent / "program").rglob("*.lp"))

_NAME = r"[a-z][a-z0-9_]*+"
_NUMBER = r"(?:0|-?[1-9][0-9]{0,8}+)"
_TERM = rf"(?:{_NUMBER}|{_NAME}(?:\({_NUMBER}(?:,{_NUMBER})?\))?)"

Model = dict[str, list[list[Symbol]]]
"""The arguments of the shown atoms, by predicate."""


class Engine:
    """The parsed program, replayed into a fresh clingo for each puzzle."""

    def __init__(self) -> None:
        statements: list[ast.AST] = []
        ast.parse_files([str(path) for path in PROGRAM_FILES], statements.append)
        self._statements = [each for each in statements if each.ast_type != ast.ASTType.Comment]
        inputs = (each for each in statements if each.ast_type == ast.ASTType.Defined and each.name != "mode")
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
            for statement in self._statements:
                builder.add(statement)
        try:
            control.add(atoms if mode == "ranked" else f"{atoms} mode({mode}).")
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
