"""Gather a stock of stencils that account for the lines of all panels."""

from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import PAGE, PAGE_AREA, Indices, Mask, dilated, fixed_point, places
from autorel_observer.parts.stencils.catalogue import Stencil, Stencils, catalogue, corners_of, kinship, outlines
from autorel_observer.parts.stencils.lines import line_width

THINNEST = 2
"""Thinner lines are made bolder, or a stencil that lies on one would often be sampled beside it."""
ROUGH, SNUG = 0.26, 0.115
"""The most mean misfit of a stencil: as it is in the catalogue, and once its size is adjusted."""
FUSSINESS = 30
"""How steeply line counts for less the worse it is fitted, so that a like shape does not pass for the true one."""
LEAST_NEW = 12
"""How much line a stencil must account for in a panel that no other does."""
FAMILIAR, SAME_ASPECT = 1.4, 0.13
"""How much more a stencil is worth that is one of the stock in another size or turn. Small shapes all look alike."""
MOST_ROUNDS = 32
MOST_FITS = 4000
"""Where more stencils than this fit roughly, there is a fill pattern, which any would fit."""
FINALISTS = 6
"""How many of the best stencils are adjusted before one is taken."""

_MISFITS = np.interp(np.arange(256), [0, 64, 128, 192, 255], [255, 70, 25, 10, 0]).astype(np.uint8)
"""By how dark a place is once the lines are blurred. A gap weighs much more than a step aside."""
_RESIZES = np.array([(0, *step, 0, 0) for step in product((0, -0.7, 0.7), repeat=2)], np.float32)
_SHIFTS = np.array([(0, 0, 0, *step) for step in product((0, -1, 1), repeat=2)], np.float32)
_DRIFTS = np.array([x + PAGE * y for x, y in product((0, -1, 1), repeat=2)])
"""Any panel may be out of register by a pixel."""
_DRIFT_COSTS = np.float32(0.01) * (_DRIFTS != 0)[:, None, None]


class Fit(NamedTuple):
    stencil: Stencil
    band: Indices
    """The places that its line covers."""
    misfits: NDArray[Any]
    drifts: Indices
    """By panel, as the misfits are: the step to where it lies there."""

    @property
    def reach(self) -> float:
        """The greater of its half width and half height."""
        return float(max(self.stencil[1], self.stencil[2]))


