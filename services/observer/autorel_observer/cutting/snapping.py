"""Boxes on a picture, and how frameless ones are moved onto their drawings."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer import masks
from autorel_observer.masks import Floats, Pixels


class Slot(NamedTuple):
    """A box on a picture."""

    pixels: Pixels
    centre: complex
    size: complex

    def window(self, scale: float = 1) -> tuple[slice, slice]:
        start, end = self.centre - self.size * scale / 2, self.centre + self.size * scale / 2
        return np.s_[
            max(0, round(start.imag)) : max(0, round(end.imag)), max(0, round(start.real)) : max(0, round(end.real))
        ]


def centred(slots: Sequence[Slot], middles: Sequence[complex | None]) -> list[Slot]:
    """Moves frameless boxes onto the `middles` of their ink, as far as those keep to the boxes' rows and columns."""
    size = slots[0].size
    xs, ys = (
        _evened(
            [getattr(slot.centre, axis) for slot in slots],
            [None if m is None else getattr(m, axis) for m in middles],
            getattr(size, axis),
        )
        for axis in ("real", "imag")
    )
    return [slot._replace(centre=complex(x, y)) for slot, x, y in zip(slots, xs, ys, strict=True)]


def _evened(loose: list[float], middles: list[float | None], size: float) -> list[float]:
    """Along one axis. Lines that are evenly spaced are fitted together."""
    order = sorted(loose)
    starts = [b for a, b in zip([-np.inf, *order], order, strict=False) if b - a > 0.2 * size]
    line = np.searchsorted(starts, loose, side="right") - 1
    places = np.array([np.mean(np.array(loose)[line == k]) for k in range(len(starts))])
    design = np.eye(len(starts))[line]
    if len(starts) > 2 and np.ptp(np.diff(places)) < 0.15 * size:
        design = np.column_stack([np.ones(len(line)), line])
    ink = np.array([np.nan if middle is None else middle for middle in middles])
    fitted = prior = design @ np.linalg.lstsq(design, loose)[0]
    for reach in (0.06, 0.03, 0.015):
        weights = np.exp(-np.square(np.nan_to_num((ink - fitted) / (reach * size), nan=9)) / 2)
        rows, targets = (
            np.vstack([design * weights[:, None], 0.02 * design]),
            np.concatenate([np.nan_to_num(ink) * weights, 0.02 * prior]),
        )
        fitted = design @ np.linalg.lstsq(rows, targets)[0]
    return [float(each) for each in fitted]


def own_ink(slot: Slot, paper: Floats, reach: float) -> tuple[masks.Mask, masks.Mask]:
    """In the slot's window of that reach: the ink that is its own, and the ink of neighbours, labels and boards."""
    window = slot.window(reach)
    ink = masks.as_mask(masks.contrast(np.ascontiguousarray(slot.pixels[window]), paper) > masks.FAINTEST)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(ink)
    away = np.abs(np.add(centres, (window[1].start, window[0].start)) - (slot.centre.real, slot.centre.imag)) / (
        slot.size.real,
        slot.size.imag,
    )
    is_own = (away.max(axis=1) < 0.54) & (
        stats[:, 2:4] < 0.98 * reach * np.array([slot.size.real, slot.size.imag])
    ).all(axis=1)
    runs_on = [labels[0] * (window[0].start > 0), labels[:, 0] * (window[1].start > 0)]
    runs_on += [
        labels[-1] * (window[0].stop < len(slot.pixels)),
        labels[:, -1] * (window[1].stop < slot.pixels.shape[1]),
    ]
    is_own[np.concatenate(runs_on)] = False
    own = masks.as_mask(is_own[labels])
    return own, masks.without(ink, own)
