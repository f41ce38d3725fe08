"""From a puzzle's panels to the figures of the observation."""

from itertools import islice

import numpy as np
import torch

from autorel_common.base import MAX_OBJECTS
from autorel_common.errors import TooLargeError
from autorel_common.observation import Figure
from autorel_observer.figures.background import foregrounds
from autorel_observer.figures.compartments import with_compartments_filled
from autorel_observer.figures.covering import completed
from autorel_observer.figures.description import describe
from autorel_observer.figures.groups import with_dashes_joined, with_patterns_joined, with_rings_joined
from autorel_observer.figures.network import WEIGHTS, FigureNetwork, Opinions, crop
from autorel_observer.figures.region import Region, holders
from autorel_observer.figures.rulings import without_rulings
from autorel_observer.figures.splitting import figures_in, marks_on
from autorel_observer.figures.wholes import Readings, kept_whole
from autorel_observer.panels import Pixels
from autorel_observer.weights import load_weights

MAX_FIGURES = 1500
"""In a whole puzzle: a dozen in each cell of the largest matrix. It bounds the work on pictures of noise."""


class FigureReader:
    """Finds, measures and names the figures of all of a puzzle's panels at once."""

    def __init__(self, device: torch.device) -> None:
        self._device = device
        self._network = load_weights(FigureNetwork(), WEIGHTS, device).fused()

    def read(self, panels: list[Pixels]) -> list[list[Figure]]:
        """The figures of each panel, the largest first. Panels that are the same to the pixel are read once."""
        contents = [panel.tobytes() for panel in panels]
        distinct = dict(zip(contents, panels, strict=True))
        figures = dict(zip(distinct, self._figures(find_regions(list(distinct.values()))), strict=True))
        return [list(figures[content]) for content in contents]

    def _figures(self, cells: list[list[Region]]) -> list[list[Figure]]:
        regions = [region for cell in cells for region in cell]
        if not regions:
            return [[] for _ in cells]
        figures = describe(regions, self._opinions(regions), [holder for cell in cells for holder in holders(cell)])
        ends = np.cumsum([len(cell) for cell in cells])
        return [figures[end - len(cell) : end] for cell, end in zip(cells, ends, strict=True)]

    def _opinions(self, regions: list[Region]) -> Opinions:
        crops = torch.from_numpy(np.stack([crop(region.view.tone, region.mask, region.focus) for region in regions]))
        with torch.inference_mode():
            scores = self._network(crops.to(self._device))
            shape, fill, line = (logits.softmax(dim=1).cpu().numpy() for logits in scores[:3])
            return Opinions(shape, fill, line, scores.embedding.cpu().numpy())


def find_regions(panels: list[Pixels]) -> list[list[Region]]:
    """The pixels of each panel's figures, the largest first."""
    views = foregrounds(panels)
    marks = with_rings_joined(views, [marks_on(view) for view in views])
    readings: list[Readings] = []
    for view, panel in zip(views, with_compartments_filled(views, marks), strict=True):
        readings.append(_readings(with_dashes_joined(view, panel)))
        if sum(len(figures) for each in readings for figures in each.values()) > MAX_FIGURES:
            raise TooLargeError(
                f"The cells hold over {MAX_FIGURES} separate marks. Send a puzzle of drawings, without grain or photos."
            )
    cells = completed(without_rulings(views, kept_whole(readings)))
    cells = with_rings_joined(views, cells)  # Again, for the rings whose marks touched and have now come apart.
    cells = with_patterns_joined(views, cells)
    return [sorted(cell, key=lambda region: -region.area)[:MAX_OBJECTS] for cell in cells]


def _readings(marks: list[Region]) -> Readings:
    readings: Readings = {}
    found = ((mark, figure) for mark in marks for figure in figures_in([mark]))
    for mark, figure in islice(found, 2 * MAX_OBJECTS):
        readings.setdefault(mark, []).append(figure)
    return readings
