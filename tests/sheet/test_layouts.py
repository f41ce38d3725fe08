"""Matrix, blank, options and labels are found however the sheet is laid out."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from autorel_common.errors import NoPuzzleError
from autorel_lab.sheets import Style, compose

STYLES = {
    "boxes": Style(),
    "table": Style(frame="table", option_frame="table", option_cols=6, blank="empty", label="1"),
    "pale rules": Style(frame="rules", option_frame="rules", line_colour="#e0e0e0", label_at="corner", option_cols=3),
    "loose rules": Style(frame="rules", option_frame="rules", option_cols=6),
    "rounded": Style(frame="rounded", option_frame="rounded", label="(a)", label_at="left"),
    "dashed": Style(frame="dashed", option_frame="dashed", option_cols=6),
    "tiles": Style(frame="tile", option_frame="tile", label="1.", label_at="above"),
    "frameless": Style(frame="none", option_frame="none", option_cols=3),
    "frameless, centred": Style(frame="none", option_frame="none", option_cols=5, centred=True, label=None),
    "cut out": Style(frame="none", option_frame="tab", blank="cut-out", border=True, option_cols=3, label="1"),
    "smaller options": Style(frame="none", option_scale=0.7, blank="empty"),
    "beside": Style(options_at="right", option_cols=2, labels_run_down=True, label="1"),
    "above": Style(options_at="above", option_cols=5, centred=True),
    "web page": Style(browser=True, title="Which figure completes the pattern?"),
    "frameless web page": Style(frame="none", option_frame="none", browser=True, title="Question 7", option_cols=6),
    "dark": Style(dark=True, font="DejaVuSerif"),
}


def shape_of(panels):
    return panels.rows, panels.cols, panels.blank, len(panels.options)


def centres(boxes):
    return np.array([(x + width / 2, y + height / 2) for x, y, width, height in boxes])


@pytest.mark.parametrize("name", STYLES)
def test_each_style_is_cut_in_register(bench, name):
    sheet = bench.sheet(STYLES[name])
    panels = bench.cut(sheet.image)
    assert shape_of(panels) == (3, 3, 9, 6)
    assert [caption.label for caption in panels.captions] == sheet.labels
    assert bench.misfit(panels) <= 2.5
    assert panels.cells[8].min() == 255
    assert len({panel.shape for panel in panels.cells + panels.options}) == 1
    boxes = panels.boxes + [caption.box for caption in panels.captions]
    assert np.abs(centres(boxes) - centres(sheet.cells + sheet.options)).max() <= 13


def test_most_random_styles_are_cut_right(bench):
    sheets = [bench.sheet(Style.random(np.random.default_rng(seed))) for seed in range(30)]
    cut = [bench.cut(sheet.image) for sheet in sheets]
    assert sum(shape_of(panels) == (3, 3, 9, 6) and bench.misfit(panels) <= 3 for panels in cut) >= 29


@pytest.mark.parametrize("frame", ["box", "table", "none"])
@pytest.mark.parametrize(
    ("rows", "cols", "blank", "count"), [(2, 2, 4, 2), (1, 5, 5, 5), (2, 3, 1, 4), (3, 3, 5, 12), (4, 4, 16, 8)]
)
def test_other_grids(bench, frame, rows, cols, blank, count):
    cells = [None if k == blank else bench.figure(k) for k in range(1, rows * cols + 1)]
    style = Style(frame=frame, option_cols=6, label="1")
    sheet = compose(cells, cols, [bench.figure(k) for k in range(count)], style)
    panels = bench.cut(sheet.image)
    assert shape_of(panels) == (rows, cols, blank, count)
    assert [caption.label for caption in panels.captions] == sheet.labels


def test_a_matrix_may_have_no_options(bench):
    assert shape_of(bench.cut(compose([*bench.cells, None], 3, [], Style()).image)) == (3, 3, 9, 0)


@pytest.mark.parametrize(("sign", "blank"), [("question", 4), ("empty", 7)])
def test_the_blank_is_the_marked_cell_or_else_the_last_empty_one(bench, sign, blank):
    cells = [*bench.cells[:3], None, *bench.cells[3:5], np.full_like(bench.cells[0], 255), *bench.cells[5:7]]
    assert bench.cut(compose(cells, 3, bench.options, Style(blank=sign)).image).blank == blank


@pytest.mark.parametrize("frame", ["box", "none"])
def test_an_option_may_be_words(bench, frame):
    style = Style(option_frame=frame, option_cols=5, label=None)
    panels = bench.cut(compose([*bench.cells, None], 3, [*bench.options[:4], "None of these"], style).image)
    assert [caption.says_none for caption in panels.captions] == [False] * 4 + [True]
    assert panels.options[4].min() == 255


def test_an_analogy_on_one_line_has_two_rows(bench):
    page = Image.new("RGB", (900, 480), "white")
    places = [(x, 50) for x in (60, 250, 520, 710)] + [(60 + 160 * k, 280) for k in range(5)]
    for k, (x, y) in enumerate(places):
        if k != 3:
            page.paste(Image.fromarray(bench.figure(k)), (x, y))
        ImageDraw.Draw(page).rectangle((x, y, x + 120, y + 120), None, "black", 2)
    assert shape_of(bench.cut(page)) == (2, 2, 4, 5)


@pytest.mark.parametrize("radius", [16, 12])
def test_labels_may_be_on_badges(bench, radius):
    sheet = bench.sheet(Style(label=None, option_cols=6))
    draw = ImageDraw.Draw(sheet.image)
    for label, (x, y) in zip("BADCFE", centres(sheet.options) + np.array([0, 85]), strict=True):
        draw.circle((x, y), radius, "#224466")
        draw.text((x, y), label, "white", anchor="mm", font_size=radius + 4)
    assert [caption.label for caption in bench.cut(sheet.image).captions] == list("BADCFE")


@pytest.mark.parametrize("frame", ["box", "table", "none"])
def test_a_series_without_a_blank_asks_for_the_next_figure(bench, frame):
    panels = bench.cut(compose(bench.cells[:4], 4, bench.options[:5], Style(frame=frame, option_cols=5)).image)
    assert shape_of(panels) == (1, 5, 5, 5)
    assert bench.misfit(panels, bench.cells[:4], bench.options[:5]) <= 2.5


def test_a_cut_out_may_be_pointed(bench):
    sheet = bench.sheet(Style(frame="none", blank="empty", gap=0.4, option_cols=3))
    tab = centres(sheet.cells)[8] + np.array([(-70, -55), (40, -55), (85, 0), (40, 55), (-70, 55)])
    ImageDraw.Draw(sheet.image).polygon(tab.ravel().tolist(), None, "black", 2)
    assert shape_of(bench.cut(sheet.image)) == (3, 3, 9, 6)


def test_labels_may_part_the_rows_of_options_more_than_the_matrix_is_parted_from_them(bench):
    sheet = bench.sheet(Style(gap=0.03, option_cols=3))
    pixels, top = np.asarray(sheet.image), sheet.options[0][1]
    closer = np.delete(pixels, np.s_[sheet.cells[8][1] + 135 : top - 15], axis=0)
    assert bench.misfit(bench.cut(closer)) <= 1


@pytest.mark.parametrize(("line", "labels"), [("None of these", "ABCDE"), ("Choose one answer", "ABCD")])
def test_a_line_below_the_options_is_one_if_it_says_that_none_fits(bench, line, labels):
    sheet = compose([*bench.cells, None], 3, bench.options[:4], Style())
    x, y, _, side = sheet.options[0]
    ImageDraw.Draw(sheet.image).text((x, y + side + 50), line, "black", font_size=20)
    captions = bench.cut(sheet.image).captions
    assert [(caption.label, caption.says_none) for caption in captions] == [(it, it == "E") for it in labels]


def test_dark_tiles_are_frames_if_one_holds_the_question_mark(bench):
    sheet = bench.sheet(Style(frame="tile", option_frame="tile", label=None, option_cols=6))
    for x, y, width, height in sheet.cells + sheet.options:
        sheet.image.paste(
            ImageOps.invert(sheet.image.crop((x + 3, y + 3, x + width - 3, y + height - 3))), (x + 3, y + 3)
        )
    assert bench.misfit(bench.cut(sheet.image)) <= 2.5


def test_scattered_shapes_are_no_puzzle(bench):
    refused = 0
    for seed in range(10):
        rng, page = np.random.default_rng(seed), Image.new("RGB", (700, 700), "white")
        for k in range(14):
            layer = Image.new("RGB", page.size, "white")
            layer.paste(Image.fromarray(bench.figure(k, rng.uniform(0.12, 0.3))), rng.integers(0, 580, 2).tolist())
            page = ImageChops.darker(page, layer)
        try:
            bench.cut(page)
        except NoPuzzleError:
            refused += 1
    assert refused >= 9


@pytest.mark.parametrize("frame", ["box", "none"])
def test_a_label_may_end_a_caption(bench, frame):
    sheet = bench.sheet(Style(frame=frame, option_frame=frame, option_cols=6, label=None))
    for label, (x, y) in zip("ABCDEF", centres(sheet.options), strict=True):
        place = (x, y - (75 if frame == "box" else 55))
        ImageDraw.Draw(sheet.image).text(place, f"Option {label}", "black", anchor="mm", font_size=17)
    panels = bench.cut(sheet.image)
    assert [caption.label for caption in panels.captions] == list("ABCDEF")
    assert bench.misfit(panels) <= 2.5


def test_options_may_follow_the_matrix_in_one_grid(bench):
    panels = bench.cut(compose([*bench.cells, None, *bench.options], 3, [], Style()).image)
    assert shape_of(panels) == (3, 3, 9, 6)
    assert bench.misfit(panels) <= 1


def test_a_last_cell_that_is_crossed_out_is_the_blank(bench):
    options = [bench.figure(0, 0.12), *bench.options[1:]]
    sheet = compose([*bench.cells, None], 3, options, Style(blank="empty", option_cols=6))
    x, y, side, _ = sheet.cells[8]
    ImageDraw.Draw(sheet.image).line((x, y, x + side, y + side, x + side, y, x, y + side), "black")
    assert shape_of(bench.cut(sheet.image)) == (3, 3, 9, 6)


def test_labels_may_touch_the_frames_of_one_row(bench):
    sheet = bench.sheet(Style(option_cols=3, gap=0.25, label=None))
    for x, y, _, _ in sheet.options[3:]:
        ImageDraw.Draw(sheet.image).text((x + 60, y), "E", "black", anchor="ms", font_size=24)
    assert shape_of(bench.cut(sheet.image)) == (3, 3, 9, 6)
