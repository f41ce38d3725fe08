"""Make each panel's list of parts from the puzzle's pieces."""

from collections.abc import Hashable

import cv2

from autorel_common.observation import Part
from autorel_observer.parts.naming.families import sort_into_families
from autorel_observer.parts.naming.forms import sort_into_forms
from autorel_observer.parts.naming.nouns import noun_of
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import Points, box_of, coordinates

OFF_CENTRE = 1.5, 5
"""A drawing's own centre is known no better than the first, and is off on purpose if farther than the second."""


def name_parts(pieces: list[Piece], pivot: complex, count: int, first: int = 0) -> list[list[Part]]:
    """Pieces that prove to have the same family and pose are one part. Families and forms count from `first`."""
    if not pieces:
        return [[] for _ in range(count)]
    pivots = [_own_pivot(piece.points, pivot) if piece.kind == "whole" else pivot for piece in pieces]
    members = sort_into_families(pieces, pivots)
    forms = sort_into_forms(pieces, [member.family for member in members])
    nouns = {form: noun_of(pieces[form]) for form in set(forms)}
    named: dict[Hashable, Part] = {}
    panels: list[dict[Hashable, Part]] = [{} for _ in range(count)]
    for piece, (family, pose), form in zip(pieces, members, forms, strict=True):
        identity = family, pose.rotation, pose.mirrored
        if identity not in named:
            numbers = {"family": first + family, "form": first + form}
            named[identity] = Part(kind=piece.kind, name=nouns[form], pose=pose, box=box_of(piece.points), **numbers)
        for panel in piece.panels.nonzero()[0].tolist():
            panels[panel][identity] = named[identity]
    return [list(parts.values()) for parts in panels]


def _own_pivot(points: Points, pivot: complex) -> complex:
    """A whole drawing that is nearly centred is taken about its own centre, as a scan places none exactly."""
    centre = complex(*cv2.minEnclosingCircle(coordinates(points))[0])
    return centre if OFF_CENTRE[0] < abs(centre - pivot) <= OFF_CENTRE[1] else pivot
