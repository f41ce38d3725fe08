"""Set aside the figures that the first reading has already described in full.

Where a puzzle has only regular shapes, taking them apart would only repeat that reading, with noise. So the shapes
are drawn again and compared with the ink. What may be left for the second reading is a set of lines laid over them.
"""

from collections import Counter
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import Figure
from autorel_observer.parts.ink import PALEST_AREA, Ink
from autorel_observer.parts.stack import MARGIN, PAGE, SIDE, Mask, dilated, eroded, fixed_point
from autorel_observer.shapes import REGULAR, SHAPES

ODD_SHARE = 1 / 8
"""The share of panels that may hold something else, such as a misread figure, in a puzzle of plain shapes."""
PLAY = 3
"""How much wider than its line the band is in which an outline lies."""
LEAST_MISPAINTED = 30
"""Fewer pixels than this, in a panel, are crumbs of its shapes."""

MOST_FORMS, LEAST_HUE = 12, 40

_CORNERS = 24
_UNIT = {name: (SHAPES[name] @ (1, 1j))[np.arange(_CORNERS) * len(SHAPES[name]) // _CORNERS] for name in REGULAR}
"""Each shape with some corners repeated or left out, so that all fit one array."""


def is_plain(figures: list[list[Figure]]) -> bool:
    odd = sum(not all(map(_is_regular, panel)) for panel in figures)
    return any(figures) and odd <= ODD_SHARE * len(figures)


def is_stock(figures: list[list[Figure]]) -> bool:
    """Whether they are a few forms that recur, in colours that have parted them wherever they touch."""
    forms = Counter(form for panel in figures for form in {figure.form for figure in panel})
    colours = [figure.colour for panel in figures for figure in panel]
    hues = {(each.index(max(each)), each.index(min(each))) for each in colours if max(each) - min(each) > LEAST_HUE}
    odd = list(forms.values()).count(1)
    return len(hues) > 1 and len(forms) <= MOST_FORMS and odd <= ODD_SHARE * len(figures)


def outline_band(figures: list[list[Figure]], side: int = SIDE) -> Mask:
    """Where the regular shapes' outlines and patterns lie, in a stack of panels of that side."""
    shapes, corners, band = _laid_out(figures, side)
    if not shapes:
        return band
    cv2.polylines(band, list(corners), isClosed=True, color=1, shift=3)
    for shape, own in zip(shapes, corners, strict=True):
        if shape.fill[0].value not in ("hollow", "solid"):
            cv2.fillConvexPoly(band, own, 1, shift=3)
    return dilated(band, max(5, int(side * median(shape.line_width for shape in shapes) + PLAY) // 2 * 2 + 1))


def misses_areas(ink: Ink, figures: list[list[Figure]], band: Mask) -> bool:
    """Whether the shapes are painted otherwise than the panels, as when a board was read without its squares."""
    shapes, corners, painted = _laid_out(figures, SIDE)
    for shape, own in zip(shapes, corners, strict=True):
        cv2.fillConvexPoly(painted, own, int(255 - min(shape.colour) > PALEST_AREA), shift=3)
    wrong = eroded((ink.areas ^ painted) & ~band, PLAY).reshape(-1, PAGE, PAGE)
    return sum(cv2.countNonZero(page) >= LEAST_MISPAINTED for page in wrong) > ODD_SHARE * ink.count


def without_scraps(figures: list[Figure]) -> list[Figure]:
    """A panel's regular shapes, if it has any. Odd figures beside them are bits of the lines laid over them."""
    kept = {old: new for new, old in enumerate(index for index, each in enumerate(figures) if _is_regular(each))}
    if len(kept) in (0, len(figures)):
        return figures
    holders = {old: _holder_among(figures, old, kept) for old in kept}
    return [figures[old].model_copy(update={"inside": holder}) for old, holder in holders.items()]


def _holder_among(figures: list[Figure], index: int, kept: dict[int, int]) -> int | None:
    holder = figures[index].inside
    if holder is None:
        return None
    return kept[holder] if holder in kept else _holder_among(figures, holder, kept)


def _is_regular(figure: Figure) -> bool:
    return figure.shape[0].value in REGULAR


def _laid_out(figures: list[list[Figure]], side: int) -> tuple[list[Figure], NDArray[np.int32], Mask]:
    """The regular shapes, the corners along the middle of their lines, and an empty stack to draw them on."""
    page = side + 2 * MARGIN
    owned = [(panel, figure) for panel, own in enumerate(figures) for figure in own if _is_regular(figure)]
    measures = [(panel, f.x, f.y, f.size - f.line_width, f.pose.rotation) for panel, f in owned]
    panel, x, y, size, rotation = np.reshape(measures, (-1, 5)).T[..., None]
    unit = np.reshape([_UNIT[figure.shape[0].value] for _, figure in owned], (-1, _CORNERS))
    corners = side * (x + 1j * y + unit * size / 2 * np.exp(1j * np.radians(rotation))) + 1j * page * panel
    fixed = fixed_point(corners + (MARGIN - 0.5) * (1 + 1j))
    return [figure for _, figure in owned], fixed, np.zeros((len(figures) * page, page), np.uint8)
