"""The cells of one lattice as equal pictures on white paper, with their frames taken off."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import Self

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.cells.peel import peel_frames
from autorel_observer.sheet.raster import as_picture, grey, grey_if_colourless, in_colour, scaled, window
from autorel_observer.sheet.rect import Point, Rect

INK, DARK_INK = 215, 170
"""Anything darker is ink; and ink whose marks do not run together."""
SMALLEST_BOX, BOX_FILL = 8, 0.93
INNER_FRAME, SAME_FRAME = 0.86, 3
"""A box that is this large a share of every picture, and in one place to so many pixels, is a frame with a margin."""


@dataclass(frozen=True)
class Stack:
    """Pictures of one size, all grey or all RGB."""

    pixels: Pixels
    """cell × height × width × channel"""
    interior: Rect
    """What lies inside the frames."""
    bounded: bool
    """Whether frames, rules or the edges of a file show where each cell ends."""

    @classmethod
    def unframed(cls, pixels: Pixels, outline: MatLike | None = None) -> Self:
        """Takes over the pixels, and wipes the frames from them. They may have been all the colour that there was."""
        interior = peel_frames(shades := grey(pixels), outline)
        if pixels.shape[3] > 1:
            column = pixels.reshape(-1, *pixels.shape[2:])
            _, wiped = cv2.threshold(shades.reshape(column.shape[:2]), 254, 255, cv2.THRESH_BINARY)
            column |= in_colour(as_picture(wiped))
            pixels = grey_if_colourless(column).reshape(*shades.shape, -1)
        return cls(pixels, interior, bounded=True)

    @classmethod
    def frameless(cls, pixels: Pixels) -> Self:
        return cls(pixels, Rect(0, 0, pixels.shape[2], pixels.shape[1]), bounded=False)

    @property
    def side(self) -> int:
        """The pictures' longer one."""
        return int(max(self.pixels.shape[1:3]))

    @cached_property
    def shades(self) -> Pixels:
        return grey(self.pixels)

    def inks(self) -> Iterator[tuple[MatLike, Rect]]:
        """The ink of each picture that has some, cut to its bounds, and those bounds."""
        for shades in self.shades:
            _, ink = cv2.threshold(shades, INK - 1, 1, cv2.THRESH_BINARY_INV)
            x, y, width, height = cv2.boundingRect(ink)
            if width:
                yield ink[y : y + height, x : x + width], Rect(x, y, x + width, y + height)

    @cached_property
    def extents(self) -> list[Rect]:
        return [bounds for _, bounds in self.inks()]

    def boxed(self, least: float = 0) -> float:
        """The share of the drawings that are mainly an upright box, of at least that share of a cell."""
        smallest = max(least * min(self.interior.width, self.interior.height), SMALLEST_BOX)
        boxes = [_has_box(ink, smallest) for ink, _ in self.inks()]
        return sum(boxes) / max(len(boxes), 1)

    @property
    def is_all_boxes(self) -> bool:
        return all(_has_box(ink, SMALLEST_BOX) for ink, _ in self.inks()) and bool(self.extents)

    @property
    def has_inner_frame(self) -> bool:
        """Whether one large box is in every picture."""
        least = self.interior.scaled(INNER_FRAME)
        if any(bounds.width < least.width or bounds.height < least.height for _, bounds in self.inks()):
            return False
        return (
            all(max(edge) - min(edge) <= SAME_FRAME for edge in zip(*self.extents, strict=True)) and self.is_all_boxes
        )

    @cached_property
    def letters(self) -> list[int]:
        """How many small, upright marks each picture has. It spares the text reader most drawings."""
        count, side, _ = self.shades.shape
        _, ink = cv2.threshold(self.shades.reshape(count * side, -1), DARK_INK - 1, 1, cv2.THRESH_BINARY_INV)
        ink[::side] = 0  # parts the pictures
        counts = [0] * count
        for contour in cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            _, top, width, height = cv2.boundingRect(contour)
            counts[top // side] += 3 < height < 0.4 * side and width < 0.9 * height
        return counts

    def inside_inner_frame(self) -> Self:
        left, top, right, bottom = (int(median(edge)) for edge in zip(*self.extents, strict=True))
        return self.unframed(self.pixels[:, top:bottom, left:right].copy())

    def moved(self, drifts: list[Point]) -> Self:
        """With each picture moved back by its drift."""
        height, width = self.pixels.shape[1:3]
        moves = zip(self.pixels, drifts, strict=True)
        return replace(
            self, pixels=np.array([window(it, round(x), round(y), width, height, 255) for it, (x, y) in moves])
        )

    def resized(self, across: float, down: float) -> Self:
        left, top, right, bottom = self.interior
        interior = Rect(left * across, top * down, right * across, bottom * down)
        return replace(self, pixels=np.array([scaled(it, across, down) for it in self.pixels]), interior=interior)

    def without(self, indices: list[int]) -> Self:
        """With these pictures wiped."""
        if not indices:
            return self
        pixels = self.pixels.copy()
        pixels[indices] = 255
        return replace(self, pixels=pixels)

    def with_empty(self, index: int) -> Self:
        """With a white picture put in at the index."""
        white = np.full_like(self.pixels[:1], 255)
        return replace(self, pixels=np.concatenate([self.pixels[:index], white, self.pixels[index:]]))


def _has_box(ink: MatLike, smallest: float) -> bool:
    """Its inside counts too, since marks may sit on its outline."""
    for contour in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        *_, width, height = cv2.boundingRect(contour)
        is_large = min(width, height) >= smallest and width * height > 0.6 * ink.size
        if is_large and cv2.contourArea(contour) > BOX_FILL * (width - 1) * (height - 1):
            return True
    return False
