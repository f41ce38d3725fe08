"""From a puzzle's panels to the figures of the observation."""

from collections.abc import Callable
from itertools import islice

import cv2
import numpy as np

from autorel_common.base import MAX_OBJECTS
from autorel_common.errors import TooLargeError
from autorel_common.observation import Figure
from autorel_observer.figures.description import describe
from autorel_observer.figures.groups import with_dashes_joined, with_patterns_joined, with_rings_joined
from autorel_observer.figures.ink import Image
from autorel_observer.figures.mosaic import Mosaic
from autorel_observer.figures.network import Opinions, crop
from autorel_observer.figures.plain.marks import marks_of
from autorel_observer.figures.printed import ReadGlyphs, as_print
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting.compartments import with_compartments_filled
from autorel_observer.figures.splitting.covering import completed
from autorel_observer.figures.splitting.marks import figures_in
from autorel_observer.figures.splitting.rulings import without_rulings
from autorel_observer.figures.splitting.wholes import Readings, kept_whole
from autorel_observer.figures.twins import first_twins
from autorel_observer.figures.view import View
from autorel_observer.panels import Pixels

MAX_FIGURES = 1500
"""In a whole puzzle: a dozen in each cell of the largest matrix. It bounds the work on pictures of noise."""


class FigureReader:
    """Finds, measures and names the figures of all of a puzzle's panels at once."""

    def __init__(self, examine: Callable[[Image], Opinions], read_glyphs: ReadGlyphs) -> None:
        self._examine = examine
        self._read_glyphs = read_glyphs

    def read(self, panels: list[Pixels]) -> list[list[Figure]]:
        """The figures of each panel, the largest first. Panels that are the same to the pixel are read once."""
        firsts = _first_copies(panels)
        distinct = sorted(set(firsts))
        cells = describe(self._regions(Mosaic([panels[index] for index in distinct])), self._opinions) if panels else []
        return [list(cells[distinct.index(first)]) for first in firsts]

    def _regions(self, mosaic: Mosaic) -> list[list[Region]]:
        marks = marks_of(mosaic)
        return as_print(mosaic.views, marks, self._read_glyphs) or _figures(mosaic.views, marks)

    def _opinions(self, regions: list[Region]) -> dict[Region, Opinions]:
        if not regions:
            return {}
        models = first_twins(regions)
        distinct = list(dict.fromkeys(models))
        crops = np.stack([crop(region.view.tone, region.mask, region.focus) for region in distinct])
        opinions = dict(zip(distinct, map(Opinions, *self._examine(crops)), strict=True))
        return {region: opinions[model] for region, model in zip(regions, models, strict=True)}


def _first_copies(panels: list[Pixels]) -> list[int]:
    """For each panel, the index of the first that is the same to the pixel."""
    sums = [cv2.sumElems(panel.reshape(len(panel), -1)[::3]) for panel in panels]
    return [
        next(n for n, other in enumerate(panels) if other is panel or (sums[n] == own and np.array_equal(panel, other)))
        for own, panel in zip(sums, panels, strict=True)
    ]


def _figures(views: list[View], marks: list[list[Region]]) -> list[list[Region]]:
    """The marks of each panel, taken apart and joined up into figures, the largest first."""
    marks = with_rings_joined(views, marks)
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
