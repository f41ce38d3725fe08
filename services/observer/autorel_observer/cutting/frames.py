"""Fits loose boxes, or whole files, to the insides of their frames. Each axis is fitted on its own."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer import masks
from autorel_observer.cutting.snapping import Slot
from autorel_observer.masks import Floats, Pixels

SEARCH, SLOPPY = 0.16, 0.2
"""How far from the side of a box, and of a file, its frame is looked for, as a share of it."""
THICKEST = 0.04
"""Of a frame, or of two that lie close together."""
DRIFTS = 0.02, 0.09
"""How much further one box of a block may be off than the others. Both are tried."""
FAINTEST_EDGE = 6
LINES, STRAIGHT = 32, 0.55
"""So many lines are laid across a side, and an edge is straight if this share of them meet it."""
STRANGE = 0.13
"""Each thing that is unlike a card counts as if its box were off by this share."""
WIDE, NARROW = 0.34, 0.07
"""Half the stretch of a side that must be straight. The narrow one finds round cards."""
INWARDS = np.array([1, -1])
"""From the first side of a box, and from the second."""

Span = tuple[float, float]
"""Where something starts and ends, across or down."""


class Sides(NamedTuple):
    """What is met on the way into each box. The arrays are (box, side) and then places along that way."""

    starts: NDArray[np.intp]
    edges: Floats
    """The share of the lines that have an edge before each place."""
    paper: Floats
    """And the share that have the cards' usual colour in it."""

    def shifted(self, shifts: NDArray[np.intp]) -> Self:
        places = (np.arange(self.edges.shape[2]) + (shifts[:, None] * INWARDS)[..., None]) % self.edges.shape[2]
        edges, paper = (np.take_along_axis(each, places, 2) for each in (self.edges, self.paper))
        return type(self)(self.starts + shifts[:, None], edges, paper)


def inside_frames(slots: Sequence[Slot], are_files: bool = False) -> tuple[list[Slot], float]:
    """With the share of all sides on which a frame was found."""
    turned = [Slot(s.pixels.transpose(1, 0, 2), 1j * s.centre.conjugate(), 1j * s.size.conjugate()) for s in slots]
    (xs, found_x), (ys, found_y) = map(_in_files if are_files else _on_page, (slots, turned))
    each = zip(slots, xs, ys, strict=True)
    fitted = [Slot(slot.pixels, complex(x + u, y + v) / 2, complex(u - x, v - y)) for slot, (x, u), (y, v) in each]
    return fitted, (found_x + found_y) / 2


def _in_files(slots: Sequence[Slot]) -> tuple[list[Span], float]:
    """The outermost line on each side is the frame."""
    spans, found = list[Span](), 0
    for slot in slots:
        size = round(slot.size.real)
        strips = (_strip(slot, WIDE, start, way, round(SLOPPY * size) + 1) for start, way in ((0, 1), (size, -1)))
        edges = [np.flatnonzero(_edges(strip) > STRAIGHT).tolist() for strip in strips]
        start, end = (max((k for k in own if k <= own[0] + max(2.5, THICKEST * size)), default=0) for own in edges)
        spans.append((start, size - end))
        found += sum(map(bool, edges))
    return spans, found / (2 * len(slots))


def _on_page(slots: Sequence[Slot]) -> tuple[list[Span], float]:
    """The cards of a block are laid over each other, and a frame is what they then all have."""
    size, sides = slots[0].size.real, _sides(slots, WIDE)
    if (are_round := (sides.edges.max(axis=2) > STRAIGHT).mean(axis=0) <= 0.25).any():
        sides.edges[:, are_round] = _sides(slots, NARROW).edges[:, are_round]
    _, spans = min(_framed(_aligned(sides, max(1, round(drift * size))), size) for drift in DRIFTS)
    return spans, float((sides.edges.max(axis=2) > STRAIGHT).mean())


def _sides(slots: Sequence[Slot], stretch: float) -> Sides:
    size = slots[0].size.real
    reach = max(3, round(SEARCH * size))
    starts = np.array([round(slot.centre.real) - INWARDS * (round(size / 2) + reach) for slot in slots])
    strips = [
        [_strip(slot, stretch, start, way, 2 * reach + 1) for start, way in zip(own, INWARDS, strict=True)]
        for slot, own in zip(slots, starts, strict=True)
    ]
    cards = [_strip(slot, WIDE, round(slot.centre.real - size / 2), 1, round(size))[::3, ::4] for slot in slots]
    unlike = np.abs(np.array(strips)[..., 1:, :] - masks.usual_colour(np.concatenate(cards).reshape(-1, 3)))
    edges = np.array([[_edges(strip) for strip in own] for own in strips])
    return Sides(starts, edges, (unlike.max(axis=4) < masks.FAINTEST).mean(axis=2))


