"""Find the grey of each see-through shape, from those of the faces that the shapes cut each other into."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import PAGE, PAGE_AREA, Flags, Indices, Mask, dilated, fixed_point
from autorel_observer.parts.stencils.catalogue import Stencils, corners_of

PALEST_PAINT, OPAQUE = 240, 24
OTHER_PAINT = 40
STRAY_PAINT, MOST_MISPAINTED = 0.012, 0.3
"""The share of a panel that may be of another grey than its shapes give, and of panels that may have more."""
SURE_FACE = 8
"""A face with this many samples shows its grey as well as any larger one."""
_SAMPLES = PAGE_AREA // 4
"""Every second pixel of every second row is looked at."""


class Paint(NamedTuple):
    grey: int | None
    """None for a hollow shape."""
    bare: bool = False
    """Whether some of it lies over no other paint, so that its grey is seen and not worked out."""


def find_paints(grey: Mask, lines: Mask, stock: Stencils, chosen: list[list[int]]) -> list[list[Paint]] | None:
    """By panel, for each of its stencils. None if see-through paints, which multiply, cannot give the greys.

    They cannot where one shape hides another, as a black one does, or where a frame's compartments are filled.
    """
    faces = _Faces(grey, lines, stock, chosen)
    paints = faces.unmixed()
    if max(faces.mispainted(paints), (paints < OPAQUE).any(axis=1).sum()) > MOST_MISPAINTED * len(chosen):
        return None
    painted = paints <= PALEST_PAINT
    panels = zip(chosen, np.where(painted, paints, -1).tolist(), faces.bare(painted).tolist(), strict=True)
    return [
        [Paint(own[at] if own[at] >= 0 else None, bare[at]) for at in range(len(some))] for some, own, bare in panels
    ]


class _Faces:
    """Each face has a code: its panel, followed by a bit for each of that panel's stencils that covers it."""

    def __init__(self, grey: Mask, lines: Mask, stock: Stencils, chosen: list[list[int]]) -> None:
        self._bits = max(map(len, chosen))
        bits = np.zeros((len(chosen), len(stock)), np.float32)
        for own, row in zip(chosen, bits, strict=True):
            row[own] = 1 << np.arange(len(own))
        covering = (bits @ _insides(stock)).astype(np.int16)
        small = grey[::2, ::2].ravel()
        telling = (covering.ravel() > 0) | (small < 255 - OTHER_PAINT)
        clear = np.flatnonzero(telling & (dilated(lines, 3)[::2, ::2] == 0).ravel())
        self._codes, self._greys = clear // _SAMPLES << self._bits | covering.take(clear), small.take(clear)
        self._all_sizes = np.bincount(self._codes)
        self._faces = np.flatnonzero(self._all_sizes)
        self._sizes, self._panels = self._all_sizes[self._faces], self._faces >> self._bits
        self._covers = self._faces[:, None] >> np.arange(self._bits) & 1
        self._owned = self._panels == np.arange(len(chosen))[:, None]

    def unmixed(self) -> Indices:
        """By panel and stencil, its own grey, which is known best where it lies over no other shape."""
        seen = np.bincount(self._codes, self._greys)[self._faces] / self._sizes
        weights = self._sizes.clip(max=SURE_FACE) / np.maximum(self._covers.sum(axis=1), 1) ** 3
        weighed = self._covers.T * (self._owned * weights**2)[:, None]
        normal = weighed @ self._covers + 1e-6 * np.eye(self._bits)
        logs = np.linalg.solve(normal, weighed @ np.log(np.maximum(seen, 1) / 255)[:, None])[..., 0]
        return np.asarray(np.rint(255 * np.exp(logs.clip(max=0))), np.intp)

    def mispainted(self, paints: Indices) -> int:
        """How many panels look otherwise than those greys would make them."""
        mixed = np.zeros(len(self._all_sizes), np.int16)
        mixed[self._faces] = 255 * np.where(self._covers, paints[self._panels] / 255, 1).prod(axis=1)
        wrong = np.abs(mixed.take(self._codes) - self._greys) > OTHER_PAINT
        return int(np.count_nonzero(np.bincount(self._codes[wrong] >> self._bits) > STRAY_PAINT * _SAMPLES))

    def bare(self, painted: Flags) -> NDArray[Any]:
        """By panel and stencil, whether it has a face of some size with just one paint on it."""
        single = ((self._covers * painted[self._panels]).sum(axis=1) == 1) & (self._sizes >= SURE_FACE)
        return np.asarray((self._owned & single) @ self._covers > 0)


def _insides(stock: Stencils) -> NDArray[np.float32]:
    """By stencil and sample, 1 where it covers that."""
    pages = np.zeros((len(stock), PAGE // 2, PAGE // 2), np.uint8)
    for page, stencil in zip(pages, stock, strict=True):
        cv2.fillPoly(page, [fixed_point(corners_of(stencil) / 2)], 1, shift=3)
    return pages.reshape(len(stock), -1).astype(np.float32)
