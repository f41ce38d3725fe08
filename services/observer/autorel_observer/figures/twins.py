"""Finds the marks that repeat within a puzzle, so that the dear work on each is done once."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Generic, TypeVar

import cv2

from autorel_observer.figures.region import Region
from autorel_observer.panels import Pixels

COPY_CONTRAST = 16
"""How much a pixel may differ between copies: less than the nearest shades that authors use."""
TWIN_STRAY = 0.4
"""How many pixels of two twins' masks may differ, for each pixel of their width and height."""
TWIN_CONTRAST = 110
"""What half a pixel's shift can change at an edge, of 255."""

Mark = TypeVar("Mark")


class Originals(Generic[Mark]):
    """Knows a mark again where another panel has the same pixels in the same place. The two then share all readings."""

    def __init__(self) -> None:
        self._seen: dict[Hashable, list[tuple[Mark, Pixels]]] = defaultdict(list)

    def of(self, mark: Mark, place: Hashable, pixels: Pixels) -> Mark:
        """The first mark that this one is a copy of, or else itself. Equal places must have pixels of one shape."""
        for other, theirs in self._seen[place]:
            if cv2.norm(pixels, theirs, cv2.NORM_INF) < COPY_CONTRAST:
                return other
        self._seen[place].append((mark, pixels))
        return mark


def first_twins(regions: list[Region]) -> list[Region]:
    """For each region, the first that is the same drawing at the same size and turn, wherever it lies."""
    firsts: dict[Hashable, list[Region]] = defaultdict(list)
    models = []
    for region in regions:
        like = firsts[region.mask.shape, region.intricate, region.patterned, region.covered or region.clipped]
        models.append(next((other for other in like if _are_twins(region, other)), region))
        if models[-1] is region:
            like.append(region)
    return models


def _are_twins(one: Region, other: Region) -> bool:
    if cv2.norm(one.mask, other.mask, cv2.NORM_L1) > TWIN_STRAY * sum(one.box[2:]):
        return False
    own, others = (cv2.normalize(each.view.tone, None, 255, 0, cv2.NORM_INF) for each in (one, other))
    return cv2.norm(own, others, cv2.NORM_INF, mask=one.mask) < TWIN_CONTRAST
