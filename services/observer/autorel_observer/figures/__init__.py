"""Reads the figures of a puzzle's panels.

1. `mosaic` lays all panels out as one picture, without the guides and dividers that they share.
2. `plain` reads figures of flat colour, also where they overlap, from that picture's contours. Most puzzles end here.
3. `splitting` takes the other marks apart, and `groups` joins dashes, rings and recurring clusters.
4. `geometry` settles each figure by the template that `fitting` finds for it, or else by the `network` and `forms`.
5. `description` adds its paint.
"""

from autorel_observer.figures.network import Examiner, Opinions
from autorel_observer.figures.reader import FigureReader

__all__ = ["Examiner", "FigureReader", "Opinions"]
