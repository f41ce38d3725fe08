"""Tell which pieces are congruent wherever they lie, such as the lines of a lattice or the squares of a board."""

import numpy as np

from autorel_observer.parts.piece import Piece

SAME_SIZE = {"stroke": 2.0, "area": 1.2}
"""How much congruent pieces may differ in each measure. A stroke's ends are less sure than an area's edge."""


def sort_into_forms(pieces: list[Piece], families: list[int]) -> list[int]:
    """For each piece, the index of the first that is congruent to it. A family is of one form."""
    forms: dict[int, int] = {}
    known: dict[int, tuple[float, ...]] = {}
    for family in dict.fromkeys(families):
        piece = pieces[family]
        if piece.kind == "whole":
            forms[family] = family
            continue
        measures = _measures(piece)
        alike = (
            form
            for form, theirs in known.items()
            if (pieces[form].kind, pieces[form].tones) == (piece.kind, piece.tones)
            and all(abs(a - b) <= SAME_SIZE[piece.kind] for a, b in zip(measures, theirs, strict=True))
        )
        forms[family] = next(alike, family)
        known.setdefault(forms[family], measures)
    return [forms[family] for family in families]


def _measures(piece: Piece) -> tuple[float, ...]:
    """Lengths that no shift, turn or mirror changes: the spread about the middle, and how one-sided it is."""
    arms = piece.points - piece.points.sum() / len(piece.points)
    radii = np.abs(arms)
    total = float(radii.sum()) or 1
    return total / len(radii), float(radii.max()) * 0.7, float(radii.min()) * 0.7, abs(complex(arms @ arms)) / total / 2
