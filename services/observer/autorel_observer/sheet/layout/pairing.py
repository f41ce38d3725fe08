"""How well two lattices go together: options are cells like the matrix's, set apart from it, and usually after it."""

import math

from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.layout.survey import PAINTED, Survey

APART, CROWDED = 0.125, 4.0
"""Two lattices may be halves of one, at a cost up to CROWDED, unless they lie APART cells farther than their cells."""
OTHER_GAP = 0.06
"""Nor are they halves of one if their gaps differ by this share of a cell."""
USUAL_RESCALING, AIRY = math.log(1.6), math.log(1.2)
OPTIONS_FIRST = 0.7
OVERLAP, FRAMELESS_OVERLAP = 0.03, 0.3
"""In cells. Frameless cells are only roughly placed so far."""
SLIGHT = 0.08
"""A few blots in line are no partner for a lattice if they have less than this share of its ink."""


def mismatch(matrix: Survey, options: Survey) -> float:
    """The cost of taking the two for one puzzle. It is never less than -PAINTED."""
    ours, theirs = matrix.lattice, options.lattice
    (width, height), own, other = ours.size, ours.bounds, theirs.bounds
    after = (other.left - own.right) / width, (other.top - own.bottom) / height
    before = (own.left - other.right) / width, (own.top - other.bottom) / height
    bounded = "spaced" not in (ours.kind, theirs.kind)
    if max(after + before) < -(OVERLAP if bounded else FRAMELESS_OVERLAP):
        return math.inf
    if _is_slight(matrix, options) or _is_slight(options, matrix):
        return math.inf
    return (
        _unlike(ours, theirs, bounded)
        + CROWDED * _crowding(ours, theirs, list(map(max, after, before)))
        + OPTIONS_FIRST * (max(before) > max(after))
        - PAINTED * (ours.painted and theirs.painted)  # options may be painted as the matrix's cells are
    )


def _unlike(matrix: Lattice, options: Lattice, bounded: bool) -> float:
    """The cost of cells of another size and shape. A frameless cell may be mostly gap."""
    wider, taller = math.log(options.size[0] / matrix.size[0]), math.log(options.size[1] / matrix.size[1])
    rescaled = abs(wider + taller) / 2
    if matrix.kind == "spaced" != options.kind and wider < 0:
        rescaled = max(rescaled - AIRY, 0)
    return 1.5 * rescaled + 5 * max(rescaled - USUAL_RESCALING, 0) + (4 if bounded else 1) * abs(wider - taller)


def _crowding(matrix: Lattice, options: Lattice, distances: list[float]) -> float:
    """How much they look like halves of one lattice, from 0 to 1. The distances are across and down, in cells."""
    if matrix.kind != options.kind or matrix.kind == "ruled":
        return 0
    apart = -math.inf
    for distance, side, *both in zip(distances, matrix.size, matrix.gaps, options.gaps, strict=True):
        gaps = [gap / side for gap in both if gap is not None] or [0]
        if max(gaps) - min(gaps) > OTHER_GAP:
            return 0
        apart = max(apart, distance - max(min(gaps), 0))
    return min(max(1 - apart / APART, 0), 1)


def _is_slight(this: Survey, that: Survey) -> bool:
    return this.amount < SLIGHT * that.amount and this.may_be_chance
