"""Makes panels of the two blocks. Where looks cannot tell frame from figure, or scale from size, both are offered."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from autorel_common.base import Box, Patch
from autorel_observer import masks
from autorel_observer.cutting.blocks import Block
from autorel_observer.cutting.lifting import Shade, Stack, on_paper
from autorel_observer.cutting.matching import matched
from autorel_observer.cutting.registering import SAME_SCALE, Fit, Overlay
from autorel_observer.cutting.snapping import Slot
from autorel_observer.masks import Pixels
from autorel_observer.page import cut_out
from autorel_observer.panels import SIDE, Panels

INNER = SIDE - 8
"""Of a panel, the part that a drawing may take up."""
GOOD = 0.72
"""From this agreement, the way of lifting that looks likeliest is not doubted."""
LIKELIEST, SAME_CARDS, SAME_BOXES = 0.12, 0.2, 0.03
"""Added to the agreement of the likeliest lifting, and of options that are taken as they are, on like cards or not."""
SAME_SPAN = 0.08
"""And to that of options that then reach as far as the cells."""
OFF_CENTRE = 1.2
"""Taken off it for each share of a cell by which the options are shifted."""
RIVAL = 0.15
"""A fit that falls short of the best by less is offered too."""
PALE = 200
"""Paper that is lighter in every channel is bleached to white."""


class Lifted(NamedTuple):
    block: Block
    framed: bool
    stack: Stack
    drawings: list[Pixels]
    """On the puzzle's paper."""


class Pairing(NamedTuple):
    merit: float
    fit: Fit
    cells: Lifted
    options: Lifted | None
    paper: Shade
    negative: bool

    def boxes(self) -> list[Box | None]:
        """Of the known cells, and then of the options."""
        return [
            box
            for each in (self.cells, self.options)
            if each
            for box in each.block.boxes(each.block.cards(each.stack, each.framed))
        ]

    def panels(self) -> Panels:
        """In the same order."""
        pixels, frames = list[Pixels](), list[Patch]()
        for lifted, fit in ((self.cells, Fit(1, 1, 0)), (self.options, self.fit)):
            if lifted:
                cards = lifted.block.cards(lifted.stack, lifted.framed)
                pixels += [_placed(drawing, fit, self.paper) for drawing in lifted.drawings]
                frames += [_frame(*each, fit) for each in zip(cards, lifted.stack.slots, lifted.drawings, strict=True)]
        if self.options:
            count = len(self.cells.drawings)
            pixels = matched(pixels[:count], pixels[count:], self.paper)
        red, green, blue = self.paper.round().astype(int).tolist()
        return Panels([*pixels], frames, (red, green, blue), self.negative)


def pairings(cells: Block, options: Block | None) -> list[Pairing]:
    """The best first."""
    if options and cells.inner and options.inner:  # a box that everything has is a frame
        cells.framed = options.framed = True
    ways = [[block.framed, *[not block.framed] * bool(block.inner)] if block else [False] for block in (cells, options)]
    found: list[Pairing] = []
    for number, (own, theirs) in enumerate(list(product(*ways))[:3]):
        found += [
            each._replace(merit=each.merit + LIKELIEST * (number == 0)) for each in _paired(cells, own, options, theirs)
        ]
        if not options or max(each.fit.agreement for each in found) > GOOD:
            break
    best, *others = sorted(found, key=lambda each: -each.merit)
    rivals = [each for each in others if each.merit > best.merit - RIVAL and _differ(each, best)]
    return [best, *rivals[:1]]


def _differ(a: Pairing, b: Pairing) -> bool:
    return a.cells is not b.cells or abs(a.fit.scale / b.fit.scale - 1) > SAME_SCALE


def _paired(cells: Block, framed: bool, options: Block | None, also_framed: bool) -> Iterator[Pairing]:
    height = max(2, round(INNER / max(1, cells.aspect(framed))))
    stack = cells.lifted(framed, height)
    seen = np.median(stack.papers, axis=0)
    negative = bool(seen.mean() < 128)
    paper = 255 - seen if negative else seen
    gain = 255 / paper if paper.min() > PALE else np.ones(3)

    def lifted(block: Block, is_framed: bool, own: Stack) -> Lifted:
        return Lifted(block, is_framed, own, [_bleached(each, negative, gain) for each in on_paper(own, seen)])

    known = lifted(cells, framed, stack)
    if not options:
        yield Pairing(1, Fit(1, 1, 0), known, None, paper * gain, negative)
        return
    offered = lifted(
        options,
        also_framed,
        options.lifted(also_framed, height if options.aspect(also_framed) < 8 else height // 8 + 2),
    )
    overlay = Overlay([_placed(each, Fit(1, 1, 0), paper * gain) for each in known.drawings], offered.drawings)
    zoom = _zoom(known, offered)
    has_cards = (framed or not cells.page) and (also_framed or not options.page)
    is_like = has_cards and abs(cells.aspect(framed) / options.aspect(also_framed) - 1) < 0.04
    trust = SAME_BOXES if not is_like else SAME_CARDS if options.page or abs(zoom - 1) < 0.06 else SAME_CARDS / 2
    fits = [(plain := overlay.as_it_is(), trust)]
    if not (is_like and abs(zoom - 1) < 0.015):  # else they are plainly at one scale
        fits.append((overlay.near(1), trust - (0.04 if is_like else 0.015)))
        if plain.agreement < 0.9:
            fits += [(fit, min(0, fit.agreement - GOOD) / 8) for fit in overlay.searched()]
            fits += [(fit, SAME_SPAN)] if (fit := overlay.spanning()) else []
            fits += [(overlay.near(zoom), SAME_BOXES)] if 0.3 < zoom < 3 else []  # as large as they are drawn
    for fit, bonus in fits:
        yield Pairing(
            fit.agreement + bonus - OFF_CENTRE * abs(fit.shift) / SIDE, fit, known, offered, paper * gain, negative
        )


def _zoom(cells: Lifted, options: Lifted) -> float:
    """How many times more the options were reduced in lifting."""
    first, second = (each.stack.slots[0].size.imag / len(each.drawings[0]) for each in (cells, options))
    return second / first


def _bleached(drawing: Pixels, negative: bool, gain: Shade) -> Pixels:
    drawing = ~drawing if negative else drawing
    return drawing if gain.max() < 1.005 else cv2.multiply(drawing, (*gain.tolist(), 1))


def _placed(drawing: Pixels, fit: Fit, paper: Shade) -> Pixels:
    height, width, _ = drawing.shape
    if (fit.scale, fit.shift) == (1, 0) and max(height, width) <= SIDE:
        top, left = (SIDE - height) // 2, (SIDE - width) // 2
        return cv2.copyMakeBorder(
            drawing, top, SIDE - height - top, left, SIDE - width - left, cv2.BORDER_CONSTANT, value=paper.tolist()
        )
    return cut_out(
        drawing, complex(width, height) / 2 - fit.shift / fit.scale, SIDE / fit.scale * (1 + 1j), fit.scale, paper
    )


def _frame(card: Slot, shown: Slot, drawing: Pixels, fit: Fit) -> Patch:
    zoom = fit.scale * len(drawing) / shown.size.imag / SIDE
    corner = 0.5 + 0.5j + fit.shift / SIDE + (card.centre - card.size / 2 - shown.centre) * zoom
    return corner.real, corner.imag, max(card.size.real * zoom, 0.05), max(card.size.imag * zoom, 0.05)


def grey(drawing: Pixels, paper: Sequence[float]) -> Pixels:
    """Dark on white."""
    return 255 - masks.contrast(drawing, paper)
