"""The second reading of a puzzle, in which drawings that are laid over each other come apart.

The panels are stacked, and their `ink` separated into `linework` and `patches`. Comparing the panels divides these into
pieces: `strokes` and `areas`. `naming` relates the pieces by turns and mirrors, and `facts` counts what is in a panel.
Where see-through shapes cross about one centre, `stencils` recovers them whole, in place of the first reading.
"""

from autorel_observer.parts.reading import read_panels

__all__ = ["read_panels"]
