"""Read all of a puzzle's panels into parts and facts."""

from typing import NamedTuple

import numpy as np

from autorel_common.base import Patch
from autorel_common.observation import Part
from autorel_observer.panels import Pixels
from autorel_observer.parts.areas import find_areas, find_patches
from autorel_observer.parts.facts import count_facts
from autorel_observer.parts.families import sort_into_families
from autorel_observer.parts.ink import MARGIN, SIDE, Points, locate, separate
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.strokes import find_strokes
from autorel_observer.parts.tracing import trace

MOST_PIECES = 64


class Reading(NamedTuple):
    """The second reading of one panel."""

    parts: list[Part]
    facts: dict[str, int]


def read_parts(panels: list[Pixels]) -> list[Reading]:
    """A part is found by comparing panels, so all of a puzzle's cells and options are read at once."""
    ink = separate(panels)
    traces = trace(ink)
    patches, tones = find_patches(ink)
    strokes, areas = find_strokes(ink, traces) if traces else [], find_areas(patches, tones)
    pieces = [piece for kind in (strokes, areas) if len(kind) <= MOST_PIECES for piece in kind]
    owners, points = locate(ink.skeleton)
    for panel in range(ink.count):
        own = [patch for patch in patches if patch.panel == panel]
        drawing = np.concatenate([points[owners == panel], *(patch.outline for patch in own)])
        if len(drawing):
            pieces.append(Piece("whole", drawing, np.arange(ink.count) == panel, sum({1 << p.tone % 16 for p in own})))
    readings = [Reading([], facts) for facts in count_facts(ink)]
    for piece, (family, pose) in zip(pieces, sort_into_families(pieces), strict=True):
        part = Part(
            kind=piece.kind,
            family=family,
            pose=pose,
            box=_box(piece.points),
            **({"form": family} if "form" in Part.model_fields else {}),
        )
        for panel in np.flatnonzero(piece.panels):
            readings[panel].parts.append(part)
    return readings


def _box(points: Points) -> Patch:
    x, y = (points.real - MARGIN) / SIDE, (points.imag - MARGIN) / SIDE
    return float(x.min()), float(y.min()), float(x.max() - x.min()), float(y.max() - y.min())
