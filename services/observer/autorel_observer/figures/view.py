"""A window on a panel, through which figures are looked for."""

from typing import NamedTuple

import cv2
import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.ink import Image, contrast
from autorel_observer.panels import Pixels

MARGIN = 5
"""Room around a figure, so that its edge can be probed from outside."""


class View(NamedTuple):
    """Pixels at `left` and `top` of their panel, with the colour of the ground that its figures lie on."""

    pixels: Pixels
    tone: Image
    """The pixels' contrast with the ground."""
    ground: Colour
    left: int
    top: int
    side: int
    """Of the panel."""
    cover: Image | None = None
    """Where other figures may hide this view's."""

    @property
    def exposed(self) -> Image:
        return self.uncovered(np.ones_like(self.tone))

    def uncovered(self, mask: Image) -> Image:
        return mask if self.cover is None else (mask > self.cover).view(np.uint8)

    def under(self, cover: Image) -> "View":
        return self._replace(cover=cover if self.cover is None else cover | self.cover)

    def painted(self, mask: Image, colour: Colour) -> "View":
        pixels = _overpainted(self.pixels, mask, colour)
        return self._replace(pixels=pixels, tone=contrast(pixels, self.ground))

    def against(self, ground: Colour) -> "View":
        return self if ground == self.ground else self._replace(tone=contrast(self.pixels, ground), ground=ground)

    def around(self, box: cv2.typing.Rect) -> "View":
        """The part of this view that holds a box of it, and a margin."""
        x, y, width, height = box
        left, top = max(0, x - MARGIN), max(0, y - MARGIN)
        window = slice(top, y + height + MARGIN), slice(left, x + width + MARGIN)
        cover = None if self.cover is None else self.cover[window]
        return View(
            self.pixels[window], self.tone[window], self.ground, self.left + left, self.top + top, self.side, cover
        )

    def showing(self, inner: "View") -> "View":
        """The part of this view that is where another lies in its own panel."""
        window = self.window_of(inner)
        return inner._replace(pixels=self.pixels[window], tone=self.tone[window])

    def window_of(self, inner: "View") -> tuple[slice, slice]:
        """The rows and columns of this view that a view within it shows."""
        top, left = inner.top - self.top, inner.left - self.left
        return slice(top, top + inner.pixels.shape[0]), slice(left, left + inner.pixels.shape[1])

    def spread(self, inner: "View", mask: Image) -> Image:
        """A mask of a view within this one, as a mask of this one."""
        whole = np.zeros_like(self.tone)
        whole[self.window_of(inner)] = mask
        return whole

    def with_only(self, keep: Image) -> "View":
        """The same window with everything outside `keep` painted over by the ground."""
        return self._replace(pixels=_overpainted(self.pixels, keep ^ 1, self.ground), tone=self.tone * keep)


def _overpainted(pixels: Pixels, mask: Image, colour: Colour) -> Pixels:
    paint = cv2.repeat(np.tile(np.array(colour, np.uint8), (1, mask.shape[1], 1)), len(mask), 1)
    return np.asarray(cv2.copyTo(paint, mask, pixels.copy()))
