"""Words each region, with its geometry and paint, as a figure of the observation."""

from functools import cache

import numpy as np

from autorel_common.observation import Colour, Doubt, Figure
from autorel_observer.figures.fitting.matching import MIN_CHANCE
from autorel_observer.figures.geometry import (
    Consult,
    Geometry,
    Name,
    by_name,
    by_template,
    by_text,
    certainly,
    guesses,
    line_widths,
    with_the_rest,
)
from autorel_observer.figures.ink import grown
from autorel_observer.figures.network import Opinions
from autorel_observer.figures.region import Region, holder_of
from autorel_observer.figures.splitting.marks import MAX_EMBLEM_RADIUS
from autorel_observer.shapes import FILLS, LINES

MIN_WHITE = 243
MAX_PLAIN_CHANCE = 0.9
"""Marks that look like a pattern are one, unless the network is this sure that the fill is plain."""
COLOUR_ERROR = 2
CRAMPED_COLOUR_ERROR = 0.06
"""The share of the outline's contrast with a cramped fill that may have bled into it."""
STROKE_COLOUR_ERROR = 0.3
"""The share of a thin stroke's paleness that may be only blur."""


def describe(cells: list[list[Region]], consult: Consult) -> list[list[Figure]]:
    """The network is consulted only on what geometry leaves open: odd shapes, patterns and broken lines."""
    widths = line_widths(list(dict.fromkeys(region for cell in cells for region in cell)))
    fitted = by_template(widths) | by_text(list(widths))
    opinions = consult([region for region in widths if region not in fitted or _has_odd_paint(region)])
    geometries = with_the_rest(
        fitted, widths, lambda regions: opinions | consult([each for each in regions if each not in opinions])
    )
    figure = cache(lambda region, holder: _figure(region, geometries[region], opinions.get(region), holder))
    return [[figure(region, holder_of(region, cell)) for region in cell] for cell in cells]


def _has_odd_paint(region: Region) -> bool:
    return (region.patterned and not region.weave) or _has_gaps(region)


def _figure(region: Region, geometry: Geometry, opinion: Opinions | None, holder: int | None) -> Figure:
    coat, side = region.coat, region.view.side
    left, top, width, height = region.box
    fills, colour = _fill(region, opinion)
    return Figure(
        shape=geometry.shape,
        form=geometry.form,
        sides=geometry.sides,
        x=(geometry.centre.real + 0.5) / side,
        y=(geometry.centre.imag + 0.5) / side,
        size=max(1, 2 * geometry.radius) / side,
        box=(left / side, top / side, width / side, height / side),
        pose=geometry.pose,
        colour=colour,
        line_colour=colour if region.intricate and not coat.line_width else coat.line_colour,
        fill=fills,
        line=_line(region, opinion),
        line_width=coat.line_width / side,
        pieces=region.pieces,
        inside=holder,
        text=region.text,
        doubt=_doubt(region, geometry),
    )


def _doubt(region: Region, geometry: Geometry) -> Doubt:
    coat = region.coat
    bleed = CRAMPED_COLOUR_ERROR * abs(sum(coat.colour) - sum(coat.line_colour)) / 3 if coat.cramped else 0
    if region.patterned or (region.intricate and region.hollow) or region.stroke:
        bleed = max(bleed, STROKE_COLOUR_ERROR * min(region.ink_colour(region.mask)))
    length = 2 * geometry.error / region.view.side
    return Doubt(size=length, position=length, rotation=1 + 45 / max(2, geometry.radius), colour=COLOUR_ERROR + bleed)


def _fill(region: Region, opinion: Opinions | None) -> tuple[list[Name], Colour]:
    """The network names an uneven pattern; whether a plain fill is hollow is a matter of its measured colour."""
    if region.patterned and region.weave:
        return guesses(region.weave), region.ink_colour(region.inside)
    if opinion and region.patterned and (region.focus or opinion.fill[:2].sum() < MAX_PLAIN_CHANCE):
        return guesses(by_name(FILLS[2:], opinion.fill[2:])), region.ink_colour(region.inside)
    if region.intricate and (region.hollow or region.inradius < MAX_EMBLEM_RADIUS):
        return certainly("solid"), region.ink_colour(region.mask)
    return certainly("hollow" if min(region.coat.colour) >= MIN_WHITE else "solid"), region.coat.colour


def _line(region: Region, opinion: Opinions | None) -> list[Name]:
    """Separate dashes have been seen as such; the network reads those that a fill holds together."""
    if region.line and not region.patterned:
        return certainly(region.line)
    if opinion and opinion.line[0] < 1 - MIN_CHANCE and _has_gaps(region):
        return guesses(by_name(LINES, opinion.line))
    return certainly("solid")


def _has_gaps(region: Region) -> bool:
    if region.pieces > 1 or region.entangled or region.settled:
        return False
    tone = np.sort(grown(region.view.tone)[region.border[:, 1], region.border[:, 0]])
    return bool(tone[len(tone) // 12] < 0.6 * tone[len(tone) * 4 // 5])
