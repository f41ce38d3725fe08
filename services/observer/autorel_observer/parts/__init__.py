"""The second reading of a puzzle, in which drawings that are laid over each other come apart.

A `glance` tells `reading` what the puzzle needs:

- See-through shapes that cross are recovered whole by `stencils`, in place of the first reading.
- Lines ruled over shapes are found first, and `erasing` hands the mended shapes to the first reading.
- `plain` figures need no second reading.
- Anything else is left to `parting`. The panels are stacked, and their `ink` separated into `linework` and
  `patches`. Comparing the panels divides these into `strokes` and `areas`. `naming` relates those by turns and mirrors,
  and `facts` counts what is in a panel. Where the pieces are a kit, the first reading is left out.
"""

from autorel_observer.parts.reading import read_panels
from autorel_observer.parts.zones import is_freehand, read_zones

__all__ = ["is_freehand", "read_panels", "read_zones"]
