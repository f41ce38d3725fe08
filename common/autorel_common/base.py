"""What all contracts share."""

from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

MAX_SIDE = 10
"""The most rows, and the most columns, of a matrix."""
MAX_OPTIONS = 16
MAX_OBJECTS = 64
"""The most objects in one cell."""

Box = tuple[int, int, int, int]
"""x, y, width and height, in pixels of the upright picture."""

Patch = tuple[float, float, float, float]
"""x, y, width and height, as shares of a cell's box."""

V = TypeVar("V")


def _fail_fast(node: Any) -> None:
    """Makes each list and dict of a schema stop at its first fault: a million faults would take gigabytes to record."""
    if isinstance(node, dict):
        if node.get("type") in ("list", "dict"):
            node["fail_fast"] = True
        node = list(node.values())
    if isinstance(node, list | tuple):
        for child in node:
            _fail_fast(child)


class Contract(BaseModel):
    """A message between stages. Unknown fields are refused, so that a misspelt one is not silently lost."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        _fail_fast(handler.resolve_ref_schema(schema))
        return schema


class Guess(Contract, Generic[V]):
    """One possible reading, with its probability."""

    value: V
    p: float = Field(ge=0, le=1)


class Caption(Contract):
    """What identifies an option to the person who sent it."""

    label: str | None = None
    """The digit or letter printed beside it."""
    box: Box | None = None
    text: str | None = None
    """Its words, if it is text and not a drawing."""
    says_none: bool = False
    """Whether those words say that no other option fits."""
