"""Choose the readings that a puzzle needs. Each is dear, so one that the other makes needless is left out."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from autorel_common.observation import Figure, Part
from autorel_observer.panels import Pixels
from autorel_observer.parts.erasing import erased, with_doubts
from autorel_observer.parts.glance import Glance
from autorel_observer.parts.naming import name_parts
from autorel_observer.parts.parting import ruled_lines, take_apart
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.plain import is_plain, is_stock, without_scraps
from autorel_observer.parts.stack import CENTRE, stacked
from autorel_observer.parts.stencils import read_overlay

LEAST_RULED = 1.25
"""Lines for each panel. A single one is more likely the shaft or the stem of a figure."""
LEAST_RECURRENCE = 2.5
"""Panels for each line. Lines that keep to no places are those of free drawings."""
MOST_LEFT = 0.5
"""The share of all line that may be open once the ruled lines are rubbed out."""
MOST_PANELS = 52
"""Six rows of six, and sixteen options. The work grows with the square of this."""

Figures = list[list[Figure]]


class Reading(NamedTuple):
    """All that is seen in one panel."""

    figures: list[Figure]
    parts: list[Part]
    facts: dict[str, int]


def read_panels(panels: list[Pixels], read_figures: Callable[[list[Pixels]], Figures]) -> list[Reading]:
    """`read_figures` is the first reading. Parts are found by comparing panels, so all are read at once."""
    if len(panels) > MOST_PANELS:
        return _alone(read_figures(panels))
    glance, stack = Glance(panels), cache(lambda: stacked(panels))
    if glance.shows_crossings() and (overlay := read_overlay(stack())):
        return _alone(overlay)
    second = take_apart(stack(), in_one_ink=True) if glance.shows_clumps() else None
    if second and second.suffices:
        return [Reading([], parts, facts) for parts, facts in zip(second.parts, second.facts, strict=True)]
    if glance.shows_rulings() and (readings := _ruled(panels, ruled_lines(stack()), read_figures)):
        return readings
    figures = read_figures(panels)
    if is_stock(figures) or (is_plain(figures) and glance.shows_only(figures)):
        return _alone(figures)
    second = second or take_apart(stack(), in_one_ink=False)
    return list(map(Reading, figures, second.parts, second.facts))


def _ruled(panels: list[Pixels], lines: list[Piece], read_figures: Callable[[list[Pixels]], Figures]) -> list[Reading]:
    """The lines as parts, and the shapes under them as figures. Empty unless rubbing the lines out leaves shapes."""
    if sum(line.panels.sum() for line in lines) < max(LEAST_RULED * len(panels), LEAST_RECURRENCE * len(lines)):
        return []
    rubbed = erased(panels, lines)
    if not Glance(rubbed).shows_shapes(MOST_LEFT):
        return []
    figures = with_doubts(without_scraps(read_figures(rubbed)), lines)
    return [Reading(*seen, {}) for seen in zip(figures, name_parts(lines, CENTRE, len(panels)), strict=True)]


def _alone(figures: Figures) -> list[Reading]:
    return [Reading(own, [], {}) for own in figures]