def _aligned(sides: Sides, furthest: int) -> Sides:
    """Each box is moved until its edges lie where the others have theirs."""
    count, _, length = sides.edges.shape
    further_in = np.pad(sides.edges[..., ::-1], ((0, 0), (0, 0), (furthest // 2 + 1, 0)))[..., :length]
    is_own = 1 - 0.4 * np.maximum.accumulate(further_in, axis=2)[..., ::-1] ** 4  # and no neighbour's
    soft = sides._replace(edges=cv2.blur(sides.edges.reshape(-1, length), (3, 1)).reshape(count, 2, -1) * is_own)
    tried, shifts = np.arange(-furthest, furthest + 1), np.zeros(count, np.intp)
    moved = np.stack([soft.shifted(shifts + shift).edges.reshape(count, -1) for shift in tried], axis=1)
    for k in [*range(count)] * 3:
        placed = moved[np.arange(count), shifts + furthest]
        agreement = moved[k] @ (placed.sum(axis=0) - placed[k]) + 1e-6
        shifts[k] = tried[(agreement * (1 - 0.3 * np.square(tried / furthest))).argmax()]
    return sides.shifted(shifts)


def _framed(sides: Sides, size: float) -> tuple[float, list[Span]]:
    """How strange the likeliest frames are, and each box's."""
    slip, steps = 1 + round(0.003 * size), np.diff(np.sort(sides.starts[:, 0])).tolist()
    pitch, whole = min((step for step in steps if step > 0.7 * size), default=np.inf), int(np.diff(sides.starts[0])[0])

    def strangeness(start: int, end: int, flaws: float) -> float:
        """A card lies about the middle of its box, is rather larger than smaller, and keeps clear of the next."""
        length = whole - start - end
        flaws += sum(length > pitch + spare * size for spare in (-THICKEST, 0.02))
        return 2 * abs(start - end) + max(size - length, (length - size) / 2) + STRANGE * size * flaws

    insides = (_insides(sides.edges[:, side], sides.paper[:, side].mean(axis=0), size, slip) for side in (0, 1))
    cost, *places = min((strangeness(a, b, p + q), a, b) for (a, p), (b, q) in product(*insides))
    spans, near = list[Span](), round(slip + 0.012 * size)
    for (start, end), edges in zip(sides.starts.tolist(), sides.edges, strict=True):
        own = [
            sorted(
                (k for k in np.flatnonzero(each > STRAIGHT).tolist() if abs(k - at) <= near), key=lambda k: abs(k - at)
            )
            for each, at in zip(edges, places, strict=True)
        ]
        before, after = [each[0] for each in own] if all(own) else places
        spans.append((start + before, end - after))
    return cost, spans


def _insides(edges: Floats, paper: Floats, size: float, slip: int) -> list[tuple[int, float]]:
    """The last of each run of edges that the boxes share on one side. With its flaws: boxes without it, or no paper."""
    shared, exact = cv2.dilate(edges, np.ones((1, 2 * slip + 1))).mean(axis=0), edges.mean(axis=0)
    is_peak = (exact >= np.roll(exact, 1)) & (exact > np.roll(exact, -1))
    places = np.flatnonzero(is_peak & (shared > max(0.4, 0.75 * shared.max()))).tolist()
    thickest, found = max(3, round(THICKEST * size)), []
    for last in (a for a, b in zip(places, [*places[1:], np.inf], strict=False) if b - a > thickest):
        after = paper[last:][:thickest]  # marks that touch a frame hide its inner edge
        lack = 1 - min(1, 2 * float(after.max()))
        found.append((last + int((after > 0.5 * after.max()).argmax()) * (lack < 0.7), lack + 2 * (1 - shared[last])))
    return found or [(round(len(paper) // 2 + 0.02 * size), 2)]


def _strip(slot: Slot, stretch: float, start: int, way: int, count: int) -> Pixels:
    """Level lines through a slot: the pixel before the start, and so many after it."""
    height, width, _ = slot.pixels.shape
    rows = np.rint(slot.centre.imag + np.linspace(-stretch, stretch, LINES) * slot.size.imag).astype(int)
    cols = start + way * np.arange(-1, count) - (way < 0)
    return np.asarray(slot.pixels[rows.clip(0, height - 1)[:, None], cols.clip(0, width - 1)])


def _edges(strip: Pixels) -> Floats:
    steps = np.abs(np.diff(strip.astype(np.int16), axis=1)).max(axis=2)
    is_step = masks.as_mask(steps > np.maximum(FAINTEST_EDGE, 0.15 * cv2.dilate(steps, np.ones((1, 7), np.uint8))))
    near = cv2.dilate(is_step, np.ones((1, 3), np.uint8)).mean(axis=0)
    return np.asarray(near * (is_step.mean(axis=0) > 0.3), np.float32)
