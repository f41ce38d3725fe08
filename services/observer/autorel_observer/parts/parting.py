"""Take all of a puzzle's panels apart, into parts and facts."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from autorel_common.observation import Cell, Part
from autorel_observer.parts.facts import count_facts, separate_pieces
from autorel_observer.parts.ink import Scan, registered
from autorel_observer.parts.lines.survey import REACH
from autorel_observer.parts.naming import name_parts
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.pieces.areas import find_areas
from autorel_observer.parts.pieces.carrier import carried_strokes, corners_passed, find_carrier
from autorel_observer.parts.pieces.strokes import find_strokes, is_overlay
from autorel_observer.parts.pieces.wholes import find_wholes
from autorel_observer.parts.stack import PAGE_AREA, dilated, marked, places

CLOGGED = 0.04
"""The most paint, for each pixel of line, that is no more than a trace."""
MOST_LONERS = 0.4
"""The share of families that may be in one panel only, if parts are to mean anything."""
ALL_LINE = 0.95
"""The share of the lines that a kit must account for."""
LEAST_KIT, MOST_FAMILIES, MOST_ODD = 4, 8, 1 / 8
"""The fewest parts in a kit, the most families, and the share of its parts that may be in one panel only."""
LARGEST_EXACT, LEAST_USES = 12, 3
"""So few parts, each used so often, were not drawn freehand."""


class SecondReading(NamedTuple):
    cells: list[Cell]
    suffices: bool
    """Whether the figures would be no more than chance clumps of these parts."""


def take_apart(scan: Scan, *, in_one_ink: bool) -> SecondReading:
    """A reading of bare lines, which would lose any colours, is tried only for a puzzle in one ink."""
    scan, pivot = registered(scan)
    if in_one_ink and (cells := _carried(scan, pivot)):
        return SecondReading(cells, suffices=True)
    lines = find_strokes(scan, pivot)
    strokes, areas = lines or [], [] if lines is None or _is_clogged(scan) else find_areas(scan.patches)
    parts = name_parts(strokes + areas, pivot, scan.count)
    kit = _is_kit(parts, scan) and _account_for_lines(strokes, scan)
    if kit and areas:  # Taken whole, drawings with areas have nothing that anyone counts.
        return SecondReading([Cell(parts=own) for own in parts], suffices=True)
    if not _recur(parts):
        parts = [[] for _ in parts]
    wholes = name_parts(find_wholes(scan), pivot, scan.count, first=len(strokes + areas))
    panels = zip(parts, wholes, count_facts(scan, wholes), strict=True)
    return SecondReading([Cell(parts=own + whole, facts=facts) for own, whole, facts in panels], suffices=kit)


def is_freehand(cells: list[Cell]) -> bool:
    """Whether some cells that were taken apart have figures, and no small stock of parts that recur exactly."""
    uses = _uses(part for cell in cells for part in cell.parts if part.kind != "whole")
    exact = 0 < len(uses) <= min(LARGEST_EXACT, uses.total() / LEAST_USES)
    return not exact and any(cell.figures for cell in cells)


def _uses(parts: Iterable[Part]) -> Counter[tuple[int, float, bool | None]]:
    """How often each occurs, by its family and pose."""
    return Counter((part.family, part.pose.rotation, part.pose.mirrored) for part in parts)


def _is_clogged(scan: Scan) -> bool:
    """Traces of paint among overlaid figures are their sharp corners, clogged by blur."""
    paint = int(np.count_nonzero(scan.patches.painting))
    return 0 < paint < CLOGGED * int(np.count_nonzero(scan.ink.lines)) and is_overlay(scan)


def _recur(parts: list[list[Part]]) -> bool:
    """Whether their families do. Free drawings come apart too, into bits among which any rule is chance."""
    families = Counter(family for own in parts for family in {part.family for part in own})
    return list(families.values()).count(1) <= MOST_LONERS * len(families)


def _is_kit(parts: list[list[Part]], scan: Scan) -> bool:
    """Whether the drawings are put together from turned copies of a few parts, which run into each other."""
    kit = _uses(part for own in parts for part in own)
    families, odd = {family for family, *_ in kit}, list(kit.values()).count(1)
    few = len(families) <= MOST_FAMILIES and 2 * len(families) < len(kit)
    recurring = few and len(kit) >= LEAST_KIT and odd <= MOST_ODD * len(kit)
    return recurring and len(separate_pieces(scan.ink)) < kit.total() - 1


def _account_for_lines(strokes: list[Piece], scan: Scan) -> bool:
    """Whether some strokes cover the lines that stand clear of areas."""
    if not len(lines := scan.linework.contours.pixels):
        return True
    drawn = [(stroke.panels.nonzero()[0][:, None] * PAGE_AREA + places(stroke.points)).ravel() for stroke in strokes]
    covered = scan.ink.opaque | marked(np.concatenate([lines[:0], *drawn]), scan.count)
    return bool(np.count_nonzero(dilated(covered, REACH + 2).take(lines)) >= ALL_LINE * len(lines))


def _carried(scan: Scan, pivot: complex) -> list[Cell]:
    """Empty unless there is a carrier that comes apart."""
    if not (carrier := find_carrier(scan, pivot)):
        return []
    strokes, passed = carried_strokes(scan, carrier), corners_passed(carrier, scan.patches)
    if not passed and len({stroke.origin for stroke in strokes}) < 2:
        return []
    parts = name_parts(strokes + ([] if passed else find_areas(scan.patches)) + find_wholes(scan), pivot, scan.count)
    facts = [{"corners passed by the mark": passed[panel]} if panel in passed else {} for panel in range(scan.count)]
    return [Cell(parts=own, facts=counts) for own, counts in zip(parts, facts, strict=True)]
