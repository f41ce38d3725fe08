"""Finds the matrix, its blank, the options and their labels, and cuts them into panels.

`cutting` runs the steps:

1. `decoding`, `light` and `straighten` make a level page of dark ink on even paper; `ink` traces its marks.
2. `frames`, `rules` and `spacing` each propose lattices of like cells. None of them knows any layout.
3. `contents` and `survey` score each lattice as a matrix and as options; `layout` picks the best pair.
4. `captions` reads the labels and `wording` the options that are words. `steady` places frameless cells exactly,
   and `stack` and `peel` cut them out.
5. `register` brings the options to the matrix's scale, with the help of `twins`, and `weight` to its weight of line.
"""

from autorel_observer.sheet.cutting import cut_panels

__all__ = ["cut_panels"]
