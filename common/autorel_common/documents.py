"""Reading JSON into contracts, with errors that say where the fault is."""

import json
import re
from collections import defaultdict
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, from_json

from autorel_common.errors import TooLargeError, UnreadableError

MAX_JSON_MB = 16
"""Above the observation of the largest matrix with every cell full."""
MAX_JSON_VALUES = 750_000
"""The same. Bytes alone do not bound the work: 16 MB of empty lists take half a gigabyte once parsed."""
MAX_FAULTS = 1000
FAULTS_SHOWN = 3
NAME_SHOWN = 40
PROBLEM_SHOWN = 500
PROBLEM_FIELDS = {"title", "status", "detail"}
"""What arrives in place of a document when stages are piped together and an earlier one fails."""
PAST_A_LIMIT = {"too_long", "string_too_long"}
STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)

M = TypeVar("M", bound=BaseModel)


def excess(document: bytes) -> str | None:
    """How a document in UTF-8 is past the limits, if it is. It is not parsed for this."""
    if len(document) > MAX_JSON_MB << 20:
        return f"is larger than the limit of {MAX_JSON_MB} MB"
    text = document.decode(errors="replace")
    # A value has at most two strings, so any that are left over belong to a document with too many values.
    if _marks(text) > MAX_JSON_VALUES and _marks(STRING.sub("", text, 2 * MAX_JSON_VALUES)) > MAX_JSON_VALUES:
        return f"has over {MAX_JSON_VALUES:,} values"
    return None


def load_json(data: bytes) -> Any:
    """JSON in UTF-8, 16 or 32, with or without a byte-order mark."""
    try:
        encoding = json.detect_encoding(data)
        document = data if encoding == "utf-8" else data.decode(encoding).encode()
        if how := excess(document):
            raise TooLargeError(f"The JSON {how}. Send one puzzle at a time.")
        return from_json(document.decode(), allow_inf_nan=False)
    except UnicodeDecodeError as error:
        raise UnreadableError(f"The JSON is not UTF-8 text (at byte {error.start}). Save it as UTF-8.") from None
    except ValueError as error:
        raise UnreadableError(f"The JSON is malformed: {error}. Correct it and try again.") from None


def validate(contract: type[M], document: Any, name: str = "") -> M:
    """The document as the contract, or an error that lists its first faults by their paths."""
    name = name or contract.__name__.lower()
    if not isinstance(document, dict):
        raise UnreadableError(f"The {name} must be a JSON object, with the fields {', '.join(contract.model_fields)}.")
    if document.keys() >= PROBLEM_FIELDS:
        raise UnreadableError(f"The stage before failed: {str(document['detail'])[:PROBLEM_SHOWN]}")
    if len(document) > MAX_FAULTS:  # recording a fault for each unknown field would take a second
        raise _hopeless(name)
    try:
        return contract.model_validate(document)
    except ValidationError as error:
        if error.error_count() > MAX_FAULTS:
            raise _hopeless(name) from None
        faults = error.errors(include_url=False, include_input=False)
    if any(fault["type"] in PAST_A_LIMIT for fault in faults):
        faults = [fault for fault in faults if fault["type"] in PAST_A_LIMIT]
        raise TooLargeError(f"The {name} is past a limit: {_listed(faults, document)}. Make it smaller.")
    raise UnreadableError(f"The {name} is malformed: {_listed(faults, document)}. Correct it and try again.")


def parse(contract: type[M], data: bytes) -> M:
    return validate(contract, load_json(data))


def _hopeless(name: str) -> UnreadableError:
    return UnreadableError(f"The {name} has over {MAX_FAULTS} faults. /docs shows what to send.")


def _marks(text: str) -> int:
    """Outside strings, one of these stands before each value."""
    return sum(map(text.count, ",[{"))


def _listed(faults: list[ErrorDetails], document: Any) -> str:
    """One clause a place. A value that fits no member of a union has one fault for each, joined here by "or"."""
    by_path: dict[str, list[str]] = defaultdict(list)
    for fault in faults:
        message = fault["msg"].removeprefix("Value error, ")
        by_path[_path(fault, document)].append(message[0].lower() + message[1:])
    places = list(by_path.items())
    clauses = [(f"`{path}`: " if path else "") + ", or ".join(messages) for path, messages in places[:FAULTS_SHOWN]]
    if len(places) > FAULTS_SHOWN:
        clauses.append(f"and {len(places) - FAULTS_SHOWN} more")
    return "; ".join(clauses)


def _path(fault: ErrorDetails, document: Any) -> str:
    """Such as `grid[0][1][0].size`. Steps that are not in the document are pydantic's names for union members."""
    path, node = "", document
    for depth, step in enumerate(fault["loc"], 1):
        if isinstance(node, list) and isinstance(step, int) and step < len(node):
            path, node = f"{path}[{step}]", node[step]
        elif isinstance(node, dict) and (step in node or (fault["type"] == "missing" and depth == len(fault["loc"]))):
            path, node = f"{path}.{str(step)[:NAME_SHOWN]}", node.get(step)
    return path.removeprefix(".")
