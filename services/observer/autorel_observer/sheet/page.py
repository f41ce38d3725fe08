"""A picture that remembers where its pixels came from."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from autorel_common.base import Box
from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Floats, table
from autorel_observer.sheet.raster import in_colour
from autorel_observer.sheet.rect import Rect

CORNERS = np.array([0, 1, 2, 1, 2, 3, 0, 3])


@dataclass(frozen=True)
class Page:
    """Grey or RGB pixels, perhaps reduced or straightened."""

    pixels: Pixels
    to_original: Floats
    """The homography from these pixels to the upright picture that was sent."""

    def boxes(self, rects: list[Rect]) -> list[Box]:
        """Where each rectangle lies in the picture that was sent."""
        corners = cv2.perspectiveTransform(table(rects)[:, CORNERS].reshape(-1, 4, 2), self.to_original)
        placed = np.maximum(np.rint(corners), 0).astype(int)
        ends = zip(placed.min(axis=1).tolist(), placed.max(axis=1).tolist(), strict=True)
        return [(left, top, right - left, bottom - top) for (left, top), (right, bottom) in ends]

    def image(self) -> Image.Image:
        """In RGB, to be shown or drawn on."""
        return Image.fromarray(in_colour(self.pixels))
