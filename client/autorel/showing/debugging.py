"""The debug picture: where the cells were cut, and a card for each with its objects, their traits and categories."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

import matplotlib
from PIL import Image, ImageDraw, ImageFont, ImageOps

from autorel.showing.illustration import ANSWER_COLOUR, GAP, KEY_COLOUR, OPTIONS_IN_A_ROW, Layout, lay_out, outline
from autorel.showing.wording import headline
from autorel_common.encoding import Entity, Hierarchy
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Reply

SIDE = 216
"""Pixels of each of a card's two copies of its cell."""
PAD = 8
CARD_WIDTH = 2 * SIDE + 3 * PAD
OVERVIEW_SIZE = (3 * CARD_WIDTH - 2 * GAP, 720)
FONT_SIZE = 13
LINE_HEIGHT = 18
LETTERS_IN_A_LINE = 53
MOST_LINES = 40
"""In one card, which keeps the picture of a crowded puzzle to a size that opens."""
FADE = 0.45
"""How far a cell is faded to white, so that the outlines stand out."""
INKS = ("#c4001d", "#0057c2", "#00752d", "#9b1fb0", "#a85400", "#00707d", "#d1006f", "#4f4fd0")


class Line(NamedTuple):
    text: str
    ink: str = "black"


Numbered = tuple[int, str, Entity]
"""An object with its number in its cell, and its ink."""


def debug_picture(puzzle: Pictures | Puzzle | None, reply: Reply) -> Image.Image:
    """A symbolic puzzle's cards have words alone."""
    hierarchy, observation = reply.hierarchy, reply.observation
    if hierarchy is None or (isinstance(puzzle, Pictures) and observation is None):
        raise ValueError(
            'The debug picture needs the stages\' outputs: solve with include=["observation", "hierarchy"].'
        )
    hierarchy = _cited(hierarchy, reply)
    titles, top = _titles(hierarchy, reply), [_written(_summary(hierarchy, reply))]
    if isinstance(puzzle, Pictures) and observation:
        layout = lay_out(puzzle, reply)
        top.append(_overview(layout, hierarchy))
        places = [*layout.cells.values(), *layout.options.values()]
        crops = [layout.picture.crop(bounds).resize((SIDE, SIDE), Image.Resampling.LANCZOS) for bounds in places]
        seen = enumerate(zip(titles, crops, strict=True), 1)
        cards = [_drawn_card(title, crop, _objects(hierarchy, n), hierarchy) for n, (title, crop) in seen]
    else:
        cards = [
            _written([Line(title), *(_described(each, hierarchy) for each in _objects(hierarchy, n))])
            for n, title in enumerate(titles, 1)
        ]
    framed = [ImageOps.expand(card, 1, "silver") for card in cards]
    size = hierarchy.rows * hierarchy.cols
    rows = [top, *_in_rows(framed[:size], hierarchy.cols), *_in_rows(framed[size:], OPTIONS_IN_A_ROW)]
    return _stacked(rows)


def _titles(hierarchy: Hierarchy, reply: Reply) -> list[str]:
    titles = [f"ROW {row + 1}, COLUMN {col + 1}" for row in range(hierarchy.rows) for col in range(hierarchy.cols)]
    titles[hierarchy.blank - 1] += ": the blank"
    for option, caption in zip(reply.options, hierarchy.options, strict=True):
        label = f", labelled {option.label}" if option.label else ""
        words = f", reads “{caption.text}”" if caption.text else ""
        breaks = f", breaks {' '.join(map(str, option.breaks))}" if option.breaks else ""
        titles.append(f"OPTION {option.index}{label}{words}: score {option.score:g}{breaks}")
    return titles


def _summary(hierarchy: Hierarchy, reply: Reply) -> list[Line]:
    categories = [Line(f"c{each.id} {each.name} ({len(each.objects)})") for each in hierarchy.categories]
    rules = [Line(f"{rule.id}. {rule.text} ({rule.bits:g} bits)") for rule in reply.rules]
    return [Line(headline(reply)), Line(""), Line("CATEGORIES"), *categories, Line(""), Line("RULES"), *rules]


def _overview(layout: Layout, hierarchy: Hierarchy) -> Image.Image:
    """The whole picture, with the boxes of its cells and options."""
    picture = ImageOps.contain(layout.picture, OVERVIEW_SIZE, Image.Resampling.LANCZOS)
    scale = picture.width / layout.picture.width
    picture = ImageOps.expand(picture, GAP, "white")
    names = {index: "blank" if index == hierarchy.blank else f"{index}" for index in layout.cells}
    labels = {n: f"{n}: {each.label}" if each.label else f"{n}" for n, each in enumerate(hierarchy.options, 1)}
    for places, captions, colour in ((layout.cells, names, ANSWER_COLOUR), (layout.options, labels, KEY_COLOUR)):
        for index, (left, top, right, bottom) in places.items():
            outline(picture, (left * scale, top * scale, right * scale, bottom * scale), captions[index], colour)
    return picture


