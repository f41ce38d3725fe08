"""Matrix, blank, options and labels are found however the sheet is laid out."""

from random import Random

import numpy as np
import pytest
from PIL import ImageDraw

from autorel_common.errors import AutorelError
from autorel_lab.composed import composed_item
from autorel_lab.drawing.marks import Pen
from autorel_lab.sheets import Block, Card, Labels, Style, compose, random_style

BOX, ROUNDED, TILE, TAB = Card(), Card("rounded"), Card(fill="#e4e9f2", line=None), Card("tab")
BARE = Block(None)
FRAMES = {"box": Block(), "table": Block(gap=0), "none": BARE}


def labelled(card=BOX, *labels, **more):
    return Block(card, labels=Labels(*labels), **more)


STYLES = {
    "boxes": Style(),
    "table": Style(Block(gap=0), labelled(BOX, "1", gap=0), "empty", option_cols=6),
    "rules": Style(Block(None, 0, ruled=True), labelled(BOX, "A", "corner", 0.11), option_cols=3),
    "rounded": Style(Block(ROUNDED), labelled(ROUNDED, "(a)", "left")),
    "dashed": Style(Block(Card(dashed=True)), labelled(Card(dashed=True)), option_cols=6),
    "tiles": Style(Block(TILE), labelled(TILE, "1.", "above")),
    "frameless": Style(BARE, labelled(None), option_cols=3),
    "frameless, centred": Style(BARE, BARE, option_cols=5, centred=True),
    "cut out": Style(Block(None, board=BOX), labelled(TAB, "1", aspect=1.3), "empty", TAB, option_cols=3),
    "frameless with a grey blank": Style(BARE, labelled(None), "empty", Card(fill="#cccccc", line=None)),
    "smaller options": Style(BARE, option_scale=0.7, blank="empty"),
    "larger cards": Style(options=labelled(Card("rounded", shadow=True, fill="#ffffff"), zoom=0.7), option_scale=1.3),
    "on a dark board": Style(Block(Card(fill="#ffffff", line=None), board=Card(fill="#22262e")), option_scale=0.8),
    "coloured cells above white options": Style(Block(Card(fill="#ffe9a8")), labelled(None)),
    "beside": Style(options=Block(labels=Labels("1", run_down=True)), options_at="right", option_cols=2),
    "above": Style(options_at="above", option_cols=5, centred=True),
    "badges": Style(options=Block(labels=Labels(badge=Card("round", "#224466", None))), option_cols=6),
    "radio buttons": Style(options=Block(None, labels=Labels(radio=True)), option_cols=6),
    "web page": Style(furniture=1, margins=(2.5, 1.5, 0.6, 1.2)),
    "frameless web page": Style(BARE, labelled(None), furniture=2, margins=(0.6, 1.5, 0.6, 1.2), option_cols=6),
    "dark": Style(
        Block(Card(line="#cccccc")),
        labelled(Card(line="#cccccc")),
        background=("#14161c", "#14161c"),
        print_colour="#eeeeee",
        pen=Pen("#ffffff", "#14161c"),
    ),
}


def centres(boxes):
    return np.array([(x + width / 2, y + height / 2) for x, y, width, height in boxes])


UNCLEAN = {"coloured cells above white options": "scaled wrongly"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.xfail(reason=UNCLEAN[name])] if name in UNCLEAN else []) for name in STYLES],
)
def test_each_style_is_cut_in_register(bench, name):
    sheet = bench.sheet(STYLES[name])
    cut = bench.cut(sheet.image)
    assert cut.shape == (3, 3, 9, 6)
    assert cut.labels == sheet.labels
    assert bench.misfit(cut) <= 2.5
    assert np.abs(centres(cut.boxes) - centres(sheet.cells + sheet.options)).max() <= 17


