"""Rows and columns that a lattice of frames lacks, because their frames touch something and so make no tiles."""

from collections.abc import Iterator
from dataclasses import replace

from autorel_observer.sheet.layout.lattice import Lattice, beyond
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import Ink

STRAY = 3
"""Pixels by which a frame may lie beside its place."""
LEAST_SIDE = 0.8
"""Ink runs along a side of a cell if it has this many pixels for each of the side's."""


def grown(ink: Ink, lattice: Lattice) -> Iterator[Lattice]:
    """With one more row or column, where ink runs around each of its cells."""
    rows, cols, centres = lattice.rows, lattice.cols, lattice.centres
    if min(rows, cols) < 2 or len(centres) != rows * cols or rows == cols > 2:  # a square is complete
        return
    lines = [centres[start : start + cols] for start in range(0, len(centres), cols)]
    if _are_framed(ink, above := list(map(beyond, lines[1], lines[0])), lattice):
        yield replace(lattice, rows=rows + 1, centres=above + centres)
    if _are_framed(ink, below := list(map(beyond, lines[-2], lines[-1])), lattice):
        yield replace(lattice, rows=rows + 1, centres=centres + below)
    if _are_framed(ink, left := [beyond(line[1], line[0]) for line in lines], lattice):
        wider = [centre for first, line in zip(left, lines, strict=True) for centre in (first, *line)]
        yield replace(lattice, cols=cols + 1, centres=wider)
    if _are_framed(ink, right := [beyond(line[-2], line[-1]) for line in lines], lattice):
        wider = [centre for last, line in zip(right, lines, strict=True) for centre in (*line, last)]
        yield replace(lattice, cols=cols + 1, centres=wider)


def _are_framed(ink: Ink, centres: list[Point], lattice: Lattice) -> bool:
    """Whether cells at these centres have ink along each side, at least half as much as the lattice's own have."""
    least = LEAST_SIDE * min(lattice.size)
    if any(amount < least for centre in centres for amount in _along_sides(ink, centre, lattice.size)):
        return False
    new, own = (_least_along_sides(ink, each, lattice.size) for each in (centres, lattice.centres))
    is_prose = any(line.meets(Rect.around(centre, *lattice.size)) for line in ink.prose for centre in centres)
    return all(2 * amount >= usual for amount, usual in zip(new, own, strict=True)) and not is_prose


def _along_sides(ink: Ink, centre: Point, size: Point) -> Iterator[int]:
    (x, y), (width, height) = centre, size
    for way in -0.5, 0.5:
        yield ink.amounts.within(Rect.around((x, y + way * height), width + 2 * STRAY, 2 * STRAY))
        yield ink.amounts.within(Rect.around((x + way * width, y), 2 * STRAY, height + 2 * STRAY))


def _least_along_sides(ink: Ink, centres: list[Point], size: Point) -> list[int]:
    return [min(side) for side in zip(*(_along_sides(ink, centre, size) for centre in centres), strict=True)]
