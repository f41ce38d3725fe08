"""What the encoder service has its workers do. They import this, so it holds no web code."""

from autorel_common.documents import load_json
from autorel_common.statements import read_statement
from autorel_encoder.encoder import Encoder


def encode(encoder: Encoder, body: bytes) -> str:
    return encoder.encode(read_statement(load_json(body))).model_dump_json()
