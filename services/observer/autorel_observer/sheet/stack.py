"""The cells of one lattice as equal pictures on white paper, with their frames taken off."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.sheet.ink import FAINTEST, Ink, within
from autorel_observer.sheet.lattice import Lattice
from autorel_observer.sheet.light import on_white_paper
from autorel_observer.sheet.page import Floats, grey, square, window

THICKEST_FRAME = 0.08
HUGGING = 0.03
"""Shares of a cell. A line that starts this close to the cell's edge, or to the line before it, is frame too."""
STANDS_OUT = 60
"""Ink that is this much darker than a pale frame is kept where it crosses it."""
STRAY = 2
"""Pixels by which one cell's frame may lie deeper than the others'."""
PAPER_PROBES = np.array([(a, b) for a in np.linspace(0.08, 0.92, 9) for b in (0.06, 0.09, 0.91, 0.94)])
PAPER_PROBES = np.vstack([PAPER_PROBES, PAPER_PROBES[:, ::-1]])
"""A ring of points just inside a cell's frame, as shares of its sides."""
RIM = 2
INK = 215


@dataclass(frozen=True)
class Stack:
    """RGB pictures of one size."""

    pixels: Pixels
    """cell × height × width × channel"""
    interior: Floats
    """The bounds of what lies inside the frames."""
    bounded: bool
    """Whether frames, rules or the edges of a file show where each cell ends."""

    @cached_property
    def shades(self) -> Pixels:
        return _shades(self.pixels)

    @cached_property
    def extents(self) -> Floats:
        """The bounds of the ink in each picture that has some."""
        boxes = np.array([cv2.boundingRect((shade < INK).view(np.uint8)) for shade in self.shades], float)
        boxes = boxes[boxes[:, 2] > 0]
        return np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]])

    def without(self, indices: list[int]) -> Self:
        """With these pictures wiped."""
        if not indices:
            return self
        pixels = self.pixels.copy()
        pixels[indices] = 255
        return replace(self, pixels=pixels)


def stack_of_files(pictures: list[Pixels]) -> Stack:
    """Pictures of unequal size are taken to be cropped to their ink, and are centred."""
    height, width = np.max([picture.shape[:2] for picture in pictures], axis=0).tolist()
    if all(picture.shape[:2] == (height, width) for picture in pictures):
        return _unframed(_whitened(np.stack(pictures)), None)
    if all(min(picture.shape[0] / height, picture.shape[1] / width) > 1 - HUGGING for picture in pictures):
        height, width = np.min([picture.shape[:2] for picture in pictures], axis=0).tolist()
        return stack_of_files([_centred(picture, width, height) for picture in pictures])
    pixels = np.stack([_centred(_whitened(picture[None])[0], width, height) for picture in pictures])
    return Stack(pixels, np.array([0.0, 0, width, height]), bounded=False)


def stack_of_frames(ink: Ink, lattice: Lattice, erased: Floats) -> Stack:
    """Cuts framed or ruled cells from their page, without the marks within the `erased` bounds."""
    pixels, corners = _cut(ink, lattice)
    stack = _unframed(_whitened(pixels), lattice.outline)
    for picture, corner, has in zip(stack.pixels, corners, within(erased, lattice.cells + _grown(RIM)), strict=True):
        if has.any():
            picture[_mask(erased[has], corner, picture)] = 255
    return stack


def stack_of_marks(ink: Ink, lattice: Lattice, owned: NDArray[np.bool_]) -> Stack:
    """Cuts frameless cells from their page, each with the marks that it owns and no others."""
    pixels, corners = _cut(ink, lattice)
    pixels = _whitened(pixels)
    for picture, corner, own in zip(pixels, corners, owned, strict=True):
        picture[~_mask(ink.marks[own], corner, picture)] = 255
    return Stack(pixels, np.array([0.0, 0, *pixels.shape[2:0:-1]]), bounded=False)


