"""Puts drawings, frames and print together."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import fill

from PIL import Image, ImageChops, ImageOps
from PIL.ImageDraw import ImageDraw

from autorel_common.base import Box
from autorel_lab.sheets.frames import draw_border, draw_frames
from autorel_lab.sheets.lettering import draw_labels, font
from autorel_lab.sheets.placing import planned, shifted
from autorel_lab.sheets.sheet import Sheet
from autorel_lab.sheets.style import Style
from autorel_observer.panels import Pixels

LETTERS_A_LINE = 9
"""Of an option that is words."""


def compose(cells: Sequence[Pixels | None], cols: int, options: Sequence[Pixels | str], style: Style) -> Sheet:
    """Draws square RGB cells, of which the blank is None, and the options, which may be words."""
    side = next(len(cell) for cell in cells if cell is not None)
    plan = planned(len(cells), cols, len(options), side, style)
    image = Image.new("RGB", plan.size, "white")
    _draw_matrix(image, cells, plan.cells, style)
    labels = _draw_options(image, options, plan.options, style)
    if style.title:
        ImageDraw(image).text((side / 2, side / 5), style.title, "black", font(style.font, side / 7))
    sheet = Sheet(image, plan.cells, plan.options, labels)
    if style.browser:
        sheet = _in_browser(sheet, side, style)
    return replace(sheet, image=ImageOps.invert(sheet.image)) if style.dark else sheet


def _draw_matrix(image: Image.Image, cells: Sequence[Pixels | None], boxes: list[Box], style: Style) -> None:
    draw = ImageDraw(image)
    draw_frames(draw, boxes, style.frame, style)
    for cell, box in zip(cells, boxes, strict=True):
        x, y, side, _ = box
        if cell is not None:
            _paste(image, cell, box)
        elif style.blank == "question":
            draw.text((x + side / 2, y + side / 2), "?", "#444", font(style.font, side / 2), "mm")
        elif style.blank == "cut-out":
            draw_frames(draw, [box], style.option_frame, style)
    if style.border:
        draw_border(draw, boxes, style)


def _draw_options(
    image: Image.Image, options: Sequence[Pixels | str], boxes: list[Box], style: Style
) -> list[str | None]:
    """Returns their labels."""
    draw = ImageDraw(image)
    draw_frames(draw, boxes, style.option_frame, style)
    for option, box in zip(options, boxes, strict=True):
        x, y, side, _ = box
        if isinstance(option, str):
            words, middle = fill(option, LETTERS_A_LINE), (x + side / 2, y + side / 2)
            draw.text(middle, words, "black", font(style.font, side / 7), "mm", align="center")
        else:
            _paste(image, option, box)
    return draw_labels(draw, boxes, style)


def _paste(image: Image.Image, pixels: Pixels, box: Box) -> None:
    """Its white lets a tint or a rule show through."""
    x, y, side, _ = box
    drawing = Image.fromarray(pixels).resize((side, side), Image.Resampling.LANCZOS)
    image.paste(ImageChops.multiply(image.crop((x, y, x + side, y + side)), drawing), (x, y))


def _in_browser(sheet: Sheet, side: int, style: Style) -> Sheet:
    """The sheet as a card on a web page, with an address bar and buttons."""
    width, height = sheet.image.size
    page = Image.new("RGB", (width + 2 * side, height + 2 * side), "#f0f2f5")
    page.paste(sheet.image, (side, side))
    draw, typeface, unit = ImageDraw(page), font(style.font, side / 8), side // 8
    draw.rectangle((0, 0, page.width, 4 * unit), "#30394a")
    draw.rounded_rectangle((side, unit, page.width - side, 3 * unit), unit, "white")
    draw.text((side + unit, 2 * unit), "example.org/practice/matrices", "#333", typeface, "lm")
    for name, x in (("Back", side), ("Next", width)):
        draw.rounded_rectangle((x, height + 10 * unit, x + side, height + 13 * unit), unit // 2, "#2d6cdf")
        draw.text((x + side / 2, height + 11.5 * unit), name, "white", typeface, "mm")
    return Sheet(page, shifted(sheet.cells, side, side), shifted(sheet.options, side, side), sheet.labels)
