"""What the reasoner service has its workers do. They import this, so it holds no web code."""

from autorel_common.documents import parse
from autorel_common.encoding import Encoding
from autorel_common.solution import Mode
from autorel_reasoner.reasoner import Reasoner


def reason(reasoner: Reasoner, body: bytes, mode: Mode) -> str:
    return reasoner.reason(parse(Encoding, body), mode).model_dump_json()
