"""Brings a picture to dark ink on evenly lit, white paper."""

from functools import reduce

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.raster import as_picture, colourfulness, grey, halved, in_colour, sampled, square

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
COLOUR_NOISE = 14
"""A camera and its compression part the channels of a grey by up to this much, over a few pixels."""
DARK = 128


def evenly_lit(pixels: Pixels) -> Pixels:
    """The picture with dark mode undone, and with a photo's shadows and colour cast divided out."""
    sample = grey(sampled(pixels, SKETCH_SIDE))
    counts = np.bincount(sample.ravel())
    if counts[:DARK].sum() > sample.size / 2 and _has_light_ink(pixels):
        pixels = inverted(pixels)
    if counts.max() >= EVEN_SHARE * sample.size:
        return pixels
    light = _light(sampled(pixels, SKETCH_SIDE))
    if pixels.shape[2] > 1 and _has_only_noise_for_colour(pixels, light):
        pixels, light = (as_picture(cv2.cvtColor(it, cv2.COLOR_RGB2GRAY)) for it in (pixels, light))
    return _divided(pixels, light)


def _divided(pixels: Pixels, light: MatLike) -> Pixels:
    return as_picture(cv2.divide(pixels, cv2.resize(light, pixels.shape[1::-1]), scale=LIT_PAPER))


def _has_only_noise_for_colour(pixels: Pixels, light: MatLike) -> bool:
    smooth = as_picture(cv2.pyrDown(halved(pixels)))
    return colourfulness(*cv2.split(_divided(smooth, light))) <= COLOUR_NOISE


def _light(sample: MatLike) -> MatLike:
    """The paper's colour everywhere. Closing over the figures also closes over shadows, which are then let back in."""
    sketch = cv2.medianBlur(sample, 3).astype(np.float32)
    light = cv2.blur(cv2.morphologyEx(sketch, cv2.MORPH_CLOSE, square(WIDEST_FIGURE)), (3, 3)).astype(np.float32) + 1
    for _ in range(3):
        ratio = sketch / light
        is_bare = reduce(np.minimum, cv2.split(ratio)) > SOFTEST_EDGE
        bare = cv2.merge([is_bare.astype(np.float32)] * sample.shape[2])
        light *= (cv2.blur(ratio * bare, SHADOW_REACH) + 0.01) / (cv2.blur(bare, SHADOW_REACH) + 0.01)
    return cv2.convertScaleAbs(light)


def inverted(pixels: Pixels) -> Pixels:
    """Light for dark, with each hue kept."""
    if pixels.shape[-1] == 1:
        return ~pixels
    shift = (grey(~pixels) - grey(pixels)).reshape(-1, pixels.shape[-2], 1)  # it wraps around, and so does the sum
    return np.asarray(pixels + in_colour(shift).reshape(pixels.shape))


def _has_light_ink(pixels: Pixels) -> bool:
    """Ink is what differs from its surroundings."""
    sample = grey(sampled(pixels, 2 * SKETCH_SIDE))
    return bool((sample.astype(np.int16) - cv2.medianBlur(sample, 9)).mean() > 0)
