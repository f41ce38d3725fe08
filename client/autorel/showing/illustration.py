"""A puzzle as one picture, with the answer outlined."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont, ImageOps

from autorel_common.base import Box
from autorel_common.pictures import Pictures
from autorel_common.solution import Reply
from autorel_observer.decoding import decode, page_at
from autorel_observer.page import Page

ANSWER_COLOUR = "#0072b2"
KEY_COLOUR = "#e69f00"
"""Blue and orange, which colour-blind readers tell apart too."""
GAP = 28
"""Pixels between panels: room for an outline and its caption."""
OPTIONS_IN_A_ROW = 4

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Layout(NamedTuple):
    """A puzzle's picture, and where its cells and its options lie, each by its position from 1."""

    picture: Image.Image
    cells: dict[int, Bounds]
    options: dict[int, Bounds]


def illustrate(
    pictures: Pictures, reply: Reply, key: int | None = None, captions: dict[int, str] | None = None
) -> Image.Image:
    """Outlines the answer, or else the options that `captions` names, and the `key` if it is given."""
    if captions is None:
        captions = {reply.answer.index: "answer"} if reply.answer else {}
    picture, _, places = lay_out(pictures, reply)
    picture = ImageOps.expand(picture, GAP, "white")
    for option, bounds in places.items():
        if option == key:
            outline(picture, bounds, f"{option}: key", KEY_COLOUR)
        elif option in captions:
            outline(picture, bounds, captions[option], ANSWER_COLOUR)
    return picture


def lay_out(pictures: Pictures, reply: Reply) -> Layout:
    """A sheet stays as it is, and separate files are laid out as one. Cells' boxes come from the observation."""
    files = {f"file {number}": data for number, (_, data) in enumerate(pictures.files(), 1)}
    pages = decode(files, paged=bool(pictures.image))
    seen = reply.observation.cells if reply.observation else []
    if pictures.image:
        boxes = [option.box for option in reply.options] + [cell.box for cell in seen]
        pages = [page_at(pages, max((box[1] for box in boxes if box), default=0))]
    images = [page.image() for page in pages]
    split = len(images) - len(pictures.options)
    known, options = images[:split], images[split:]
    if pictures.cells:
        _, cols, blank = pictures.grid()
        known.insert(blank - 1, _question_mark(known[0].size))
        matrix, cells = _tiled(known, cols)
    else:
        matrix, cells = known[0], _boxes_on(pages[0], [cell.box for cell in seen])
    places = _boxes_on(pages[-1], [option.box for option in reply.options])
    if not options:
        return Layout(matrix, cells, places)
    choices, places = _tiled(options, min(len(options), OPTIONS_IN_A_ROW)) if options[1:] else (options[0], places)
    top = matrix.height + 2 * GAP
    sheet = Image.new("RGB", (max(matrix.width, choices.width), top + choices.height), "white")
    return Layout(sheet, _centred(sheet, matrix, cells, 0), _centred(sheet, choices, places, top))


def _centred(sheet: Image.Image, block: Image.Image, places: dict[int, Bounds], top: int) -> dict[int, Bounds]:
    """Pastes a block midway across the sheet, and returns where its places then lie."""
    left = (sheet.width - block.width) // 2
    sheet.paste(block, (left, top))
    return {index: _moved(bounds, left, top) for index, bounds in places.items()}


def _tiled(images: Sequence[Image.Image], cols: int) -> tuple[Image.Image, dict[int, Bounds]]:
    """The pictures framed, in reading order, and where each lies, by its position from 1."""
    framed = [ImageOps.expand(image, 1, "grey") for image in images]
    width, height = max(image.width for image in framed) + GAP, max(image.height for image in framed) + GAP
    sheet = Image.new("RGB", (cols * width - GAP, -(-len(images) // cols) * height - GAP), "white")
    places = {}
    for index, image in enumerate(framed):
        left, top = index % cols * width, index // cols * height
        sheet.paste(image, (left, top))
        places[index + 1] = _moved((0, 0, *image.size), left, top)
    return sheet, places


def _boxes_on(page: Page, boxes: Sequence[Box | None]) -> dict[int, Bounds]:
    """Boxes on a page, which decoding may have reduced."""
    scale, top = page.to_original[1, 1:]
    return {
        index: _moved((0, 0, box[2] / scale, box[3] / scale), box[0] / scale, (box[1] - top) / scale)
        for index, box in enumerate(boxes, 1)
        if box
    }


def _question_mark(size: tuple[int, int]) -> Image.Image:
    blank = Image.new("RGB", size, "white")
    ImageDraw.Draw(blank).text((size[0] / 2, size[1] / 2), "?", "grey", ImageFont.load_default(size[1] / 2), "mm")
    return blank


def outline(picture: Image.Image, bounds: Bounds, caption: str, colour: str) -> None:
    """Draws on a layout's picture that has been given a margin of `GAP`."""
    left, top, right, bottom = _moved(bounds, GAP, GAP)
    line = max(3, round(max(picture.size) / 250))
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(4 * line)
    draw.rectangle((left - line, top - line, right + line, bottom + line), outline=colour, width=line)
    draw.rectangle((left - line, top - 5 * line, left + font.getlength(caption) + line, top), colour)
    draw.text((left, top - line), caption, "white", font, "ls")


def _moved(bounds: Bounds, right: float, down: float) -> Bounds:
    return bounds[0] + right, bounds[1] + down, bounds[2] + right, bounds[3] + down