class Fitter:
    """Holds how far each place is from a line, and which lines no stencil has accounted for yet.

    Its tables are by place and panel, so that one look-up serves all panels.
    """

    def __init__(self, lines: Mask) -> None:
        self.lines, self.width = lines, line_width(lines)
        self.stock: list[Fit] = []
        self._kinds = np.zeros(0, np.float32)
        bold = lines if self.width >= THINNEST else dilated(lines, 2)
        self._misfits = _by_place(cv2.LUT(cv2.GaussianBlur(bold * np.uint8(255), (3, 3), 0), _MISFITS), 255)
        self._fresh, near = _by_place(bold, 0), _by_place(dilated(bold, 3), 0)
        self._near = np.packbits(near.ravel()).view(f"u{near.shape[1] // 8}")

    def rough_fits(self, centre: complex, largest: float) -> Stencils:
        """The stencils about a centre that lie near the lines of some panel. Each panel is probed in one bit."""
        stencils, probes = catalogue(largest)
        x, y = round(centre.real), round(centre.imag)
        near = np.roll(self._near, -x - PAGE * y)
        having = near.take(probes[0]) & near.take(probes[1]) & near.take(probes[2])
        left = np.arange(len(having))
        for some in probes[3:6], probes[6:10], probes[10:]:
            left, having = left[kept := np.flatnonzero(having > 0)], having[kept]
            having &= np.bitwise_and.reduce(near.take(some.take(left, axis=1)))
        left = left[having > 0]
        return np.asarray(
            stencils[left if len(left) <= MOST_FITS else left[:0]] + np.array([0, 0, 0, x, y], np.float32)
        )

    def gather(self, stencils: Stencils, *, loose: bool) -> list[Fit]:
        """Adds some to the stock, in the order of how much new line they account for. Loose ones may be moved."""
        before = len(self.stock)
        if not len(stencils):
            return []
        where, lengths = _measured(stencils)
        quality = _quality(_mean(self._misfits, where) / 255, ROUGH)
        for _ in range(MOST_ROUNDS):
            totals = self._worth(stencils, where, lengths, quality)
            ranks = np.argsort(-totals)[: np.count_nonzero(totals)]
            if not len(ranks):
                break
            if fit := self._adjusted(stencils[ranks[:FINALISTS]], loose):
                self._take(fit)
            elif not len(ranks := ranks[FINALISTS:]):
                break
            stencils, lengths, quality = (each.take(ranks, axis=0) for each in (stencils, lengths, quality))
            where = where.take(ranks, axis=1)
        return self.stock[before:]

    def stray(self) -> Mask:
        """The stack of the lines that no stencil accounts for."""
        return np.asarray(cv2.transpose(self._fresh).reshape(-1, PAGE)[: len(self.lines)])

    def _worth(self, stencils: Stencils, where: Indices, lengths: NDArray[Any], quality: NDArray[Any]) -> NDArray[Any]:
        """By stencil, the line that it would be the first to account for, in the panels where that is enough."""
        new = _mean(self._fresh, where) * lengths[:, None]
        totals = np.einsum("sp,sp->s", new * (new >= LEAST_NEW), quality)
        totals[(np.abs(kinship(stencils) - self._kinds[:, None]) < SAME_ASPECT).any(axis=0)] *= FAMILIAR
        return np.asarray(totals)

    def _adjusted(self, finalists: Stencils, loose: bool) -> Fit | None:
        for nudges, most in [(_SHIFTS, ROUGH)] * loose + [(_RESIZES, SNUG)]:
            tried = (finalists[:, None] + nudges).reshape(-1, finalists.shape[1])
            where, lengths = _measured(tried)
            drifted = (where[:, None] + _DRIFTS[:, None]).reshape(len(where), -1)
            misfits = _mean(self._misfits, drifted).reshape(len(_DRIFTS), len(tried), -1) / 255 + _DRIFT_COSTS
            totals = self._worth(tried, where, lengths, _quality(misfits.min(axis=0), most))
            finalists = tried[totals.reshape(-1, len(nudges)).argmax(axis=1) + range(0, len(tried), len(nudges))]
        if not totals[best := totals.argmax()]:
            return None
        own = misfits[:, best]
        return Fit(tried[best], self._band(tried[best]), own.min(axis=0), _DRIFTS[own.argmin(axis=0)])

    def _band(self, stencil: Stencil) -> Indices:
        page = np.zeros((PAGE, PAGE), np.uint8)
        cv2.polylines(page, [fixed_point(corners_of(stencil))], True, 1, max(3, round(self.width)), shift=3)
        return np.flatnonzero(page.view(bool))

    def _take(self, fit: Fit) -> None:
        self.stock.append(fit)
        self._kinds = np.append(self._kinds, kinship(fit.stencil[None]))
        panels = np.flatnonzero(fit.misfits <= SNUG)[:, None]
        self._fresh.put((fit.band + fit.drifts[panels]) * self._fresh.shape[1] + panels, 0, mode="wrap")


def _by_place(stack: NDArray[Any], padding: int) -> Mask:
    """The panels are padded to as many as some integer type has bits."""
    table = cv2.transpose(stack.reshape(-1, PAGE_AREA))
    lacking = max(8, 1 << (table.shape[1] - 1).bit_length()) - table.shape[1]
    return np.asarray(cv2.copyMakeBorder(table, 0, 0, 0, lacking, cv2.BORDER_CONSTANT, value=padding))


def _mean(table: Mask, where: Indices) -> NDArray[Any]:
    """By stencil and panel."""
    samples = table.take(where, axis=0, mode="clip").reshape(len(where), -1)
    return np.asarray(cv2.reduce(samples, 0, cv2.REDUCE_AVG, dtype=cv2.CV_32F).reshape(-1, table.shape[1]))


def _quality(misfits: NDArray[Any], most: float) -> NDArray[Any]:
    return np.asarray((misfits <= most) / (1 + FUSSINESS * misfits))


def _measured(stencils: Stencils) -> tuple[Indices, NDArray[Any]]:
    """By sample and stencil a place on its outline, and by stencil the outline's length."""
    points = outlines(stencils)
    steps = np.abs(points[:, 2::2] - points[:, :-2:2])
    return np.ascontiguousarray(places(points).T), steps.sum(axis=1) * np.float32(1 + 1 / steps.shape[1])
