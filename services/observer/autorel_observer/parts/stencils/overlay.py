"""Decide whether a puzzle is one of crossing shapes, and say which shapes each panel has."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from autorel_common.observation import Figure
from autorel_observer.panels import Pixels
from autorel_observer.parts.ink import Ink, separate
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.pivot import centred
from autorel_observer.parts.stencils.catalogue import line_of
from autorel_observer.parts.stencils.centring import shared_centres
from autorel_observer.parts.stencils.figures import as_figures
from autorel_observer.parts.stencils.fitting import Fitter

ACCOUNTED, WELL_ACCOUNTED, PROMISING = 0.9, 0.95, 0.5
"""Shares of a panel's lines that its stencils account for."""
MOST_PANELS = 0.7
LEAST_CROSSED = 1 / 4
"""The share of panels in which shapes must meet. Fewer are nested shapes that happen to touch."""


class Overlay(NamedTuple):
    figures: list[list[Figure]]
    strokes: list[Piece]


def find_overlay(stack: Pixels, first_reading: list[list[Figure]]) -> Overlay | None:
    """None unless stencils account for most panels, and meet in some. A panel with none keeps its first reading."""
    centres = shared_centres(stack)
    if not centres:
        return None
    attempt = _Attempt(separate(centred(stack, centres)))
    if attempt.shares.min() < WELL_ACCOUNTED and attempt.shares.mean() > PROMISING:
        # The tip of a sharp corner stretches a drawing's box, so the stencils know its centre better.
        drifts = attempt.fitter.drifts(attempt.stock)
        attempt = _Attempt(separate(centred(stack, {panel: at + drifts[panel] for panel, at in centres.items()})))
    if (attempt.shares >= ACCOUNTED).mean() < MOST_PANELS or not attempt.are_crossing():
        return None
    figures = as_figures(attempt.ink, [fit.stencil for fit in attempt.stock], attempt.chosen)
    if figures is None:
        return None
    return Overlay([own or first for own, first in zip(figures, first_reading, strict=True)], attempt.strokes())


class _Attempt:
    def __init__(self, ink: Ink) -> None:
        self.ink, self.fitter = ink, Fitter(ink)
        self.stock = self.fitter.stock()
        found = [self.fitter.chosen(self.stock, panel) for panel in range(ink.count)]
        self.chosen, self.shares = [own for own, _ in found], np.array([share for _, share in found])

    def are_crossing(self) -> bool:
        bands = ([self.stock[index].band for index in own] for own in self.chosen)
        crossed = sum(any((one & other).any() for one, other in combinations(own, 2)) for own in bands)
        return crossed >= LEAST_CROSSED * self.ink.count

    def strokes(self) -> list[Piece]:
        having = (np.array([index in own for own in self.chosen]) for index in range(len(self.stock)))
        fits = zip(self.stock, having, strict=True)
        return [Piece("stroke", line_of(fit.stencil), panels) for fit, panels in fits if panels.any()]
