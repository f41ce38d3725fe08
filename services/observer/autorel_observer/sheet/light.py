"""Brings a picture to dark ink on evenly lit, white paper."""

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.sheet.page import grey, square

SKETCH_SIDE = 96
"""Light changes slowly, so it is measured on a picture of this size."""
WIDEST_FIGURE = 25
"""In pixels of the sketch. Anything dark that is wider is shadow or background."""
EVEN_SHARE = 0.2
"""A picture with this share of its pixels in exactly one shade was not lit by a lamp."""
LIT_PAPER = 240
"""Below white, so that grain is not clipped and can still be measured."""
DARK = 128
GRAIN_REACH = 12
"""Shades this close to the paper's may be its grain."""
PAPER_PROBES = np.array([(along, deep) for along in np.linspace(0.08, 0.92, 9) for deep in (0.06, 0.09, 0.91, 0.94)])
"""Points just inside two opposite sides of a cell, as shares of it."""


def evenly_lit(pixels: Pixels) -> Pixels:
    """The picture with dark mode undone, and with a photo's shadows and colour cast divided out."""
    sample = grey(_sampled(pixels, 2 * SKETCH_SIDE))
    if np.median(sample) < DARK and _has_light_ink(sample):
        pixels = inverted(pixels)
    if np.bincount(sample.ravel()).max() >= EVEN_SHARE * sample.size:
        return pixels
    sketch = cv2.medianBlur(_sampled(pixels, SKETCH_SIDE), 3)
    sketch = cv2.morphologyEx(sketch, cv2.MORPH_CLOSE, square(WIDEST_FIGURE))
    light = cv2.resize(cv2.blur(sketch, (3, 3)), pixels.shape[1::-1])
    return np.asarray(cv2.divide(pixels, light, scale=LIT_PAPER))


def inverted(pixels: Pixels) -> Pixels:
    """Light for dark, with each hue kept."""
    wide = pixels.astype(np.int16)
    red, green, blue = np.moveaxis(wide, -1, 0)
    shift = 255 - np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    return np.asarray(wide + shift[..., None]).astype(np.uint8)


def on_white_paper(cells: Pixels) -> Pixels:
    """Scales each channel of cell × height × width × channel so that the paper is white, with all its grain."""
    paper = _paper(cells)
    colour = np.median(paper, axis=0)
    if colour.min() == 255:
        return cells
    if colour.max() + colour.min() < 2 * DARK and cells.mean() > colour.mean():
        cells, paper = inverted(cells), inverted(paper)
        colour = np.median(paper, axis=0)
    grain = 3 * np.median(np.abs(paper - colour).mean(axis=1))
    table = np.arange(256)[:, None, None] * 255 / np.maximum(colour - grain, 1)
    whitened = cv2.LUT(cells.reshape(-1, *cells.shape[2:]), table.round().clip(0, 255).astype(np.uint8))
    return np.asarray(whitened).reshape(cells.shape)


def _paper(cells: Pixels) -> Pixels:
    """Pixels of the shade around the figures: the usual one, or if there is none, the lightest that is not rare."""
    ys, xs = (np.vstack([PAPER_PROBES, PAPER_PROBES[:, ::-1]]) * cells.shape[1:3]).astype(int).T
    sample = cells[:, ys, xs].reshape(-1, 3)
    shades = sample.sum(axis=1, dtype=int) // 3
    shares = np.convolve(np.bincount(shades, minlength=256), np.ones(GRAIN_REACH), "same") / len(shades)
    shade = shares.argmax() if shares.max() > 0.75 else np.flatnonzero(shares >= shares.max() / 5)[-1]
    return np.asarray(sample[np.abs(shades - shade) <= GRAIN_REACH])


def _sampled(pixels: Pixels, side: int) -> Pixels:
    return np.asarray(cv2.resize(pixels, (side, side), interpolation=cv2.INTER_NEAREST))


def _has_light_ink(sample: Pixels) -> bool:
    """Ink is what differs from its surroundings."""
    return bool((sample.astype(np.int16) - cv2.medianBlur(sample, 9)).mean() > 0)
