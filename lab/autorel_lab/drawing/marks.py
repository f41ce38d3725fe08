"""What a cell is drawn with. Points are complex numbers, in shares of the cell's side from its centre, y down."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from autorel_common.observation import Colour
from autorel_lab.drawing.svg import element, rendered, text
from autorel_observer.panels import Pixels
from autorel_observer.shapes import Outline

Points = tuple[complex, ...]

HATCHES = {
    "horizontal lines": (0, 1),
    "vertical lines": (90, 1),
    "rising lines": (-45, 1),
    "falling lines": (45, 1),
    "grid": (0, 2),
    "cross-hatched": (45, 2),
}
"""The angle of each fill's lines, and whether it has one family of them or two."""
DASHES = {"dashed": (2.5, 2.5), "dotted": (0.01, 2.5)}
"""A dash and a gap, in line widths."""


@dataclass(frozen=True)
class Pen:
    """How all the marks of a sheet are drawn. Lengths are shares of a cell's side."""

    ink: str = "#000000"
    paper: str = "#ffffff"
    width: float = 0.0125
    spacing: float = 0.065
    """Of a fill's lines or dots."""
    outlined: bool = True
    """Whether solid figures have a line of ink around them."""


PLAIN_PEN = Pen()


@dataclass(frozen=True)
class Mark:
    """An outline, an open path, or print that is centred on the first point and as high as the way to the second."""

    points: Points
    closed: bool = True
    colour: str = "ink"
    """Of its fill, or of its line if it is hollow: `ink`, `paper` or hexadecimal."""
    fill: str = "hollow"
    line: str = "solid"
    weight: float = 1
    text: str = ""

    def moved(self, factor: complex = 1, offset: complex = 0, mirrored: bool = False) -> Self:
        """Mirrored left to right, then turned and scaled by the factor, then shifted."""
        points = ((-point.conjugate() if mirrored else point) * factor + offset for point in self.points)
        return replace(self, points=tuple(points))


Drawing = Sequence[Mark]
"""From back to front."""


def turn(degrees: float) -> complex:
    """The factor that turns a point clockwise."""
    return cmath.rect(1, math.radians(degrees))


def moved(drawing: Iterable[Mark], factor: complex = 1, offset: complex = 0, mirrored: bool = False) -> list[Mark]:
    return [mark.moved(factor, offset, mirrored) for mark in drawing]


def points_of(outline: Outline) -> Points:
    return tuple(complex(x, y) for x, y in outline.tolist())


def hexadecimal(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def drawn(drawing: Drawing, pen: Pen, centre: complex, side: float) -> str:
    """As SVG, in a cell at that place."""
    placing = f"translate({centre.real:.5g} {centre.imag:.5g}) scale({side / 100:.5g})"
    marks = "".join(_mark(mark, pen) for mark in drawing)
    return element("g", marks, transform=placing, stroke_linejoin="round", stroke_linecap="round")


def picture(drawing: Drawing, side: int, pen: Pen = PLAIN_PEN) -> Pixels:
    return np.array(rendered(drawn(drawing, pen, side * (0.5 + 0.5j), side), side, side))


def _mark(mark: Mark, pen: Pen) -> str:
    """In a cell that is 100 wide."""
    colour = {"ink": pen.ink, "paper": pen.paper}.get(mark.colour, mark.colour)
    if mark.text:
        return text(mark.text, 100 * mark.points[0], 100 * abs(mark.points[1] - mark.points[0]), colour)
    path = "M" + " ".join(f"{100 * point.real:.2f} {100 * point.imag:.2f}" for point in mark.points)
    width, hollow = 100 * pen.width * mark.weight, mark.fill == "hollow" or not mark.closed
    definition, fill = ("", "none") if hollow else _fill(mark.fill, colour, pen)
    is_bare = not pen.outlined and mark.fill == "solid" and mark.colour != "paper"
    return definition + element(
        "path",
        d=path + "z" * mark.closed,
        fill=fill,
        stroke=colour if hollow or is_bare else pen.ink,
        stroke_width=width,
        stroke_dasharray=" ".join(f"{width * part:.2f}" for part in DASHES.get(mark.line, ())) or None,
    )


def _fill(fill: str, colour: str, pen: Pen) -> tuple[str, str]:
    """What must be defined for it, and its value as an attribute."""
    if fill == "solid":
        return "", colour
    step, (angle, families) = 100 * pen.spacing, HATCHES.get(fill, (0, 0))
    bars = [(step, 0.3 * step), (0.3 * step, step)][:families]
    motif = "".join(element("rect", width=width, height=height, fill=colour) for width, height in bars)
    motif = motif or element("circle", cx=step / 2, cy=step / 2, r=step / 4, fill=colour)
    tile = element("rect", width=step, height=step, fill=pen.paper) + motif
    name = f"{fill.replace(' ', '-')}-{colour[1:]}"
    units = {"patternUnits": "userSpaceOnUse", "patternTransform": f"rotate({angle})"}
    return element("pattern", tile, id=name, width=step, height=step, **units), f"url(#{name})"
