"""Lays cells and options out as a sheet, in the many ways that test authors do, and knows where each one went."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from textwrap import fill
from typing import Literal, Self, TypeVar

import cv2
import matplotlib
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from autorel_common.base import Box
from autorel_observer.panels import Pixels

Frame = Literal["box", "rounded", "dashed", "tab", "tile", "table", "rules", "none"]
"""`tile` is a tinted background; `table` is ruled with a border, and `rules` without."""
T = TypeVar("T")

TINT = "#e4eaf2"
RUNS = {"1": [str(number) for number in range(1, 27)], "A": list(ascii_uppercase), "a": list(ascii_lowercase)}


@dataclass(frozen=True)
class Style:
    """How a sheet is laid out. Lengths are shares of a cell, but for the line's width in pixels."""

    frame: Frame = "box"
    option_frame: Frame = "box"
    blank: Literal["question", "empty", "cut-out"] = "question"
    """A cut-out has the options' frame, whatever the other cells have."""
    border: bool = False
    """Whether a line goes around the whole matrix."""
    gap: float = 0.1
    line_width: int = 2
    line_colour: str = "#333333"
    options_at: Literal["below", "right", "above"] = "below"
    option_cols: int = 4
    option_scale: float = 1.0
    centred: bool = False
    """Whether a short last row of options is centred."""
    label: str | None = "A"
    """The first label, such as "1", "A." or "(a)"."""
    label_at: Literal["above", "below", "left", "corner"] = "below"
    labels_run_down: bool = False
    font: str = "DejaVuSans"
    title: str | None = None
    browser: bool = False
    dark: bool = False

    @classmethod
    def random(cls, rng: Generator) -> Self:
        """Any style in which a person could tell the cells apart."""

        def one(*choices: T) -> T:
            return choices[rng.integers(len(choices))]

        frame: Frame = one("box", "box", "rounded", "tile", "table", "rules", "none", "none")
        other: Frame = one("box", "box", "rounded", "tab", "table", "none") if frame == "none" else "box"
        option_frame = frame if rng.random() < 0.5 else other
        can_cut_out = frame == "none" and option_frame in ("box", "rounded", "tab")
        beside = rng.random() < 0.25
        return cls(
            frame=frame,
            option_frame=option_frame,
            blank="cut-out" if can_cut_out and rng.random() < 0.5 else one("question", "question", "empty"),
            border=frame in ("none", "box") and rng.random() < 0.3,
            gap=rng.uniform(0.05, 0.25),
            line_width=one(1, 1, 2, 2, 3),
            line_colour=one("#000000", "#333333", "#888888", "#c8c8c8", "#4a78b5"),
            options_at="right" if beside else one("below", "below", "below", "below", "above"),
            option_cols=one(2, 2, 3) if beside else one(3, 4, 4, 5, 6, 8),
            option_scale=one(1.0, 1.0, 1.0, 0.7, 0.85, 1.2),
            centred=option_frame not in ("table", "rules") and rng.random() < 0.5,
            label=one(None, "1", "1", "A", "A", "a", "1.", "A)", "(a)"),
            label_at="corner" if option_frame in ("table", "rules") else one("above", "below", "below", "left"),
            labels_run_down=rng.random() < 0.15,
            font=one("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "STIXGeneral"),
            title=one(None, None, "Question 7", "Which figure completes the pattern?"),
            browser=rng.random() < 0.15,
            dark=rng.random() < 0.08,
        )


CARDS = Style(frame="rounded", option_frame="rounded", line_colour="#8a94a3", gap=0.06)
"""The look of the examples and of the page's practice puzzles."""


@dataclass(frozen=True)
class Sheet:
    """A picture with the truth about it."""

    image: Image.Image
    cells: list[Box]
    options: list[Box]
    labels: list[str | None]
    """Without brackets or stops."""


def compose(cells: Sequence[Pixels | None], cols: int, options: Sequence[Pixels | str], style: Style) -> Sheet:
    """Draws square RGB cells, of which the blank is None, and the options, which may be words."""
    side = next(len(cell) for cell in cells if cell is not None)
    small = round(side * style.option_scale)
    cell_boxes = _boxes(len(cells), cols, side, (_gap(style.frame, side, style),) * 2, centred=False)
    option_cols = min(style.option_cols, max(len(options), 1))
    option_boxes = _boxes(len(options), option_cols, small, _option_gaps(small, style), style.centred)
    cell_boxes, option_boxes, size = _placed(cell_boxes, option_boxes, side, style)
    image = Image.new("RGB", size, "white")
    _draw_matrix(image, cells, cell_boxes, style)
    _draw_frames(image, option_boxes, style.option_frame, style)
    for option, box in zip(options, option_boxes, strict=True):
        _draw_content(image, option, box, style)
    labels = _draw_labels(image, option_boxes, option_cols, style)
    if style.title:
        ImageDraw.Draw(image).text((side / 2, side / 5), style.title, "black", _font(style, side / 7))
    sheet = Sheet(image, cell_boxes, option_boxes, labels)
    if style.browser:
        sheet = _in_browser(sheet, side, style)
    return replace(sheet, image=ImageOps.invert(sheet.image)) if style.dark else sheet


def photographed(sheet: Sheet, rng: Generator) -> Sheet:
    """The sheet as a phone sees it: on a desk, turned, in perspective, unevenly lit and grainy."""
    width, height = sheet.image.size
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-5, 5), 1)
    seen = cv2.transform(corners[None], turn)[0] + rng.uniform(-0.03, 0.03, (4, 2)) * (width, height)
    seen += 0.04 * width - seen.min(axis=0)
    view = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    size = (seen.max(axis=0) + 0.04 * width).astype(int).tolist()
    pixels = cv2.warpPerspective(np.asarray(sheet.image), view, size, borderValue=(150, 120, 95))
    light = cv2.resize(rng.uniform(0.7, 0.97, (3, 3)), size, interpolation=cv2.INTER_CUBIC)[..., None]
    lit = pixels * light * (1, 0.98, 0.93) + rng.normal(0, 2, light.shape)

    def moved(boxes: list[Box]) -> list[Box]:
        quads = [np.array([[[x, y], [x + w, y], [x + w, y + h], [x, y + h]]], np.float32) for x, y, w, h in boxes]
        return [(x, y, w, h) for x, y, w, h in (cv2.boundingRect(cv2.perspectiveTransform(q, view)) for q in quads)]

    image = Image.fromarray(lit.clip(0, 255).astype(np.uint8))
    return Sheet(image, moved(sheet.cells), moved(sheet.options), sheet.labels)


