"""Tell when the first reading has described a puzzle in full, so that the second would only repeat it, with noise."""

from collections import Counter

import cv2
import numpy as np

from autorel_common.observation import Figure
from autorel_observer.parts.stack import MARGIN, Mask, dilated, fixed_point
from autorel_observer.shapes import REGULAR, SHAPES

ODD_SHARE = 1 / 8
"""The share of panels that may hold something else, such as a misread figure, in a puzzle of plain shapes."""
MOST_FORMS, LEAST_HUE = 12, 40

_CORNERS = 24
_UNIT = {name: (SHAPES[name] @ (1, 1j))[np.arange(_CORNERS) * len(SHAPES[name]) // _CORNERS] for name in REGULAR}
"""Each shape with some corners repeated or left out, so that all fit one array."""


def is_plain(figures: list[list[Figure]]) -> bool:
    odd = sum(not all(map(is_regular, panel)) for panel in figures)
    return any(figures) and odd <= ODD_SHARE * len(figures)


def is_stock(figures: list[list[Figure]]) -> bool:
    """Whether they are a few forms that recur, in colours that have parted them wherever they touch."""
    forms = Counter(form for panel in figures for form in {figure.form for figure in panel})
    colours = [figure.colour for panel in figures for figure in panel]
    hues = {(each.index(max(each)), each.index(min(each))) for each in colours if max(each) - min(each) > LEAST_HUE}
    odd = list(forms.values()).count(1)
    return len(hues) > 1 and len(forms) <= MOST_FORMS and odd <= ODD_SHARE * len(figures)


def outline_band(figures: list[list[Figure]], side: int) -> Mask:
    """Where the regular shapes' outlines and patterns lie, in a stack of panels of that side."""
    page = side + 2 * MARGIN
    band = np.zeros((len(figures) * page, page), np.uint8)
    shapes = [(panel, figure) for panel, own in enumerate(figures) for figure in own if is_regular(figure)]
    if not shapes:
        return band
    measures = [(panel, f.x, f.y, f.size - f.line_width, f.pose.rotation, f.line_width) for panel, f in shapes]
    panel, x, y, size, rotation, widths = np.transpose(measures)[..., None]
    arms = (
        np.array([_UNIT[figure.shape[0].value] for _, figure in shapes]) * size / 2 * np.exp(1j * np.radians(rotation))
    )
    corners = fixed_point(side * (x + 1j * y + arms) + 1j * page * panel + (MARGIN - 0.5) * (1 + 1j))
    cv2.polylines(band, list(corners), isClosed=True, color=1, shift=3)
    for (_, figure), own in zip(shapes, corners, strict=True):
        if figure.fill[0].value not in ("hollow", "solid"):
            cv2.fillConvexPoly(band, own, 1, shift=3)
    return dilated(band, 5 + 2 * int(side * widths.mean() / 4))


def is_regular(figure: Figure) -> bool:
    return figure.shape[0].value in REGULAR
