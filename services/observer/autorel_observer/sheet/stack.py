"""The cells of one lattice as equal pictures on white paper, with their frames taken off."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.ink import FAINTEST, Ink, around, within
from autorel_observer.sheet.lattice import Lattice
from autorel_observer.sheet.light import on_white_paper
from autorel_observer.sheet.page import Floats, grey, square, window

THICKEST_FRAME = 0.08
HUGGING = 0.03
"""Shares of a cell. A line that starts this close to the cell's edge, or to the line before it, is frame too."""
STANDS_OUT = 60
"""Ink that is this much darker than a pale frame is kept where it crosses it."""
RIM = 2


@dataclass(frozen=True)
class Stack:
    """RGB pictures of one size."""

    pixels: Pixels
    """cell × height × width × channel"""
    interior: Floats
    """The bounds of what lies inside the frames."""
    bounded: bool
    """Whether frames, rules or the edges of a file show where each cell ends."""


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


def stack_of_cells(ink: Ink, lattice: Lattice, erased: Floats) -> Stack:
    """Cuts a lattice's cells from its page, without the marks within the `erased` bounds."""
    width, height = lattice.size.round().astype(int).tolist()
    corners = np.floor(lattice.centres - np.array([width, height]) / 2 + 0.5).astype(int)
    pixels = _whitened(np.stack([window(ink.page.pixels, x, y, width, height) for x, y in corners.tolist()]))
    cells = np.hstack([corners, corners + np.array([width, height])])
    for picture, corner, has in zip(pixels, corners, within(erased, cells + _grown(RIM)), strict=True):
        picture[_mask(erased[has], corner, picture)] = 255
    if lattice.kind != "spaced":
        return _unframed(pixels, lattice.outline)
    owned = within(ink.marks, around(lattice.centres, lattice.size * 1.1))
    for picture, corner, own in zip(pixels, corners, owned, strict=True):
        picture[~_mask(ink.marks[own], corner, picture)] = 255
    return Stack(pixels, np.array([0.0, 0, width, height]), bounded=False)


def greys(pixels: Pixels) -> Pixels:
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
    move = np.array([[1, 0, (width - picture.shape[1]) // 2], [0, 1, (height - picture.shape[0]) // 2]], float)
    return np.asarray(cv2.warpAffine(picture, move, (width, height), borderValue=(255, 255, 255)))


def _whitened(pixels: Pixels) -> Pixels:
    """The paper is the commonest shade of all the cells, unless a lighter one is nearly as common."""
    step = max(1, min(pixels.shape[1:3]) // 16)
    sample = pixels[:, step // 2 :: step, step // 2 :: step].reshape(-1, 3)
    shades = sample.sum(axis=1) // 3
    counts = np.convolve(np.bincount(shades, minlength=256), np.ones(9), "same")
    lightest = np.flatnonzero(counts >= 0.3 * counts.max())[-1] if counts.argmax() > 60 else counts.argmax()
    paper = sample[np.abs(shades.astype(int) - lightest) <= 16]
    return on_white_paper(pixels.reshape(-1, *pixels.shape[2:]), paper).reshape(pixels.shape)


def _unframed(pixels: Pixels, outline: MatLike | None) -> Stack:
    """Takes off the lines that run along a side of most cells. Ink that touches them stays."""
    shades = greys(pixels)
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
    levels = 255.0 - np.sort(along, axis=0)[(count - 1) // 2]
    end = 0
    for start, stop in np.flatnonzero(np.diff(levels > FAINTEST, prepend=False, append=False)).reshape(-1, 2):
        if start - end > HUGGING * height or stop == depth:
            break
        end = stop
    return np.asarray(levels[:end])
