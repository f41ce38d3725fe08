"""Draws templates that were laid roughly on a tangle onto the outer edges of its ink, many at once."""

from dataclasses import dataclass

import numpy as np

from autorel_observer.figures.fitting.edges import MIN_EDGE, PROBES, sampled
from autorel_observer.figures.fitting.matching import misfit_of, tolerance
from autorel_observer.figures.fitting.templates import Placings
from autorel_observer.figures.ink import Image

HALF_LINE = 1
"""How far beyond a template the edge of its ink is taken to lie."""
MIN_PROMISE = 0.45
"""A template that meets an edge along less of its outline is given up."""
_PASSES = ((2, 2), (1, 2))
"""The step between the probes, and the rounds of fitting, of each pass. Most guesses end in the first, cheap one."""
_REACH = np.arange(-3.5, 4, dtype=np.float32)
"""Where a probe samples the picture, in pixels outward from the expected edge."""
_PLACES = _REACH[1:] - 0.5
_PREFERENCE = np.exp(-(_PLACES**2) / 8)[:, None]
_PAIRS = (np.abs(_PLACES[:, None] - _PLACES) < 1.5).astype(np.float32)


@dataclass(frozen=True)
class Fit:
    placings: Placings
    misses: Image
    """For each template and probe, by how many tolerances the nearest edge is off."""

    @property
    def seen(self) -> Image:
        return np.asarray(self.misses < 1)

    @property
    def misfit(self) -> Image:
        return misfit_of(self.misses)


def snapped(tone: Image, placings: Placings) -> Fit:
    """Moves, scales and turns each template onto the edges, ignoring whatever else touches it."""
    misses = np.zeros((0, PROBES))
    for step, rounds in _PASSES:
        if not len(placings):
            break
        points, normals = placings.probes(HALF_LINE, step)
        offsets, found = _nearest_falls(sampled(tone, points[:, None] + normals[:, None] * _REACH[:, None]))
        margins = np.full(len(placings), HALF_LINE, np.float32)
        placings, misses = placings.fitted(points + normals * offsets, found, margins, rounds, strictness=1.4 / step)
        misses = np.where(found, np.abs(misses) / tolerance(placings.radius)[:, None], np.inf)
        promising = ((misses < 1).sum(axis=1) > MIN_PROMISE * misses.shape[1]).nonzero()[0]
        placings, misses = placings[promising], misses[promising]
    return Fit(placings, misses)


def _nearest_falls(profiles: Image) -> tuple[Image, Image]:
    """Where each profile falls most steeply, with a preference for its middle, and whether it does."""
    falls = np.maximum(0, np.subtract(profiles[:, :-1], profiles[:, 1:], dtype=np.float32))  # (template, place, probe)
    merits = falls * _PREFERENCE
    weights = falls * (_PAIRS @ (merits >= merits.max(axis=1, keepdims=True)).astype(np.float32))
    total = weights.sum(axis=1)
    return _PLACES @ weights / (total + 1e-6), total > MIN_EDGE
