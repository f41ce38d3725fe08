"""What the reasoner service has its workers do. They import this, so it holds no web code."""

from autorel_common.documents import parse
from autorel_common.encoding import Encoding, Hierarchy
from autorel_common.solution import Mode
from autorel_reasoner.reasoner import Reasoner


def start() -> Reasoner:
    """A reasoner that has read its program, so that no request waits for that."""
    reasoner = Reasoner()
    empty = Hierarchy(rows=3, cols=3, blank=9, options=[], objects=[], categories=[], arguments=[])
    reasoner.reason(Encoding(hierarchy=empty, atoms="grid(3,3). blank(9)."))
    return reasoner


def reason(reasoner: Reasoner, body: bytes, mode: Mode) -> str:
    return reasoner.reason(parse(Encoding, body), mode).model_dump_json()
