"""The objects that puzzles are made of. Each is both a symbolic object and a drawing."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from autorel_common.observation import Colour
from autorel_common.puzzle import Thing
from autorel_lab.drawing.marks import Drawing, Mark, hexadecimal, points_of, turn
from autorel_observer.paper.vocabulary import HUES, TINTS
from autorel_observer.shapes import SHAPES, normalised

COLOURS: dict[str, Colour] = {**HUES, **TINTS, "grey": (200, 200, 200), "black": (0, 0, 0)}

OUTLINES = {
    **SHAPES,
    "flag": normalised([(0, 0), (4, 1.4), (1, 2.8), (1, 6), (0, 6)]),
    "hook": normalised([(2, 0), (3, 0), (3, 5), (0, 5), (0, 3), (1, 3), (1, 4), (2, 4)]),
    "key": normalised([(0, 0), (3, 0), (3, 1), (1, 1), (1, 2), (2.3, 2), (2.3, 3), (1, 3), (1, 5), (0, 5)]),
}
POINTS = {name: points_of(outline) for name, outline in OUTLINES.items()}


class Place(NamedTuple):
    """A named spot, in shares of the cell's side from its centre."""

    name: str
    x: float = 0
    y: float = 0


CENTRE = Place("centre")
_COMPASS = ("top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left")
_STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def border(reach: float) -> list[Place]:
    """The eight places around a square, clockwise from the top."""
    return [Place(name, x * reach, y * reach) for name, (x, y) in zip(_COMPASS, _STEPS, strict=True)]


def ring(count: int, radius: float) -> list[Place]:
    """Evenly spaced places around a circle, clockwise from the top."""
    angles = [2 * math.pi * step / count for step in range(count)]
    return [Place(f"spot {n}", radius * math.sin(a), -radius * math.cos(a)) for n, a in enumerate(angles, 1)]


@dataclass(frozen=True)
class Piece:
    """One object. Its fields are its traits; those that are None do not apply."""

    shape: str = "circle"
    size: int = 70
    """Its diameter, in hundredths of the cell's side."""
    colour: str = "black"
    fill: str = "solid"
    rotation: int = 0
    mirrored: bool | None = None
    place: Place = CENTRE
    bearing: int | None = None
    """Degrees by which it has moved clockwise round the centre, from `place`."""
    layer: str | None = None

    def thing(self) -> Thing:
        """Its symbolic form."""
        mirrored = None if self.mirrored is None else ("no", "yes")[self.mirrored]
        traits = vars(self) | {"place": self.place.name, "mirrored": mirrored}
        return {trait: value for trait, value in traits.items() if value is not None}

    def mark(self) -> Mark:
        points, colour = POINTS[self.shape], "ink" if self.colour == "black" else hexadecimal(COLOURS[self.colour])
        spot = complex(self.place.x, self.place.y) * turn(self.bearing or 0)
        upright = Mark(points, len(points) > 2, colour, self.fill)
        return upright.moved(self.size / 200 * turn(self.rotation), spot, bool(self.mirrored))


Scene = tuple[Piece, ...]
"""What a cell or an option holds, from back to front."""


def drawing_of(scene: Scene) -> Drawing:
    return [piece.mark() for piece in scene]
