"""Reads the figures of a puzzle's panels.

1. `mosaic` lays all panels out as one picture, without the `backdrop` of guides and dividers that they share.
2. `plain` reads figures of flat colour, also where they overlap, from that picture's contours. Most puzzles end here.
3. `splitting` takes the other marks apart, and `grouping` joins dashes, rings and recurring clusters. If the marks are
   `printed` characters, they are read as such instead.
4. `describing` names and measures each figure, by the template that `fitting` finds for it or else with the `network`.

The steps hand on `region`s, each a mark or figure in a `view` of its panel. A mark that several panels show in the same
place is one region, so that it is read once.
"""

from autorel_observer.figures.network import Examiner, Opinions
from autorel_observer.figures.reader import FigureReader

__all__ = ["Examiner", "FigureReader", "Opinions"]
