"""The two blocks of a puzzle, its known cells and its options, and the ways in which each can be lifted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Self

import numpy as np

from autorel_common.base import Box
from autorel_observer.cutting.frames import inside_frames
from autorel_observer.cutting.labels import INSIDE, OUTSIDE, label_slots, labels_at, read_labels, wiped
from autorel_observer.cutting.lifting import Stack, lifted_from_cards, lifted_from_page
from autorel_observer.cutting.snapping import Slot
from autorel_observer.layout.lattice import usual_size
from autorel_observer.layout.marks import Mark
from autorel_observer.page import Page
from autorel_observer.text import TextReader


@dataclass
class Block:
    outer: list[Slot]
    """The boxes as they were found, or the whole files."""
    inner: list[Slot] | None
    """Inside their frames, if they have any."""
    framed: bool
    """Whether those look more like frames than like figures."""
    page: Page | None = None
    """None for files."""
    labels: list[Slot] = field(default_factory=list)

    @classmethod
    def on_page(cls, page: Page, marks: Sequence[Mark], text: TextReader | None = None) -> Self:
        """With a reader, labels are also looked for where the network did not see them."""
        size = usual_size(marks)
        outer = [Slot(page.pixels, mark.centre, size) for mark in marks]
        inner, found = inside_frames(outer)
        framed = fmean(mark.framed for mark in marks if mark.strength) > 0.5 and found > 0.3
        labels = label_slots(page.pixels, marks, [slot.centre for slot in (inner if framed else outer)])
        if text and not read_labels(labels, marks, text):
            wider = [slot._replace(size=slot.size + 0.6 * slot.size.real) for slot in labels]
            boxes = inner if framed else outer
            labels = (
                wider if read_labels(wider, marks, text) else labels_at(boxes, OUTSIDE + INSIDE, marks, text) or labels
            )
        clean = wiped(page.pixels, labels)
        outer, inner = ([slot._replace(pixels=clean) for slot in each] for each in (outer, inner))
        return cls(outer, inner if framed or found > 0.9 else None, framed, page, labels)

    @classmethod
    def of_files(cls, pages: Sequence[Page], text: TextReader | None = None) -> Self:
        """With a reader, they may have labels."""
        sizes = [complex(*page.pixels.shape[1::-1]) for page in pages]
        outer = [Slot(page.pixels, size / 2, size) for page, size in zip(pages, sizes, strict=True)]
        if labels := labels_at(outer, INSIDE, (), text) if text else []:
            outer = [slot._replace(pixels=wiped(slot.pixels, [own])) for slot, own in zip(outer, labels, strict=True)]
        inner, found = inside_frames(outer, are_files=True)
        return cls(outer, inner if found > 0.85 else None, found > 0.85, None, labels)

    def lifted(self, framed: bool, side: int) -> Stack:
        """So that a drawing that is no wider than high takes up so many pixels."""
        if framed and self.inner:
            return lifted_from_cards(self.inner, side)
        return lifted_from_page(self.outer, side) if self.page else lifted_from_cards(self.outer, side)

    def aspect(self, framed: bool) -> float:
        return float(np.median([slot.size.real / slot.size.imag for slot in (framed and self.inner) or self.outer]))

    def cards(self, stack: Stack, framed: bool) -> list[Slot]:
        """The boxes to report."""
        return (
            self.outer
            if not self.page
            else [
                slot._replace(size=1.04 * slot.size if framed and self.inner else self.outer[0].size)
                for slot in stack.slots
            ]
        )

    def boxes(self, cards: Sequence[Slot]) -> list[Box | None]:
        return [self.page.box(slot.centre, slot.size) if self.page else None for slot in cards]
