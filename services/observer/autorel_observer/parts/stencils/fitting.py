"""Choose the few stencils that account for the lines of all panels."""

from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import OPAQUE, Ink
from autorel_observer.parts.stack import (
    CROSS,
    PAGE,
    PAGE_AREA,
    Flags,
    Indices,
    Mask,
    above,
    coordinates,
    dilated,
    eroded,
    morphed,
    places,
)
from autorel_observer.parts.stencils.catalogue import SAMPLES, Stencil, Stencils, catalogue, corners_of, outlines

NEAR = 2.4
"""How far from the middle of a line a stencil of the catalogue may pass, which comes in coarse sizes."""
WIDEST_BLOT = 9
"""Wider ink is an area, whose inside shows no line."""
ON_INK = 1.0
"""The most that a point on ink counts as being off a line. Lines that run together have no middle."""
ROUGH, SNUG = 1.7, 0.9
"""The mean square distance of a stencil from the lines: as it is in the catalogue, and once its size is adjusted."""
LEAST_NEW = 14
"""How much line a stencil must account for in a panel that no other does."""
MOST_ROUNDS = 40
MOST_FITS = 6000
"""Where more stencils than this fit roughly, there is a fill pattern, which any would fit."""
WORTH_TRYING = 0.5
"""The share of all line that some stencil or other must roughly fit."""
FINALISTS = 8
"""How many of the best stencils have their size adjusted before one is taken."""
_NUDGES = np.array([(0, 0, *nudge) for nudge in product((0, -0.7, 0.7), repeat=2)], np.float32)
_DRIFTS = np.array([0.75 * complex(*step) for step in product((0, -1, 1, -2, 2), repeat=2)], np.complex64)


class Fit(NamedTuple):
    stencil: Stencil
    misfits: NDArray[Any]
    """By panel."""
    band: Flags
    """The places that its line covers."""


