"""Finds the figures that are the same drawing, so that the dear work on a shape is done once."""

from collections import defaultdict
from collections.abc import Hashable

import cv2

from autorel_observer.figures.region import Region

TWIN_STRAY = 0.4
"""How many pixels of two twins' masks may differ, for each pixel of their width and height."""
TWIN_CONTRAST = 110
"""What half a pixel's shift can change at an edge, of 255."""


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
