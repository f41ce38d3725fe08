"""Pages for the layout network: whole puzzles, halves of one, two at once, or none, as worn as real ones."""

from dataclasses import replace
from random import Random
from string import ascii_lowercase
from textwrap import fill
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from autorel_lab.composed import composed_item
from autorel_lab.composed.parts import SQUARE, shape
from autorel_lab.composed.wallpapers import tiles, wallpaper
from autorel_lab.drawing.marks import Drawing, Mark, moved
from autorel_lab.puzzles import make_puzzle
from autorel_lab.sheets import Item, compose, random_style
from autorel_lab.sheets.sheet import Slot
from autorel_observer.layout.network import SIDE, network_input
from autorel_observer.panels import Pixels

LONGEST = 480
WORDS = ("None of these", "No answer is correct", "I don't know")
KINDS = {"sheet": 78, "matrix": 13, "options": 2, "two": 3, "nothing": 5, "other": 3}
ON_ITS_SIDE = 0.05


class Truth(NamedTuple):
    slot: Slot
    is_option: bool
    is_blank: bool
    is_analogy: bool


class Page(NamedTuple):
    pixels: Pixels
    boxes: list[Truth]


def random_page(rng: Random) -> Page:
    (kind,) = rng.choices(list(KINDS), list(KINDS.values()))
    if kind == "other":
        return Page(_other_picture(rng), [])
    if kind != "two":
        return _page(rng, kind)
    first, second = _page(rng, "sheet"), _page(rng, "sheet")
    (height, width, _), (more_height, more_width, _) = first.pixels.shape, second.pixels.shape
    offset = complex(width, 0) if height > width else complex(0, height)
    size = max(width, int(offset.real) + more_width), max(height, int(offset.imag) + more_height)
    both = Image.new("RGB", size, tuple(first.pixels[-1, -1]))
    both.paste(Image.fromarray(first.pixels))
    both.paste(Image.fromarray(second.pixels), (int(offset.real), int(offset.imag)))
    return Page(np.array(both), first.boxes + [box._replace(slot=box.slot.moved(1, offset)) for box in second.boxes])


def _page(rng: Random, kind: str) -> Page:
    item = _item(rng, kind)
    style = random_style(rng, item)
    if kind in ("matrix", "options"):
        item = item._replace(options=[]) if kind == "matrix" else item._replace(cells=[], surround=None)
        style = replace(style, furniture=None, margins=(rng.choice([0, 0.02, 0.05, 0.15, 0.3]),) * 4)
    if kind == "nothing":  # at most a lone picture or two amid the furniture
        item = Item([], 1, item.options[: rng.choice([1, 1, 2])], 1)
        margins = (rng.uniform(0.3, 3), rng.uniform(1, 3), rng.uniform(0.3, 3), rng.uniform(1, 3))
        style = replace(
            style, furniture=rng.getrandbits(32), margins=margins, options=replace(style.options, labels=None)
        )
    sheet = compose(item, style, LONGEST)
    is_series = len(item.cells) == item.cols > 1 and item.cells[-1] is None
    is_unseen = style.blank == "absent" or (is_series and style.blank == "empty" and not sheet.cell_slots[-1].framed)
    cells = [
        Truth(slot, False, cell is None, style.one_line)
        for slot, cell in zip(sheet.cell_slots, item.cells, strict=True)
    ]
    boxes = cells[: len(cells) - is_unseen] + [Truth(slot, True, False, False) for slot in sheet.option_slots]
    return Page(np.array(sheet.image), [] if kind == "nothing" else boxes)


def _other_picture(rng: Random) -> Pixels:
    """Clouds of any grain, with lines of words or scattered figures on them or on white."""
    noise, size = np.random.default_rng(rng.getrandbits(32)), (rng.randint(240, LONGEST), rng.randint(240, LONGEST))
    grain, kind = round(2 ** rng.uniform(1, 9)), rng.choice(["clouds", "words", "figures"])
    clouds = cv2.resize(noise.integers(0, 256, (grain, grain, 3), np.uint8), size, interpolation=cv2.INTER_CUBIC)
    image = Image.fromarray(clouds) if kind == "clouds" or rng.random() < 0.1 else Image.new("RGB", size, "white")
    if kind == "words":
        words = ["".join(rng.choices(ascii_lowercase + "?123", k=rng.randint(1, 8))) for _ in range(600)]
        text = fill(" ".join(words[: rng.randint(20, 600)]), rng.randint(25, 90))
        ImageDraw.Draw(image).text((15, 15), text, "black", spacing=rng.randint(2, 14), font_size=rng.randint(9, 24))
    if kind == "figures":
        lone = _page(rng, "options")
        for slot, *_ in rng.choices(lone.boxes, k=rng.randint(2, 16)):
            start, end = slot.centre - slot.size / 2, slot.centre + slot.size / 2
            figure = Image.fromarray(lone.pixels).crop((start.real, start.imag, end.real, end.imag))
            figure.thumbnail((rng.randint(30, 130),) * 2)
            image.paste(figure, (rng.randrange(size[0] - 40), rng.randrange(size[1] - 40)))
    return np.array(image)


