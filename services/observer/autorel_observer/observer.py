"""The observer stage."""

import operator
from typing import Any

import torch

from autorel_common.observation import Cell, Observation, Option
from autorel_common.pictures import Pictures
from autorel_observer.figures import Examiner, FigureReader
from autorel_observer.inference import CPU, Loader
from autorel_observer.panels import Pixels
from autorel_observer.paper.reader import PaperReader, chosen_weights
from autorel_observer.parts import is_freehand, read_panels, read_zones
from autorel_observer.sheet import cut_panels
from autorel_observer.text import TextReader
from autorel_observer.weights import best_device


class Observer:
    """Reads pictures into cells of objects."""

    def __init__(self, device: torch.device | None = None, loader: Loader = operator.call) -> None:
        """Unless told the device, only the paper's network takes a GPU: the others do not repay starting CUDA."""
        paper_weights = chosen_weights()
        self.device = device or (best_device() if paper_weights else CPU)
        self._text = TextReader(CPU)  # too small to repay the way to a GPU
        self._figures = FigureReader(Examiner(self.device, loader), self._text.glyphs)
        self._paper = paper_weights and PaperReader(paper_weights, self.device, loader)

    def observe(self, pictures: Pictures) -> Observation:
        panels = cut_panels(pictures, self._text)
        readings = self._read([*panels.cells, *panels.options])
        split = len(panels.cells)
        cells = [Cell(box=box, **seen) for box, seen in zip(panels.boxes, readings[:split], strict=True)]
        options = [Option(**dict(each), **seen) for each, seen in zip(panels.captions, readings[split:], strict=True)]
        if (panels.rows, panels.cols, panels.blank) == (3, 3, 9) and is_freehand(cells):
            for cell, zones in zip([*cells, *options], read_zones(panels.cells, panels.options) or (), strict=False):
                cell.zones = zones
        return Observation(rows=panels.rows, cols=panels.cols, blank=panels.blank, cells=cells, options=options)

    def _read(self, drawings: list[Pixels]) -> list[dict[str, Any]]:
        """The fields of each drawing's cell."""
        if self._paper:
            return [{"figures": figures} for figures in self._paper.read(drawings)]
        return [each._asdict() for each in read_panels(drawings, self._figures.read)]
