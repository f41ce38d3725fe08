"""Untangles only the drawings that are not in one piece elsewhere in the puzzle.

A flag or a letter may happen to hold a regular shape at one size or turn, and not at another.
"""

from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting.tangles import untangled

MAX_MODELS = 12
MAX_BULK_RATIO = 1.25
LEEWAY = 1.3


def shapes_of(tangles: list[Region], wholes: list[Region]) -> dict[Region, list[Region]]:
    """The shapes in each tangle, if any. `wholes` are marks that are known to be in one piece."""
    models = list({mark.area // 16: mark for mark in wholes if not mark.convex}.values())[:MAX_MODELS]
    shapes: dict[Region, list[Region]] = {}
    for tangle in tangles:
        if any(_are_alike(tangle, model) for model in models):
            continue
        if found := untangled(tangle):
            shapes[tangle] = found
        elif len(models) < MAX_MODELS:
            models.append(tangle)
            shapes = {other: own for other, own in shapes.items() if not _are_alike(other, tangle)}
    return shapes


def _are_alike(one: Region, other: Region) -> bool:
    less, more = sorted(mark.area / mark.circle[2] ** 2 for mark in (one, other))
    if more > MAX_BULK_RATIO * less or (one.contents is None) != (other.contents is None):
        return False
    own, theirs = (mark.silhouette_map if mark.contents is None else mark.ink_map for mark in (one, other))
    return own.best_match(theirs, chiral=True)[1] < LEEWAY * own.tolerance