def _item(rng: Random, kind: str) -> Item:
    item = make_puzzle(rng.getrandbits(32)).item() if rng.random() < 0.02 else composed_item(rng.getrandbits(62))
    if rng.random() < (0.3 if kind == "matrix" else 0.1):
        item = rng.choice([wallpaper, wallpaper, tiles])(rng, rng.randint(4, 6))
    if rng.random() < 0.012 and not (item.surround or item.seamless):
        rows, cols = rng.choice([(rng.randint(5, 10),) * 2, (rng.randint(2, 6), rng.randint(4, 10))])
        cells = rng.choices([cell for cell in item.cells if cell is not None], k=rows * cols - 1)
        item = item._replace(cells=[*cells, None], cols=cols)
    if rng.random() < 0.08 and not (item.surround or item.seamless):  # two large figures in a cell are one cell
        item = _doubled(rng, item)
    if rng.random() < 0.06 and not (item.surround or item.seamless):  # a box that every drawing has is not its frame
        box = shape(SQUARE, 0.64)
        item = item._replace(
            cells=[cell and [box, *cell] for cell in item.cells], options=[[box, *each] for each in item.options]
        )
    if rng.random() < 0.03:
        item = item._replace(options=[*item.options, *rng.sample(WORDS, rng.randint(1, 2))])
    if rng.random() < 0.04 and not item.surround:
        item = item._replace(options=[[], *item.options[1:]][:: rng.choice([1, -1])])
    return item


def _doubled(rng: Random, item: Item) -> Item:
    way, drawings = (
        rng.choice([0.25, 0.25j]),
        [each for each in (*item.cells, *item.options) if each and not isinstance(each, str)],
    )

    divider = [Mark((2j * way, -2j * way), False)] * rng.randrange(2)

    def pair() -> Drawing:
        return divider + [
            mark for side in (way, -way) for mark in moved(rng.choice(drawings), rng.uniform(0.3, 0.58), side)
        ]

    return item._replace(
        cells=[None if cell is None else pair() for cell in item.cells], options=[pair() for _ in item.options]
    )


def seen(rng: Random, page: Page, close: bool) -> tuple[Pixels, list[Truth], int]:
    """As the network gets it, with its boxes and its quarter turns. A `close` view shows little but the puzzle."""
    pixels, boxes = _framed(rng, page, close)
    turn = rng.choice([1, 2]) if boxes and rng.random() < ON_ITS_SIDE else 0
    square, scale, shift = network_input(np.ascontiguousarray(np.rot90(_worn(rng, pixels), (0, 1, -1)[turn])))

    def placed(slot: Slot) -> Slot:
        points = (
            complex(each.real * scale[0], each.imag * scale[1])
            for each in (slot.centre, slot.size, slot.label_centre, slot.label_size)
        )
        centre, size, label_centre, label_size = points
        return Slot(centre, size, slot.framed, slot.label, label_centre, label_size).moved(1, complex(*shift))

    there = [box._replace(slot=placed(box.slot)) for box in boxes]
    return square, [box for box in there if 0 < box.slot.centre.real < SIDE and 0 < box.slot.centre.imag < SIDE], turn


def _framed(rng: Random, page: Page, close: bool) -> Page:
    """Cropped and a little askew."""
    size = np.array(page.pixels.shape[1::-1], float)
    start, end = np.zeros(2), size
    if close and len(page.boxes) > 1 and sum(not box.is_option for box in page.boxes) != 1:
        corners = np.array([box.slot.centre + side * box.slot.size / 2 for box in page.boxes for side in (-1, 1)])
        xy, room = np.stack([corners.real, corners.imag], 1), page.boxes[0].slot.size.imag * rng.choice([0.1, 0.7, 0.7])
        start = np.maximum(xy.min(0) - room * np.array([rng.uniform(0.3, 1), rng.uniform(0.3, 1)]), 0)
        end = np.minimum(xy.max(0) + room * np.array([rng.uniform(0.3, 1), rng.uniform(0.3, 1)]), size)
    view = cv2.getRotationMatrix2D(((start + end) / 2).tolist(), rng.gauss(0, 1.2) * (rng.random() < 0.15), 1)
    view[:, 2] -= np.rint(start)
    pixels = cv2.warpAffine(
        page.pixels, view, np.rint(end - start).astype(int).tolist(), borderMode=cv2.BORDER_REPLICATE
    )
    shifts = [complex(*view @ (box.slot.centre.real, box.slot.centre.imag, 1)) - box.slot.centre for box in page.boxes]
    return Page(
        np.asarray(pixels),
        [box._replace(slot=box.slot.moved(1, by)) for box, by in zip(page.boxes, shifts, strict=True)],
    )


def _worn(rng: Random, pixels: Pixels) -> Pixels:
    noise = np.random.default_rng(rng.getrandbits(32))
    worn = pixels.astype(np.float32)
    if rng.random() < 0.12 and np.median(pixels) > 230:  # a photocopy
        grey = cv2.GaussianBlur(worn.mean(2), (0, 0), 0.7) + noise.normal(0, 7, worn.shape[:2])
        worn = np.repeat(np.clip((grey - rng.uniform(170, 215)) * 4 + 128, 0, 255)[..., None], 3, 2)
    if rng.random() < 0.08 and np.median(pixels) > 230:  # ink that has run
        worn[:] = cv2.GaussianBlur(cv2.erode(worn, np.ones((rng.randint(2, 3),) * 2, np.uint8)), (0, 0), 0.8)
    if rng.random() < 0.15:  # uneven light
        worn = (
            worn
            * cv2.resize(noise.uniform(0.75, 1, (3, 3)), pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)[..., None]
        )
    return worn.clip(0, 255).astype(np.uint8)