def _cut(ink: Ink, lattice: Lattice) -> tuple[Pixels, Floats]:
    """The cells' pixels, and the top left corner of each."""
    size = lattice.size.round()
    corners = np.floor(lattice.centres - size / 2 + 0.5)
    width, height = size.astype(int).tolist()
    cells = [window(ink.page.pixels, x, y, width, height, ink.paper) for x, y in corners.astype(int).tolist()]
    return np.stack(cells), corners


def _shades(pixels: Pixels) -> Pixels:
    """A stack's pixels as cell × height × width."""
    return grey(pixels.reshape(-1, *pixels.shape[2:])).reshape(pixels.shape[:3])


def _grown(by: int) -> Floats:
    return np.array([-by, -by, by, by], float)


def _mask(marks: Floats, corner: Floats, picture: Pixels) -> MatLike:
    mask = np.zeros(picture.shape[:2], bool)
    for left, top, right, bottom in (marks - np.tile(corner, 2) + _grown(RIM)).clip(0).astype(int).tolist():
        mask[top:bottom, left:right] = True
    return mask


def _centred(picture: Pixels, width: int, height: int) -> Pixels:
    left, top = (picture.shape[1] - width) // 2, (picture.shape[0] - height) // 2
    return np.asarray(window(picture, left, top, width, height, 255))


def _whitened(pixels: Pixels) -> Pixels:
    """The paper is the shade around the figures: the usual one, or if there is none, the lightest that is not rare."""
    ys, xs = (PAPER_PROBES * pixels.shape[1:3]).astype(int).T
    sample = pixels[:, ys, xs].reshape(-1, 3)
    shades = sample.sum(axis=1, dtype=int) // 3
    shares = np.convolve(np.bincount(shades, minlength=256), np.ones(FAINTEST + 1), "same") / len(shades)
    shade = shares.argmax() if shares.max() > 0.75 else np.flatnonzero(shares >= shares.max() / 5)[-1]
    paper = sample[np.abs(shades - shade) <= FAINTEST]
    return on_white_paper(pixels.reshape(-1, *pixels.shape[2:]), paper).reshape(pixels.shape)


def _unframed(pixels: Pixels, outline: MatLike | None) -> Stack:
    """Takes off the lines that run along a side of most cells. Ink that touches them stays."""
    shades = _shades(pixels)
    insets = []
    for turns in range(4):  # the top, the right, the bottom, the left
        side = np.rot90(shades, turns, axes=(1, 2))
        levels = _frame_levels(side)
        is_frame = 255 - side[:, : len(levels)] < levels[:, None] + STANDS_OUT
        np.rot90(pixels, turns, axes=(1, 2))[:, : len(levels)][is_frame] = 255
        insets.append(len(levels))
    top, right, bottom, left = insets
    height, width = shades.shape[1:]
    if outline is not None:
        inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [cv2.convexHull(outline)], 1)
        thickness = int(np.median(insets)) + 1
        inside = cv2.erode(inside, square(2 * thickness + 1), borderType=cv2.BORDER_CONSTANT, borderValue=0)
        pixels[:, inside == 0] = 255
    return Stack(pixels, np.array([left, top, width - right, height - bottom], float), bounded=True)


def _frame_levels(side: Pixels) -> Floats:
    """The darkness of the frame in each row of pixels from the top of the cells, as deep as it goes."""
    count, height, width = side.shape
    depth = min(height, round(THICKEST_FRAME * height) + 3)
    band = side[:, :depth, width // 5 : width - width // 5 : max(1, width // 32)]
    wavering = np.minimum(band, np.concatenate([band[:, :1], band[:, :-1]], axis=1))
    along = np.sort(wavering, axis=2)[:, :, band.shape[2] * 5 // 6]
    levels, usual = 255.0 - np.sort(along, axis=0)[[0, (count - 1) // 2]]
    end = 0
    for start, stop in np.flatnonzero(np.diff(usual > FAINTEST, prepend=False, append=False)).reshape(-1, 2):
        if start - end > HUGGING * height or stop == depth:
            break
        end = stop
    strays = np.cumprod(levels[end : end + STRAY] > FAINTEST).sum()
    return np.asarray(levels[: end + strays])
