"""Joins like marks that stand in a ring."""

import numpy as np

from autorel_observer.figures.grouping.marks import MIN_REGULARITY, Group, centres_of, like_sets, with_joined
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MIN_RING, MAX_RING = 5, 12
"""Fewer marks are as likely to stand on a lattice, and more are a dotted circle."""


def with_rings_joined(views: list[View], panels: list[list[Region]]) -> list[list[Region]]:
    """Joins rings of like marks, unless such marks often come in other arrangements too."""
    if not any(len(marks) >= MIN_RING and _may_hold_ring(marks) for marks in panels):
        return panels
    sets = [list(like_sets(marks)) if len(marks) >= 3 else [] for marks in panels]
    rings = [[group for like in panel for group in _neighbourhoods(like) if _is_ring(group)] for panel in sets]
    in_rings = sum(len(ring) for panel in rings for ring in panel)
    if in_rings <= MIN_REGULARITY * sum(len(like) for panel in sets for like in panel if len(like) >= 3):
        return panels
    return list(map(with_joined, views, panels, rings))


def _may_hold_ring(marks: Group) -> bool:
    """Whether enough marks have two neighbours, equally far, that stand neither in line nor at a right angle."""
    centres = centres_of(marks)
    spokes = centres - centres[:, None]
    nearest = np.take_along_axis(spokes, np.argsort(np.abs(spokes))[:, 1:5], axis=1)  # (mark, neighbour)
    turns = nearest[:, :, None] / (nearest[:, None] + 1e-6)
    bent = (np.abs(np.abs(turns) - 1) < 0.25) & (np.abs(np.angle(turns, deg=True) - 130) < 30)
    return bool(bent.any(axis=(1, 2)).sum() >= MIN_RING - 1)


def _neighbourhoods(marks: Group) -> list[Group]:
    """Sets of marks that are linked by steps about as short as the usual one."""
    if len(marks) < MIN_RING:
        return []
    centres = centres_of(marks)
    distances = np.abs(centres[:, None] - centres)
    linked = distances <= 1.25 * np.median(np.sort(distances, axis=1)[:, 1])
    reachable = np.linalg.matrix_power(linked, MAX_RING)
    firsts = reachable.argmax(axis=1)
    return [[marks[index] for index in np.flatnonzero(firsts == first)] for first in np.unique(firsts)]


def _is_ring(marks: Group) -> bool:
    if not MIN_RING <= len(marks) <= MAX_RING:
        return False
    spokes = centres_of(marks) - centres_of(marks).mean()
    lengths = np.abs(spokes)
    return bool(
        np.ptp(lengths) < 1 + 0.12 * lengths.mean() and abs(np.exp(1j * len(marks) * np.angle(spokes)).mean()) > 0.8
    )
