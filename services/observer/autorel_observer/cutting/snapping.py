"""Fits the network's loose boxes to what is drawn: to the inside of a frame, or to the centres of frameless figures."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer import masks
from autorel_observer.masks import Floats, Pixels

SEARCH, SLOPPY = 0.07, 0.2
"""How far from the side of a box, and of a file, its frame is looked for, as a share of it."""
THICKEST = 0.04
"""Of a frame, or of two that lie close together."""
DRIFT = 0.09
"""How much further one box of a block may be off than the others."""
FAINTEST_EDGE = 6
LINES, SOMEWHAT = 32, 0.55
"""So many lines are laid across a side, and an edge is straight if this share of them meet it."""
STRANGE = 0.13
"""Each thing that is unlike a card counts as if its box were off by this share."""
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
        size = _along(slot, axis)[1]
        reach, thickest = round(SLOPPY * size), max(2.5, THICKEST * size)
        starts, ends = (
            first + np.flatnonzero(_edges(_strip(slot, axis, WIDE, first, reach + 1)) > SOMEWHAT)
            for first in (0, round(size) - reach)
        )
        start = max((edge for edge in starts.tolist() if edge <= starts[0] + thickest), default=0)
        spans.append((start, min((edge for edge in ends.tolist() if edge >= ends[-1] - thickest), default=size)))
        found += bool(len(starts)) + bool(len(ends))
    return spans, found / (2 * len(slots))


def _on_page(slots: Sequence[Slot], axis: int) -> tuple[list[Span], float]:
    """The cards of a block are laid over each other, and a frame is what they then all have."""
    size = _along(slots[0], axis)[1]
    reach, slip = max(3, round((SEARCH + DRIFT) * size)), 1 + round(0.003 * size)
    firsts = np.array(
        [[round(_along(slot, axis)[0]) + side * round(size / 2) - reach for side in (-1, 1)] for slot in slots]
    )
    for stretch in (WIDE, NARROW):
        strips = [
            [_strip(slot, axis, stretch, first, 2 * reach + 1) for first in own]
            for slot, own in zip(slots, firsts, strict=True)
        ]
        edges = np.array([[_edges(strip) for strip in own] for own in strips])  # (slot, side, place)
        if stretch == WIDE:
            wide = edges
        if (has_edges := (wide.max(axis=2) > SOMEWHAT).mean(axis=0) > 0.25).all():
            break
        edges[:, has_edges] = wide[:, has_edges]
    shifts = _aligned(edges, max(1, round(DRIFT * size)))
    edges = np.array([np.roll(own, -shift, axis=1) for own, shift in zip(edges, shifts, strict=True)])
    firsts += shifts[:, None]
    shared = cv2.dilate(edges.reshape(-1, 2 * reach + 1), np.ones((1, 2 * slip + 1))).reshape(edges.shape).mean(axis=0)
    colours = [
        np.roll(np.median(own, axis=1)[:, 1:], -shift, axis=1) for own, shift in zip(strips, shifts, strict=True)
    ]
    paper = masks.usual_colour(
        np.concatenate(
            [
                _strip(s, axis, WIDE, f[0] + reach, round(size))[::3, ::4].reshape(-1, 3)
                for s, f in zip(slots, firsts, strict=True)
            ]
        )
    )
    is_paper = (np.abs(np.array(colours) - paper).max(axis=3) < masks.FAINTEST).mean(axis=0)
    insides = [
        _insides(shared[side, ::way], edges.mean(axis=0)[side, ::way], is_paper[side, ::way], size)
        for side, way in enumerate((1, -1))
    ]
    steps = np.diff(np.sort(firsts[:, 0]))
    pitch = steps[steps > 0.7 * size].min(initial=10**6)
    bare = [{round(reach + 0.02 * size): 0.0}] * 2

    def strangeness(pair: tuple[tuple[int, float], tuple[int, float]]) -> float:
        """A card lies about the middle of its box, is rather larger than smaller, and starts with paper."""
        (start, first), (end, second) = pair
        short = start + end - 2 * reach
        overlaps = sum(size - short > pitch + spare * size for spare in (-THICKEST, 0.02))
        return 2 * abs(start - end) + max(short, -short / 2) + STRANGE * size * (overlaps + first + second)

    (start, _), (end, _) = min(
        product(*((own or none).items() for own, none in zip(insides, bare, strict=True))), key=strangeness
    )
    near = round(slip + 0.012 * size)
    spans, found = [], 0
    for own, (first, last) in zip(edges, firsts.tolist(), strict=True):
        offs = [
            min(
                (k for k in range(-near, near + 1) if own[side, (place + k) % own.shape[1]] > SOMEWHAT),
                key=abs,
                default=None,
            )
            for side, place in enumerate((start, 2 * reach - end))
        ]
        before, after = (0, 0) if None in offs else offs
        spans.append((first + start + (before or 0), last + 2 * reach - end + (after or 0)))
        found += int((own.max(axis=1) > SOMEWHAT).sum())
    return spans, found / (2 * len(slots))


def _aligned(edges: Floats, furthest: int) -> NDArray[np.intp]:
    """How far the edges of each slot lie from where the others have theirs."""
    tried, shifts = np.arange(-furthest, furthest + 1), np.zeros(len(edges), np.intp)
    soft = cv2.blur(edges.reshape(-1, edges.shape[2]), (3, 1)).reshape(edges.shape)
    moved = np.stack([np.roll(soft, -shift, axis=2).reshape(len(soft), -1) for shift in tried], axis=1)
    for k in [*range(len(edges))] * 3:
        placed = moved[np.arange(len(edges)), shifts + furthest]
        agreement = moved[k] @ (placed.sum(axis=0) - placed[k]) + 1e-6
        shifts[k] = tried[(agreement * (1 - 0.3 * np.square(tried / furthest))).argmax()]
    return shifts


def _insides(shared: Floats, exact: Floats, is_paper: Floats, size: float) -> dict[int, float]:
    """Going inwards: the last of each run of shared edges, with how much it lacks them, or paper after it."""
    is_peak = (exact >= np.roll(exact, 1)) & (exact > np.roll(exact, -1))
    places = np.flatnonzero(is_peak & (shared > max(0.4, 0.75 * shared.max()))).tolist()
    lasts = [a for a, b in zip(places, [*places[1:], np.inf], strict=False) if b - a > max(2.5, THICKEST * size)]
    return {place: float(3 - 2 * shared[place] - is_paper[min(place + 2, len(exact) - 1)]) for place in lasts}


def _along(slot: Slot, axis: int) -> tuple[float, float]:
    """Its middle and its length."""
    return (slot.centre.imag, slot.size.imag) if axis else (slot.centre.real, slot.size.real)


def _strip(slot: Slot, axis: int, stretch: float, first: int, count: int) -> Pixels:
    """Lines across a side of a slot: so many pixels from the first, which each follow an edge. Turned if `axis` is 1."""
    (across, breadth), pixels = _along(slot, 1 - axis), slot.pixels.transpose(1, 0, 2) if axis else slot.pixels
    rows = np.rint(across + np.linspace(-stretch, stretch, LINES) * breadth).astype(int).clip(0, len(pixels) - 1)
    return pixels[rows[:, None], np.arange(first - 1, first + count).clip(0, pixels.shape[1] - 1)]


def _edges(strip: Pixels) -> Floats:
    """For each place along a strip, the share of its lines that have an edge there."""
    steps = np.abs(np.diff(strip.astype(np.int16), axis=1)).max(axis=2)
    is_step = masks.as_mask(steps > np.maximum(FAINTEST_EDGE, 0.15 * cv2.dilate(steps, np.ones((1, 7), np.uint8))))
    near = cv2.dilate(is_step, np.ones((1, 3), np.uint8)).mean(axis=0)
    return np.asarray(near * (is_step.mean(axis=0) > 0.3), np.float32)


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
