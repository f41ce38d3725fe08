"""The cells of one lattice as equal pictures on white paper, with their frames taken off."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Flags, Floats, sizes, twice, within
from autorel_observer.sheet.cells.peel import HUGGING, peel_frames
from autorel_observer.sheet.cells.whiten import on_white_paper
from autorel_observer.sheet.layout.lattice import Lattice, grid
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.raster import grey, in_colour, scaled, window
from autorel_observer.sheet.scanning.ink import Ink

INK, DARK_INK = 215, 170
"""Anything darker is ink; and ink whose marks do not run together."""
RIM = np.array([-2, -2, 2, 2])
"""Smoothing and blur reach this far beyond a mark."""
SMALLEST_BOX, BOX_FILL = 8, 0.93
INNER_FRAME = 0.86
"""A box that is this large a share of every picture is a frame with a margin."""


@dataclass(frozen=True)
class Stack:
    """Pictures of one size, all grey or all RGB."""

    pixels: Pixels
    """cell × height × width × channel"""
    interior: Floats
    """The bounds of what lies inside the frames."""
    bounded: bool
    """Whether frames, rules or the edges of a file show where each cell ends."""

    @classmethod
    def unframed(cls, pixels: Pixels, outline: MatLike | None = None) -> Self:
        """Takes over the pixels, and wipes the frames from them."""
        interior = peel_frames(shades := grey(pixels), outline)
        if pixels.shape[3] > 1:
            wiped = (shades == 255).view(np.uint8) * np.uint8(255)
            pixels |= in_colour(wiped.reshape(-1, wiped.shape[2], 1)).reshape(pixels.shape)
        return cls(pixels, interior, bounded=True)

    @classmethod
    def frameless(cls, pixels: Pixels) -> Self:
        return cls(pixels, np.array([0, 0, pixels.shape[2], pixels.shape[1]], float), bounded=False)

    @cached_property
    def shades(self) -> Pixels:
        return grey(self.pixels)

    @cached_property
    def extents(self) -> Floats:
        """The bounds of the ink in each picture that has some."""
        return np.array([bounds for _, bounds in self.inked], float).reshape(-1, 4)

    def boxed(self, least: float = 0) -> float:
        """The share of the drawings that are mainly an upright box, of at least that share of a cell."""
        smallest = max(least * sizes(self.interior).min(), SMALLEST_BOX)
        return sum(_has_box(ink, smallest) for ink, _ in self.inked) / max(len(self.inked), 1)

    @property
    def is_all_boxes(self) -> bool:
        return bool(self.inked) and all(_has_box(ink, SMALLEST_BOX) for ink, _ in self.inked)

    @cached_property
    def has_inner_frame(self) -> bool:
        """Whether one large box is in every picture."""
        if not len(self.extents) or (sizes(self.extents) < INNER_FRAME * sizes(self.interior)).any():
            return False
        return bool(np.ptp(self.extents, axis=0).max() <= 3 and self.is_all_boxes)

    @cached_property
    def letters(self) -> list[int]:
        """How many small, upright marks each picture has. It spares the text reader most drawings."""
        counts = []
        for mask in (self.shades < DARK_INK).view(np.uint8):
            boxes = map(cv2.boundingRect, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
            counts.append(sum(3 < height < 0.4 * len(mask) and width < 0.9 * height for _, _, width, height in boxes))
        return counts

    def inside_inner_frame(self) -> Self:
        left, top, right, bottom = np.median(self.extents, axis=0).astype(int)
        return self.unframed(self.pixels[:, top:bottom, left:right].copy())

    def moved(self, drift: Floats) -> Self:
        """With each picture moved back by its drift."""
        if not drift.any():
            return self
        height, width = self.pixels.shape[1:3]
        moves = zip(self.pixels, drift.round().astype(int).tolist(), strict=True)
        return replace(self, pixels=np.array([window(picture, x, y, width, height, 255) for picture, (x, y) in moves]))

    def reduced(self, scale: float) -> Self:
        return replace(self, pixels=np.array([scaled(it, scale) for it in self.pixels]), interior=self.interior * scale)

    def as_column(self) -> tuple[Ink, Lattice]:
        """As a page of its own, with no frames."""
        count, height, width, channels = self.pixels.shape
        centres = grid(np.array([width / 2]), height * np.arange(0.5, count))
        page = Page(self.pixels.reshape(-1, width, channels), np.eye(3))
        return Ink(page), Lattice("framed", count, 1, centres, np.array([width, height], float), 1)

    def without_areas(self, areas: Floats) -> Self:
        """With these bounds on its `as_column` wiped."""
        pixels = self.pixels.copy()
        _erase(pixels, [[0, top] for top in range(0, len(pixels) * pixels.shape[1], pixels.shape[1])], areas)
        return replace(self, pixels=pixels)

    def with_empty(self, index: int) -> Self:
        """With a white picture put in at the index."""
        return replace(self, pixels=np.insert(self.pixels, index, 255, axis=0))

    def without(self, indices: list[int]) -> Self:
        """With these pictures wiped."""
        if not indices:
            return self
        pixels = self.pixels.copy()
        pixels[indices] = 255
        return replace(self, pixels=pixels)

    @cached_property
    def inked(self) -> list[tuple[Pixels, tuple[int, int, int, int]]]:
        """The ink of each picture that has some, cut to its bounds, and those bounds."""
        masks = (self.shades < INK).view(np.uint8)
        boxes = map(cv2.boundingRect, masks)
        return [
            (mask[y : y + h, x : x + w], (x, y, x + w, y + h))
            for mask, (x, y, w, h) in zip(masks, boxes, strict=True)
            if w
        ]


def stack_of_files(pictures: list[Pixels]) -> Stack:
    """Pictures of clearly unequal size are taken to be cropped to their ink, and are centred."""
    if any(picture.shape[2] > 1 for picture in pictures):
        pictures = [in_colour(picture) for picture in pictures]
    shapes = np.array([picture.shape[:2] for picture in pictures])
    if (shapes.min(axis=0) >= (1 - HUGGING) * shapes.max(axis=0)).all():
        return Stack.unframed(on_white_paper(_centred(pictures, *shapes.min(axis=0).tolist())))
    return Stack.frameless(on_white_paper(_centred(pictures, *shapes.max(axis=0).tolist())))


def stack_of_frames(ink: Ink, lattice: Lattice, erased: Floats) -> Stack:
    """Cuts framed or ruled cells from their page, and wipes what lies within the `erased` bounds."""
    pixels, corners = _cut(ink, lattice)
    stack = Stack.unframed(pixels, lattice.outline)
    _erase(stack.pixels, corners, erased)
    return stack


def stack_of_marks(ink: Ink, lattice: Lattice, owned: Flags, erased: Floats) -> Stack:
    """Cuts frameless cells from their page, each with the marks that it owns and no others."""
    pixels, corners = _cut(ink, lattice)
    kept = np.full_like(pixels, 255)
    marks = ink.marks + RIM
    for cell, mark in zip(*owned.nonzero(), strict=True):
        area = _area(marks[mark], corners[cell])
        kept[cell][area] = pixels[cell][area]
    _erase(kept, corners, erased)
    return Stack.frameless(kept)


def _has_box(ink: Pixels, smallest: float) -> bool:
    """Its inside counts too, since marks may sit on its outline."""
    for contour in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        *_, width, height = cv2.boundingRect(contour)
        is_large = min(width, height) >= smallest and width * height > 0.6 * ink.size
        if is_large and cv2.contourArea(contour) > BOX_FILL * (width - 1) * (height - 1):
            return True
    return False


def _cut(ink: Ink, lattice: Lattice) -> tuple[Pixels, list[list[int]]]:
    """The cells' pixels, and the top left corner of each."""
    size = lattice.size.round()
    corners = np.floor(lattice.centres - size / 2 + 0.5).astype(int).tolist()
    width, height = size.astype(int).tolist()
    cells = [window(ink.page.pixels, x, y, width, height, ink.paper) for x, y in corners]
    return on_white_paper(np.array(cells)), corners


def _erase(pixels: Pixels, corners: list[list[int]], erased: Floats) -> None:
    cells = twice(np.array(corners, float)) + np.array([0, 0, *pixels.shape[2:0:-1]])
    for cell, mark in zip(*within(erased[:, [2, 3, 0, 1]], cells).nonzero(), strict=True):  # those that overlap
        pixels[cell][_area(erased[mark], corners[cell])] = 255


def _area(bounds: Floats, corner: list[int]) -> tuple[slice, slice]:
    """Bounds on the page, as slices of the picture that was cut at the corner."""
    left, top, right, bottom = (max(int(edge - at), 0) for edge, at in zip(bounds.tolist(), 2 * corner, strict=True))
    return np.s_[top:bottom, left:right]


def _centred(pictures: list[Pixels], height: int, width: int) -> Pixels:
    return np.array(
        [window(it, (it.shape[1] - width) // 2, (it.shape[0] - height) // 2, width, height, 255) for it in pictures]
    )
