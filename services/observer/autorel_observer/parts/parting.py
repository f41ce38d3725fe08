"""Take all of a puzzle's panels apart, into parts and facts."""

from collections import Counter
from operator import add
from typing import NamedTuple

import numpy as np

from autorel_common.observation import Part
from autorel_observer.panels import Pixels
from autorel_observer.parts.alignment import aligned
from autorel_observer.parts.areas import find_areas
from autorel_observer.parts.facts import count_facts, pieces_and_regions
from autorel_observer.parts.ink import Ink, separate
from autorel_observer.parts.linework import Linework
from autorel_observer.parts.naming import name_parts
from autorel_observer.parts.patches import Patches, find_patches
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.pivot import are_scattered, centred, circle_centres, find_pivot
from autorel_observer.parts.stack import CENTRE
from autorel_observer.parts.strokes import (
    carried_strokes,
    corners_passed,
    find_carrier,
    find_rulings,
    find_strokes,
    is_overlay,
)
from autorel_observer.parts.wholes import find_wholes

CLOGGED = 0.04
"""The most paint, for each pixel of line, that is no more than a trace."""
MOST_LONERS = 0.4
"""The share of families that may be in one panel only, if parts are to mean anything."""
ALL_LINE = 0.95
"""The share of the lines that a kit must account for."""
LEAST_KIT, MOST_FAMILIES, MOST_ODD = 4, 8, 1 / 8
"""The fewest parts in a kit, the most families, and the share of its parts that may be in one panel only."""


class SecondReading(NamedTuple):
    """By panel."""

    parts: list[list[Part]]
    facts: list[dict[str, int]]
    suffices: bool
    """Whether the figures would be no more than chance clumps of these parts."""


def take_apart(stack: Pixels, *, in_one_ink: bool) -> SecondReading:
    """A reading of bare lines, which would lose any colours, is tried only for a puzzle in one ink."""
    ink, linework, pivot = _registered(stack)
    patches = find_patches(ink, linework.tangle)
    if in_one_ink and (carried := _carried(ink, linework, patches, pivot)):
        return carried
    # Traces of paint among overlaid figures are their sharp corners, clogged by blur.
    clogged = is_overlay(ink, linework) and np.count_nonzero(patches.painting) < CLOGGED * np.count_nonzero(ink.lines)
    areas = [] if clogged else find_areas(patches)
    strokes = find_strokes(ink, linework, pivot)
    parts = name_parts(strokes + areas, pivot, ink.count)
    kit = _is_kit(parts, ink) and linework.share_on(strokes) >= ALL_LINE
    if kit and areas:  # Taken whole, such drawings have nothing that anyone counts.
        return SecondReading(parts, [{} for _ in parts], suffices=True)
    if not _recur(parts):
        parts = [[] for _ in parts]
    wholes = name_parts(find_wholes(ink, patches), pivot, ink.count, first=len(strokes + areas))
    return SecondReading(list(map(add, parts, wholes)), count_facts(ink, linework, wholes), suffices=kit)


def ruled_lines(stack: Pixels) -> list[Piece]:
    ink = separate(stack)
    return find_rulings(ink, Linework(ink))


def _registered(stack: Pixels) -> tuple[Ink, Linework, complex]:
    """The ink and its lines once the panels are in register, and the point that they turn about."""
    ink = separate(aligned(stack))
    linework = Linework(ink)
    centres = circle_centres(linework.traces)
    if not are_scattered(centres):
        return ink, linework, find_pivot(centres)
    ink = separate(centred(ink.colours, centres))
    return ink, Linework(ink), CENTRE


def _recur(parts: list[list[Part]]) -> bool:
    """Whether their families do. Free drawings come apart too, into bits among which any rule is chance."""
    families = Counter(family for own in parts for family in {part.family for part in own})
    return list(families.values()).count(1) <= MOST_LONERS * len(families)


def _is_kit(parts: list[list[Part]], ink: Ink) -> bool:
    """Whether the drawings are put together from turned copies of a few parts, which run into each other."""
    kit = Counter((part.family, part.pose.rotation, part.pose.mirrored) for own in parts for part in own)
    families, odd = {family for family, *_ in kit}, list(kit.values()).count(1)
    few = len(families) <= MOST_FAMILIES and 2 * len(families) < len(kit)
    recurring = few and len(kit) >= LEAST_KIT and odd <= MOST_ODD * len(kit)
    return recurring and len(pieces_and_regions(ink)[0]) < kit.total() - 1


def _carried(ink: Ink, linework: Linework, patches: Patches, pivot: complex) -> SecondReading | None:
    """None unless there is a carrier that comes apart."""
    carrier = find_carrier(ink, linework, pivot)
    if not carrier:
        return None
    strokes, passed = carried_strokes(ink, carrier), corners_passed(carrier, patches)
    if not passed and len({stroke.origin for stroke in strokes}) < 2:
        return None
    pieces = strokes + ([] if passed else find_areas(patches)) + find_wholes(ink, patches)
    facts = [{"corners passed by the mark": passed[panel]} if panel in passed else {} for panel in range(ink.count)]
    return SecondReading(name_parts(pieces, pivot, ink.count), facts, suffices=True)
