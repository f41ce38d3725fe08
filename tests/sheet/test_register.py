"""Cells and options that were drawn apart come out at one scale, in one place and with one weight of line."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autorel_lab.drawing import BLACK, SHAPES, Canvas, Paint, placed
from autorel_lab.sheets import Style, compose

FRAMELESS = Style(frame="none", blank="empty")


def cut(bench, cells, options, style=FRAMELESS):
    return bench.cut(compose([*cells, None], 3, options, style).image)


def drawing(*figures, paint):
    """Takes each figure's shape, place, radius and rotation."""
    canvas = Canvas(120, oversampling=2)
    for shape, *where in figures:
        canvas.draw(placed(SHAPES[shape], *where, False), paint)
    return canvas.pixels()


def test_option_cards_may_be_taller_than_their_drawings(bench):
    sheet = bench.sheet(Style(option_frame="none", option_scale=0.85, option_cols=6, gap=0.2, label=None))
    for x, y, side, _ in sheet.options:
        ImageDraw.Draw(sheet.image).rectangle((x - 4, y - 4, x + side + 4, y + side + 30), None, "grey")
    assert bench.misfit(bench.cut(sheet.image)) <= 2.5


@pytest.mark.parametrize("scale", [0.7, 1.3])
def test_turned_figures_give_the_scale(bench, scale):
    shapes = ["triangle", "pentagon", "cross"]
    pictures = [
        drawing((shapes[k % 3], 0.5, 0.5, 0.18 + 0.05 * (k % 4), 37 * k), paint=Paint("solid", BLACK))
        for k in range(18)
    ]
    style = Style(frame="none", blank="empty", gap=0.45, option_scale=scale)
    assert bench.misfit(cut(bench, pictures[:8], pictures[12:], style), pictures[:8], pictures[12:]) <= 2.5


def test_frameless_cells_are_placed_by_marks_that_wander(bench):
    rng, slots = np.random.default_rng(3), [(x, y) for x in (0.3, 0.7) for y in (0.3, 0.7)]
    pictures = [
        drawing(
            *((name, *slots[slot], 0.08 + 0.02 * (k % 3), 0) for slot in rng.permutation(4)[: 2 + k % 2]),
            paint=Paint("hollow"),
        )
        for k, name in enumerate(rng.choice(["circle", "triangle", "pentagon", "square"], 14))
    ]
    style = Style(frame="none", gap=0.3)
    assert bench.misfit(cut(bench, pictures[:8], pictures[8:], style), pictures[:8], pictures[8:]) <= 2.5


@pytest.mark.parametrize("shape", ["square", "hexagon"])
def test_figures_that_all_lean_do_not_tilt_the_page(bench, shape):
    pictures = [drawing((shape, 0.5, 0.5, 0.3 + 0.05 * (k % 3), 9), paint=Paint("hollow")) for k in range(8)]
    assert bench.misfit(cut(bench, pictures, []), pictures, []) <= 1.5


def test_options_with_hairlines_get_the_lines_of_the_matrix(bench):
    cells = [bench.figure(k, paint=Paint("hollow", line_width=0.025)) for k in range(8)]
    options = [bench.figure(k, side=200, paint=Paint("hollow", line_width=0.005)) for k in range(4)]
    panels = bench.cut(matrix=bench.file(compose([*cells, None], 3, [], FRAMELESS).image), options=bench.files(options))
    for cell, option in zip(panels.cells, panels.options, strict=False):
        assert (255 - option).sum() == pytest.approx((255 - cell).sum(), rel=0.25)


def test_a_large_square_in_every_drawing_stays_in_all(bench):
    pictures = [np.minimum(bench.figure(1, 0.62, paint=Paint("hollow")), bench.figure(k, 0.2)) for k in range(14)]
    assert bench.misfit(cut(bench, pictures[:8], pictures[8:], Style()), pictures[:8], pictures[8:]) <= 1


def test_crossed_rectangles_are_not_frames(bench):
    cross = Image.new("RGB", (120, 120), "white")
    for bounds in (15, 27, 104, 92), (27, 15, 92, 104):
        ImageDraw.Draw(cross).rectangle(bounds, None, "black", 2)
    cells = [np.minimum(cross, bench.figure(k, 0.2)) for k in range(8)]
    options = [bench.figure(k, 0.2) for k in range(6)]
    assert bench.misfit(cut(bench, cells, options), cells, options) <= 2.5


def test_a_badge_on_the_corner_of_each_option_is_wiped(bench):
    sheet = bench.sheet(Style(label=None, gap=0.25))
    for x, y, _, _ in sheet.options:
        ImageDraw.Draw(sheet.image).circle((x + 1, y + 1), 13, "#224466")
    assert bench.misfit(bench.cut(sheet.image)) <= 1.5
