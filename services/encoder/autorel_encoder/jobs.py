"""What the encoder service has its workers do. They import this, so it holds no web code."""

from autorel_common.documents import load_json, validate
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_encoder.encoder import Encoder


def encode(encoder: Encoder, body: bytes) -> str:
    document = load_json(body)
    observed = isinstance(document, dict) and "cells" in document
    source = validate(Observation, document) if observed else validate(Puzzle, document)
    return encoder.encode(source).model_dump_json()
