"""Find the paint of each see-through shape, from the colours of the faces that the shapes cut each other into."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import Colour
from autorel_observer.panels import Pixels
from autorel_observer.parts.stack import PAGE, PAGE_AREA, Indices, Mask, dilated, fixed_point, places
from autorel_observer.parts.stencils.catalogue import Stencil, Stencils, corners_of, outlines

PALEST_PAINT, OPAQUE = 240, 24
OTHER_PAINT = 40
STRAY_PAINT, MOST_MISPAINTED = 0.012, 0.3
"""The share of a panel that may be of another colour than its shapes give, and of panels that may have more."""
SURE_FACE = 8
"""A face with this many samples shows its colour as well as any larger one."""
_SAMPLES = PAGE_AREA // 4
"""Every second pixel of every second row is looked at."""


class Paint(NamedTuple):
    line: Colour
    inside: Colour | None
    """None for a hollow shape."""
    bare: bool
    """Whether some of it lies over no other paint, so that its colour is seen and not worked out."""


def find_paints(stack: Pixels, lines: Mask, stock: Stencils, chosen: list[list[int]]) -> list[list[Paint]] | None:
    """By panel, for each of its stencils. None if see-through paints, which multiply, cannot give the colours.

    They cannot where one shape hides another, as a black one does, or where the compartments of a frame are filled one by one.
    """
    faces = _Faces(stack, lines, stock, chosen)
    insides = faces.unmixed()
    if faces.mispainted(insides) > MOST_MISPAINTED * len(chosen):
        return None
    if np.count_nonzero((insides.max(axis=2) < OPAQUE).any(axis=1)) > MOST_MISPAINTED * len(chosen):
        return None
    painted = insides.min(axis=2) <= PALEST_PAINT
    panels, slots = np.array([(panel, slot) for panel, own in enumerate(chosen) for slot in range(len(own))]).T
    along = places(outlines(stock))[np.concatenate(chosen).astype(int), ::4] + PAGE_AREA * panels[:, None]
    inks = np.sort(stack.reshape(-1, 3)[along], axis=1)[:, along.shape[1] // 2]
    found: list[list[Paint]] = [[] for _ in chosen]
    columns = panels, inks, *(table[panels, slots] for table in (insides, painted, faces.bare(painted)))
    for panel, ink, inside, is_painted, bare in zip(*(column.tolist() for column in columns), strict=True):
        found[panel].append(Paint(tuple(ink), tuple(inside) if is_painted else None, bare))
    return found


class _Faces:
    """Each face has a code: its panel, followed by a bit for each of that panel's stencils that covers it."""

    def __init__(self, stack: Pixels, lines: Mask, stock: Stencils, chosen: list[list[int]]) -> None:
        self._bits = max(map(len, chosen))
        insides = {index: _inside(stock[index]) for index in set[int]().union(*chosen)}
        codes = (np.arange(len(chosen)) << self._bits).repeat(_SAMPLES).reshape(len(chosen), -1)
        for own, page in zip(chosen, codes, strict=True):
            for bit, index in enumerate(own):
                page[insides[index]] += 1 << bit
        small = cv2.resize(stack, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_NEAREST).reshape(-1, 3)
        darkest = np.minimum(np.minimum(small[:, 0], small[:, 1]), small[:, 2])
        telling = (codes.ravel() & (1 << self._bits) - 1 > 0) | (darkest < 255 - OTHER_PAINT)
        clear = np.flatnonzero(telling & (dilated(lines, 3)[::2, ::2] == 0).ravel())
        self._codes, self._darkest = codes.take(clear), darkest.take(clear)
        sizes = np.bincount(self._codes)
        self._faces = np.flatnonzero(sizes)
        self._sizes, self._panels = sizes[self._faces], self._faces >> self._bits
        sums = [np.bincount(self._codes, channel)[self._faces] for channel in small.take(clear, axis=0).T]
        self._colours = np.transpose(sums) / self._sizes[:, None]
        self._covers = self._faces[:, None] >> np.arange(self._bits) & 1
        self._owned = self._panels == np.arange(len(chosen))[:, None]

    def unmixed(self) -> Indices:
        """By panel and stencil, its own colour, which is known best where it lies over no other shape."""
        weights = self._sizes.clip(max=SURE_FACE) / np.maximum(self._covers.sum(axis=1), 1) ** 3
        weighed = self._covers.T * (self._owned * weights**2)[:, None]
        normal = weighed @ self._covers + 1e-6 * np.eye(self._bits)
        logs = np.linalg.solve(normal, weighed @ np.log(np.maximum(self._colours, 1) / 255))
        return np.asarray(np.rint(255 * np.exp(logs.clip(max=0))), np.intp)

    def mispainted(self, insides: Indices) -> int:
        """How many panels look otherwise than those colours would make them."""
        mixed = 255 * np.where(self._covers[..., None], insides[self._panels] / 255, 1).prod(axis=1).min(axis=1)
        wrong = np.abs(mixed[self._faces.searchsorted(self._codes)] - self._darkest) > OTHER_PAINT
        return int(np.count_nonzero(np.bincount(self._codes[wrong] >> self._bits) > STRAY_PAINT * _SAMPLES))

    def bare(self, painted: NDArray[Any]) -> NDArray[Any]:
        """By panel and stencil, whether it has a face of some size with just one paint on it."""
        single = ((self._covers * painted[self._panels]).sum(axis=1) == 1) & (self._sizes >= SURE_FACE)
        return np.asarray((self._owned & single) @ self._covers > 0)


def _inside(stencil: Stencil) -> Indices:
    page = np.zeros((PAGE // 2, PAGE // 2), np.uint8)
    return np.flatnonzero(cv2.fillPoly(page, [fixed_point(corners_of(stencil) / 2)], 1, shift=3).view(bool))