def _objects(hierarchy: Hierarchy, cell: int) -> list[Numbered]:
    objects = [each for each in hierarchy.objects if each.cell == cell]
    return [(number, ink, each) for (number, each), ink in zip(enumerate(objects, 1), cycle(INKS), strict=False)]


def _drawn_card(title: str, crop: Image.Image, objects: list[Numbered], hierarchy: Hierarchy) -> Image.Image:
    """The cell twice, with its figures and with its parts."""
    figures, parts = ([each for each in objects if (each[2].view == "figures") == wanted] for wanted in (True, False))
    copies = [_outlined(crop, figures, "figures"), _outlined(crop, parts, "parts")]
    lines = [_described(each, hierarchy) for each in objects]
    return _stacked([[_written([Line(title)])], [_stacked([copies], PAD)], [_written(lines)]], 0)


def _cited(hierarchy: Hierarchy, reply: Reply) -> Hierarchy:
    """Of the many parts and categories of a second look, only those that a rule is about."""
    parts, names = {number for rule in reply.rules for number in rule.objects}, {rule.category for rule in reply.rules}
    objects = [each for each in hierarchy.objects if each.view in ("figures", "given") or each.id in parts]
    categories = [each for each in hierarchy.categories if each.name in names or not reply.reading]
    return hierarchy.model_copy(update={"objects": objects, "categories": categories})


def _described(numbered: Numbered, hierarchy: Hierarchy) -> Line:
    """In a picture a value tells its trait, unless it is a number. A symbolic puzzle's values may be anything."""
    number, ink, entity = numbered
    traits = [v if entity.box and isinstance(v, str) else f"{trait} {v}" for trait, v in entity.traits.items()]
    categories = " ".join(f"c{each.id}" for each in hierarchy.categories if entity.id in each.objects)
    return Line(f"{number} {', '.join(traits)} [{categories}]".removesuffix(" []"), ink)


def _outlined(crop: Image.Image, objects: Iterable[Numbered], name: str) -> Image.Image:
    copy = Image.blend(crop, Image.new("RGB", crop.size, "white"), FADE)
    draw = ImageDraw.Draw(copy)
    draw.text((SIDE - PAD, SIDE - PAD), name, "grey", _font(), "rs", stroke_width=2, stroke_fill="white")
    tags: list[tuple[float, float]] = []
    for number, ink, entity in objects:
        left, top, width, height = (SIDE * share for share in entity.box or (0, 0, 1, 1))
        draw.rectangle((left - 2, top - 2, left + width + 2, top + height + 2), outline=ink, width=2)
        x, y = max(left, 0), max(top, 0)
        while any(abs(x - a) < LINE_HEIGHT and abs(y - b) < FONT_SIZE for a, b in tags):
            x += LINE_HEIGHT  # boxes often share a corner
        tags.append((x, y))
        draw.rectangle((x - 2, y - 2, x + _font().getlength(str(number)) + 2, y + FONT_SIZE), ink)
        draw.text((x, y - 2), str(number), "white", _font())
    return copy


def _written(lines: Iterable[Line]) -> Image.Image:
    wrapped = (
        Line(text, line.ink)
        for line in lines
        for text in wrap(line.text, LETTERS_IN_A_LINE, subsequent_indent="  ") or [""]
    )
    shown = list(islice(wrapped, MOST_LINES))
    shown += [Line("…")] if next(wrapped, None) else []
    picture = Image.new("RGB", (CARD_WIDTH, len(shown) * LINE_HEIGHT + PAD), "white")
    for row, line in enumerate(shown):
        ImageDraw.Draw(picture).text((PAD, PAD / 2 + row * LINE_HEIGHT), line.text, line.ink, _font())
    return picture


def _in_rows(cards: Sequence[Image.Image], length: int) -> list[Sequence[Image.Image]]:
    return [cards[start : start + length] for start in range(0, len(cards), length)]


def _stacked(rows: Sequence[Sequence[Image.Image]], gap: int = 2 * PAD) -> Image.Image:
    """Rows of pictures of any size, with a gap between and around them."""
    widths = [sum(each.width + gap for each in row) for row in rows]
    heights = [max(each.height for each in row) + gap for row in rows]
    sheet, top = Image.new("RGB", (max(widths) + gap, sum(heights) + gap), "white"), gap
    for row, height in zip(rows, heights, strict=True):
        left = gap
        for picture in row:
            sheet.paste(picture, (left, top))
            left += picture.width + gap
        top += height
    return sheet


@cache
def _font() -> ImageFont.FreeTypeFont:
    """Pillow's own font has no accents, and letters of one width make wrapping exact."""
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSansMono.ttf"), FONT_SIZE)
