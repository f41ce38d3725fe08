"""Lattices of cells that each have a frame or a tile of their own."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from statistics import median

from autorel_observer.sheet.layout.lattice import MAX_ASPECT, Lattice, beyond, halves, pitches
from autorel_observer.sheet.layout.tiles import Tile
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import FAINTEST, Ink

ALIGNED = 0.2
"""Centres within this share of a cell are in one row or column."""
LEAST_FRAMED = 0.55
"""The other cells of a lattice may have a frame that ink has spoilt, or none."""
LIKE_PITCHES = 1.05
DEEPEST_TINT = 50
STRAY = 3
"""Pixels by which a frame may lie beside its place."""
LEAST_SIDE = 0.8
"""Ink runs along a side of a cell if it has this many pixels for each of the side's."""


def framed_lattices(ink: Ink, tiles: list[Tile]) -> Iterator[Lattice]:
    """Each way in which like tiles lie in rows and columns, all of them or those on one side of a straight cut."""
    for part in _parts(tiles):
        for lattice in _arranged(part, ink.paper):
            yield lattice
            yield from _grown(ink, lattice, tiles)


def _parts(tiles: list[Tile]) -> Iterator[list[Tile]]:
    """The whole, and both sides of each straight cut at which the tiles' rhythm breaks."""
    yield tiles
    for axis in (0, 1):
        lines = _lines(tiles, axis)
        gaps = [
            (after[0].middle[axis] - before[-1].middle[axis]) / tiles[0].size[axis] for before, after in pairwise(lines)
        ]
        for cut, gap in enumerate(gaps, 1):
            wider = gap > 1.04 * min(gaps[max(cut - 2, 0) : cut + 1]) or len(gaps) == 1
            breaks = wider or len(lines[cut - 1]) != len(lines[cut])
            for side in (lines[:cut], lines[cut:]) if gap > 0.9 and breaks else ():
                if len(part := [tile for line in side for tile in line]) >= 2:
                    yield part


def _lines(tiles: list[Tile], axis: int) -> list[list[Tile]]:
    """The tiles in columns (axis 0) or rows (axis 1)."""
    ordered, reach = sorted(tiles, key=lambda tile: tile.middle[axis]), ALIGNED * tiles[0].size[axis]
    starts = [k for k in range(1, len(tiles)) if ordered[k].middle[axis] - ordered[k - 1].middle[axis] > reach]
    return [ordered[start:end] for start, end in pairwise([0, *starts, None])]


def _middle(line: list[Tile], axis: int) -> float:
    """The median place of a column or a row, whose tiles are in order of it."""
    before, after = line[(len(line) - 1) // 2], line[len(line) // 2]
    return (before.middle[axis] + after.middle[axis]) / 2


def _arranged(tiles: list[Tile], paper: float) -> Iterator[Lattice]:
    _, all_sizes, all_outlines, shades = zip(*tiles, strict=True)
    width, height = map(median, zip(*all_sizes, strict=True))
    for xs_by_row, ys in _placings(tiles, width, height):
        centres = [(x, y) for y, xs in zip(ys, xs_by_row, strict=True) for x in xs]
        if len(tiles) < LEAST_FRAMED * len(centres):
            continue
        outlines = [outline for outline in all_outlines if outline is not None]
        outline = outlines[len(outlines) // 2] if len(outlines) > len(tiles) / 2 else None
        shade = median(shades)
        # Squares of many colours are figures rather than frames.
        motley = 2 * max(sum(abs(own - shade) > 2 * FAINTEST for own in shades) - 1, 0) / len(tiles)
        fit, painted = 1 - _unevenness(xs_by_row[0]) - _unevenness(ys) - motley, shade < paper - DEEPEST_TINT
        yield Lattice("framed", len(ys), len(xs_by_row[0]), centres, (width, height), fit, outline, painted=painted)


def _placings(tiles: list[Tile], width: float, height: float) -> Iterator[tuple[list[list[float]], list[float]]]:
    """Each way to read the tiles as rows: the x of each row's cells, and each row's y."""
    rows = _lines(tiles, 1)
    if not (ys := _steps([_middle(row, 1) for row in rows], height)):
        return
    if xs := _steps([_middle(column, 0) for column in _lines(tiles, 0)], width):
        yield [xs] * len(ys), ys
    if len(ys) == 1:
        if len(xs) > 1:  # a series may end in a blank that has no frame
            yield [[*xs, 2 * xs[-1] - xs[-2]]], ys
        if folded := halves(_xs(tiles), LIKE_PITCHES):
            yield folded, ys * 2
    elif not xs:  # a short last row may be centred
        full, short = _steps(_xs(rows[0]), width), _steps(_xs(rows[-1]), width)
        if 0 < len(short) < len(full) and full[0] <= short[0] and short[-1] <= full[-1]:
            yield [full] * (len(ys) - 1) + [short], ys


def _xs(row: list[Tile]) -> list[float]:
    return sorted(tile.middle[0] for tile in row)


def _grown(ink: Ink, lattice: Lattice, tiles: list[Tile]) -> Iterator[Lattice]:
    """With one more row or column, where ink runs around each of its cells: frames that touch make no tiles."""
    rows, cols, centres = lattice.rows, lattice.cols, lattice.centres
    if min(rows, cols) < 2 or len(centres) != rows * cols or rows == cols > 2:  # a square is complete
        return
    lines = [centres[start : start + cols] for start in range(0, len(centres), cols)]

    def is_missed(added: list[Point]) -> bool:
        return not _are_tiles(added, tiles) and _is_framed(ink, added, lattice)

    if is_missed(above := list(map(beyond, lines[1], lines[0]))):
        yield replace(lattice, rows=rows + 1, centres=above + centres)
    if is_missed(below := list(map(beyond, lines[-2], lines[-1]))):
        yield replace(lattice, rows=rows + 1, centres=centres + below)
    if is_missed(left := [beyond(line[1], line[0]) for line in lines]):
        longer = ([first, *line] for first, line in zip(left, lines, strict=True))
        yield replace(lattice, cols=cols + 1, centres=list(chain(*longer)))
    if is_missed(right := [beyond(line[-2], line[-1]) for line in lines]):
        longer = ([*line, last] for last, line in zip(right, lines, strict=True))
        yield replace(lattice, cols=cols + 1, centres=list(chain(*longer)))


def _are_tiles(centres: list[Point], tiles: list[Tile]) -> bool:
    return all(any(math.dist(centre, tile.middle) <= STRAY for tile in tiles) for centre in centres)


def _is_framed(ink: Ink, centres: list[Point], lattice: Lattice) -> bool:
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


def _steps(places: list[float], side: float) -> list[float]:
    """Evenly spaced places with any single gap filled in; none if they are uneven or their cells would overlap."""
    if len(places) == 1:
        return places
    pitch = min(pitches(places))
    if not 0.9 * side <= pitch <= MAX_ASPECT * side:
        return []
    filled = places[:1]
    for before, after in pairwise(places):
        steps = (after - before) / pitch
        if steps > 2 + ALIGNED or abs(steps - round(steps)) > ALIGNED:
            return []
        filled += [(before + after) / 2, after][-round(steps) :]
    return filled


def _unevenness(places: list[float]) -> float:
    steps = [step for step in pitches(places) if step > 0] or [1]
    return 3 * (max(steps) / min(steps) - 1)
