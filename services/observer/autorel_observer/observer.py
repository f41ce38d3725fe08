"""The observer stage."""

import operator

import torch

from autorel_common.observation import Cell, Observation, Option
from autorel_common.pictures import Pictures
from autorel_observer.figures import Examiner, FigureReader
from autorel_observer.inference import CPU, Loader, best_device
from autorel_observer.panels import Panels
from autorel_observer.paper.reader import PaperReader, chosen_weights
from autorel_observer.parts import read_panels
from autorel_observer.sheet import cut_panels
from autorel_observer.sheet.raster import in_colour
from autorel_observer.text import TextReader


class Observer:
    """Reads pictures into cells of objects."""

    def __init__(self, device: torch.device | None = None, loader: Loader = operator.call) -> None:
        """Unless told the device, only the paper's network takes a GPU: the others do not repay starting CUDA."""
        paper_weights = chosen_weights()
        self.device = device or (best_device() if paper_weights else CPU)
        self._text = TextReader()
        self._figures = FigureReader(Examiner(self.device, loader), self._text.glyphs)
        self._paper = paper_weights and PaperReader(paper_weights, self.device, loader)

    def observe(self, pictures: Pictures) -> Observation:
        panels = cut_panels(pictures, self._text)
        seen = self._read(panels)
        cells, drawings = seen[: len(panels.cells)], seen[len(panels.cells) :]
        for cell, box in zip(cells, panels.boxes, strict=True):
            cell.box = box
        options = [Option(**vars(own) | vars(caption)) for own, caption in zip(drawings, panels.captions, strict=True)]
        return Observation(rows=panels.rows, cols=panels.cols, blank=panels.blank, cells=cells, options=options)

    def _read(self, panels: Panels) -> list[Cell]:
        """What each cell holds, and then each option."""
        drawings = [*panels.cells, *panels.options]
        if self._paper:
            return [Cell(figures=figures) for figures in self._paper.read(list(map(in_colour, drawings)))]
        return read_panels(drawings, self._figures.read, is_3x3=(panels.rows, panels.cols, panels.blank) == (3, 3, 9))
