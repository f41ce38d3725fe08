"""Keeps a drawing in one piece if it is in one piece elsewhere in the puzzle.

A flag or a letter may happen to hold a regular shape at one size or turn, and not at another.
"""

from functools import cache

from autorel_observer.figures.forms import PolarMap
from autorel_observer.figures.region import Region

MAX_MODELS = 12
MAX_BULK_RATIO = 1.25
LEEWAY = 1.3

Readings = dict[Region, list[Region]]
"""The figures that each mark came apart into."""


def kept_whole(panels: list[Readings]) -> list[list[Region]]:
    """The figures of each panel."""
    marks = {mark: figures for panel in panels for mark, figures in panel.items() if mark.pieces == 1}
    split = [
        mark
        for mark, figures in marks.items()
        if any(f.entangled for f in figures) and mark.contents is None and not mark.held
    ]
    whole = (mark for mark, figures in marks.items() if figures == [mark] and not mark.convex) if split else ()
    models = list({mark.area // 16: mark for mark in whole}.values())[:MAX_MODELS]
    polar_map = cache(lambda mark: PolarMap(mark.mask))
    rejoined = {
        mark
        for mark in split
        if any(_of_like_bulk(mark, model) and _match(polar_map(mark), polar_map(model)) for model in models)
    }
    return [
        [figure for mark, figures in panel.items() for figure in ([mark] if mark in rejoined else figures)]
        for panel in panels
    ]


def _of_like_bulk(one: Region, other: Region) -> bool:
    less, more = sorted(mark.area / mark.circle[2] ** 2 for mark in (one, other))
    return more < MAX_BULK_RATIO * less


def _match(one: PolarMap, other: PolarMap) -> bool:
    return any(one.match(other, mirrored)[1] < LEEWAY * one.tolerance for mirrored in (False, True))
