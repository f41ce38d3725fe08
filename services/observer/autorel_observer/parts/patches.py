"""Find each panel's connected areas of one colour, and number the puzzle's colours."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import Ink
from autorel_observer.parts.outlines import Contour, Outlines, components
from autorel_observer.parts.stack import CROSS, PAGE, Mask, dilated, labelled, morphed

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


@dataclass(frozen=True)
class Patches:
    outlines: Outlines
    tones: Mask
    """Each patch's colour, numbered from 1."""
    painting: Mask
    """The tone of each pixel of each panel; 0 for paper."""


def find_patches(ink: Ink, tangle: Mask) -> Patches:
    flat = ink.areas & (morphed(ink.ground, cv2.MORPH_GRADIENT, CROSS) <= STEEPEST_SHADING)
    shapes = [shape for shape in components(flat) if len(shape[0]) >= SHORTEST_OUTLINE]
    leaving = tangle & ~dilated(flat, 7)  # Compression leaves bits of line round the edge of any dot.
    outlines = Outlines([np.concatenate(shape) for shape in _without_blots(shapes, leaving, ink.count)])
    count, labels = labelled(flat)
    own = labels[outlines.y[outlines.starts], outlines.x[outlines.starts]]
    tones = _numbered(_colours(ink, flat, labels, count)[own])
    by_label = np.zeros(count, np.uint8)
    by_label[own] = tones
    return Patches(outlines, tones, by_label.take(labels).reshape(-1, PAGE, PAGE))


def _without_blots(shapes: list[list[Contour]], tangle: Mask, count: int) -> list[list[Contour]]:
    """A blot is where crowded lines run together: it is thin, and they leave it on all sides.

    A dot on a crossing looks much the same, so the round ones are kept if most panels have such a dot.
    """
    near_tangle = dilated(tangle, BLOT_REACH)
    outers = [shape[0] for shape in shapes]
    blots = [
        np.count_nonzero(near_tangle[outer[:, 0, 1], outer[:, 0, 0]]) > BLOT_SHARE * len(outer)
        and cv2.contourArea(outer) <= THICKEST_BLOT * len(outer)
        for outer in outers
    ]
    if not any(blots):
        return shapes
    dots = [
        cv2.contourArea(outer) > ROUND * np.pi * cv2.minEnclosingCircle(outer)[1] ** 2 > SMALLEST_DOT
        for outer in outers
    ]
    dotted = len({outer[0, 0, 1] // PAGE for outer in compress(outers, dots)}) > DOTTED_SHARE * count
    return [shape for shape, blot, dot in zip(shapes, blots, dots, strict=True) if not blot or (dot and dotted)]


def _colours(ink: Ink, flat: Mask, labels: NDArray[Any], count: int) -> NDArray[Any]:
    """The mean colour of each label, on a sample of its pixels that no line crosses."""
    sample = np.zeros_like(flat)
    sample[::2, ::2] = (flat & (ink.relief < STEEPEST_SHADING // 2))[::2, ::2]
    pixels = np.flatnonzero(sample.view(bool))
    owners = labels.ravel()[pixels]
    sums = [np.bincount(owners, channel, count) for channel in ink.colours.reshape(-1, 3).take(pixels, axis=0).T]
    return np.asarray((sums / np.maximum(np.bincount(owners, minlength=count), 1)).T)


def _numbered(colours: NDArray[Any]) -> Mask:
    tones = np.zeros(len(colours), np.uint8)
    for tone in range(1, MOST_TONES + 1):
        if tones.all():
            break
        tones[(tones == 0) & (np.abs(colours - colours[tones.argmin()]).max(axis=1) <= SAME_COLOUR)] = tone
    return tones
