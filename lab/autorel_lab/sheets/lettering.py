"""Prints on a sheet, in the fonts that come with matplotlib, so that it looks the same on any machine."""

from functools import lru_cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

import matplotlib
from PIL import ImageFont
from PIL.ImageDraw import ImageDraw

from autorel_common.base import Box
from autorel_lab.sheets.style import Style

RUNS = {"1": [str(number) for number in range(1, 27)], "A": list(ascii_uppercase), "a": list(ascii_lowercase)}
LABEL_PLACES = {
    "above": (0.5, -0.13, 0.15, "mm"),
    "below": (0.5, 1.13, 0.15, "mm"),
    "left": (-0.06, 0.5, 0.15, "rm"),
    "corner": (0.04, 0.08, 0.1, "lm"),
}
"""Across and down from an option's corner, and the height, in its sides; and Pillow's name for the anchor."""


@lru_cache
def font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf"), size)


def draw_labels(draw: ImageDraw, boxes: list[Box], style: Style) -> list[str | None]:
    """Returns each option's label."""
    if style.label is None:
        return [None] * len(boxes)
    first = style.label.strip("().")
    order = sorted(range(len(boxes)), key=lambda k: k % style.option_cols if style.labels_run_down else k)
    names = [RUNS[first][order.index(k)] for k in range(len(boxes))]
    across, down, height, anchor = LABEL_PLACES[style.label_at]
    for name, (x, y, side, _) in zip(names, boxes, strict=True):
        place = x + across * side, y + down * side
        draw.text(place, style.label.replace(first, name), "black", font(style.font, height * side), anchor)
    return list(names)
