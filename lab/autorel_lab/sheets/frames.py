"""Draws what shows where cells end."""

import numpy as np
from PIL.ImageDraw import ImageDraw

from autorel_common.base import Box
from autorel_lab.sheets.placing import extent
from autorel_lab.sheets.style import RULED, Frame, Style

TINT = "#e4eaf2"
BULGE = 0.2
"""Of a tab, as a share of its side."""
DASHES = 10
"""On each side."""

Bounds = tuple[int, int, int, int]


def draw_frames(draw: ImageDraw, boxes: list[Box], frame: Frame, style: Style) -> None:
    """Lines lie just outside the boxes, unless neighbours share them."""
    if frame in RULED:
        _draw_rules(draw, boxes, style, bordered=frame == "table")
        return
    colour, width = style.line_colour, style.line_width
    for x, y, side, _ in boxes:
        left, top, right, bottom = bounds = x - width, y - width, x + side + width - 1, y + side + width - 1
        if frame in ("box", "rounded"):
            draw.rounded_rectangle(bounds, side // 8 * (frame == "rounded"), None, colour, width)
        elif frame == "dashed":
            _draw_dashes(draw, bounds, style)
        elif frame == "tile":
            draw.rounded_rectangle((x, y, x + side - 1, y + side - 1), side // 16, TINT)
        elif frame == "tab":
            arc = [(right + BULGE * side * np.sin(t * np.pi), top + t * (bottom - top)) for t in np.linspace(0, 1, 24)]
            draw.polygon([(left, bottom), (left, top), *arc], None, colour, width)


def draw_border(draw: ImageDraw, boxes: list[Box], style: Style) -> None:
    """Around them all, with room for the bulge of a tab."""
    (left, top, side, _), (right, bottom) = boxes[0], extent(boxes)
    bounds = (left - side // 4, top - side // 4, right + side // 3, bottom + side // 4)
    draw.rectangle(bounds, None, style.line_colour, style.line_width)


def _draw_rules(draw: ImageDraw, boxes: list[Box], style: Style, *, bordered: bool) -> None:
    far_x, far_y = extent(boxes)
    for x, y, side, _ in boxes:
        for start, end, at_edge in (
            ((x, y), (x + side, y), y == boxes[0][1]),
            ((x, y), (x, y + side), x == boxes[0][0]),
            ((x, y + side), (x + side, y + side), y + side == far_y),
            ((x + side, y), (x + side, y + side), x + side == far_x),
        ):
            if bordered or not at_edge:
                draw.line((start, end), style.line_colour, style.line_width)


def _draw_dashes(draw: ImageDraw, bounds: Bounds, style: Style) -> None:
    (left, top, right, bottom), extra = bounds, style.line_width - 1
    side = right - left
    for start in range(0, side, side // DASHES):
        end = min(start + side // (2 * DASHES), side)
        for x, y in (left, top), (right - extra, bottom - extra):
            draw.rectangle((left + start, y, left + end, y + extra), style.line_colour)
            draw.rectangle((x, top + start, x + extra, top + end), style.line_colour)
