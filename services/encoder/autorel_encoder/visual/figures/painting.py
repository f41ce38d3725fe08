"""The colour, shade, fill and outline of figures."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import median_low

from autorel_common.observation import Colour, Figure
from autorel_encoder.traits import Trait
from autorel_encoder.visual import scales
from autorel_encoder.visual.figures.values import Figures, likely_scales, named, ordered
from autorel_encoder.vocabulary import colour_name, is_grey, told_apart

COLOUR_RADIUS = 32
"""Colours this near in RGB are the same."""
LEAST_TINT = 3.0
"""The least doubt of a shade, out of 255: authors space their greys only roughly."""
INK_RANGE = 90
"""Thin lines of one ink look different by up to this much, out of 255."""
PATTERN_TINT = 30.0
"""The doubt of a pattern's shade, which changes with the weight of its lines."""


def _paint(figure: Figure) -> Colour:
    """A hollow figure has the colour of its outline, unless that is mere ink."""
    return figure.line_colour if figure.fill[0].value == "hollow" and not is_grey(figure.line_colour) else figure.colour


def colour(figures: Figures, paint: Callable[[Figure], Colour] = _paint, name: str = "colour") -> Trait:
    values, centres = scales.clusters({member: paint(figure) for member, figure in figures.items()}, COLOUR_RADIUS)
    return Trait(name, values, told_apart([colour_name(centre) for centre in centres]), adjective=str, topic=name)


def colours(figures: Figures, cells: Iterable[Sequence[int]]) -> Iterator[Trait]:
    """Greys are a scale from white to black; other colours are names."""
    if all(is_grey(_paint(figure)) for figure in figures.values()):
        yield from _shades(figures, cells)
        inks = {member: 255 - sum(figure.line_colour) / 3 for member, figure in figures.items()}
        if (
            all(figure.fill[0].value == "hollow" for figure in figures.values())
            and max(inks.values()) - min(inks.values()) > INK_RANGE
        ):
            scale = scales.ranks(inks, 2 * LEAST_TINT)
            yield replace(_shade("outline shade", scale, inks), cost=2, derived=True)
    else:
        yield colour(figures)
    if any(
        not is_grey(f.line_colour) and math.dist(f.line_colour, _paint(f)) > COLOUR_RADIUS for f in figures.values()
    ):
        outline = colour(figures, lambda figure: figure.line_colour, "outline colour")
        yield replace(outline, adjective=None, cost=1, derived=True, topic="colour")


def _shades(figures: Figures, cells: Iterable[Sequence[int]]) -> Iterator[Trait]:
    """The figures that were seen well set the scale, and the others are placed on it."""
    darkness = {member: 255 - sum(_paint(figure)) / 3 for member, figure in figures.items()}
    doubts = {member: max(LEAST_TINT, figure.doubt.colour) for member, figure in figures.items()}
    doubts |= {m: PATTERN_TINT for m, figure in figures.items() if figure.fill[0].value not in ("solid", "hollow")}
    for cell in cells:
        scales.pool(cell, darkness, doubts)
    doubt = median_low(doubts.values())
    sure = {member: dark for member, dark in darkness.items() if doubts[member] <= 1.5 * doubt}
    for scale in likely_scales([sure], doubt):
        yield replace(_shade("shade", scales.extended(scale, darkness, doubts), darkness), adjective=str)


def _shade(name: str, scale: scales.Scale, darkness: dict[int, float]) -> Trait:
    return ordered(name, scale, darkness, ("lighter", "darker"), lambda dark: colour_name((255 - dark,) * 3))


def fill(figures: Figures) -> Trait:
    """Among greys, solid and hollow are just shades."""
    greys = all(is_grey(_paint(figure)) for figure in figures.values())
    merged = {"solid": "plain", "hollow": "plain"} if greys else {}
    return named("fill", {member: figure.fill for member, figure in figures.items()}, merged)


def line(figures: Figures) -> Trait:
    """A dark figure hides its outline, so having none is not told from having a solid one."""
    return named("outline", {member: figure.line for member, figure in figures.items()}, {"none": "solid"})
