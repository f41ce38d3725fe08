"""A puzzle cut into panels: what finding the layout hands to reading the cells."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from autorel_common.base import Patch
from autorel_common.observation import Colour
from autorel_observer import masks
from autorel_observer.masks import Pixels as Pixels

SIDE = 192
"""Of a panel, in pixels."""
FAINT = 0.62
"""Of the strongest contrast in a puzzle."""


@dataclass(frozen=True)
class Panels:
    """Cells and then options as square RGB pictures on one light paper, without frames, rules or labels.

    All are at one scale and in register: the same ink in the same place of two cells lies on the same pixels.
    """

    pixels: list[Pixels | None]
    """None for the blank, and for an option that is words."""
    frames: list[Patch]
    """Where in each panel its box on the page lies."""
    paper: Colour = (255, 255, 255)
    negative: bool = False
    """Whether they are the negative of what is seen, which is light on dark."""

    def without_faint_ink(self) -> Self | None:
        """Pale guides, placeholders and watermarks are taken off. None unless most panels have some."""
        contrasts = [None if each is None else masks.contrast(each, self.paper) for each in self.pixels]
        bar, pixels, taken = (
            FAINT * max(int(each.max()) for each in contrasts if each is not None),
            list[Pixels | None](),
            list[float](),
        )
        for own, contrast in zip(self.pixels, contrasts, strict=True):
            if own is None or contrast is None:
                pixels.append(None)
                continue
            is_kept = masks.grown(masks.filled(masks.as_mask(contrast > bar)), 1) > 0
            pixels.append(np.where(is_kept[..., None], own, np.array(self.paper, np.uint8)))
            taken.append(np.count_nonzero(contrast[~is_kept] > masks.FAINTEST - 5) / contrast.size)
        return replace(self, pixels=pixels) if np.quantile(taken, 0.25) > 0.006 else None
