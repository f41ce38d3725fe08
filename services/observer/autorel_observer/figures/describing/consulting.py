"""Asks the network about regions, once for all that are the same drawing."""

from collections import defaultdict
from collections.abc import Callable, Hashable

import cv2
import numpy as np

from autorel_observer.figures.ink import Image
from autorel_observer.figures.network import Opinions, crop
from autorel_observer.figures.region import Region

TWIN_STRAY = 0.4
"""How many pixels of two twins' masks may differ, for each pixel of their width and height."""
TWIN_CONTRAST = 110
"""What half a pixel's shift can change at an edge, of 255."""


class Consultant:
    """Gathers the network's opinions of one puzzle's regions."""

    def __init__(self, examine: Callable[[Image], Opinions]) -> None:
        self.opinions: dict[Region, Opinions] = {}
        self._examine = examine
        self._models: dict[Region, Region] = {}
        self._likes: dict[Hashable, list[Region]] = defaultdict(list)

    def models_of(self, regions: list[Region]) -> list[Region]:
        """For each region, the first that is the same drawing at the same size and turn, wherever it lies.

        All of them then have their opinions. The new ones go to the network in one batch.
        """
        models = [self._models.get(region) or self._first_twin(region) for region in regions]
        if new := [model for model in dict.fromkeys(models) if model not in self.opinions]:
            crops = np.stack([crop(region.view.tone, region.mask, region.focus) for region in new])
            self.opinions.update(zip(new, map(Opinions, *self._examine(crops)), strict=True))
        self.opinions.update((region, self.opinions[model]) for region, model in zip(regions, models, strict=True))
        return models

    def _first_twin(self, region: Region) -> Region:
        likes = self._likes[region.mask.shape, region.intricate, region.patterned, region.covered or region.clipped]
        model = self._models[region] = next((other for other in likes if _are_twins(region, other)), region)
        if model is region:
            likes.append(region)
        return model


def _are_twins(one: Region, other: Region) -> bool:
    if cv2.norm(one.mask, other.mask, cv2.NORM_L1) > TWIN_STRAY * sum(one.box[2:]):
        return False
    own, others = (cv2.normalize(each.view.tone, None, 255, 0, cv2.NORM_INF) for each in (one, other))
    return cv2.norm(own, others, cv2.NORM_INF, mask=one.mask) < TWIN_CONTRAST
