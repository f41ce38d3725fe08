"""Where each cell and each option goes on the page."""

from typing import NamedTuple

from autorel_common.base import Box
from autorel_lab.sheets.style import RULED, Frame, Style

MARGIN, BETWEEN, LABEL_ROOM, TAB_ROOM = 0.8, 0.7, 0.3, 0.3
"""In cells: around the page, between the matrix and the options, for a label, and for the bulge of a tab."""


class Plan(NamedTuple):
    cells: list[Box]
    options: list[Box]
    size: tuple[int, int]
    """Of the page."""


def planned(cells: int, cols: int, options: int, side: int, style: Style) -> Plan:
    """For so many cells of that side, and so many options."""
    small = round(side * style.option_scale)
    matrix = _boxes(cells, cols, side, (_gap(style.frame, side, style),) * 2, centred=False)
    choices = _boxes(options, min(style.option_cols, options or 1), small, _option_gaps(small, style), style.centred)
    return _placed(matrix, choices, side, style)


def extent(boxes: list[Box]) -> tuple[int, int]:
    """How far right and down they reach."""
    return max((x + w for x, _, w, _ in boxes), default=0), max((y + h for _, y, _, h in boxes), default=0)


def shifted(boxes: list[Box], dx: int, dy: int) -> list[Box]:
    return [(x + dx, y + dy, w, h) for x, y, w, h in boxes]


def _gap(frame: Frame, side: int, style: Style) -> int:
    return 0 if frame in RULED else round(style.gap * side) + 2 * style.line_width


def _option_gaps(side: int, style: Style) -> tuple[int, int]:
    gap = _gap(style.option_frame, side, style)
    room = round(LABEL_ROOM * side) if style.label else 0
    across = gap + room * (style.label_at == "left") + round(TAB_ROOM * side) * (style.option_frame == "tab")
    return across, gap + room * (style.label_at in ("above", "below"))


def _boxes(count: int, cols: int, side: int, gaps: tuple[int, int], centred: bool) -> list[Box]:
    across, down = side + gaps[0], side + gaps[1]
    indent = (-count % cols) * across // 2 if centred else 0
    last_row = (count - 1) // cols
    return [(k % cols * across + indent * (k // cols == last_row), k // cols * down, side, side) for k in range(count)]


def _placed(cells: list[Box], options: list[Box], side: int, style: Style) -> Plan:
    margin, between = round(MARGIN * side), round((BETWEEN + style.gap) * side)
    (width, height), (option_width, option_height) = extent(cells), extent(options)
    if style.options_at == "right":
        cells, options = shifted(cells, margin, margin), shifted(options, margin + width + between, margin)
    else:
        widest = max(width, option_width)
        tops = (0, height + between) if style.options_at == "below" else (option_height + between, 0)
        cells = shifted(cells, margin + (widest - width) // 2, margin + tops[0])
        options = shifted(options, margin + (widest - option_width) // 2, margin + tops[1])
    right, bottom = extent(cells + options)
    return Plan(cells, options, (right + margin, bottom + margin))
