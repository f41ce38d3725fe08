"""From a puzzle's panels to the figures of the observation."""

from collections.abc import Callable
from operator import attrgetter

from autorel_common.base import MAX_OBJECTS
from autorel_common.observation import Figure
from autorel_observer.figures.describing.consulting import Consultant
from autorel_observer.figures.describing.description import describe
from autorel_observer.figures.grouping.clusters import with_clusters_joined
from autorel_observer.figures.grouping.dashes import with_dashes_joined
from autorel_observer.figures.grouping.rings import with_rings_joined
from autorel_observer.figures.ink import Image
from autorel_observer.figures.mosaic import Mosaic
from autorel_observer.figures.network import Opinions
from autorel_observer.figures.plain.marks import marks_of
from autorel_observer.figures.printed import ReadGlyphs, as_print
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting.compartments import with_compartments_filled
from autorel_observer.figures.splitting.covering import completed
from autorel_observer.figures.splitting.marks import figures_in
from autorel_observer.figures.splitting.rulings import without_rulings
from autorel_observer.figures.view import View
from autorel_observer.panels import Pixels


class FigureReader:
    """Finds, measures and names the figures of all of a puzzle's panels at once."""

    def __init__(self, examine: Callable[[Image], Opinions], read_glyphs: ReadGlyphs) -> None:
        self._examine = examine
        self._read_glyphs = read_glyphs

    def read(self, panels: list[Pixels]) -> list[list[Figure]]:
        """The figures of each panel, the largest first."""
        if not panels:
            return []
        mosaic = Mosaic(panels)
        marks = marks_of(mosaic)
        cells = as_print(mosaic.views, marks, self._read_glyphs) or _figures(mosaic.views, marks)
        return describe(cells, Consultant(self._examine))


def _figures(views: list[View], marks: list[list[Region]]) -> list[list[Region]]:
    """The marks of each panel, taken apart and joined up into figures, the largest first."""
    marks = with_compartments_filled(views, with_rings_joined(views, marks))
    cells = figures_in(list(map(with_dashes_joined, views, marks)))
    cells = completed(without_rulings(views, [_largest(cell, 2 * MAX_OBJECTS) for cell in cells]))
    if any(len(cell) > len(own) for cell, own in zip(cells, marks, strict=True)):
        cells = with_rings_joined(views, cells)  # Again, for rings that lie on a figure, or whose marks touched.
    return [_largest(cell, MAX_OBJECTS) for cell in with_clusters_joined(views, cells)]


def _largest(regions: list[Region], count: int) -> list[Region]:
    return sorted(regions, key=attrgetter("area"), reverse=True)[:count]
