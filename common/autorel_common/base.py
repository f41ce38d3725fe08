"""What all contracts share."""

from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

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


class Contract(BaseModel):
    """A message between stages. Unknown fields are refused, so that a misspelt one is not silently lost."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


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
