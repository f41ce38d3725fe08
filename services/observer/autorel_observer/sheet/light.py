"""Brings a picture to dark ink on evenly lit, white paper."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.sheet.page import grey, square

SKETCH_SIDE = 96
"""Light changes slowly, so it is measured on a picture of this size."""
WIDEST_FIGURE = 25
"""In pixels of the sketch. Anything dark that is wider is shadow or background."""
SOFTEST_EDGE, SHADOW_REACH = 0.955, (11, 11)
"""A shadow darkens gradually: within this reach, to no less than this share. A pale fill starts abruptly."""
EVEN_SHARE = 0.2
"""A picture with this share of its pixels in exactly one shade was not lit by a lamp."""
LIT_PAPER = 240
"""Below white, so that grain is not clipped and can still be measured."""
DARK = 128
GRAIN_REACH = 12
"""Shades this close to the paper's may be its grain."""
GRAIN_MARGIN = 3
"""White starts this many median deviations below the paper."""
PAPER_PROBES = np.array([(along, deep) for along in np.linspace(0.08, 0.92, 9) for deep in (0.06, 0.09, 0.91, 0.94)])
"""Points just inside two opposite sides of a cell, as shares of it."""


def evenly_lit(pixels: Pixels) -> Pixels:
    """The picture with dark mode undone, and with a photo's shadows and colour cast divided out."""
    sample = grey(_sampled(pixels, 2 * SKETCH_SIDE))
    if np.median(sample) < DARK and _has_light_ink(sample):
        pixels = inverted(pixels)
    if np.bincount(sample.ravel()).max() >= EVEN_SHARE * sample.size:
        return pixels
    light = cv2.resize(_light(_sampled(pixels, SKETCH_SIDE)), pixels.shape[1::-1])
    return np.asarray(cv2.divide(pixels, light, scale=LIT_PAPER))


def _light(sample: Pixels) -> MatLike:
    """The paper's colour everywhere. Closing over the figures also closes over shadows, which are then let back in."""
    sketch = cv2.medianBlur(sample, 3).astype(np.float32)
    light = cv2.blur(cv2.morphologyEx(sketch, cv2.MORPH_CLOSE, square(WIDEST_FIGURE)), (3, 3)).astype(np.float32) + 1
    for _ in range(3):
        ratio = sketch / light
        bare = (ratio > SOFTEST_EDGE).all(axis=2, keepdims=True).repeat(3, axis=2).astype(np.float32)
        light *= (cv2.blur(ratio * bare, SHADOW_REACH) + 0.01) / (cv2.blur(bare, SHADOW_REACH) + 0.01)
    return cv2.convertScaleAbs(light)


def inverted(pixels: Pixels) -> Pixels:
    """Light for dark, with each hue kept."""
    wide = pixels.astype(np.int16)
    red, green, blue = np.moveaxis(wide, -1, 0)
    shift = 255 - np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    return np.asarray(wide + shift[..., None]).astype(np.uint8)


def on_white_paper(cells: Pixels) -> Pixels:
    """Scales each channel of cell × height × width × channel so that the paper is white, with all its grain."""
    ys, xs = (np.vstack([PAPER_PROBES, PAPER_PROBES[:, ::-1]]) * cells.shape[1:3]).astype(int).T
    probes = cells[:, ys, xs]
    is_paper = _is_paper(probes.sum(axis=2, dtype=int) // 3)
    colour = np.median(probes[is_paper], axis=0)
    if colour.min() == 255:
        return cells
    if colour.max() + colour.min() < 2 * DARK and cells.mean() > colour.mean():
        cells, probes = inverted(cells), inverted(probes)
    # Each cell has its own paper, as some shadow may remain, unless its figure leaves too little of it.
    papers = [own[bare] if bare.mean() > 0.3 else probes[is_paper] for own, bare in zip(probes, is_paper, strict=True)]
    return np.stack([_whitened(cell, paper) for cell, paper in zip(cells, papers, strict=True)])


def _is_paper(shades: NDArray[np.int_]) -> NDArray[np.bool_]:
    """The paper is the usual shade around the figures, or if there is none, the lightest that is not rare."""
    shares = np.convolve(np.bincount(shades.ravel(), minlength=256), np.ones(GRAIN_REACH), "same") / shades.size
    shade = (
        shares.argmax() if shares.max() > 0.75 else np.flatnonzero(shares >= shares.max() / 5)[-1] - GRAIN_REACH // 2
    )
    return np.asarray(np.abs(shades - shade) <= GRAIN_REACH)


def _whitened(cell: Pixels, paper: Pixels) -> Pixels:
    colour = np.sort(paper, axis=0)[len(paper) // 2].astype(float)
    grain = GRAIN_MARGIN * np.sort(np.abs(paper - colour).mean(axis=1))[len(paper) // 2]
    table = np.arange(256)[:, None, None] * 255 / np.maximum(colour - grain, 1)
    return np.asarray(cv2.LUT(cell, np.minimum(table + 0.5, 255).astype(np.uint8)), np.uint8)


def _sampled(pixels: Pixels, side: int) -> Pixels:
    return np.asarray(cv2.resize(pixels, (side, side), interpolation=cv2.INTER_NEAREST))


def _has_light_ink(sample: Pixels) -> bool:
    """Ink is what differs from its surroundings."""
    return bool((sample.astype(np.int16) - cv2.medianBlur(sample, 9)).mean() > 0)
