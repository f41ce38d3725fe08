"""Allow for what rubbing lines out does to the figures under them."""

from collections import Counter

import numpy as np

from autorel_common.observation import Figure
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.plain import is_regular
from autorel_observer.parts.stack import CORNER, SIDE

GRAZING, GRAZED_DOUBT = (0.45, 1.15), 0.012
"""How far from its centre, in radii, a line may run along a figure's outline, and the doubt that this leaves."""
LEAST_COPIES = 4


def with_doubts(figures: list[list[Figure]], strokes: list[Piece]) -> list[list[Figure]]:
    """Those that a rubbed-out stroke grazed are less sure of their size."""
    panels = [panel for panel, own in enumerate(figures) for _ in own]
    centres = np.array([complex(each.x, each.y) for own in figures for each in own])[:, None] * SIDE + CORNER
    firsts, lasts = np.array([stroke.points[[0, -1]] for stroke in strokes]).T
    nearest = firsts + (lasts - firsts) * ((centres - firsts) / (lasts - firsts)).real.clip(0, 1)
    having = np.array([stroke.panels for stroke in strokes]).T[panels]
    distances = iter((np.abs(nearest - centres).min(axis=1, initial=np.inf, where=having) / SIDE).tolist())
    return [[_doubted(each, next(distances)) for each in own] for own in figures]


def _doubted(figure: Figure, distance: float) -> Figure:
    if not GRAZING[0] * figure.size < 2 * distance < GRAZING[1] * figure.size or figure.doubt.size > GRAZED_DOUBT:
        return figure
    return figure.model_copy(update={"doubt": figure.doubt.model_copy(update={"size": GRAZED_DOUBT})})


def without_scraps(figures: list[list[Figure]]) -> list[list[Figure]]:
    """Among shapes that are regular or recur, odd figures are what is left of the lines that were ruled over them."""
    everything = [figure for panel in figures for figure in panel]
    copies = Counter(figure.form for figure in everything if figure.sides)
    shapes = {each.form for each in everything if is_regular(each) or copies[each.form] >= LEAST_COPIES}
    if 2 * sum(figure.form in shapes for figure in everything) <= len(everything):
        return figures
    return [_only(shapes, panel) for panel in figures]


def _only(forms: set[int], figures: list[Figure]) -> list[Figure]:
    kept = {old: new for new, old in enumerate(index for index, each in enumerate(figures) if each.form in forms)}
    if len(kept) in (0, len(figures)):
        return figures
    return [figures[old].model_copy(update={"inside": _holder_among(figures, old, kept)}) for old in kept]


def _holder_among(figures: list[Figure], index: int, kept: dict[int, int]) -> int | None:
    holder = figures[index].inside
    if holder is None:
        return None
    return kept[holder] if holder in kept else _holder_among(figures, holder, kept)
