"""What web pages and books put around a puzzle is not taken for part of it."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from autorel_lab.drawing import Paint
from autorel_lab.sheets import Style, compose

PROSE = "Look at the figures below, and decide which of the pieces belongs in the space."


def shape_of(panels):
    return panels.rows, panels.cols, panels.blank, len(panels.options)


def middle(box):
    x, y, width, height = box
    return x + width / 2, y + height / 2


def draw_button(image, x, y, word):
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((x, y, x + 100, y + 40), 6, "#2563eb")
    draw.text((x + 50, y + 20), word, "white", anchor="mm", font_size=17)


def test_buttons_are_no_options(bench):
    page = compose([*bench.cells, None], 3, [], Style()).image
    for x, word in (185, "Back"), (305, "Next"):
        draw_button(page, x, page.height - 55, word)
    assert shape_of(bench.cut(page)) == (3, 3, 9, 0)


def test_a_pad_of_question_numbers_is_no_set_of_options(bench):
    page = ImageOps.expand(bench.sheet(Style(option_frame="none", option_cols=3)).image, (300, 0, 0, 0), "white")
    draw = ImageDraw.Draw(page)
    for k in range(30):
        x, y = 20 + k % 5 * 42, 60 + k // 5 * 42
        draw.rounded_rectangle((x, y, x + 36, y + 36), 4, None, "grey")
        draw.text((x + 18, y + 18), str(k + 1), "black", anchor="mm", font_size=15)
    panels = bench.cut(page)
    assert [caption.label for caption in panels.captions] == list("ABCDEF")
    assert bench.misfit(panels) <= 2.5


def test_a_paragraph_is_no_row_of_options(bench):
    sheet = bench.sheet(Style(option_frame="none", option_cols=3, label=None))
    page = ImageOps.expand(sheet.image, (0, 0, 0, 60), "white")
    for line in range(4):
        ImageDraw.Draw(page).text((20, sheet.options[-1][1] + 150 + 22 * line), PROSE, "black", font_size=15)
    assert shape_of(bench.cut(page)) == (3, 3, 9, 6)


@pytest.mark.parametrize("sign", ["ringed", "tripled", "on a tile", "dashed", "shaded"])
def test_other_signs_of_a_blank(bench, sign):
    frame = "none" if sign == "dashed" else "box"
    cells = [*bench.cells[:4], None, *bench.cells[4:]]
    sheet = compose(cells, 3, bench.options, Style(frame=frame, blank="empty"))
    draw, (x, y, side, _), centre = ImageDraw.Draw(sheet.image), sheet.cells[4], middle(sheet.cells[4])
    if sign in ("on a tile", "shaded"):
        draw.rectangle((x, y, x + side - 1, y + side - 1), "#2563eb" if sign == "on a tile" else "#aaaaaa")
    if sign == "ringed":
        draw.circle(centre, 38, None, "black", 3)
    if sign == "dashed":
        for at in range(0, side, 12):
            for edge in 0, side:
                draw.line((x + at, y + edge, x + at + 6, y + edge), "black", 2)
                draw.line((x + edge, y + at, x + edge, y + at + 6), "black", 2)
    elif sign != "shaded":
        text, size = ("???", 30) if sign == "tripled" else ("?", 50)
        draw.text(centre, text, "white" if sign == "on a tile" else "black", anchor="mm", font_size=size)
    assert shape_of(bench.cut(sheet.image)) == (3, 3, 5, 6)


def test_cards_may_show_only_by_a_soft_shadow(bench):
    sheet = bench.sheet(Style(frame="none", option_frame="none", option_cols=3, label=None, gap=0.15))
    cards = Image.new("RGB", sheet.image.size, "white")
    for shade in "#ececec", "white":
        cards = cards.filter(ImageFilter.GaussianBlur(3))
        for x, y, side, _ in sheet.cells + sheet.options:
            ImageDraw.Draw(cards).rectangle((x, y, x + side - 1, y + side - 1), shade)
    panels = bench.cut(ImageChops.multiply(sheet.image, cards))
    assert np.abs(np.array(panels.boxes) - sheet.cells).max() <= 6  # the shadow is the frame
    assert bench.misfit(panels) <= 1


def test_black_figures_show_on_a_pure_colour(bench):
    drawings = [bench.figure(k, paint=Paint("hollow")) for k in range(14)]
    page = compose([*drawings[:8], None], 3, drawings[8:], Style()).image
    assert shape_of(bench.cut(ImageChops.multiply(page, Image.new("RGB", page.size, "yellow")))) == (3, 3, 9, 6)


def test_tick_boxes_are_wiped(bench):
    sheet = bench.sheet(Style(option_frame="none", option_cols=6, label=None))
    for x, y in map(middle, sheet.options):
        ImageDraw.Draw(sheet.image).circle((x, y + 52), 6, None, "grey")
    assert bench.misfit(bench.cut(sheet.image)) <= 2.5


def test_frameless_options_keep_the_box_that_every_figure_has(bench):
    dice = [np.minimum(bench.figure(1, 0.52, paint=Paint("hollow")), bench.figure(k, 0.17)) for k in range(14)]
    dice = [it for k, it in enumerate(dice) if k != 8] + dice[:1]
    sheet = compose([*dice[:8], None], 3, dice[8:], Style(frame="table", option_frame="none", option_cols=6))
    assert bench.misfit(bench.cut(sheet.image), dice[:8], dice[8:]) <= 2.5


def test_the_largest_grid_with_the_most_options(bench):
    figures = [bench.figure(k, side=64) for k in range(21)]
    cells = [None if k == 57 else figures[k % 21] for k in range(100)]
    panels = bench.cut(compose(cells, 10, figures[:12], Style(option_cols=6, line_width=1, label=None)).image)
    assert shape_of(panels) == (10, 10, 58, 12)


def test_dots_that_move_round_smaller_options_are_no_tick_boxes(bench):
    corners = [(0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85)]
    drawings = [np.minimum(bench.figure(0, 0.2), bench.figure(4, 0.09, *corners[k % 4])) for k in range(14)]
    sheet = compose([*drawings[:8], None], 3, drawings[8:], Style(option_scale=0.7, option_cols=6))
    assert bench.misfit(bench.cut(sheet.image), drawings[:8], drawings[8:]) <= 2.5


def test_a_large_badge_is_wiped_with_its_label(bench):
    sheet = bench.sheet(Style(label=None, option_cols=6, frame="tile", option_frame="tile"))
    draw = ImageDraw.Draw(sheet.image)
    for label, (x, y, _, _) in zip("ABCDEF", sheet.options, strict=True):
        draw.circle((x + 16, y + 16), 14, "#224466")
        draw.text((x + 16, y + 16), label, "white", anchor="mm", font_size=17)
    panels = bench.cut(sheet.image)
    assert [caption.label for caption in panels.captions] == list("ABCDEF")
    assert bench.misfit(panels) <= 2.5


def on_one_line(bench, places, last, signs=()):
    """Frameless figures and a last sign at these places, above four options."""
    page = Image.new("RGB", (900, 380), "white")
    for x, cell in zip(places[:-1], bench.cells, strict=False):
        page.paste(Image.fromarray(cell), (x - 60, 20))
    for k, option in enumerate(bench.options[:4]):
        page.paste(Image.fromarray(option), (140 + 150 * k, 230))
    for x, sign in (places[-1], last), *signs:
        ImageDraw.Draw(page).text((x, 80), sign, "black", anchor="mm", font_size=44)
    return page


@pytest.mark.parametrize(
    ("places", "signs"),
    [((90, 270, 520, 700), ((180, ":"), (395, "::"), (610, ":"))), ((80, 210, 340, 560, 690, 820), ((450, "|"),))],
)
def test_a_frameless_analogy_on_one_line_has_two_rows(bench, places, signs):
    panels = bench.cut(on_one_line(bench, places, "?", signs))
    assert shape_of(panels) == (2, len(places) // 2, len(places), 4)
    assert bench.misfit(panels, bench.cells[: len(places) - 1], bench.options[:4]) <= 4


def test_a_series_may_end_in_a_line_to_write_on(bench):
    page = on_one_line(bench, (100, 240, 380, 520, 660), "")
    ImageDraw.Draw(page).line((625, 115, 695, 115), "black", 2)
    assert shape_of(bench.cut(page)) == (1, 5, 5, 4)
