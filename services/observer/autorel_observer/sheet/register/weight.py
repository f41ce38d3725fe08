"""Gives the matrix and the options lines of one weight, when they were drawn or scaled apart."""

import math
from statistics import median
from typing import NamedTuple

import cv2
from cv2.typing import MatLike

from autorel_observer.panels import Pixels
from autorel_observer.sheet.raster import as_picture, grey, square
from autorel_observer.sheet.rect import Rect

THICKEST_LINE = 7
GRAIN = 14
"""Thin ink that is fainter is noise, and is not strengthened."""
SHORTEST_LINES = 0.8
"""Pictures are line drawings if most have lines as long as this share of their side."""
UNLIKE = 1.6
"""Weights that differ by less than this factor are left alone."""
SAMPLE = 5
DEEP = 0.7
"""A line is as deep as this quantile of its pixels."""
DISC = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)), square(3)
"""Applied in turn, they thicken a line about equally at every angle."""


class Weight(NamedTuple):
    """Of the usual line of some pictures."""

    depth: float
    """How much darker it is than what lies beside it."""
    width: float

    @property
    def ink(self) -> float:
        return self.depth * self.width


def in_one_weight(cells: list[Pixels], options: list[Pixels]) -> tuple[list[Pixels], list[Pixels]]:
    """Both, with the lighter lines made as heavy as the others."""
    if not (theirs := _weight(cells)) or not (own := _weight(options)):
        return cells, options
    if theirs.ink > UNLIKE * own.ink:
        return cells, _heavier(options, own, theirs)
    if own.ink > UNLIKE * theirs.ink:
        return _heavier(cells, theirs, own), options
    return cells, options


def _thin_ink(picture: MatLike) -> MatLike:
    thin = cv2.morphologyEx(picture, cv2.MORPH_BLACKHAT, square(THICKEST_LINE))
    return cv2.threshold(thin, GRAIN, 0, cv2.THRESH_TOZERO)[1]


def _weight(pictures: list[Pixels]) -> Weight | None:
    """None unless they are line drawings."""
    sample = pictures[:SAMPLE]
    weights = [weight for picture in sample if (weight := _weight_in(picture))]
    return Weight(*map(median, zip(*weights, strict=True))) if len(weights) > len(sample) / 2 else None


def _weight_in(picture: Pixels) -> Weight | None:
    """Crossing a line, the shade changes by twice its depth. That tells how long the lines are."""
    thin = _thin_ink(grey(picture))
    left, top, width, height = cv2.boundingRect(thin)
    if not width:
        return None
    thin = thin[Rect(left, top, left + width, top + height).widened(2, 2).area()]
    counts = cv2.calcHist([thin], [0], thin, [256], [0, 256]).cumsum()
    ink, depth = cv2.sumElems(thin)[0], int(counts.searchsorted(DEEP * counts[-1]))
    slopes = (cv2.Sobel(thin, cv2.CV_32F, dx, 1 - dx, ksize=1) for dx in (0, 1))
    length = cv2.sumElems(cv2.magnitude(*slopes))[0] / (4 * depth)
    return Weight(depth, ink / length / depth) if length > SHORTEST_LINES * len(picture) else None


def _heavier(pictures: list[Pixels], own: Weight, wanted: Weight) -> list[Pixels]:
    """Darkens thin lines, and then spreads all ink as a broader pen would have."""
    if (gain := wanted.depth / own.depth) > 1:
        pictures = [_mixed(picture, 1, _thin_ink(picture), 1 - gain) for picture in pictures]
        own = _weight(pictures) or own
    spread = (wanted.width - own.width) / 2
    for step in range(math.ceil(spread)):
        share = min(spread - step, 1)
        pictures = [_mixed(picture, 1 - share, cv2.erode(picture, DISC[step % 2]), share) for picture in pictures]
    return pictures


def _mixed(picture: Pixels, share: float, other: MatLike, other_share: float) -> Pixels:
    return as_picture(cv2.addWeighted(picture, share, other, other_share, 0))