class Fitter:
    """Holds how far each place is from a line, and which lines no stencil has accounted for yet."""

    def __init__(self, ink: Ink) -> None:
        lines = ink.skeleton | _dark_edges(ink)
        distances = cv2.distanceTransform(1 - lines, cv2.DIST_L2, 3)
        inked = ink.lines | above(ink.ground + ink.relief, OPAQUE)
        np.minimum(distances, ON_INK, out=distances, where=inked > eroded(inked, WIDEST_BLOT))
        self._squares = (np.minimum(distances, 2 * NEAR) ** 2).reshape(ink.count, PAGE_AREA)
        self._lines = lines.reshape(ink.count, PAGE_AREA).view(bool)
        self._fresh = dilated(lines, 3).reshape(ink.count, PAGE_AREA).view(bool)

    def stock(self) -> list[Fit]:
        """Stencils in the order of how much new line they account for, in all panels together."""
        stencils, which, panels = self._rough_fits()
        where, lengths = _measured(stencils)
        spots = where[which] + panels[:, None] * PAGE_AREA
        misfits = self._squares.take(spots).mean(axis=1)
        found: list[Fit] = []
        alive = misfits <= ROUGH
        for _ in range(MOST_ROUNDS if self._within_reach(spots[alive]) else 0):
            if not alive.any():
                break
            which, spots, misfits = which[alive], spots[alive], misfits[alive]
            new = self._fresh.take(spots).mean(axis=1) * lengths[which]
            totals = np.bincount(which, _gains(new, misfits))
            finalists = np.argsort(-totals)[:FINALISTS]
            alive = new >= LEAST_NEW
            if fit := self._adjusted(stencils[finalists]):
                self._fresh[fit.misfits <= SNUG] &= ~fit.band
                found.append(fit)
            else:
                alive &= ~np.isin(which, finalists)
        return found

    def chosen(self, stock: list[Fit], panel: int) -> tuple[list[int], float]:
        """The stencils that a panel cannot do without, and the share of its lines that they account for."""
        kept = [index for index, fit in enumerate(stock) if fit.misfits[panel] <= SNUG]
        line = np.flatnonzero(self._lines[panel])
        while kept:
            covers = np.array([stock[index].band[line] for index in kept])
            own = (covers & (covers.sum(axis=0) == 1)).sum(axis=1)
            spare = np.flatnonzero(own < LEAST_NEW / 2).tolist()
            if not spare:
                return kept, float(covers.any(axis=0).mean())
            del kept[max(spare, key=lambda at: stock[kept[at]].misfits[panel] / covers[at].sum() ** 0.5)]
        return [], float(not len(line))

    def drifts(self, stock: list[Fit]) -> list[complex]:
        """How far off centre each panel is, going by where the stock fits it best."""
        stencils = np.array([fit.stencil for fit in stock])
        where = places(outlines(stencils, 2) + _DRIFTS[:, None, None])
        closeness = (ROUGH - self._squares.take(where, axis=1).mean(axis=3)).clip(min=0)
        shown = closeness * _measured(stencils)[1]
        return list(_DRIFTS[(shown.sum(axis=2) / (1 + np.abs(_DRIFTS) / 10)).argmax(axis=1)])

    def _rough_fits(self) -> tuple[Stencils, Indices, Indices]:
        """Some stencils, and pairs of one of them and a panel. All panels are probed at once, each in one bit."""
        stencils, probes = catalogue()
        bits = np.uint64(1) << np.arange(len(self._squares), dtype=np.uint64)
        pages = np.bitwise_or.reduce((self._squares <= NEAR**2) * bits[:, None], axis=0)
        having = np.bitwise_and.reduce(pages.take(probes[::3]), axis=0)
        left = np.flatnonzero(having)
        having = np.bitwise_and.reduce(pages.take(probes[:, left]), axis=0)
        left = left[having > 0] if np.count_nonzero(having) <= MOST_FITS else left[:0]
        having = np.bitwise_and.reduce(pages.take(places(outlines(stencils[left], 3))), axis=1)
        which, panels = np.nonzero(having[having > 0, None] & bits)
        return stencils[left[having > 0]], which, panels

    def _within_reach(self, spots: Indices) -> bool:
        covered = np.zeros(self._lines.size, np.uint8)
        covered[spots] = 1
        near = dilated(covered.reshape(-1, PAGE), 5).reshape(self._lines.shape)[self._lines]
        return bool(np.count_nonzero(near) > WORTH_TRYING * len(near))

    def _adjusted(self, finalists: Stencils) -> Fit | None:
        stencils = (finalists[:, None] + _NUDGES).reshape(-1, 4)
        where, lengths = _measured(stencils)
        misfits = self._squares.take(where, axis=1).mean(axis=2)
        new = self._fresh.take(where, axis=1).mean(axis=2) * lengths
        totals = (_gains(new, misfits) * (misfits <= SNUG)).sum(axis=0)
        best = totals.argmax()
        return Fit(stencils[best], misfits[:, best], _band(stencils[best])) if totals[best] > 0 else None


def _dark_edges(ink: Ink) -> Mask:
    """The edges of areas too dark to show their outlines."""
    dark = morphed(ink.opaque, cv2.MORPH_OPEN, WIDEST_BLOT)
    return np.asarray(dark & ~eroded(dark, CROSS) & ~dilated(ink.skeleton, 5))


def _gains(new: NDArray[Any], misfits: NDArray[Any]) -> NDArray[Any]:
    """New line counts for less the worse it is fitted, so that a like shape does not pass for the true one."""
    return np.asarray(new * (new >= LEAST_NEW) / (1 + 2 * misfits))


def _measured(stencils: Stencils) -> tuple[Indices, NDArray[Any]]:
    points = outlines(stencils)
    return places(points), np.abs(np.diff(points)).sum(axis=1) * SAMPLES / (SAMPLES - 1)


def _band(stencil: Stencil) -> Flags:
    page = np.zeros((PAGE, PAGE), np.uint8)
    cv2.polylines(page, [np.rint(coordinates(corners_of(stencil)) * 8).astype(np.int32)], True, 1, shift=3)
    return dilated(page, 3).ravel().view(bool)
