"""A picture that remembers where its pixels came from."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from autorel_common.base import Box
from autorel_observer.masks import Pixels


@dataclass(frozen=True)
class Page:
    """RGB pixels, perhaps reduced or straightened. Places on it are complex numbers, from its top left corner."""

    pixels: Pixels
    to_original: NDArray[np.float64]
    """The homography from these pixels to the upright picture that was sent."""

    def box(self, centre: complex, size: complex) -> Box:
        """Where a rectangle lies in the picture that was sent."""
        sides = centre + np.array([size.real, -size.real, 1j * size.imag, -1j * size.imag]) / 2
        sent = cv2.perspectiveTransform(sides.view(float).reshape(1, 4, 2), self.to_original)[0]
        x, y, width, height = np.rint([*np.maximum(sent.min(axis=0), 0), *np.ptp(sent, axis=0)]).astype(int).tolist()
        return x, y, width, height

    def redrawn(self, pixels: ArrayLike, to_this: ArrayLike) -> Self:
        """Other pixels of the same picture, with the homography from them to these."""
        return type(self)(
            np.ascontiguousarray(pixels, np.uint8),
            self.to_original @ np.asarray(to_this, float),
        )

    def turned(self, quarters: int) -> Self:
        """Clockwise for 1, and anticlockwise for -1."""
        height, width, _ = self.pixels.shape
        return self.redrawn(
            np.rot90(self.pixels, -quarters),
            [*([[0, 1, 0], [-1, 0, height]] if quarters > 0 else [[0, -1, width], [1, 0, 0]]), [0, 0, 1]],
        )

    def image(self) -> Image.Image:
        return Image.fromarray(self.pixels)


def cut_out(pixels: Pixels, centre: complex, size: complex, zoom: float, paper: ArrayLike | None = None) -> Pixels:
    """A rectangle, enlarged so many times. Beyond the picture lies the paper, or else more of its edge."""
    width, height = max(1, round(size.real * zoom)), max(1, round(size.imag * zoom))
    if zoom < 0.7:  # interpolation alone would skip thin lines
        near = cut_out(pixels, centre, complex(width, height) / zoom, 1, paper)
        return cv2.resize(near, (width, height), interpolation=cv2.INTER_AREA)
    corner = centre - complex(width - 1, height - 1) / (2 * zoom) - (0.5 + 0.5j)
    view = np.array([[1 / zoom, 0, corner.real], [0, 1 / zoom, corner.imag]])
    border, colour = (
        (cv2.BORDER_REPLICATE, [0]) if paper is None else (cv2.BORDER_CONSTANT, np.asarray(paper, float).tolist())
    )
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, view, (width, height), flags=flags, borderMode=border, borderValue=colour)
