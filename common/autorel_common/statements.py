"""A puzzle that comes as JSON: in its author's symbols, or as the observer saw it."""

from typing import Any

from autorel_common.documents import validate
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle

Statement = Puzzle | Observation


def read_statement(document: Any) -> Statement:
    observed = isinstance(document, dict) and "cells" in document and "grid" not in document
    return validate(Observation, document) if observed else validate(Puzzle, document)
