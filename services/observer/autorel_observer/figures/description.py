"""Words each region, with its geometry and paint, as a figure of the observation."""

import numpy as np

from autorel_common.observation import Colour, Doubt, Figure
from autorel_observer.figures.geometry import MIN_CHANCE, Geometry, Name, certainly, geometries, guesses
from autorel_observer.figures.ink import SIDE, Image, grown
from autorel_observer.figures.network import Opinions
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting import MAX_EMBLEM_RADIUS
from autorel_observer.shapes import FILLS, LINES

MIN_WHITE = 243
MAX_PLAIN_CHANCE = 0.9
"""Marks that look like a pattern are one, unless the network is this sure that the fill is plain."""
COLOUR_ERROR = 2
CRAMPED_COLOUR_ERROR = 0.06
"""The share of the outline's contrast with a cramped fill that may have bled into it."""
STROKE_COLOUR_ERROR = 0.3
"""The share of a thin stroke's paleness that may be only blur."""
MAX_STROKE_INRADIUS = 2


def describe(regions: list[Region], opinions: Opinions, holders: list[int | None]) -> list[Figure]:
    rows = zip(regions, geometries(regions, opinions), opinions.fill, opinions.line, holders, strict=True)
    return [_figure(*row) for row in rows]


def _figure(region: Region, geometry: Geometry, fill: Image, line: Image, holder: int | None) -> Figure:
    coat = region.coat
    left, top, width, height = region.box
    fills, colour = _fill(region, fill)
    return Figure(
        shape=geometry.shape,
        form=geometry.form,
        sides=geometry.sides,
        x=(geometry.centre.real + 0.5) / SIDE,
        y=(geometry.centre.imag + 0.5) / SIDE,
        size=max(1, 2 * geometry.radius) / SIDE,
        box=(left / SIDE, top / SIDE, width / SIDE, height / SIDE),
        pose=geometry.pose,
        colour=colour,
        line_colour=colour if region.intricate and not coat.line_width else coat.line_colour,
        fill=fills,
        line=_line(region, line),
        line_width=coat.line_width / SIDE,
        pieces=region.pieces,
        inside=holder,
        doubt=_doubt(region, geometry),
    )


def _doubt(region: Region, geometry: Geometry) -> Doubt:
    coat = region.coat
    bleed = CRAMPED_COLOUR_ERROR * abs(sum(coat.colour) - sum(coat.line_colour)) / 3 if coat.cramped else 0
    if region.patterned or region.inradius < MAX_STROKE_INRADIUS or (region.intricate and region.hollow):
        bleed = max(bleed, STROKE_COLOUR_ERROR * min(region.ink_colour(region.mask)))
    length = 2 * geometry.error / SIDE
    return Doubt(size=length, position=length, rotation=1 + 45 / max(2, geometry.radius), colour=COLOUR_ERROR + bleed)


def _fill(region: Region, chances: Image) -> tuple[list[Name], Colour]:
    """The network names a pattern; whether a plain fill is hollow is a matter of its measured colour."""
    if region.patterned and (region.focus or chances[:2].sum() < MAX_PLAIN_CHANCE):
        return guesses(FILLS[2:], chances[2:] / chances[2:].sum()), region.ink_colour(region.inside)
    if region.intricate and (region.hollow or region.inradius < MAX_EMBLEM_RADIUS):
        return certainly("solid"), region.ink_colour(region.mask)
    return certainly("hollow" if min(region.coat.colour) >= MIN_WHITE else "solid"), region.coat.colour


def _line(region: Region, chances: Image) -> list[Name]:
    """Separate dashes have been seen as such; the network reads those that a fill holds together."""
    if region.line and not region.patterned:
        return certainly(region.line)
    return guesses(LINES, chances) if chances[0] < 1 - MIN_CHANCE and _has_gaps(region) else certainly("solid")


def _has_gaps(region: Region) -> bool:
    if region.pieces > 1 or region.entangled:
        return False
    tone = np.sort(grown(region.view.tone)[region.border[:, 1], region.border[:, 0]])
    return bool(tone[len(tone) // 12] < 0.6 * tone[len(tone) * 4 // 5])
