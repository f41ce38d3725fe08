"""Takes the drawings of a block off their cards, boards and highlights, and puts them on one plain paper."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer import masks
from autorel_observer.cutting.registering import drifts
from autorel_observer.cutting.snapping import Slot, centred, own_ink
from autorel_observer.masks import Mask, Pixels, as_mask
from autorel_observer.page import cut_out
from autorel_observer.runs import runs

Shade = NDArray[np.float64]

ROOM = 1.08
"""How many times its box a frameless drawing is given at least."""
INSET = 0.012
"""Of a card, on each side: what may still be its frame. On a small card that is a pixel."""
RIM = 0.022
"""And where a scrap of it may lie."""
ASTRAY = 1.15
"""How many times better a frameless drawing must fit the others off its row or its column, to be moved there."""
SAME_PAPER = 6
TINT = 60
"""Cards that differ by more may be part of the puzzle."""
VEILS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
"""The opacities that a highlight is tried with."""


class Stack(NamedTuple):
    """The drawings of a block, all of one size."""

    drawings: list[Pixels]
    papers: list[Shade]
    slots: list[Slot]
    """The part of the picture that each shows."""
    inside: Mask
    """Of a card."""


def lifted_from_cards(slots: Sequence[Slot], height: int) -> Stack:
    """The slots are the insides of frames, or whole files. Each is brought to that height."""
    width = max(2, round(height * float(np.median([slot.size.real / slot.size.imag for slot in slots]))))
    is_sharp = 2 * sum(map(_has_sharp_corners, slots)) > len(slots)
    slots = [slot._replace(size=slot.size * (1 - 2 * max(INSET, 1.2 / max(slot.size.imag, 8)))) for slot in slots]
    drawings = [_resized(slot, width, height) for slot in slots]
    papers = _papers([_margin(drawing) for drawing in drawings])
    inside = np.ones((height, width), np.uint8) if is_sharp else _inside(drawings, papers)
    for drawing, paper in zip(drawings, papers, strict=True):
        drawing[(inside == 0) | (_scraps(drawing, paper) > 0)] = paper
        if is_sharp:
            _close_outlines(drawing, paper)
    return Stack(drawings, papers, slots, inside)


def lifted_from_page(slots: Sequence[Slot], height: int) -> Stack:
    """The slots are loose boxes round frameless drawings."""
    papers = _papers(
        [_margin(cut_out(slot.pixels, slot.centre, 1.12 * slot.size, 48 / slot.size.imag)) for slot in slots], 0.4
    )
    cleaned, middles, corners = [], [], []
    for slot, paper in zip(slots, papers, strict=True):
        window = slot.window(reach := 1.5)
        origin, pixels = complex(window[1].start, window[0].start), slot.pixels[window].copy()
        own, foreign = own_ink(slot, paper, reach) if pixels.size else (np.zeros((1, 1), np.uint8),) * 2
        if masks.area(own) < 0.2 * masks.area(foreign[Slot(pixels, slot.centre - origin, slot.size).window(0.8)]):
            foreign[Slot(pixels, slot.centre - origin, slot.size).window(0.96)] = 0  # its drawing touches another
        x, y, wide, tall = cv2.boundingRect(own)
        middles.append(origin + complex(x + wide / 2, y + tall / 2) if wide else None)
        corners.append([origin + complex(x, y), origin + complex(x + wide, y + tall)] * bool(wide))
        pixels = pixels if pixels.size else np.zeros((1, 1, 3), np.uint8)
        pixels[masks.without(masks.grown(foreign, 2), own) > 0] = paper
        cleaned.append((pixels, origin))
    slots = centred(slots, middles)
    aways = [(corner - slot.centre, slot.size) for slot, own in zip(slots, corners, strict=True) for corner in own]
    room = min(
        reach, max([ROOM, *(2.1 * max(abs(away.real) / size.real, abs(away.imag) / size.imag) for away, size in aways)])
    )
    slots = [slot._replace(size=slot.size * room) for slot in slots]
    zoom = height / slots[0].size.imag

    def shown(slots: Sequence[Slot]) -> list[Pixels]:
        each = zip(cleaned, slots, papers, strict=True)
        return [cut_out(pixels, slot.centre - origin, slot.size, zoom, paper) for (pixels, origin), slot, paper in each]

    drifted = [slot.centre + drift / zoom for slot, drift in zip(slots, drifts(shown(slots)), strict=True)]
    slots = centred([slot._replace(centre=centre) for slot, centre in zip(slots, drifted, strict=True)], drifted)
    slots = [
        slot._replace(centre=slot.centre + drift / zoom)
        for slot, drift in zip(slots, drifts(shown(slots), ASTRAY), strict=True)
    ]
    drawings = shown(slots)
    return Stack(drawings, papers, slots, np.ones(drawings[0].shape[:2], np.uint8))


def on_paper(stack: Stack, wanted: Shade) -> list[Pixels]:
    """Each drawing with that in place of its own paper."""
    usual, shown = np.median(stack.papers, axis=0), []
    plain = [
        each
        for each, paper in zip(stack.drawings, stack.papers, strict=True)
        if np.abs(paper - usual).max() <= SAME_PAPER
    ]
    for drawing, paper in zip(stack.drawings, stack.papers, strict=True):
        if np.abs(paper - usual).max() > 2 * SAME_PAPER and len(plain) >= max(3, len(stack.papers) - 2):
            drawing, paper = _unveiled(drawing, paper, usual, plain), usual
        shown.append(_repapered(drawing, paper, wanted))
    return shown


def _repapered(drawing: Pixels, paper: Shade, wanted: Shade) -> Pixels:
    if np.abs(paper - wanted).max() < 2:
        return drawing
    strength = masks.contrast(drawing, paper)
    bare = 1 - np.minimum(strength / np.maximum(masks.grown(strength, 1), 1.5 * masks.FAINTEST), 1)
    return np.asarray((drawing + bare[..., None] * (wanted - paper)).clip(0, 255).round(), np.uint8)


def _unveiled(drawing: Pixels, paper: Shade, usual: Shade, others: Sequence[Pixels]) -> Pixels:
    """A highlight lies behind a drawing or over it: whichever leaves the colours that the other cells have."""
    seen = np.unique(np.concatenate([other[::5, ::5].reshape(-1, 3) for other in others]) // 6, axis=0) * 6 + 3
    guesses = [_repapered(drawing, paper, usual)]
    guesses += [(usual + (drawing - paper) / (1 - veil)).clip(0, 255).astype(np.uint8) for veil in VEILS]
    is_flat = (masks.edges(drawing) < 30)[::3, ::3] & (masks.contrast(drawing, paper) > masks.FAINTEST)[::3, ::3]

    def strangeness(guess: Pixels) -> float:
        colours = guess[::3, ::3][is_flat].astype(np.int16)
        return float(np.abs(colours[:: 1 + len(colours) // 60, None] - seen).max(axis=2).min(axis=1).sum())

    return min(guesses, key=strangeness)


def _resized(slot: Slot, width: int, height: int) -> Pixels:
    drawing = cut_out(slot.pixels, slot.centre, slot.size, height / slot.size.imag)
    return drawing if drawing.shape[:2] == (height, width) else cv2.resize(drawing, (width, height))


def _has_sharp_corners(slot: Slot) -> bool:
    """Whether a line runs along the top of a slot, right into its corner."""
    reach = max(3, 0.04 * slot.size.imag)
    top = slot.centre - 0.5j * slot.size.imag
    middle, corner = (
        cut_out(slot.pixels, top + along * slot.size.real - 0.5j * reach, 1 + reach * 1j, 1)[:, 0].astype(int)
        for along in (0, 0.49)
    )
    line = int(np.abs(middle - middle[0]).max(axis=1).argmax())
    is_bare = np.abs(middle[line] - middle[0]).max() < masks.FAINTEST
    return bool(
        top.imag < reach and max(middle.max(), corner.max()) < 160
        if is_bare
        else np.abs(corner - middle[line]).max(axis=1).min() < 50
    )


def _scraps(drawing: Pixels, paper: Shade) -> Mask:
    """What is left of a frame: marks that keep to the very edge or to a corner, which may be round if they are pale."""
    height, width, _ = drawing.shape
    rows, cols = (
        np.minimum(np.arange(height), np.arange(height)[::-1]),
        np.minimum(np.arange(width), np.arange(width)[::-1]),
    )
    is_clear = (np.minimum.outer(rows, cols) > RIM * height) & (np.add.outer(rows, cols) > 3 * RIM * height)
    strength = masks.contrast(drawing, paper)
    is_clear &= (np.add.outer(rows, cols) > 9 * RIM * height) | (strength > TINT)
    count, labels = cv2.connectedComponents(as_mask(strength > masks.FAINTEST / 2))
    is_scrap = np.bincount(labels[is_clear], minlength=count) == 0
    is_scrap[0] = False
    return as_mask(is_scrap[labels]) if is_scrap.any() else np.zeros((height, width), np.uint8)


def _close_outlines(drawing: Pixels, paper: Shade) -> None:
    """A figure that stands on the frame has lost that side with it. Its outline then ends twice on one edge."""
    ink = as_mask(masks.contrast(drawing, paper) > 2 * TINT)
    if min(ink.shape) < 20 or not (ink[[0, -1]].any() or ink[:, [0, -1]].any()):
        return
    labels = cv2.connectedComponents(ink)[1]
    sides = [(np.rot90(labels, turns)[0], np.rot90(drawing, turns)) for turns in range(4)]
    ends = [(edge[start], turns, start, end) for turns, (edge, _) in enumerate(sides) for start, end in runs(edge > 0)]
    for label in {end[0] for end in ends}:
        own = [end[1:] for end in ends if end[0] == label]
        for (turns, start, first), (other, last, end) in pairwise(own if len(own) < 5 else []):
            edge, turned = sides[turns]
            if turns == other and end - start < 0.7 * len(edge) and max(first - start, end - last) < 0.06 * len(edge):
                turned[:3, start:end] = turned[0, (start + first) // 2]


def _margin(drawing: Pixels) -> Pixels:
    """The colours just inside the middle of each side, which any shape of card covers."""
    height, width, _ = drawing.shape
    rows, cols = slice(height // 4, -height // 4, 2), slice(width // 4, -width // 4, 2)
    near, far = 1 + height // 60, 1 + height // 22
    strips = [
        drawing[rows, [near % width, far % width, -1 - near % width, -1 - far % width]],
        drawing[[near % height, far % height, -1 - near % height, -1 - far % height], cols],
    ]
    return np.concatenate([drawing[:1, 0], *(strip.reshape(-1, 3) for strip in strips)])


def _papers(margins: list[Pixels], least: float = 0.6) -> list[Shade]:
    """Each drawing's own, where its margin is of one colour that is a tint of the usual one."""
    pooled = np.concatenate(margins)
    usual = masks.usual_colour(pooled)
    if (np.abs(pooled - usual).max(axis=1) < TINT).mean() < 0.7:  # the drawings fill their cards
        light = pooled[pooled.min(axis=1) > 225]
        usual = (
            masks.usual_colour(light)
            if len(light) > 0.1 * len(pooled)
            else usual
            if np.ptp(usual) < TINT
            else np.full(3, 255.0)
        )
    papers, owns = [], [masks.usual_colour(margin) for margin in margins]
    evens = [
        (np.abs(margin - own).max(axis=1) < masks.FAINTEST).mean() for margin, own in zip(margins, owns, strict=True)
    ]
    if np.median(evens) > 0.7 and sum(np.abs(own - masks.usual_colour(pooled)).max() > TINT for own in owns) > 1:
        return [np.full(3, 255.0)] * len(owns)  # the cards' own colours are part of the puzzle
    is_lone = sum(np.abs(own - usual).max() > 2 * SAME_PAPER for own in owns) == 1  # as a highlight is
    for even, own in zip(evens, owns, strict=True):
        is_tint = np.abs(own - usual).max() < TINT * (2 if is_lone and np.ptp(own) > TINT / 2 else 1)
        papers.append(own if even > least and is_tint else usual)
    return papers


def _inside(drawings: list[Pixels], papers: list[Shade]) -> Mask:
    """Without the corners of a rounded card, the point of a tab, or a shadow. A card is convex."""
    height, width, _ = drawings[0].shape
    marked = sum(
        masks.grown(as_mask(masks.contrast(each, paper) > 9), 1) for each, paper in zip(drawings, papers, strict=True)
    )
    free = as_mask(np.asarray(marked) < max(2, 0.85 * len(drawings)))
    core = cv2.ellipse(np.zeros_like(free), ((width / 2, height / 2), (0.8 * width, 0.8 * height), 0), 1, cv2.FILLED)
    _, labels = cv2.connectedComponents(free, connectivity=4)
    inside = masks.hull(as_mask(np.isin(labels, np.unique(labels[(core & free) > 0])) & (free > 0)))
    return masks.shrunk(inside, 1) if masks.area(inside) > 0.55 * inside.size else np.ones_like(free)
