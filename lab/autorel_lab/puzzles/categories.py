"""A puzzle's design: categories of pieces, and the patterns that their traits follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from autorel_lab.puzzles.patterns import Pattern
from autorel_lab.puzzles.pieces import CENTRE, Piece, Scene, border

_SPOTS = sorted([*border(0.28), CENTRE], key=lambda place: (place.y, place.x))
"""Counted pieces fill these in reading order. On dice, 3 and 4 laid together make 5, which would be a rival rule."""
MAX_COUNT = len(_SPOTS)


@dataclass(frozen=True)
class Category:
    """Pieces that follow the same rules.

    A trait is a field of `Piece`, or "presence" (which of the pieces are there), "count" or "pose".
    """

    name: str
    pieces: Sequence[Piece]
    rules: Mapping[str, Pattern]
    fixed: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Traits that have one of these values all over the matrix. They give near misses when the rules run out."""

    def scene(self, values: Mapping[str, Any]) -> Scene:
        """The pieces of a cell in which each trait has this value."""
        traits = dict(values)
        pieces = self.pieces
        if "presence" in traits:
            pieces = [pieces[member] for member in sorted(traits.pop("presence"))]
        if "count" in traits:
            pieces = [replace(pieces[0], place=spot) for spot in _SPOTS[: traits.pop("count")]]
        if "pose" in traits:
            traits["rotation"], traits["mirrored"] = traits.pop("pose")
        return tuple(replace(piece, **traits) for piece in pieces)
