"""Lattices of cells that each have a frame or a tile of their own."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from autorel_observer.sheet.layout.lattice import MAX_ASPECT, Lattice, halves, pitches
from autorel_observer.sheet.layout.proposals.tiles import Tile
from autorel_observer.sheet.scanning.ink import FAINTEST

ALIGNED = 0.2
"""Centres within this share of a cell are in one row or column."""
LEAST_FRAMED = 0.55
"""The other cells of a lattice may have a frame that ink has spoilt, or none."""
LIKE_PITCHES = 1.05
DEEPEST_TINT = 50


def framed_lattices(tiles: list[Tile], paper: int) -> Iterator[Lattice]:
    """Each way in which like tiles lie in rows and columns, all of them or those on one side of a straight cut."""
    for part in _parts(tiles):
        yield from _arranged(part, paper)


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


def _arranged(tiles: list[Tile], paper: int) -> Iterator[Lattice]:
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
