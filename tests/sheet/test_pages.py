"""What web pages and books put around a puzzle is not taken for part of it."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from autorel_common.errors import NoPuzzleError, SeveralPuzzlesError
from autorel_lab.composed.parts import HOLLOW
from autorel_lab.sheets import Block, Item, Labels, Style, compose, random_style

PROSE = "Look at the figures below, and decide which of the pieces belongs in the space."
ROOMY = 0.3, 0.3, 0.3, 1


def test_buttons_are_no_options(bench):
    page = bench.sheet(Style(margins=ROOMY), options=[]).image
    for x, word in (185, "Back"), (325, "Next"):
        ImageDraw.Draw(page).rounded_rectangle((x, page.height - 95, x + 100, page.height - 55), 6, "#2563eb")
        ImageDraw.Draw(page).text((x + 50, page.height - 75), word, "white", anchor="mm", font_size=17)
    assert bench.cut(page).shape == (3, 3, 9, 0)


def test_a_pad_of_question_numbers_is_no_set_of_options(bench):
    sheet = bench.sheet(Style(options=Block(None, labels=Labels()), option_cols=3))
    page = ImageOps.expand(sheet.image, (300, 0, 0, 0), "white")
    draw = ImageDraw.Draw(page)
    for k in range(30):
        x, y = 20 + k % 5 * 42, 60 + k // 5 * 42
        draw.rounded_rectangle((x, y, x + 36, y + 36), 4, None, "grey")
        draw.text((x + 18, y + 18), str(k + 1), "black", anchor="mm", font_size=15)
    cut = bench.cut(page)
    assert cut.labels == list("ABCDEF")
    assert bench.misfit(cut) <= 2.5


def test_a_paragraph_is_no_row_of_options(bench):
    page = bench.sheet(Style(options=Block(None), option_cols=3, margins=ROOMY)).image
    for line in range(4):
        ImageDraw.Draw(page).text((20, page.height - 130 + 22 * line), PROSE, "black", font_size=15)
    assert bench.cut(page).shape == (3, 3, 9, 6)


def test_black_figures_show_on_a_pure_colour(bench):
    drawings = [bench.figure(k, paint=HOLLOW) for k in range(14)]
    page = bench.sheet(cells=[*drawings[:8], None], options=drawings[8:]).image
    assert bench.cut(ImageChops.multiply(page, Image.new("RGB", page.size, "yellow"))).shape == (3, 3, 9, 6)


@pytest.mark.parametrize("degrees", [90, -90])
def test_a_page_on_its_side_is_set_upright(bench, degrees):
    cut = bench.cut(bench.sheet().image.rotate(degrees, expand=True))
    assert (cut.shape, cut.labels) == ((3, 3, 9, 6), list("ABCDEF"))
    assert bench.misfit(cut) <= 2.5


def test_a_series_on_its_side_is_seldom_set_upside_down(bench):
    item = Item([*bench.known[:4], None], 5, bench.offered, 1)
    pages = (compose(item, random_style(Random(seed), item)).image for seed in range(8))
    shapes = [bench.cut(page.rotate(90 + 180 * k, expand=True)).shape for k, page in enumerate(pages)]
    assert shapes.count((1, 5, 5, 6)) >= 7


@pytest.mark.parametrize("axis", [0, 1])
def test_two_puzzles_on_a_page_are_both_found(bench, axis):
    sheets = [bench.sheet(Style(options=Block(labels=Labels(first)), margins=(0.6,) * 4)).image for first in "A1"]
    page = np.concatenate(sheets, axis)
    with pytest.raises(SeveralPuzzlesError, match="2 puzzles"):
        bench.cut(page)
    assert [bench.cut(page, puzzle=number).labels[1] for number in (1, 2)] == ["B", "2"]


def scattered(bench, rng):
    page = Image.new("RGB", (700, 700), "white")
    for picture in bench.pictures(bench.figure(k, rng.uniform(0.12, 0.3)) for k in range(14)):
        layer = Image.new("RGB", page.size, "white")
        layer.paste(Image.fromarray(picture), (rng.randrange(580), rng.randrange(580)))
        page = ImageChops.darker(page, layer)
    return page


def gallery(bench, rng):
    """A row of pictures on a page, with nothing that they could answer."""
    item = Item([], 1, bench.offered, 1)
    return compose(item, random_style(rng, item._replace(cells=[*bench.known, None], cols=3))).image


def keyboard(bench, rng):
    side = rng.randint(50, 80)
    page = Image.new("RGB", (12 * side, 8 * side), "white")
    for row, keys in enumerate(["qwertyuiop", "asdfghjkl", "zxcvbnm"]):
        for col, key in enumerate(keys):
            x, y, half = (col + 1.5) * side, (row + 3) * side, 0.44 * side
            ImageDraw.Draw(page).rectangle((x - half, y - half, x + half, y + half), None, "grey")
            ImageDraw.Draw(page).text((x, y), key, "black", anchor="mm", font_size=side / 3)
    return page


def album(bench, rng):
    """Rows of photos, with no gap among them."""
    page, cols = Image.new("RGB", (800, 600), "white"), rng.randint(4, 5)
    for k in range(3 * cols):
        photo = Image.frombytes("RGB", (3, 3), rng.randbytes(27)).resize((115, 115), Image.BICUBIC)
        page.paste(photo, (50 + k % cols * 140, 60 + k // cols * 170))
    return page


@pytest.mark.parametrize(("draw", "least"), [(scattered, 9), (gallery, 7), (keyboard, 9), (album, 8)])
def test_other_pages_are_no_puzzle(bench, draw, least):
    refused = 0
    for seed in range(10):
        try:
            bench.cut(draw(bench, Random(seed)))
        except NoPuzzleError:
            refused += 1
    assert refused >= least