def test_most_random_items_in_random_styles_are_cut_right(bench):
    def is_right(seed):
        item = composed_item(f"layout test {seed}")
        try:
            rows, cols, *rest = bench.cut(compose(item, random_style(Random(seed), item)).image).shape
        except AutorelError:
            return False
        return (rows * cols, *rest) == (len(item.cells), item.cells.index(None) + 1, len(item.options))

    assert sum(map(is_right, range(40))) >= 36


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    ("rows", "cols", "blank", "count"), [(2, 2, 4, 2), (1, 5, 5, 5), (2, 3, 1, 4), (3, 3, 5, 12), (4, 4, 16, 8)]
)
def test_other_grids(bench, frame, rows, cols, blank, count):
    cells = [None if k == blank else bench.figure(k) for k in range(1, rows * cols + 1)]
    style = Style(FRAMES[frame], labelled(BOX, "1"), option_cols=6)
    sheet = bench.sheet(style, cells, [bench.figure(k) for k in range(count)], cols)
    cut = bench.cut(sheet.image)
    assert (cut.shape, cut.labels) == ((rows, cols, blank, count), sheet.labels)


def test_the_largest_grid_with_the_most_options(bench):
    cells = [None if k == 99 else bench.figure(k) for k in range(100)]
    sheet = bench.sheet(Style(options=Block(), option_cols=6, side=64), cells, cells[:12], 10)
    assert bench.cut(sheet.image).shape == (10, 10, 100, 12)


def test_a_matrix_may_have_no_options(bench):
    assert bench.cut(bench.sheet(options=[]).image).shape == (3, 3, 9, 0)


@pytest.mark.parametrize(("sign", "blank"), [("question", 4), ("badge", 4), ("empty", 7)])
def test_the_blank_is_the_marked_cell_or_else_the_last_empty_one(bench, sign, blank):
    cells = [*bench.known[:3], None, *bench.known[3:5], [], *bench.known[5:7]]
    assert bench.cut(bench.sheet(Style(blank=sign), cells).image).shape == (3, 3, blank, 6)


@pytest.mark.parametrize("frame", ["box", "none"])
def test_an_option_may_be_words(bench, frame):
    sheet = bench.sheet(Style(options=FRAMES[frame], option_cols=5), options=[*bench.offered[:4], "None of these"])
    assert [caption.says_none for caption in bench.cut(sheet.image).captions] == [False] * 4 + [True]


@pytest.mark.parametrize(("line", "labels"), [("None of these", "ABCDE"), ("Choose one answer", "ABCD")])
def test_a_line_below_the_options_is_one_if_it_says_that_none_fits(bench, line, labels):
    sheet = bench.sheet(Style(margins=(0.3, 0.3, 0.3, 0.8)), options=bench.offered[:4])
    x, y, _, side = sheet.options[0]
    ImageDraw.Draw(sheet.image).text((x, y + side + 60), line, "black", font_size=24)
    captions = bench.cut(sheet.image).captions
    assert [(caption.label, caption.says_none) for caption in captions] == [(it, it == "E") for it in labels]


@pytest.mark.parametrize("frame", ["box", "none"])
def test_an_analogy_on_one_line_has_two_rows(bench, frame):
    sheet = bench.sheet(Style(FRAMES[frame], link=":", one_line=True), [*bench.known[:3], None], bench.offered[:4], 2)
    cut = bench.cut(sheet.image)
    assert cut.shape == (2, 2, 4, 4)
    assert bench.misfit(cut, bench.known[:3] + bench.offered[:4]) <= 4


@pytest.mark.parametrize("frame", FRAMES)
def test_a_series_without_a_blank_asks_for_the_next_figure(bench, frame):
    style = Style(FRAMES[frame], blank="absent", option_cols=5)
    cut = bench.cut(bench.sheet(style, [*bench.known[:4], None], bench.offered[:5], 5).image)
    assert cut.shape == (1, 5, 5, 5)
    assert bench.misfit(cut, bench.known[:4] + bench.offered[:5]) <= 3


def test_options_may_adjoin_the_matrix(bench):
    cut = bench.cut(bench.sheet(Style(options=Block(), option_cols=3, distance=0.1)).image)
    assert cut.shape == (3, 3, 9, 6)
    assert bench.misfit(cut) <= 1.5
