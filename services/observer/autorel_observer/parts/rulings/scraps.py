"""Leave out the figures that are only what rubbing out left of the lines."""

from collections import Counter

from autorel_common.observation import Figure
from autorel_observer.parts.plain import Figures, is_regular

LEAST_COPIES = 4


def without_scraps(figures: Figures) -> Figures:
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
