"""A quick look at a few small, grey panels, which tells what kind of reading a puzzle needs."""

import cv2
import numpy as np

from autorel_common.observation import Figure
from autorel_observer.panels import Pixels
from autorel_observer.parts.plain import outline_band
from autorel_observer.parts.stack import CROSS, MARGIN, above, dilated, morphed, stacked
from autorel_observer.parts.stencils import are_crossing

SIDE = 80
PAGE = SIDE + 2 * MARGIN
SAMPLE = 8
"""About how many panels are looked at."""
FAINTEST_EDGE = 24
LEAST_LEFT = 40
"""Fewer pixels of edge than this, in a panel, are crumbs of its shapes."""
NEARLY_ALL = 0.75


class Glance:
    def __init__(self, panels: list[Pixels]) -> None:
        self._picks = np.s_[:: max(1, len(panels) // SAMPLE)]
        self._grey = cv2.cvtColor(stacked(panels[self._picks], SIDE), cv2.COLOR_RGB2GRAY)

    def shows_crossings(self) -> bool:
        return are_crossing(self._grey)

    def shows_only(self, figures: list[list[Figure]]) -> bool:
        """Whether the edges in all but one panel are those of regular shapes, or of a divider that all share."""
        figures = figures[self._picks]
        edges = above(morphed(self._grey, cv2.MORPH_GRADIENT, CROSS), FAINTEST_EDGE)
        left = (edges > outline_band(figures, SIDE)).reshape(-1, PAGE, PAGE)
        sharers = dilated(edges, 3).reshape(left.shape).sum(axis=0, dtype=np.uint8)
        left &= sharers < NEARLY_ALL * sum(map(bool, figures))
        return sum(np.count_nonzero(page) >= LEAST_LEFT for page in left) <= 1
