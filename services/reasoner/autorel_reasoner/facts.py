"""A puzzle's atoms, checked. Only facts of the declared input pass, so no one's text is ever run as a program."""

import re
from typing import NamedTuple

from clingo import ast

from autorel_common.base import MAX_SIDE
from autorel_common.errors import UnreadableError
from autorel_reasoner.program import PROGRAM, Signature, parse

INPUT = {each.name: each.arity for each in parse([PROGRAM / "input.lp"]) if each.ast_type == ast.ASTType.Defined}

_NUMBER = r"(?:0|-?[1-9][0-9]{0,8}+)"
_FORMS = [rf"{name}\({','.join([_NUMBER] * arity)}\)" for name, arity in INPUT.items() if name not in ("grid", "blank")]
_FACTS = re.compile(rf"(?:[ \r\n]++|(?:{'|'.join(_FORMS)})\.)*+")
_LAYOUT = re.compile(r"\s*grid\(([1-9][0-9]?),([1-9][0-9]?)\)\.\s*blank\([1-9][0-9]{0,2}\)\.")


class Facts(NamedTuple):
    layout: str
    """The facts that lay out the grid."""
    text: str
    """All the others."""
    given: frozenset[Signature]


def read_facts(atoms: str) -> Facts:
    layout = _LAYOUT.match(atoms)
    if not layout or max(int(layout[1]), int(layout[2])) > MAX_SIDE:
        raise UnreadableError(
            f"`atoms` must start with a `grid` of at most {MAX_SIDE} by {MAX_SIDE}, then its `blank`."
        )
    text = atoms[layout.end() :]
    if (valid := _FACTS.match(text)) and (rest := text[valid.end() :]):
        raise UnreadableError(f"`atoms` may hold only the facts that the encoder writes, not {rest[:40]!r}.")
    return Facts(layout[0].strip(), text, frozenset(each for each in INPUT.items() if f"{each[0]}(" in text))
