"""Panels keep all of the drawing and nothing else."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autorel_lab.drawing import Paint
from autorel_lab.sheets import Style, compose

GREY = Paint("solid", (190, 190, 190))


def cut(bench, cells, options, style):
    return bench.cut(compose([*cells, None], 3, options, style).image)


def test_framed_cells_are_not_resampled(bench):
    panels = bench.cut(bench.sheet().image)
    assert np.array_equal(np.array(panels.cells[:8] + panels.options)[:, 2:-2, 2:-2], bench.cells + bench.options)


@pytest.mark.parametrize("frame", ["box", "table"])
def test_ink_that_touches_the_frame_stays(bench, frame):
    drawings = [picture.copy() for picture in bench.cells + bench.options]
    for k, drawing in enumerate(drawings):
        np.rot90(drawing, k)[:20, :20] = 0
    panels = cut(bench, drawings[:8], drawings[8:], Style(frame=frame, option_frame=frame, option_cols=6))
    assert bench.misfit(panels, drawings[:8], drawings[8:]) <= 3


@pytest.mark.parametrize("frame", ["box", "table"])
def test_a_divider_in_every_cell_does_not_split_it(bench, frame):
    drawings = [np.minimum(bench.figure(k, 0.17, x=0.25), bench.figure(k + 2, 0.17, x=0.75)) for k in range(14)]
    for drawing in drawings:
        drawing[:, 60] = 0
    panels = cut(bench, drawings[:8], drawings[8:], Style(frame=frame, option_frame=frame, option_cols=3, label=None))
    assert (panels.rows, panels.cols, len(panels.options)) == (3, 3, 6)


def test_a_tint_becomes_white_and_fills_keep_their_shade(bench):
    panels = bench.cut(bench.sheet(Style(frame="tile", option_frame="box")).image)
    for grey_square in panels.cells[1], panels.options[0]:
        assert np.abs(grey_square[60, 60] - 150.0).max() <= 2
        assert grey_square[:20].min() == 255


@pytest.mark.parametrize("frame", ["box", "none"])
def test_options_keep_their_differences_in_size_and_place(bench, frame):
    cells = [bench.figure(4, 0.2 + 0.06 * (k % 3)) for k in range(8)]
    options = [bench.figure(4, radius, x) for radius in (0.2, 0.26, 0.32) for x in (0.5, 0.6)]
    assert bench.misfit(cut(bench, cells, options, Style(frame=frame, option_scale=0.75)), cells, options) <= 2.5


def test_squares_in_frameless_cells_are_not_taken_for_frames(bench):
    drawings = [np.minimum(bench.figure(1, 0.55, paint=GREY), bench.figure(k, 0.2)) for k in range(14)]
    drawings[8] = bench.figure(0, 0.2)
    style = Style(frame="none", blank="empty", option_scale=1.5)
    panels = cut(bench, drawings[:8], drawings[8:], style)
    assert bench.misfit(panels, drawings[:8], drawings[8:]) <= 2.5


def test_drawings_are_in_register_though_the_rules_are_not(bench):
    page = Image.new("RGB", (440, 440), "white")
    for k, cell in enumerate(bench.cells):
        page.paste(Image.fromarray(cell), (40 + k % 3 * 120, 40 + k // 3 * 120))
    for place in 158, 282:
        ImageDraw.Draw(page).line((place, 40, place, 399), "black", 2)
        ImageDraw.Draw(page).line((40, place, 399, place), "black", 2)
    assert bench.misfit(bench.cut(page), options=[]) <= 1


def test_divided_frames_that_a_speck_joins_are_still_found(bench):
    options = [option.copy() for option in bench.options]
    for option in options:
        option[60] = 0
    sheet = compose([*bench.cells, None], 3, options, Style(option_cols=2, options_at="right", label=None))
    (x, y, side, _), (next_x, *_) = sheet.options[:2]
    ImageDraw.Draw(sheet.image).line((x + side, y + 30, next_x, y + 30), "black")
    assert len(bench.cut(sheet.image).options) == 6
