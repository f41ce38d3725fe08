"""Finds the matrix, its blank, the options and their labels, and cuts them into panels.

`cutting` runs the steps for each form of request:

1. `decoding` reads the files into pages.
2. `scanning` evens a page's light, straightens it and traces its ink.
3. `layout` proposes lattices of like cells and chooses the matrix and the options among them.
4. `blocks` cuts those two out: `lettering` reads their print, `steadying` places cells that have no frames, and `cells`
   takes the frames off the others.
5. `register` brings both to one scale, one place and one weight of line.

`rect`, `bounds` and `raster` hold the geometry and the pixel operations that all steps share.
"""

from autorel_observer.sheet.cutting import cut_panels

__all__ = ["cut_panels"]
