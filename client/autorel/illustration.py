"""A puzzle as one picture, with the answer outlined."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont, ImageOps

from autorel_common.pictures import Pictures
from autorel_common.solution import Reply
from autorel_observer.sheet.decoding import decode
from autorel_observer.sheet.page import Page

ANSWER_COLOUR = "#0072b2"
KEY_COLOUR = "#e69f00"
"""Blue and orange, which colour-blind readers tell apart too."""
GAP = 28
"""Pixels between panels: room for an outline and its caption."""
OPTIONS_IN_A_ROW = 4

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def illustrate(pictures: Pictures, reply: Reply, key: int | None = None) -> Image.Image:
    """A sheet stays as it is, and separate files are laid out as one. `key` is outlined too, if given."""
    pages = decode({f"file {number}": data for number, (_, data) in enumerate(pictures.files(), 1)})
    if pictures.image is not None:
        picture, places = Image.fromarray(pages[0].pixels), _boxes_on(pages[0], reply)
    else:
        picture, places = _laid_out(pictures, pages, reply)
    picture = ImageOps.expand(picture, GAP, "white")
    if key in places:
        _outline(picture, places[key], "key", KEY_COLOUR)
    if reply.answer and reply.answer.index in places:
        _outline(picture, places[reply.answer.index], "answer", ANSWER_COLOUR)
    return picture


def _laid_out(pictures: Pictures, pages: list[Page], reply: Reply) -> tuple[Image.Image, dict[int, Bounds]]:
    images = [Image.fromarray(page.pixels) for page in pages]
    split = len(images) - len(pictures.options)
    matrix, options = images[:split], images[split:]
    if pictures.cells:
        _, cols, blank = pictures.grid()
        matrix.insert(blank - 1, _question_mark(matrix[0].size))
        matrix = [_tiled(matrix, cols)[0]]
    if not options:
        return matrix[0], {}
    if len(options) == 1:
        choices, places = options[0], _boxes_on(pages[-1], reply)
    else:
        choices, places = _tiled(options, min(len(options), OPTIONS_IN_A_ROW))
    top = matrix[0].height + 2 * GAP
    sheet = Image.new("RGB", (max(matrix[0].width, choices.width), top + choices.height), "white")
    left = (sheet.width - choices.width) // 2
    sheet.paste(matrix[0], ((sheet.width - matrix[0].width) // 2, 0))
    sheet.paste(choices, (left, top))
    return sheet, {index: _moved(bounds, left, top) for index, bounds in places.items()}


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


def _boxes_on(page: Page, reply: Reply) -> dict[int, Bounds]:
    """The options' boxes on a page, which decoding may have reduced."""
    scale = page.to_original[0, 0]
    return {
        option.index: _moved((0, 0, box[2] / scale, box[3] / scale), box[0] / scale, box[1] / scale)
        for option in reply.options
        if (box := option.box)
    }


def _question_mark(size: tuple[int, int]) -> Image.Image:
    blank = Image.new("RGB", size, "white")
    ImageDraw.Draw(blank).text((size[0] / 2, size[1] / 2), "?", "grey", ImageFont.load_default(size[1] / 2), "mm")
    return blank


def _outline(picture: Image.Image, bounds: Bounds, caption: str, colour: str) -> None:
    left, top, right, bottom = _moved(bounds, GAP, GAP)
    line = max(3, round(max(picture.size) / 250))
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(4 * line)
    draw.rectangle((left - line, top - line, right + line, bottom + line), outline=colour, width=line)
    draw.rectangle((left - line, top - 5 * line, left + font.getlength(caption) + line, top), colour)
    draw.text((left, top - line), caption, "white", font, "ls")


def _moved(bounds: Bounds, right: float, down: float) -> Bounds:
    return bounds[0] + right, bounds[1] + down, bounds[2] + right, bounds[3] + down
