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


def on_white_paper(pixels: Pixels, paper: Pixels) -> Pixels:
    """Scales each channel so that the paper, of which a list of pixels is given, is white with all its grain."""
    colour = np.median(paper, axis=0)
    if colour.min() == 255:
        return pixels
    if colour.max() + colour.min() < 2 * DARK and pixels.mean() > colour.mean():
        return on_white_paper(inverted(pixels), inverted(paper))
    offsets = np.abs(paper - colour).mean(axis=1)
    bare = offsets[offsets < GRAIN_REACH]
    grain = 3 * np.median(bare) if len(bare) else 0
    table = np.arange(256)[:, None, None] * 255 / np.maximum(colour - grain, 1)
    return np.asarray(cv2.LUT(pixels, table.round().clip(0, 255).astype(np.uint8)))


def _sampled(pixels: Pixels, side: int) -> Pixels:
    return np.asarray(cv2.resize(pixels, (side, side), interpolation=cv2.INTER_NEAREST))


def _has_light_ink(sample: Pixels) -> bool:
    """Ink is what differs from its surroundings."""
    return bool((sample.astype(np.int16) - cv2.medianBlur(sample, 9)).mean() > 0)
