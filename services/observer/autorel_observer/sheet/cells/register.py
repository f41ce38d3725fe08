"""Brings the options to the matrix's scale and place, with one transform for them all."""

import math
from heapq import nlargest
from operator import itemgetter
from statistics import median
from typing import NamedTuple

import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Floats, middles, sizes, twice
from autorel_observer.sheet.cells.overlay import Overlay
from autorel_observer.sheet.cells.stack import Stack
from autorel_observer.sheet.cells.twins import FARTHEST_SCALE, Twins
from autorel_observer.sheet.cells.weight import in_one_weight
from autorel_observer.sheet.raster import centred, in_colour, scaled

NATIVE_SIDES = (96, 232)
"""Cells of these sizes are not resampled, which would blur their smallest figures."""
SCALED_SIDE = 160
"""Others are brought to the size at which figures are read, so that they are resampled only once."""
SAME_SCALE = 0.035
"""Frames and rules of different weight make equal cells differ by up to this much."""
BOX_AS_FIGURE = {True: 0.75, False: 0.5}
"""If a framed, or a frameless, cell has a box this large, a box in every option is a figure and no frame."""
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
    anchor: Floats

    def of(self, bounds: Floats) -> Floats:
        """The bounds, from the panel's middle."""
        return (bounds - twice(self.anchor)) * self.scale


def registered(matrix: Stack, options: Stack | None, cutout: float | None) -> tuple[list[Pixels], list[Pixels]]:
    """The panels of the cells and of the options. `cutout` is the height of a frame that the options would fill."""
    if (native := max(matrix.pixels.shape[1:3])) > NATIVE_SIDES[1]:
        scale = SCALED_SIDE / native
        return registered(matrix.reduced(scale), options and options.reduced(scale), cutout and cutout * scale)
    if options and options.has_inner_frame and not matrix.boxed(BOX_AS_FIGURE[matrix.bounded]):
        options = options.inside_inner_frame()
    placed = [(matrix, Placement(1, middles(matrix.interior)))]
    native = max(matrix.pixels.shape[1:3])
    if options:
        placement = _placement(matrix, options, cutout)
        placed.append((options, placement))
        if not (matrix.bounded and options.bounded):
            native = max(native, 2 * math.ceil(np.abs(placement.of(options.extents)).max(initial=0)) + 4)
    side = native if NATIVE_SIDES[0] <= native <= NATIVE_SIDES[1] else SCALED_SIDE
    panels = [_panels(stack, Placement(at.scale * side / native, at.anchor), side) for stack, at in placed]
    cells, choices = panels if options else (panels[0], [])
    if options and placement.scale != 1:
        cells, choices = in_one_weight(cells, choices)
    return [in_colour(cell) for cell in cells], [in_colour(choice) for choice in choices]


def _placement(matrix: Stack, options: Stack, cutout: float | None) -> Placement:
    """What the frames say, unless there are none or the ink that options and matrix share says otherwise."""
    ratios = sizes(matrix.interior) / sizes(options.interior)
    by_frames, congruent = float(np.sqrt(ratios.prod())), abs(math.log(ratios[0] / ratios[1])) < 2 * SAME_SCALE
    anchor, bounded = middles(options.interior), matrix.bounded and options.bounded and congruent
    if cutout and options.bounded:
        by_frames = cutout / options.pixels.shape[1]
    if abs(by_frames - 1) < SAME_SCALE:
        by_frames = 1
    if (bounded and by_frames == 1) or not len(matrix.extents) or not len(options.extents):
        return Placement(by_frames, anchor)
    gauged = bounded or bool(cutout and options.bounded)
    expected = by_frames if gauged or matrix.bounded == options.bounded else by_frames * FRAME_TO_PITCH[matrix.bounded]
    twins = Twins(matrix, options)
    usual = [by_frames, 1] if gauged else [1]
    scales = _distinct([*usual, *twins.scales(expected), *_scales_from_ink(matrix, options), expected])
    overlay = Overlay(matrix, options)

    def promise(scale: float) -> float:
        trust = TRUST_IN_FRAMES * (scale == by_frames) if gauged else TRUST_IN_ONE_SCALE * (scale == 1)
        return trust + TWIN_SIZES * twins.sized(scale) - STRETCH * abs(math.log(scale / expected))

    def merit(scale: float) -> tuple[float, Placement]:
        start = twins.anchor(scale, anchor, 0 if bounded else overlay.slack)
        match, at = overlay.best(scale, start, TRUST_IN_FRAMES if bounded else TRUST_IN_MIDDLES)
        return match + promise(scale) + TWIN_PLACES * twins.placed(scale, at), Placement(scale, at)

    return max(map(merit, nlargest(SCALES_TRIED, scales, key=promise)), key=itemgetter(0))[1]


def _distinct(scales: list[float]) -> list[float]:
    """Without those that repeat an earlier one."""
    return [scale for k, scale in enumerate(scales) if all(abs(scale / it - 1) > NEW_SCALE for it in scales[:k])]


def _scales_from_ink(matrix: Stack, options: Stack) -> list[float]:
    """The commonest ratios between the extent of a cell's ink and an option's."""
    cells, choices = (np.log(np.hypot(*sizes(stack.extents).T)) for stack in (matrix, options))
    ratios = (cells[:, None] - choices).ravel()
    ratios = ratios[
        np.abs(ratios - np.log(sizes(matrix.interior).max() / sizes(options.interior).max())) < FARTHEST_SCALE
    ]
    scales: list[float] = []
    while len(ratios) and len(scales) < SCALES_FROM_INK:
        near = np.abs(ratios - ratios[:, None]) < LIKE_EXTENT
        peak = near[near.sum(axis=1).argmax()]
        scales.append(math.exp(median(ratios[peak].tolist())))
        ratios = ratios[~peak]
    return scales


def _panels(stack: Stack, placement: Placement, side: int) -> list[Pixels]:
    scale, anchor = placement
    return [centred(scaled(picture, scale), scale * anchor, side, 255) for picture in stack.pixels]
