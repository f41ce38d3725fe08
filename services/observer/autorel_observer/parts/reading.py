"""Read all of a puzzle's panels into parts and facts."""

from collections.abc import Hashable
from typing import NamedTuple

import cv2
import numpy as np

from autorel_common.base import Patch
from autorel_common.observation import Figure, Part
from autorel_observer.panels import Pixels
from autorel_observer.parts.areas import find_areas
from autorel_observer.parts.facts import count_facts
from autorel_observer.parts.families import sort_into_families
from autorel_observer.parts.forms import sort_into_forms
from autorel_observer.parts.ink import Ink, separate
from autorel_observer.parts.linework import follow_lines
from autorel_observer.parts.patches import Patches, find_patches
from autorel_observer.parts.piece import LINE, Piece
from autorel_observer.parts.pivot import find_pivot, own_pivot
from autorel_observer.parts.plain import has_loose_lines, is_plain, outlines_of
from autorel_observer.parts.stack import CENTRE, MARGIN, PAGE, SIDE, Mask, Points
from autorel_observer.parts.strokes import find_lines_over, find_strokes
from autorel_observer.parts.tracing import Traces


class Reading(NamedTuple):
    """The second reading of one panel."""

    parts: list[Part]
    facts: dict[str, int]


def read_parts(panels: list[Pixels], figures: list[list[Figure]]) -> list[Reading]:
    """A part is found by comparing panels, so all cells and options are read at once. `figures` is the first reading."""
    ink = separate(panels)
    if is_plain(figures):
        return [Reading(parts, {}) for parts in _lines_over(ink, outlines_of(ink, figures))]
    linework, patches = follow_lines(ink), find_patches(ink)
    pivot = find_pivot(linework.traces)
    pieces = find_strokes(ink, linework, pivot) + find_areas(patches) + _wholes(linework.traces, patches, ink.count)
    return list(map(Reading, _parts(pieces, pivot, ink.count), count_facts(ink, linework)))


def _lines_over(ink: Ink, outlines: Mask) -> list[list[Part]]:
    pieces = find_lines_over(ink, follow_lines(ink), outlines) if has_loose_lines(ink, outlines) else []
    return _parts(pieces, CENTRE, ink.count)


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
