"""Fits the network's loose boxes to what is drawn: to the inside of a frame, or to the centres of frameless figures."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer import masks
from autorel_observer.masks import Pixels

SEARCH, SLOPPY = 0.13, 0.2
"""How far from the side of a box, and of a file, its frame is looked for, as a share of it."""
THICKEST = 0.04
"""Of a frame, or of two that lie close together."""
FAINTEST_EDGE = 6
WIDE, NARROW = 0.34, 0.07
"""Half the stretch of a side that must be straight. The narrow one finds round cards."""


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


Span = tuple[float, float]
"""Where something starts and ends, across or down."""


def inside_frames(slots: Sequence[Slot], are_files: bool = False) -> tuple[list[Slot], float]:
    """With the share of all sides on which a frame was found."""
    (xs, found_x), (ys, found_y) = ((_in_files if are_files else _on_page)(slots, axis) for axis in (0, 1))
    each = zip(slots, xs, ys, strict=True)
    fitted = [Slot(slot.pixels, complex(x + u, y + v) / 2, complex(u - x, v - y)) for slot, (x, u), (y, v) in each]
    return fitted, (found_x + found_y) / 2


def _in_files(slots: Sequence[Slot], axis: int) -> tuple[list[Span], float]:
    """The outermost line on each side is the frame."""
    spans, found = [], 0
    for slot in slots:
        size, (starts, ends) = _along(slot, axis)[1], _edges(slot, axis, WIDE, SLOPPY)
        thickest = max(2.5, THICKEST * size)
        start = max((edge for edge in starts if edge <= starts[0] + thickest), default=0)
        spans.append((start, min((edge for edge in ends if edge >= ends[-1] - thickest), default=size)))
        found += bool(starts) + bool(ends)
    return spans, found / (2 * len(slots))


def _on_page(slots: Sequence[Slot], axis: int) -> tuple[list[Span], float]:
    """The cards of a block are of one length: that which most of them show between two edges."""
    edges, size = [_edges(slot, axis, WIDE, SEARCH) for slot in slots], _along(slots[0], axis)[1]
    for side in (0, 1):
        if 4 * sum(not each[side] for each in edges) > 3 * len(slots):
            narrow = [_edges(slot, axis, NARROW, SEARCH / 2)[side] for slot in slots]
            if sum(not each for each in narrow) <= 1:
                edges = [
                    (own, each[1]) if side == 0 else (each[0], own) for own, each in zip(narrow, edges, strict=True)
                ]
    pairs = [[(start, end) for start in starts for end in ends] for starts, ends in edges]
    lengths, slip = [{end - start for start, end in each} for each in pairs], 1 + 0.004 * size
    support = {
        length: sum(any(abs(other - length) <= slip for other in own) for own in lengths)
        for length in set().union(*lengths)
    }
    usual = [length for length, count in support.items() if count >= 0.85 * max(support.values())]

    def strangeness(length: float) -> float:
        """A card lies about the middle of its box, and is rather larger than smaller."""
        offs = [
            [abs(sum(pair) / 2 - _along(slot, axis)[0]) for pair in own if abs(pair[1] - pair[0] - length) <= slip]
            for slot, own in zip(slots, pairs, strict=True)
        ]
        return 4 * fmean(min(each) for each in offs if each) + max(size - length, (length - size) / 3)

    length = min(usual, key=strangeness, default=0.96 * size)
    length = min((each for each in usual if each >= length - 2 * max(2.5, THICKEST * size)), default=length)
    spans = []
    for slot, own, (starts, ends) in zip(slots, pairs, edges, strict=True):
        middle, whole = (
            _along(slot, axis)[0],
            [(start, end) for start, end in own if abs(end - start - length) <= slip + 0.015 * size],
        )
        halves = [(edge, edge + length) for edge in starts[-1:]] + [(edge - length, edge) for edge in ends[:1]]
        unseen = (middle - length / 2, middle + length / 2)
        near = whole or [span for span in halves if abs(sum(span) / 2 - middle) < SEARCH / 2 * size] or [unseen]
        spans.append(min(near, key=lambda span: abs(span[1] - span[0] - length) + abs(sum(span) / 2 - middle) / 4))
    return spans, sum(bool(side) for each in edges for side in each) / (2 * len(slots))


def _along(slot: Slot, axis: int) -> tuple[float, float]:
    """Its middle and its length."""
    return (slot.centre.imag, slot.size.imag) if axis else (slot.centre.real, slot.size.real)


def _edges(slot: Slot, axis: int, stretch: float, search: float) -> tuple[list[float], list[float]]:
    """The straight edges near each of two opposite sides, in rising order."""
    (middle, size), (across, breadth) = _along(slot, axis), _along(slot, 1 - axis)
    rows = slice(
        max(0, round(across - stretch * breadth)),
        max(0, round(across + stretch * breadth) + 1),
        1 + int(breadth * stretch) // 24,
    )
    found = []
    for side in (middle - size / 2, middle + size / 2):
        first, last = max(0, round(side - search * size) - 1), max(0, round(side + search * size) + 2)
        strip = (slot.pixels.transpose(1, 0, 2) if axis else slot.pixels)[rows, first:last].astype(np.int16)
        steps = np.abs(np.diff(strip, axis=1)).max(axis=2) if min(strip.shape[:2]) > 1 else np.zeros((1, 1), np.int16)
        is_step = masks.as_mask(steps > np.maximum(FAINTEST_EDGE, 0.15 * cv2.dilate(steps, np.ones((1, 7), np.uint8))))
        is_straight = (is_step.mean(axis=0) > 0.3) & (
            cv2.dilate(is_step, np.ones((1, 3), np.uint8)).mean(axis=0) > 0.55
        )
        found.append((first + 1.0 + np.flatnonzero(is_straight)).tolist())
    return found[0], found[1]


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


def own_ink(slot: Slot, paper: masks.Floats, reach: float) -> tuple[masks.Mask, masks.Mask]:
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
    is_own[0] = False
    own = masks.as_mask(is_own[labels])
    return own, masks.without(ink, own)
