"""What the gateway has its stages do, from an upload to JSON. Workers import this, so it holds no web code."""

from collections.abc import Collection

from autorel_common.documents import load_json
from autorel_common.naming import Key
from autorel_common.pictures import Pictures
from autorel_common.solution import Mode
from autorel_common.statements import Statement, read_statement
from autorel_gateway import pipeline
from autorel_gateway.audit import audit_item
from autorel_gateway.pipeline import Extra, Stages


def solve(
    stages: Stages, upload: Pictures | bytes, mode: Mode, include: Collection[Extra]
) -> tuple[str, dict[str, float]]:
    reply = pipeline.solve(stages, _puzzle(upload), mode, include)
    return reply.model_dump_json(exclude=pipeline.absent_extras(reply)), reply.timings_ms


def audit(stages: Stages, upload: Pictures | bytes, key: Key) -> str:
    return audit_item(stages, _puzzle(upload), key).model_dump_json()


def _puzzle(upload: Pictures | bytes) -> Pictures | Statement:
    return upload if isinstance(upload, Pictures) else read_statement(load_json(upload))
