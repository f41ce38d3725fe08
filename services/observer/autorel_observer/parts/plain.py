"""Tell when the first reading has described a puzzle in full, so that the second would only repeat it, with noise."""

import math
from collections import Counter
from itertools import combinations

import numpy as np

from autorel_common.observation import Figure
from autorel_observer.panels import Pixels
from autorel_observer.parts.stack import dilated, gradient, grey_of, stacked
from autorel_observer.shapes import REGULAR

ODD_SHARE = 1 / 8
"""The share of panels that may hold something else, such as a misread figure, in a puzzle of plain shapes."""
MOST_FORMS, LEAST_HUE = 12, 40
KNOWN_CELLS, IN_WHOLE_LINES = 8, {2, 3, 5, 6, 8}
"""In how many known cells of a 3 by 3 matrix a form is, if it is in three, six or nine with the blank."""
SAME_PLACE, SAME_ROTATION, SAME_COLOUR = 0.04, 12, 30
THUMBNAIL, CLEAR_EDGE, FAINTEST_EDGE, LEAST_OTHER = 80, 70, 24, 20
"""Two panels differ if, at that side, one has so many pixels of clear edge where the other has not a faint one."""

Figures = list[list[Figure]]


def is_regular(figure: Figure) -> bool:
    return figure.shape[0].value in REGULAR


def is_plain(figures: Figures) -> bool:
    odd = sum(not all(map(is_regular, panel)) for panel in figures)
    return any(figures) and odd <= ODD_SHARE * len(figures)


def is_stock(figures: Figures) -> bool:
    """Whether they are a few forms that recur, in colours that have parted them wherever they touch."""
    colours = {figure.colour for panel in figures for figure in panel}
    hues = {(each.index(max(each)), each.index(min(each))) for each in colours if max(each) - min(each) > LEAST_HUE}
    if len(hues) < 2:
        return False
    counts = _panels_by_form(figures)
    return len(counts) <= MOST_FORMS and counts.count(1) <= ODD_SHARE * len(figures)


def is_dealt_out(figures: Figures, panels: list[Pixels]) -> bool:
    """Whether a 3 by 3 matrix deals some forms out evenly over its cells, and the figures hide no other difference.

    Drawings that are laid over each other give figures that vary in number, or forms that do not recur.
    """
    cells = figures[:KNOWN_CELLS]
    counts = _panels_by_form(cells)
    if len(set(map(len, cells))) > 1 or not IN_WHOLE_LINES.issuperset(counts) or counts.count(3) < 2:
        return False
    pairs = combinations(range(len(figures)), 2)
    return not any(_read_alike(figures[a], figures[b]) and _look_different(panels[a], panels[b]) for a, b in pairs)


def _panels_by_form(figures: Figures) -> list[int]:
    return list(Counter(form for panel in figures for form in {figure.form for figure in panel}).values())


def _read_alike(one: list[Figure], other: list[Figure]) -> bool:
    return len(one) == len(other) and all(map(_are_alike, one, other))


def _are_alike(a: Figure, b: Figure) -> bool:
    period = 360 / (a.pose.symmetry or 360)
    return (
        a.form == b.form
        and (a.fill[0].value, a.line[0].value, a.pose.mirrored) == (b.fill[0].value, b.line[0].value, b.pose.mirrored)
        and max(abs(a.x - b.x), abs(a.y - b.y), abs(a.size - b.size)) < SAME_PLACE
        and (a.pose.rotation - b.pose.rotation + SAME_ROTATION) % period < 2 * SAME_ROTATION
        and math.dist(a.colour, b.colour) < SAME_COLOUR
    )


def _look_different(one: Pixels, other: Pixels) -> bool:
    edges = gradient(grey_of(stacked([one, other], THUMBNAIL)), 3)
    opposite = np.roll(dilated(edges, 3), len(edges) // 2, axis=0)
    return bool(np.count_nonzero((edges > CLEAR_EDGE) & (opposite <= FAINTEST_EDGE)) >= LEAST_OTHER)
