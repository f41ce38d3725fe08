"""Makes stacks: of files, and of the cells of a lattice on its page."""

import math
from dataclasses import replace

import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.sheet.cells.peel import HUGGING
from autorel_observer.sheet.cells.stack import Stack
from autorel_observer.sheet.cells.whiten import on_white_paper
from autorel_observer.sheet.layout.lattice import Lattice, evenly, grid
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.raster import in_colour, window
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.traces import Trace

RIM = 2
"""Pixels by which smoothing and blur reach beyond a mark."""


def stack_of_files(pictures: list[Pixels]) -> Stack:
    """Pictures of clearly unequal size are taken to be cropped to their ink, and are centred."""
    heights, widths, channels = zip(*(picture.shape for picture in pictures), strict=True)
    if max(channels) > 1:
        pictures = [in_colour(picture) for picture in pictures]
    if all(min(sides) >= (1 - HUGGING) * max(sides) for sides in (heights, widths)):
        return Stack.unframed(on_white_paper(_centred(pictures, min(heights), min(widths))))
    return Stack.frameless(on_white_paper(_centred(pictures, max(heights), max(widths))))


def stack_of_frames(ink: Ink, lattice: Lattice, erased: list[Rect]) -> Stack:
    """Cuts framed or ruled cells from their page, and wipes what is to be erased."""
    pixels, cells = _cut(ink, lattice)
    stack = Stack.unframed(pixels, lattice.outline)
    _erase(stack.pixels, cells, erased)
    return stack


def stack_of_marks(ink: Ink, lattice: Lattice, owned: list[list[Trace]], erased: list[Rect]) -> Stack:
    """Cuts frameless cells from their page, each with the marks that it owns and no others."""
    pixels, cells = _cut(ink, lattice)
    kept = np.full_like(pixels, 255)
    for source, target, cell, marks in zip(pixels, kept, cells, owned, strict=True):
        for mark in marks:
            area = mark.bounds.widened(RIM, RIM).moved(-cell.left, -cell.top).area()
            target[area] = source[area]
    _erase(kept, cells, erased)
    return Stack.frameless(kept)


def as_column(stack: Stack) -> tuple[Ink, Lattice]:
    """The stack as a page of its own, with no frames."""
    count, height, width, channels = stack.pixels.shape
    lattice = Lattice("framed", count, 1, grid([width / 2], evenly(height / 2, height, count)), (width, height), 1)
    return Ink(Page(stack.pixels.reshape(-1, width, channels), np.eye(3))), lattice


def without_areas(stack: Stack, column: Lattice, areas: list[Rect]) -> Stack:
    """With these areas of its `as_column` wiped."""
    _erase(pixels := stack.pixels.copy(), column.cells(), areas)
    return replace(stack, pixels=pixels)


def _cut(ink: Ink, lattice: Lattice) -> tuple[Pixels, list[Rect]]:
    """The cells' pixels, and exactly where each was cut."""
    width, height = map(round, lattice.size)
    corners = [(math.floor(x - width / 2 + 0.5), math.floor(y - height / 2 + 0.5)) for x, y in lattice.centres]
    pixels = np.array([window(ink.page.pixels, x, y, width, height, ink.paper) for x, y in corners])
    return on_white_paper(pixels), [Rect(x, y, x + width, y + height) for x, y in corners]


def _erase(pixels: Pixels, cells: list[Rect], erased: list[Rect]) -> None:
    for area in erased:
        for index, cell in enumerate(cells):
            if cell.meets(area):
                pixels[index][area.moved(-cell.left, -cell.top).area()] = 255


def _centred(pictures: list[Pixels], height: int, width: int) -> Pixels:
    return np.array(
        [window(it, (it.shape[1] - width) // 2, (it.shape[0] - height) // 2, width, height, 255) for it in pictures]
    )
