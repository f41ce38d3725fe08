"""The scale and the place at which the options match the matrix."""

import math
from heapq import nlargest
from operator import itemgetter
from statistics import median
from typing import NamedTuple

import numpy as np

from autorel_observer.sheet.cells.stack import Stack
from autorel_observer.sheet.rect import Point
from autorel_observer.sheet.register.overlay import Overlay
from autorel_observer.sheet.register.twins import FARTHEST_SCALE, Twins

SAME_SCALE = 0.035
"""Frames and rules of different weight make equal cells differ by up to this much."""
LIKE_EXTENT, NEW_SCALE = 0.02, 0.008
SCALES_FROM_INK, SCALES_TRIED = 2, 3
TRUST_IN_FRAMES, TRUST_IN_ONE_SCALE, TRUST_IN_MIDDLES = 0.2, 0.15, 0.08
"""The gain in squared correlation that it takes to overrule each."""
TWIN_SIZES, TWIN_PLACES = 0.5, 0.7
"""What it is worth if all the options' marks have the size, and the place, of one in the matrix."""
STRETCH = 0.4
"""What it takes for each unit by which the logarithm of a scale departs from the frames'."""
FRAME_TO_PITCH = {False: 1 / 1.1, True: 1.1}
"""A frameless cell includes the gap that frames have between them. By whether it is the matrix that has the frames."""


class Placement(NamedTuple):
    """Puts the `anchor` of a stack's pictures at the middle of the panel, at a scale."""

    scale: float
    anchor: Point

    def reach(self, stack: Stack) -> float:
        """How far its ink then lies from the middle, across or down."""
        offsets = (abs(edge - at) for bounds in stack.extents for edge, at in zip(bounds, 2 * self.anchor, strict=True))
        return self.scale * max(offsets, default=0)


def placement_of(options: Stack, matrix: Stack, cutout: float | None) -> Placement:
    """What the frames say, unless there are none or the ink that options and matrix share says otherwise.

    `cutout` is the height of a frame in the matrix that the options would fill.
    """
    across, down = matrix.interior.width / options.interior.width, matrix.interior.height / options.interior.height
    by_frames = cutout / options.pixels.shape[1] if cutout and options.bounded else math.sqrt(across * down)
    if abs(by_frames - 1) < SAME_SCALE:
        by_frames = 1
    bounded = matrix.bounded and options.bounded and abs(math.log(across / down)) < 2 * SAME_SCALE
    if (bounded and by_frames == 1) or not matrix.extents or not options.extents:
        return Placement(by_frames, options.interior.middle)
    if bounded or (cutout and options.bounded):
        return _by_ink(options, matrix, Prior(by_frames, by_frames, TRUST_IN_FRAMES, bounded))
    expected = by_frames if matrix.bounded == options.bounded else by_frames * FRAME_TO_PITCH[matrix.bounded]
    return _by_ink(options, matrix, Prior(expected, 1, TRUST_IN_ONE_SCALE, is_centred=False))


class Prior(NamedTuple):
    """What the layout says before the ink is compared."""

    expected: float
    """The scale that the sizes of the cells suggest."""
    favoured: float
    """A scale that is likely to be exact, and that gains `trust`."""
    trust: float
    is_centred: bool
    """Whether frames show the middles of both."""

    def of(self, scale: float) -> float:
        return self.trust * (scale == self.favoured) - STRETCH * abs(math.log(scale / self.expected))


def _by_ink(options: Stack, matrix: Stack, prior: Prior) -> Placement:
    twins, overlay = Twins(matrix, options), Overlay(matrix, options)
    suggested = [*twins.scales(prior.expected), *_scales_from_extents(matrix, options)]
    scales = _distinct([prior.favoured, 1, *suggested, prior.expected])
    sized = twins.sized(np.array(scales, float)).tolist()
    promises = {scale: prior.of(scale) + TWIN_SIZES * share for scale, share in zip(scales, sized, strict=True)}

    def merit(scale: float) -> tuple[float, Placement]:
        start = twins.anchor(scale, options.interior.middle, 0 if prior.is_centred else overlay.slack)
        match, anchor = overlay.best(scale, start, TRUST_IN_FRAMES if prior.is_centred else TRUST_IN_MIDDLES)
        return match + promises[scale] + TWIN_PLACES * twins.placed(scale, anchor), Placement(scale, anchor)

    return max(map(merit, nlargest(SCALES_TRIED, promises, key=promises.__getitem__)), key=itemgetter(0))[1]


def _distinct(scales: list[float]) -> list[float]:
    """Without those that repeat an earlier one."""
    return [scale for k, scale in enumerate(scales) if all(abs(scale / it - 1) > NEW_SCALE for it in scales[:k])]


def _scales_from_extents(matrix: Stack, options: Stack) -> list[float]:
    """The commonest ratios between the extent of a cell's ink and an option's."""
    cells, choices = (np.log([math.hypot(it.width, it.height) for it in stack.extents]) for stack in (matrix, options))
    wide, narrow = (max(stack.interior.width, stack.interior.height) for stack in (matrix, options))
    ratios = (cells[:, None] - choices).ravel()
    ratios = ratios[np.abs(ratios - math.log(wide / narrow)) < FARTHEST_SCALE]
    scales: list[float] = []
    while len(ratios) and len(scales) < SCALES_FROM_INK:
        near = np.abs(ratios - ratios[:, None]) < LIKE_EXTENT
        peak = near[near.sum(axis=1).argmax()]
        scales.append(math.exp(median(ratios[peak].tolist())))
        ratios = ratios[~peak]
    return scales
