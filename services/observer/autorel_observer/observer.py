"""The observer stage."""

import operator
from dataclasses import replace
from typing import TypeVar

import torch

from autorel_common.base import MAX_OPTIONS, Box, Caption
from autorel_common.observation import MAX_COMPARED, Cell, Look, Observation, Option
from autorel_common.pictures import Pictures
from autorel_observer.cutting.labels import none_below, read_labels
from autorel_observer.cutting.pairing import Pairing, grey, pairings
from autorel_observer.cutting.requests import Found, found_in
from autorel_observer.cutting.surroundings import fits_in_the_hole
from autorel_observer.inference import CPU, Loader, best_device
from autorel_observer.layout.marks import Marker
from autorel_observer.panels import Panels
from autorel_observer.paper.reader import PaperReader, chosen_weights
from autorel_observer.reading.describing import Seen, read_panels
from autorel_observer.text import TextReader

T = TypeVar("T")
ADJOINING = 1.04
"""A pattern may run across cells that lie at most so many of their sizes apart."""


class Observer:
    """Reads pictures into cells of objects."""

    def __init__(self, device: torch.device | None = None, loader: Loader = operator.call) -> None:
        """Unless told the device, only the paper's network takes a GPU: one page does not repay starting CUDA."""
        paper_weights = chosen_weights()
        self.device = device or (best_device() if paper_weights else CPU)
        self._text = TextReader()
        self._marker = Marker(self._text, self.device, loader)
        self._paper = paper_weights and PaperReader(paper_weights, self.device, loader)

    def observe(self, pictures: Pictures, look: Look = "all") -> Observation:
        found = found_in(pictures, self._marker)
        if not (known := found.cells or found.options):  # a pattern with a hole, and nothing to put in it
            return Observation(rows=1, cols=1, blank=1, cells=[Cell(box=_blank_box(found))], options=[])
        best, *rivals = pairings(known, found.options if found.cells else None)
        observation = self._observation(found, best, panels := best.panels(), look)
        if look == "all" and not self._paper:
            others: list[tuple[Pairing, Panels | None]] = [(rival, rival.panels()) for rival in rivals]
            closest = max([best, *rivals], key=lambda each: each.fit.agreement)  # pale guides are in register there
            others.insert(0, (closest, (panels if closest is best else closest.panels()).without_faint_ink()))
            observation.rivals = [self._observation(found, pairing, own, look) for pairing, own in others if own]
            if found.layout and found.options and _runs_on(found):
                observation.likenesses += fits_in_the_hole(found.layout, found.options)
        return observation

    def _observation(self, found: Found, pairing: Pairing, panels: Panels, look: Look) -> Observation:
        size = found.rows * found.cols
        boxes = _with(pairing.boxes(), found.blank, _blank_box(found))
        pixels, frames = _with(panels.pixels, found.blank, None), _with(panels.frames, found.blank, (0, 0, 1, 1))
        captions = self._captions(found, replace(panels, pixels=pixels[size:]), boxes[size:])
        pixels[size:] = [None if caption.text is not None else pixels[size + k] for k, caption in enumerate(captions)]
        cells, patches, likenesses = self._read(replace(panels, pixels=pixels, frames=frames), size, look)
        for cell, box in zip(cells[:size], boxes, strict=False):
            cell.box = box
        options = [
            Option.model_construct(**vars(own) | vars(caption))
            for own, caption in zip(cells[size:], captions, strict=True)
        ]
        return Observation(
            rows=found.rows,
            cols=found.cols,
            blank=found.blank + 1,
            cells=cells[:size],
            options=options,
            patches=list(patches),
            likenesses=list(likenesses),
        )

    def _captions(self, found: Found, panels: Panels, boxes: list[Box | None]) -> list[Caption]:
        if not (block := found.options):
            return []
        labels, captions = read_labels(block.labels, found.option_marks, self._text), []
        for index, (pixels, box) in enumerate(zip(panels.pixels, boxes, strict=True)):
            words, says_none = (pixels is not None and self._text.words(grey(pixels, panels.paper))) or (None, False)
            captions.append(Caption(label=labels and labels[index], box=box, text=words, says_none=says_none))
        last = block.page and len(captions) < MAX_OPTIONS and none_below(block.page, block.outer, labels, self._text)
        return [*captions, last] if last else captions

    def _read(self, panels: Panels, cells: int, look: Look) -> Seen:
        if self._paper:
            return Seen([Cell(figures=figures) for figures in self._paper.read(panels.pixels)])
        return read_panels(panels, cells, look, self._text.glyphs)


def _with(items: list[T], index: int, item: T) -> list[T]:
    return [*items[:index], item, *items[index:]]


def _blank_box(found: Found) -> Box | None:
    blank = found.layout and found.layout.matrix and found.layout.matrix.marks[found.blank]
    return found.layout.page.box(blank.centre, blank.size) if found.layout and blank else None


def _runs_on(found: Found) -> bool:
    """Whether the blank has no gap around it."""
    marks = found.layout.matrix.marks if found.layout and found.layout.matrix else []
    return len(marks) == 1 or (
        found.rows > 1
        and len(marks) <= MAX_COMPARED
        and abs(marks[1].centre - marks[0].centre) < ADJOINING * marks[0].size.real
    )
