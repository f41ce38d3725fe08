"""A puzzle's atoms, checked and sorted. Only facts of the declared input pass, and never as a program's text."""

import re
from typing import NamedTuple

from clingo import Symbol, ast, parse_term

from autorel_common.base import MAX_SIDE
from autorel_common.errors import UnreadableError
from autorel_reasoner.program import PROGRAM, Signature, parse

INPUT = frozenset((e.name, e.arity) for e in parse([PROGRAM / "input.lp"]) if e.ast_type == ast.ASTType.Defined)

_NAME = r"[a-z][a-z0-9_]*+"
_NUMBER = r"(?:0|-?[1-9][0-9]{0,8}+)"
_TERM = rf"(?:{_NUMBER}|{_NAME}(?:\({_NUMBER}(?:,{_NUMBER})?\))?)"
_FORMS = {(name, arity): re.compile(rf"{name}\({','.join([_TERM] * arity)}\)(?=\.)") for name, arity in sorted(INPUT)}
_COMMENT = re.compile(r"% [ -~]*+\n")
_FACTS = re.compile(rf"(?:[ \r\n]++|(?:{'|'.join(form.pattern for form in _FORMS.values())})\.)*+")
_LAYOUT = re.compile(r"grid\((\d+),(\d+)\)\.\s*blank\((\d+)\)\.")


class Facts(NamedTuple):
    layout: str
    """The facts that lay out the grid."""
    given: dict[Signature, list[Symbol]]


def read_facts(atoms: str) -> Facts:
    text = _COMMENT.sub("\n", atoms)
    if (valid := _FACTS.match(text)) and (rest := text[valid.end() :]):
        raise UnreadableError(f"`atoms` may hold only the facts that the encoder writes, not {rest[:40]!r}.")
    layout = _LAYOUT.search(text)
    if not layout or max(int(layout[1]), int(layout[2])) > MAX_SIDE:
        raise UnreadableError(f"`atoms` must have a `grid` of at most {MAX_SIDE} by {MAX_SIDE}, then its `blank`.")
    found = {signature: facts for signature, form in _FORMS.items() if (facts := form.findall(text))}
    return Facts(layout[0], {key: parse_term(f"({','.join(facts)},)").arguments for key, facts in found.items()})
