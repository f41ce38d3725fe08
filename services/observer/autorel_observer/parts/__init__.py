"""The second reading of a puzzle, in which drawings that are laid over each other come apart.

A `glance` tells `reading` what the puzzle needs:

- See-through shapes that cross are recovered whole by `stencils`, in place of the first reading.
- Lines ruled over shapes are `rulings`, which are rubbed out before the first reading.
- Figures that are `plain`, or are dealt out from a stock, need no second reading.
- Anything else is left to `parting`. It measures each panel's `ink`, compares the panels to find their `pieces`, for
  which crossing `lines` are cut into strokes, and relates those by turns and mirrors in `naming`. `facts` counts what
  is in a panel, and freehand drawings are also read as `zones`. A kit of pieces needs no first reading.

All work on the panels as one `stack` and on its `outlines`. What they find is a `piece`, which `moves` turn and mirror.
"""

from autorel_observer.parts.reading import read_panels

__all__ = ["read_panels"]
