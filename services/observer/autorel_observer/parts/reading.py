"""Read all of a puzzle's panels into parts and facts."""

from collections.abc import Hashable
from typing import NamedTuple

import cv2
import numpy as np

from autorel_common.base import Patch
from autorel_common.observation import Figure, Part
from autorel_observer.panels import Pixels
from autorel_observer.parts.alignment import aligned
from autorel_observer.parts.areas import find_areas
from autorel_observer.parts.carried import carried_strokes, corners_passed
from autorel_observer.parts.carrier import Carrier, find_carrier
from autorel_observer.parts.facts import count_facts
from autorel_observer.parts.families import sort_into_families
from autorel_observer.parts.forms import sort_into_forms
from autorel_observer.parts.ink import Ink, separate
from autorel_observer.parts.linework import Linework
from autorel_observer.parts.patches import Patches, find_patches
from autorel_observer.parts.piece import LINE, Piece
from autorel_observer.parts.pivot import find_pivot, own_pivot
from autorel_observer.parts.plain import has_loose_lines, is_plain, outlines_of
from autorel_observer.parts.stack import CENTRE, MARGIN, PAGE, SIDE, Points, stacked
from autorel_observer.parts.strokes import find_lines_over, find_strokes, is_overlay
from autorel_observer.parts.tracing import Traces

GREY = 40
"""Colours whose channels differ by less than this have no hue."""


class Reading(NamedTuple):
    """All that is seen in one panel."""

    figures: list[Figure]
    parts: list[Part]
    facts: dict[str, int]


def read_parts(panels: list[Pixels], figures: list[list[Figure]]) -> list[Reading]:
    """Adds the second reading to the first. Parts are found by comparing panels, so all are read at once."""
    plain = is_plain(figures)
    ink = separate(stacked(panels) if plain else aligned(stacked(panels)))
    outlines = outlines_of(ink, figures) if plain else None
    if outlines is not None and not has_loose_lines(ink, outlines):
        return [Reading(seen, [], {}) for seen in figures]
    linework = Linework(ink)
    if outlines is not None and not is_overlay(ink, linework):
        parts = _parts(find_lines_over(ink, linework, outlines), CENTRE, ink.count)
        return [Reading(*seen, {}) for seen in zip(figures, parts, strict=True)]
    patches = find_patches(ink, linework.tangle)
    pivot = find_pivot(linework.traces)
    wholes = _wholes(linework.traces, patches, ink.count)
    carrier = find_carrier(ink, linework, pivot) if _in_one_ink(figures) else None
    if carrier and (readings := _carried(ink, carrier, patches, wholes)):
        return readings
    pieces = find_strokes(ink, linework, pivot) + find_areas(patches) + wholes
    parts = _parts(pieces, pivot, ink.count)
    return list(map(Reading, figures, parts, count_facts(ink, linework, parts)))


def _in_one_ink(figures: list[list[Figure]]) -> bool:
    """Whether the first reading saw no colours, which a reading of bare lines would lose."""
    return all(max(figure.line_colour) - min(figure.line_colour) < GREY for panel in figures for figure in panel)


def _carried(ink: Ink, carrier: Carrier, patches: Patches, wholes: list[Piece]) -> list[Reading]:
    """Empty unless the carrier comes apart. If it does, its figures are chance clumps of lines, and are left out."""
    strokes, passed = carried_strokes(ink, carrier), corners_passed(carrier, patches)
    if not passed and len({stroke.origin for stroke in strokes}) < 2:
        return []
    pieces = strokes + ([] if passed else find_areas(patches)) + wholes
    return [
        Reading([], parts, {"corners before the mark": passed[panel]} if panel in passed else {})
        for panel, parts in enumerate(_parts(pieces, complex(carrier.pivot), ink.count))
    ]


def _parts(pieces: list[Piece], pivot: complex, count: int) -> list[list[Part]]:
    """Each panel's parts. Pieces that prove to have the same family and pose are one."""
    panels: list[dict[Hashable, Part]] = [{} for _ in range(count)]
    firsts: dict[Hashable, Part] = {}
    for piece, part in zip(pieces, _named(pieces, pivot), strict=True):
        identity = part.family, part.pose.rotation, part.pose.mirrored
        for panel in piece.panels.nonzero()[0]:
            panels[panel][identity] = firsts.setdefault(identity, part)
    return [list(parts.values()) for parts in panels]


def _wholes(traces: Traces, patches: Patches, count: int) -> list[Piece]:
    outlines = patches.outlines
    points = np.concatenate([traces.points, outlines.points])
    owners = np.concatenate([traces.spread(traces.panels), outlines.y // PAGE])
    tones = np.concatenate([np.full(len(traces.points), LINE, np.uint8), np.repeat(patches.tones, outlines.sizes)])
    owned = [(panel, (owners == panel).nonzero()[0]) for panel in range(count)]
    return [Piece("whole", points[own], np.arange(count) == panel, tones[own]) for panel, own in owned if len(own)]


def _named(pieces: list[Piece], pivot: complex) -> list[Part]:
    pivots = np.array([own_pivot(piece.points, pivot) if piece.kind == "whole" else pivot for piece in pieces])
    members = sort_into_families(pieces, pivots)
    forms = sort_into_forms(pieces, [member.family for member in members])
    return [
        Part(kind=piece.kind, family=family, form=form, pose=pose, box=_box(piece.points))
        for piece, (family, pose), form in zip(pieces, members, forms, strict=True)
    ]


def _box(points: Points) -> Patch:
    x, y, width, height = cv2.boundingRect(points.view(np.float32).reshape(-1, 2))
    return (x - MARGIN) / SIDE, (y - MARGIN) / SIDE, width / SIDE, height / SIDE
