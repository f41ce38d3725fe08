"""The static program, cut down to the rules that a kind of puzzle can set off.

clingo spends about as long preparing a rule as deriving thirty atoms, and most puzzles need only some of the rules.
Leaving out those whose input is absent changes no result: plain clingo gives the same from the whole files.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from clingo import Control, ast

from autorel_common.errors import AutorelError
from autorel_common.solution import Mode

PROGRAM = Path(__file__).parent / "program"
GRID = PROGRAM / "grid.lp"

Signature = tuple[str, int]


def program_files(mode: Mode) -> list[Path]:
    """What plain clingo needs, beside the atoms."""
    return [*sorted(PROGRAM.glob("*.lp")), *sorted(PROGRAM.glob("operators/*.lp")), *PROGRAM.glob(f"modes/{mode}.lp")]


def added_operators(folder: Path) -> list[Path]:
    """The files of a deployment's own operators."""
    if not (files := sorted(folder.glob("*.lp"))):
        raise AutorelError(f"There is no .lp file in {folder}, the folder of added operators.")
    return files


def operator_names(extensions: Sequence[Path]) -> frozenset[str]:
    """As a reply has them. A faulty extension stops the reasoner here, as it starts, and not at a request."""
    messages: list[str] = []
    control = Control(logger=lambda _, text: messages.append(text))
    try:
        for path in [*program_files("ranked"), *extensions]:
            control.load(str(path))
        control.ground()
    except RuntimeError as error:
        messages.append(str(error))
    if messages:
        raise AutorelError(f"An added operator is faulty: {messages[0]}")
    return frozenset(
        str(atom.symbol.arguments[0]).replace("_", " ") for atom in control.symbolic_atoms.by_signature("name", 1)
    )


def parse(paths: Iterable[Path]) -> list[ast.AST]:
    """The statements of some files, each pool spelt out."""
    statements: list[ast.AST] = []
    ast.parse_files([str(path) for path in paths], statements.append)
    return [
        each for statement in statements if statement.ast_type != ast.ASTType.Comment for each in statement.unpool()
    ]


@lru_cache(maxsize=64)
def _ways(layout: str) -> dict[Signature, str]:
    """The facts that `grid.lp` derives from a layout, by predicate."""
    control = Control()
    control.load(str(GRID))
    control.add(layout)
    control.ground()
    atoms = control.symbolic_atoms
    facts = {
        (name, n): "".join(f"{a.symbol}. " for a in atoms.by_signature(name, n)) for name, n, _ in atoms.signatures
    }
    return {signature: text for signature, text in facts.items() if text}


@dataclass(frozen=True)
class _Statement:
    text: str
    words: frozenset[str]
    derives: frozenset[Signature]
    needs: frozenset[Signature]
    """The predicates without which it does nothing."""


def _signatures(literals: Iterable[ast.AST]) -> Iterator[Signature]:
    for literal in literals:
        plain = literal.ast_type == ast.ASTType.Literal and literal.sign == ast.Sign.NoSign
        if plain and (atom := literal.atom).ast_type == ast.ASTType.SymbolicAtom:
            yield (symbol := atom.symbol).name, len(symbol.arguments)


def _statement(statement: ast.AST) -> _Statement:
    heads = [statement.head] if statement.ast_type == ast.ASTType.Rule else []
    if heads and heads[0].ast_type == ast.ASTType.Aggregate:
        heads = [element.literal for element in heads[0].elements]
    body = statement.body if "body" in statement.keys() else []  # noqa: SIM118  # an AST is no mapping
    words = frozenset(re.findall(r"\w+", str(statement)))
    return _Statement(str(statement), words, frozenset(_signatures(heads)), frozenset(_signatures(body)))


class Program:
    """The rules of one mode."""

    def __init__(self, files: Sequence[Path]) -> None:
        parsed = parse(path for path in files if path != GRID)
        self._statements = [_statement(each) for each in parsed if each.ast_type != ast.ASTType.Defined]

    def cut(self, layout: str, given: Collection[Signature]) -> str:
        """The program for puzzles with these `grid` and `blank` facts, whose atoms have only the given predicates."""
        ways = _ways(layout)
        derivable = {*given, *ways}
        while more := {h for each in self._statements if each.needs <= derivable for h in each.derives} - derivable:
            derivable |= more
        kept = [each for each in self._statements if each.needs <= derivable]
        read = frozenset().union(*(each.words for each in kept))
        return "\n".join([*(text for (name, _), text in ways.items() if name in read), *(each.text for each in kept)])
