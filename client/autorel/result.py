"""The reply as Python callers get it."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import PrivateAttr

from autorel.showing.markup import card
from autorel.showing.wording import describe
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Reply
from autorel_gateway.pipeline import absent_extras

if TYPE_CHECKING:
    from PIL.Image import Image


class Result(Reply):
    """The reply of `/solve`. Printing it gives the answer and why, and a notebook shows the puzzle too."""

    _puzzle: Pictures | Puzzle | None = PrivateAttr(None)

    @classmethod
    def of(cls, puzzle: Pictures | Observation | Puzzle, reply: Reply) -> Self:
        result = cls(**dict(reply))
        result._puzzle = None if isinstance(puzzle, Observation) else puzzle
        return result

    def to_dict(self) -> dict[str, Any]:
        """Just what the gateway sends."""
        return self.model_dump(mode="json", exclude=absent_extras(self))

    def annotated(self) -> "Image | None":
        """The puzzle's picture with the answer outlined. A symbolic puzzle has none."""
        if not isinstance(self._puzzle, Pictures):
            return None
        from autorel.showing.illustration import illustrate  # loads the observer's decoders

        return illustrate(self._puzzle, self)

    def debug_picture(self) -> "Image":
        """What was found, drawn. It needs a solve with `include=["observation", "hierarchy"]`."""
        from autorel.showing.debugging import debug_picture  # loads the observer's decoders

        return debug_picture(self._puzzle, self)

    def __str__(self) -> str:
        return describe(self)

    def _repr_html_(self) -> str:
        return card(self._puzzle, self)
