"""Options that were printed a little larger or smaller than the matrix."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from autorel_common.observation import Cell

ALIKE = 1.07
"""Sizes within this ratio are one size, as printed or drawn by hand."""
NOTICEABLE, MOST = 1.03, 1.5
"""The ratios between which a difference of scale is corrected."""


def option_scale(matrix: Sequence[Cell], options: Sequence[Cell]) -> float:
    """How much too large the options are.

    That can be told only if size is no part of the puzzle: each form has one size in the matrix, and nearly all the
    options' figures are off from it alike.
    """
    sizes: dict[int, list[float]] = defaultdict(list)
    for figure in (figure for cell in matrix for figure in cell.figures if figure.size > 0):
        sizes[figure.form].append(figure.size)
    usual = {form: median(own) for form, own in sizes.items() if len(own) > 1}
    shown = [size / usual[form] for form in usual for size in sizes[form]]
    ratios = [figure.size / usual[figure.form] for cell in options for figure in cell.figures if figure.form in usual]
    if len(ratios) < 3 or not _alike(shown, 1):
        return 1
    scale = median(ratios)
    unchanged = sum(1 / NOTICEABLE < ratio < NOTICEABLE for ratio in ratios) > 0.2 * len(ratios)
    return scale if not unchanged and 1 / MOST < scale < MOST and _alike(ratios, scale) else 1


def _alike(ratios: Sequence[float], usual: float) -> bool:
    return sum(usual / ALIKE < ratio < usual * ALIKE for ratio in ratios) >= 0.9 * len(ratios)
