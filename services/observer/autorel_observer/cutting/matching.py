"""Options are often printed otherwise than the matrix. This takes off the differences that are no part of a puzzle."""

from collections.abc import Sequence

import cv2
import numpy as np

from autorel_observer import masks
from autorel_observer.cutting.lifting import TINT, Shade
from autorel_observer.masks import Pixels, as_mask

FAINTER = 1.3
"""Where the drawings of one block have lines of the other's ink, but so many times fainter, they are darkened."""
FEWEST = 300
"""Pixels of thin lines, for a drawing to tell their strength."""


def matched(cells: Sequence[Pixels], options: Sequence[Pixels], paper: Shade) -> list[Pixels]:
    """The cells and then the options, which are in register."""
    blocks = [cells, _without_trim(cells, options, paper)]
    inks = [np.array([ink for each in block if (ink := _ink(each)) is not None]) for block in blocks]
    for own, other in ((0, 1), (1, 0)) if all(map(len, inks)) else ():
        faint, strong = np.median(inks[own], axis=0), np.median(inks[other], axis=0)
        is_fainter = np.quantile(inks[other].max(axis=1), 0.2) > FAINTER * np.quantile(inks[own].max(axis=1), 0.8)
        if is_fainter and np.abs(faint * (gain := strong.max() / faint.max()) - strong).max() < masks.FAINTEST:
            blocks[own] = [cv2.addWeighted(each, 1, _lines(each), 1 - min(4, gain), 0) for each in blocks[own]]
    return [*blocks[0], *blocks[1]]


def _lines(drawing: Pixels) -> Pixels:
    """How much darker thin lines are than what they lie on."""
    return cv2.morphologyEx(drawing, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8))


def _ink(drawing: Pixels) -> Shade | None:
    """Of its strongest thin lines, in each channel."""
    strengths = masks.strongest(lines := _lines(drawing))
    if len(drawn := strengths[strengths > masks.FAINTEST]) < FEWEST:
        return None
    return np.array(cv2.mean(lines, as_mask(strengths >= np.sort(drawn)[-len(drawn) // 4]))[:3])


def _without_trim(cells: Sequence[Pixels], options: Sequence[Pixels], paper: Shade) -> Sequence[Pixels]:
    """Thin or pale ink that every option has, further out than any cell's, belongs to their cards."""
    contrasts = [masks.contrast(each, paper) for each in options]
    inks = [as_mask(each > masks.FAINTEST / 2) for each in contrasts]
    used = masks.grown(masks.hull(as_mask(masks.contrast(np.minimum.reduce(cells), paper) > TINT)), 3)
    if len(options) < 4 or not used.any() or not all(masks.without(each, used).any() for each in inks):
        return options
    shared = np.bitwise_and.reduce([masks.grown(each, 3) for each in inks])
    cleaned = []
    for option, ink, contrast in zip(options, inks, contrasts, strict=True):
        trim = [
            blob
            for blob in masks.blobs(ink)
            if masks.area(blob.mask & used[blob.window]) < 0.1 * blob.area
            and masks.area(blob.mask & shared[blob.window]) > 0.6 * blob.area
            and not masks.shrunk(blob.mask & as_mask(contrast[blob.window] > TINT), 2).any()
        ]
        cleaned.append(
            np.where(masks.grown(masks.pasted(trim, ink.shape), 1)[..., None], paper.astype(np.uint8), option)
        )
    return cleaned
