"""Read all of a puzzle's panels into parts and facts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from autorel_common.observation import Figure, Part
from autorel_observer.panels import Pixels
from autorel_observer.parts.alignment import aligned
from autorel_observer.parts.areas import find_areas
from autorel_observer.parts.facts import count_facts
from autorel_observer.parts.glance import Glance
from autorel_observer.parts.ink import Ink, separate
from autorel_observer.parts.linework import Linework
from autorel_observer.parts.naming import name_parts
from autorel_observer.parts.patches import Patches, find_patches
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.pivot import are_scattered, centred, circle_centres, find_pivot
from autorel_observer.parts.plain import is_plain, misses_areas, outline_band, without_scraps
from autorel_observer.parts.stack import (
    CENTRE,
    stacked,
)
from autorel_observer.parts.stencils import read_overlay
from autorel_observer.parts.strokes import (
    carried_strokes,
    corners_passed,
    find_carrier,
    find_lines_over,
    find_strokes,
    is_overlay,
)
from autorel_observer.parts.wholes import find_wholes

MOST_PANELS = 52
"""Six rows of six, and sixteen options. The work grows with the square of this."""
CLOGGED = 0.04
"""The most paint, for each pixel of line, that is no more than a trace."""
GREY = 40
"""Colours whose channels differ by less than this have no hue."""


class Reading(NamedTuple):
    """All that is seen in one panel."""

    figures: list[Figure]
    parts: list[Part]
    facts: dict[str, int]


def read_panels(panels: list[Pixels], read_figures: Callable[[list[Pixels]], list[list[Figure]]]) -> list[Reading]:
    """Both readings. Parts are found by comparing panels, so all are read at once."""
    if len(panels) > MOST_PANELS:
        return [Reading(seen, [], {}) for seen in read_figures(panels)]
    glance = Glance(panels)
    if glance.shows_crossings() and (overlay := read_overlay(stacked(panels))):
        return [Reading(seen, [], {}) for seen in overlay]
    figures = read_figures(panels)
    if is_plain(figures) and glance.shows_only(figures):
        return [Reading(seen, [], {}) for seen in figures]
    stack = stacked(panels)
    if is_plain(figures) and (lines := _lines_over_shapes(separate(stack), figures)) is not None:
        figures = list(map(without_scraps, figures)) if lines else figures
        return [Reading(*seen, {}) for seen in zip(figures, name_parts(lines, CENTRE, len(panels)), strict=True)]
    ink, linework, pivot = _registered(stack)
    patches = find_patches(ink, linework.tangle)
    if _in_one_ink(figures) and (readings := _carried(ink, linework, patches, pivot)):
        return readings
    # Traces of paint among overlaid figures are their sharp corners, clogged by blur.
    clogged = is_overlay(ink, linework) and np.count_nonzero(patches.painting) < CLOGGED * np.count_nonzero(ink.lines)
    areas = [] if clogged else find_areas(patches)
    pieces = find_strokes(ink, linework, pivot) + areas + find_wholes(ink, patches)
    parts = name_parts(pieces, pivot, ink.count)
    return list(map(Reading, figures, parts, count_facts(ink, linework, parts)))


def _registered(stack: Pixels) -> tuple[Ink, Linework, complex]:
    """The ink and its lines once the panels are in register, and the point that they turn about."""
    ink = separate(aligned(stack))
    linework = Linework(ink)
    centres = circle_centres(linework.traces)
    if not are_scattered(centres):
        return ink, linework, find_pivot(centres)
    ink = separate(centred(ink.colours, centres))
    return ink, Linework(ink), CENTRE


def _lines_over_shapes(ink: Ink, figures: list[list[Figure]]) -> list[Piece] | None:
    """None if the shapes leave more than open lines unexplained, since all ink is then best read in one way."""
    band = outline_band(figures)
    if misses_areas(ink, figures, band):
        return None
    linework = Linework(ink)
    return None if is_overlay(ink, linework) else find_lines_over(ink, linework, band)


def _in_one_ink(figures: list[list[Figure]]) -> bool:
    """Whether the first reading saw no colours, which a reading of bare lines would lose."""
    return all(max(figure.line_colour) - min(figure.line_colour) < GREY for panel in figures for figure in panel)


def _carried(ink: Ink, linework: Linework, patches: Patches, pivot: complex) -> list[Reading]:
    """Empty unless there is a carrier that comes apart. Figures are then chance clumps of lines, and are left out."""
    carrier = find_carrier(ink, linework, pivot)
    if not carrier:
        return []
    strokes, passed = carried_strokes(ink, carrier), corners_passed(carrier, patches)
    if not passed and len({stroke.origin for stroke in strokes}) < 2:
        return []
    pieces = strokes + ([] if passed else find_areas(patches)) + find_wholes(ink, patches)
    return [
        Reading([], parts, {"corners before the mark": passed[panel]} if panel in passed else {})
        for panel, parts in enumerate(name_parts(pieces, pivot, ink.count))
    ]