def _gap(frame: Frame, side: int, style: Style) -> int:
    return 0 if frame in ("table", "rules") else round(style.gap * side) + 2 * style.line_width


def _option_gaps(side: int, style: Style) -> tuple[int, int]:
    gap = _gap(style.option_frame, side, style)
    room = round(0.3 * side) if style.label else 0
    across = gap + room * (style.label_at == "left") + round(0.3 * side) * (style.option_frame == "tab")
    return across, gap + room * (style.label_at in ("above", "below"))


def _boxes(count: int, cols: int, side: int, gaps: tuple[int, int], centred: bool) -> list[Box]:
    across, down = side + gaps[0], side + gaps[1]
    indent = (-count % cols) * across // 2 if centred else 0
    last_row = (count - 1) // cols
    return [(k % cols * across + indent * (k // cols == last_row), k // cols * down, side, side) for k in range(count)]


def _extent(boxes: list[Box]) -> tuple[int, int]:
    return max((x + w for x, _, w, _ in boxes), default=0), max((y + h for _, y, _, h in boxes), default=0)


def _shifted(boxes: list[Box], dx: int, dy: int) -> list[Box]:
    return [(x + dx, y + dy, w, h) for x, y, w, h in boxes]


def _placed(cells: list[Box], options: list[Box], side: int, style: Style) -> tuple[list[Box], list[Box], list[int]]:
    """The two blocks' boxes on the page, and its size."""
    margin, between = round(0.8 * side), round((0.7 + style.gap) * side)
    (width, height), (option_width, option_height) = _extent(cells), _extent(options)
    if style.options_at == "right":
        cells, options = _shifted(cells, margin, margin), _shifted(options, margin + width + between, margin)
    else:
        widest = max(width, option_width)
        tops = (0, height + between) if style.options_at == "below" else (option_height + between, 0)
        cells = _shifted(cells, margin + (widest - width) // 2, margin + tops[0])
        options = _shifted(options, margin + (widest - option_width) // 2, margin + tops[1])
    return cells, options, [length + margin for length in _extent(cells + options)]


def _draw_matrix(image: Image.Image, cells: Sequence[Pixels | None], boxes: list[Box], style: Style) -> None:
    _draw_frames(image, boxes, style.frame, style)
    for cell, (x, y, side, _) in zip(cells, boxes, strict=True):
        if cell is not None:
            _draw_content(image, cell, (x, y, side, side), style)
        elif style.blank == "question":
            ImageDraw.Draw(image).text((x + side / 2, y + side / 2), "?", "#444", _font(style, side / 2), "mm")
        elif style.blank == "cut-out":
            _draw_frames(image, [(x, y, side, side)], style.option_frame, style)
    if style.border:
        (left, top, side, _), (right, bottom) = boxes[0], _extent(boxes)
        bounds = (left - side // 4, top - side // 4, right + side // 3, bottom + side // 4)
        ImageDraw.Draw(image).rectangle(bounds, None, style.line_colour, style.line_width)


def _draw_frames(image: Image.Image, boxes: list[Box], frame: Frame, style: Style) -> None:
    draw, colour, width = ImageDraw.Draw(image), style.line_colour, style.line_width
    far_x, far_y = _extent(boxes)
    for x, y, side, _ in boxes:
        left, top, right, bottom = x - width, y - width, x + side + width - 1, y + side + width - 1
        if frame in ("box", "rounded"):
            draw.rounded_rectangle((left, top, right, bottom), side // 8 * (frame == "rounded"), None, colour, width)
        elif frame == "dashed":
            _draw_dashes(draw, (left, top, right, bottom), style)
        elif frame == "tile":
            draw.rounded_rectangle((x, y, x + side - 1, y + side - 1), side // 16, TINT)
        elif frame == "tab":
            bulge = [(right + 0.2 * side * np.sin(t * np.pi), top + t * (bottom - top)) for t in np.linspace(0, 1, 24)]
            draw.polygon([(left, bottom), (left, top), *bulge], None, colour, width)
        elif frame in ("table", "rules"):
            for start, end, at_edge in (
                ((x, y), (x + side, y), y == boxes[0][1]),
                ((x, y), (x, y + side), x == boxes[0][0]),
                ((x, y + side), (x + side, y + side), y + side == far_y),
                ((x + side, y), (x + side, y + side), x + side == far_x),
            ):
                if frame == "table" or not at_edge:
                    draw.line((start, end), colour, width)


def _draw_dashes(draw: ImageDraw.ImageDraw, bounds: tuple[int, int, int, int], style: Style) -> None:
    (left, top, right, bottom), extra = bounds, style.line_width - 1
    side = right - left
    for start in range(0, side, side // 10):
        end = min(start + side // 20, side)
        for x, y in (left, top), (right - extra, bottom - extra):
            draw.rectangle((left + start, y, left + end, y + extra), style.line_colour)
            draw.rectangle((x, top + start, x + extra, top + end), style.line_colour)


def _draw_content(image: Image.Image, content: Pixels | str, box: Box, style: Style) -> None:
    x, y, side, _ = box
    if isinstance(content, str):
        centre = (x + side / 2, y + side / 2)
        ImageDraw.Draw(image).text(centre, fill(content, 9), "black", _font(style, side / 7), "mm", align="center")
    else:
        drawing = Image.fromarray(content).resize((side, side), Image.Resampling.LANCZOS)
        image.paste(ImageChops.multiply(image.crop((x, y, x + side, y + side)), drawing), (x, y))


def _draw_labels(image: Image.Image, boxes: list[Box], cols: int, style: Style) -> list[str | None]:
    if style.label is None:
        return [None] * len(boxes)
    first = style.label.strip("().")
    order = sorted(range(len(boxes)), key=lambda k: k % cols if style.labels_run_down else k)
    names = [RUNS[first][order.index(k)] for k in range(len(boxes))]
    dx, dy, height, anchor = {
        "above": (0.5, -0.13, 0.15, "mm"),
        "below": (0.5, 1.13, 0.15, "mm"),
        "left": (-0.06, 0.5, 0.15, "rm"),
        "corner": (0.04, 0.08, 0.1, "lm"),
    }[style.label_at]
    for name, (x, y, side, _) in zip(names, boxes, strict=True):
        place, font = (x + dx * side, y + dy * side), _font(style, height * side)
        ImageDraw.Draw(image).text(place, style.label.replace(first, name), "black", font, anchor)
    return list(names)


def _in_browser(sheet: Sheet, side: int, style: Style) -> Sheet:
    """The sheet as a card on a web page, with an address bar and buttons."""
    width, height = sheet.image.size
    page = Image.new("RGB", (width + 2 * side, height + 2 * side), "#f0f2f5")
    page.paste(sheet.image, (side, side))
    draw, font, unit = ImageDraw.Draw(page), _font(style, side / 8), side // 8
    draw.rectangle((0, 0, page.width, 4 * unit), "#30394a")
    draw.rounded_rectangle((side, unit, page.width - side, 3 * unit), unit, "white")
    draw.text((side + unit, 2 * unit), "example.org/practice/matrices", "#333", font, "lm")
    for name, x in (("Back", side), ("Next", width)):
        draw.rounded_rectangle((x, height + 10 * unit, x + side, height + 13 * unit), unit // 2, "#2d6cdf")
        draw.text((x + side / 2, height + 11.5 * unit), name, "white", font, "mm")
    return Sheet(page, _shifted(sheet.cells, side, side), _shifted(sheet.options, side, side), sheet.labels)


def _font(style: Style, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{style.font}.ttf"), size)
