"""Lattices of cells with ruled lines between them, with or without a border."""

from collections import Counter
from collections.abc import Iterator

import cv2

from autorel_common.base import MAX_SIDE
from autorel_observer.sheet.layout.lattice import MAX_ASPECT, SMALLEST_CELL, Lattice, evenly, grid, pitches
from autorel_observer.sheet.layout.proposals.divisions import WAVER, Division, divisions, undivided
from autorel_observer.sheet.layout.proposals.tiles import LEAST_FILL, is_held
from autorel_observer.sheet.rect import Point, Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.traces import Trace, traced

SMALLEST_TABLE = 0.12
"""Of the page's longer side."""
MAX_TABLES, MOST_ALIKE = 6, 3
"""More large marks of one size are the frames of cells."""
CONVEX, ROUND_FILL = 0.95, 0.8
"""A mark that fills this much of its hull, and no more of its bounds than a disc does, is a figure."""
SOLID = 100
"""A rule that runs through ink this much darker than the paper counts as there."""
NOISE = 60
"""Lines can be found anywhere on a page whose grain has this much contrast."""
THINNESS, LOOSE_FIT = 15, 0.8
"""A loose rule is this many times as long as it is wide, and is weaker evidence than a table."""


def ruled_lattices(ink: Ink) -> Iterator[Lattice]:
    """Each way in which lines divide a large mark evenly, and each row of cells with loose lines between them."""
    if ink.faintest > NOISE:
        return
    yield from _divided_rows([it.bounds for it in ink.marks if it.height >= max(SMALLEST_CELL, THINNESS * it.width)])
    for bounds in _candidates(ink.marks, ink.span):
        tables = list(_tables(ink, bounds))
        yield from tables
        if max(bounds.width, bounds.height) > ink.span / 2 and not any(table.fit == 1 for table in tables):
            for part in _candidates(_dark_parts(ink, bounds), ink.span):
                yield from _tables(ink, part.moved(bounds.left, bounds.top))


def _candidates(marks: list[Trace], span: int) -> list[Rect]:
    """The largest marks, less the frames of cells, what those hold, and plain figures."""
    least = SMALLEST_TABLE * span
    large = [it for it in marks if max(it.width, it.height) >= least and min(it.width, it.height) >= SMALLEST_CELL]
    counts = Counter((mark.width, mark.height) for mark in large)
    common = {size for size in counts if _alike(size, counts) > MOST_ALIKE}
    frames = [mark.bounds for mark in large if (mark.width, mark.height) in common and mark.fill >= LEAST_FILL]
    others = [mark for mark in large if (mark.width, mark.height) not in common and not is_held(mark, frames)]
    return [mark.bounds for mark in others[:MAX_TABLES] if not _is_figure(mark)]


def _alike(size: Point, counts: Counter[Point]) -> int:
    width, height = size
    return sum(count for (w, h), count in counts.items() if abs(w - width) <= WAVER and abs(h - height) <= WAVER)


def _is_figure(mark: Trace) -> bool:
    if mark.fill >= ROUND_FILL:
        return False
    outline = mark.contour[::8].copy()
    return cv2.contourArea(outline) > CONVEX * cv2.contourArea(cv2.convexHull(outline))


def _dark_parts(ink: Ink, bounds: Rect) -> list[Trace]:
    """The marks into which one falls without its faint ink, from its corner. Rules may run into a card's pale edge."""
    _, dark = cv2.threshold(ink.contrast[bounds.area()], 3 * ink.faintest, 1, cv2.THRESH_BINARY)
    return traced(dark, SMALLEST_CELL, cv2.RETR_EXTERNAL)


def _tables(ink: Ink, bounds: Rect) -> Iterator[Lattice]:
    area = bounds.area()
    _, edges = cv2.threshold(ink.contrast[area], ink.faintest, 1, cv2.THRESH_BINARY)
    _, solid = cv2.threshold(ink.grey[area], ink.paper - SOLID - 1, 1, cv2.THRESH_BINARY_INV)
    inked = cv2.bitwise_or(edges, solid, dst=edges)
    downs = divisions(inked, 1)
    for across in divisions(inked, 0):
        for down in downs:
            yield from _lattice(across, down, (bounds.left, bounds.top))


def _lattice(across: Division, down: Division, corner: Point) -> Iterator[Lattice]:
    rows, cols = len(down.centres), len(across.centres)
    is_ruled = rows * cols > 1 and max(across.fit, down.fit) == 1  # rules that end early both ways are chance
    if is_ruled and 1 / MAX_ASPECT <= across.side / down.side <= MAX_ASPECT:
        centres = grid([corner[0] + x for x in across.centres], [corner[1] + y for y in down.centres])
        size, extent = (across.side, down.side), (across.length, down.length)
        yield Lattice("ruled", rows, cols, centres, size, across.fit * down.fit, extent=extent)


def _divided_rows(lines: list[Rect]) -> Iterator[Lattice]:
    while len(lines) > 1:
        _, top, _, bottom = lines[0]
        alike = {line for line in lines if abs(line.top - top) <= WAVER and abs(line.bottom - bottom) <= WAVER}
        places = sorted(line.middle[0] for line in alike)
        if 1 < len(places) < MAX_SIDE and max(steps := pitches(places)) - min(steps) <= WAVER:
            count, pitch = len(places) + 1, sum(steps) / len(steps)
            across = Division(evenly(places[0] - pitch / 2, pitch, count), pitch, LOOSE_FIT, count * pitch)
            yield from _lattice(across, undivided(bottom - top), (0, top))
        lines = [line for line in lines if line not in alike]
