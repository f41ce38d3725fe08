"""Words each region, with its geometry and paint, as a figure of the observation."""

from functools import cache

import numpy as np

from autorel_common.observation import UNNAMED, Colour, Doubt, Figure, Pose
from autorel_observer.figures.coat import pen_widths
from autorel_observer.figures.describing.by_network import with_the_rest
from autorel_observer.figures.describing.by_template import by_template
from autorel_observer.figures.describing.consulting import Consultant
from autorel_observer.figures.describing.geometry import MIN_CHANCE, Geometry, Name, by_name, certainly, guesses
from autorel_observer.figures.fitting.templates import TEMPLATES
from autorel_observer.figures.ink import grown
from autorel_observer.figures.network import Opinions
from autorel_observer.figures.region import MAX_EMBLEM_RADIUS, Region, holder_of
from autorel_observer.shapes import FILLS, LINES

MIN_WHITE = 243
MAX_PLAIN_CHANCE = 0.9
"""Marks that look like a pattern are one, unless the network is this sure that the fill is plain."""
COLOUR_ERROR = 2
CRAMPED_COLOUR_ERROR = 0.06
"""The share of the outline's contrast with a cramped fill that may have bled into it."""
STROKE_COLOUR_ERROR = 0.3
"""The share of a thin stroke's paleness that may be only blur."""


def describe(cells: list[list[Region]], consultant: Consultant) -> list[list[Figure]]:
    """The network is consulted only on what geometry leaves open: odd shapes, patterns and broken lines."""
    widths = _line_widths(list(dict.fromkeys(region for cell in cells for region in cell)))
    fitted = by_template(widths) | _by_text(list(widths))
    consultant.models_of([region for region in widths if region not in fitted or _has_odd_paint(region)])
    geometries, opinions = with_the_rest(fitted, widths, consultant), consultant.opinions
    figure = cache(lambda region, holder: _figure(region, geometries[region], opinions.get(region), holder))
    return [[figure(region, holder_of(region, cell)) for region in cell] for cell in cells]


def _line_widths(regions: list[Region]) -> dict[Region, float]:
    """The marks of a pattern blur the width of its outline."""
    measured = np.array([region.coat.line_width * (region.pieces == 1) for region in regions])
    _, widths = pen_widths(measured, play=np.array([1 + region.patterned for region in regions]))
    return dict(zip(regions, widths.tolist(), strict=True))


def _by_text(regions: list[Region]) -> dict[Region, Geometry]:
    """Print is upright, and its size is its height, which differs little from one character to another."""
    texts = [region.text for region in regions]
    found = {}
    for region in (region for region in regions if region.text):
        left, top, width, height = region.box
        form, centre = len(TEMPLATES) + texts.index(region.text), complex(left + width / 2, top + height / 2)
        found[region] = Geometry(certainly(UNNAMED), form, None, centre, height / 2, Pose(), 0.5 + height / 80)
    return found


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
