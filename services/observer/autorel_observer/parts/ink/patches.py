"""Find each panel's connected areas of one colour, and number the puzzle's colours."""

from itertools import compress
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.parts.ink.layers import Ink
from autorel_observer.parts.ink.linework import Linework
from autorel_observer.parts.outlines import Contour, Outlines, components
from autorel_observer.parts.stack import CROSS, PAGE, Flags, Mask, dilated, gradient, labelled

STEEPEST_SHADING = 24
"""A greater change of darkness between neighbouring pixels is the edge of an area."""
SAME_COLOUR = 22
SHORTEST_OUTLINE = 6
MOST_TONES = 255
THICKEST_BLOT = 3.6
"""As its area over its outline, which is half a disc's radius."""
SMALLEST_DOT, ROUND = 40, 0.6
"""The area of a dot on crossing lines, at least, and the share of the circle round it that it fills."""
DOTTED_SHARE = 0.6
BLOT_REACH, BLOT_SHARE = 9, 0.5


class Patches(NamedTuple):
    outlines: Outlines
    tones: Mask
    """Each patch's colour, numbered from 1."""
    painting: Mask
    """The tone of each pixel of each panel; 0 for paper."""


def find_patches(colours: Pixels, ink: Ink, linework: Linework) -> Patches:
    flat = ink.areas & (gradient(ink.ground, CROSS) <= STEEPEST_SHADING).view(np.uint8)
    shapes = components(flat, SHORTEST_OUTLINE)
    if shapes and len(linework.contours) > len(linework.loops):
        shapes = list(compress(shapes, ~_blots([shape[0] for shape in shapes], flat, linework.tangle)))
    outlines = Outlines([shape[0] if len(shape) == 1 else np.concatenate(shape) for shape in shapes])
    painting = np.zeros((len(flat) // PAGE, PAGE, PAGE), np.uint8)
    if not shapes:
        return Patches(outlines, np.zeros(0, np.uint8), painting)
    count, labels = labelled(flat)
    own, tones = labels.take(outlines.pixels[outlines.starts]), np.zeros(count, np.uint8)
    tones[own] = _numbered(
        _colours(colours, flat.view(bool) & (ink.relief < STEEPEST_SHADING // 2), labels, count)[own]
    )
    pixels = np.flatnonzero(flat.view(bool))
    painting.ravel()[pixels] = tones.take(labels.take(pixels))
    return Patches(outlines, tones[own], painting)


def _blots(outers: list[Contour], flat: Mask, tangle: Mask) -> Flags:
    """A blot is where crowded lines run together: it is thin, and they leave it on all sides.

    A dot on a crossing looks much the same, so the round ones are no blots if most panels have such a dot.
    """
    outlines, areas = Outlines(outers), np.array(list(map(cv2.contourArea, outers)))
    thin = areas <= THICKEST_BLOT * outlines.sizes
    if not thin.any():
        return np.asarray(thin)
    leaving = tangle & ~dilated(flat, 7)  # Compression leaves bits of line round the edge of any dot.
    blots = thin & (outlines.totals(dilated(leaving, BLOT_REACH).take(outlines.pixels)) > BLOT_SHARE * outlines.sizes)
    if not blots.any():
        return np.asarray(blots)
    discs = ROUND * np.pi * np.array([cv2.minEnclosingCircle(outer)[1] for outer in outers]) ** 2
    dots = (areas > discs) & (discs > SMALLEST_DOT)
    dotted = len(set(outlines.panels[dots].tolist())) > DOTTED_SHARE * len(flat) / PAGE
    return np.asarray(blots & ~(dots & dotted))


def _colours(colours: Pixels, bare: Flags, labels: NDArray[Any], count: int) -> NDArray[Any]:
    """The mean colour of each label, on a sample of its pixels that no line crosses."""
    sample = np.flatnonzero(bare[::2, ::2])
    pixels = 2 * (sample + sample // (PAGE // 2) * (PAGE // 2))
    owners = labels.take(pixels).astype(np.intp)
    sums = [np.bincount(owners, channel, count) for channel in colours.reshape(bare.size, -1).take(pixels, axis=0).T]
    return np.asarray((sums / np.maximum(np.bincount(owners, minlength=count), 1)).T)


def _numbered(colours: NDArray[Any]) -> Mask:
    tones = np.zeros(len(colours), np.uint8)
    for tone in range(1, MOST_TONES + 1):
        if tones.all():
            break
        tones[(tones == 0) & (np.abs(colours - colours[tones.argmin()]).max(axis=1) <= SAME_COLOUR)] = tone
    return tones
