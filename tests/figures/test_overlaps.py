"""Figures that hide each other, or lie on the lines of a background."""

import cv2
import numpy as np
import pytest

from autorel_lab.drawing import BLACK, SHAPES, Paint, random_shape
from autorel_observer.shapes import normalised, polygon

RED, BLUE, GREEN, PALE = (Paint("solid", c) for c in [(220, 40, 60), (40, 120, 230), (40, 160, 90), (190, 230, 235)])


def grey_line(level):
    return Paint(line_colour=(level,) * 3, line_width=0.02)


def by_name(cell):
    named = {figure.shape[0].value: figure for figure in cell}
    assert len(named) == len(cell)
    return named


@pytest.mark.parametrize("turn", [0, 45, 135])
@pytest.mark.parametrize("back", ["arrow", "T", "half disc", "eight-pointed star"])
def test_a_background_that_is_never_seen_whole_is_completed(reader, panel, back, turn):
    marks = ("heart", 0.33, 0.33, 0.1, RED), ("cross", 0.67, 0.33, 0.1, BLUE), ("rhombus", 0.5, 0.62, 0.16, GREEN)
    (cell,) = reader.read([panel((back, 0.5, 0.5, 0.46, PALE, turn), *marks)])
    figures = by_name(cell)
    assert set(figures) == {back, "heart", "cross", "rhombus"}
    assert (figures[back].x, figures[back].y, figures[back].size) == pytest.approx((0.5, 0.5, 0.92), abs=0.01)
    assert figures[back].colour == PALE.colour


def test_a_triangle_less_its_tip_is_no_trapezoid_if_it_is_whole_elsewhere(reader, panel):
    triangle, cover = ("triangle", 0.5, 0.6, 0.25, RED), ("square", 0.5, 0.33, 0.2, BLUE)
    _, both = reader.read([panel(triangle), panel(triangle, cover)])
    assert set(by_name(both)) == {"triangle", "square"}


def test_small_shapes_are_found_on_grey_lines(reader, panel):
    rng = np.random.default_rng(0)
    lines = [("line", 0.5, 0.5, 0.7, grey_line(120), 45), ("line", 0.5, 0.5, 0.5, grey_line(60), 90)]
    places = [(0.22, 0.5), (0.78, 0.22), (0.78, 0.5), (0.22, 0.78)]
    names = ["circle", "five-pointed star", "hexagon", "triangle"]
    shades = [dict(zip(rng.permutation(names).tolist(), (30, 110, 170, 225), strict=True)) for _ in range(4)]
    shapes = [
        [(name, *at, 0.1, Paint("solid", (shade,) * 3)) for (name, shade), at in zip(own.items(), places, strict=True)]
        for own in shades
    ]
    for own, cell in zip(shades, reader.read([panel(*lines, *marks) for marks in shapes]), strict=True):
        assert {name: figure.colour[0] for name, figure in by_name(cell).items()} == pytest.approx(own, abs=8)


def test_the_hands_of_a_clock_are_two_figures(reader, panel):
    def hand(length, width, turn):
        outline = np.array([(-width, 0), (-width, -1), (width, -1), (width, 0)], np.float32)
        return outline, 0.5, 0.5, length, Paint("solid", BLACK, line_width=0), turn

    ((_, short, long),) = reader.read([panel(("circle", 0.5, 0.5, 0.42), hand(0.36, 0.025, 90), hand(0.24, 0.1, 0))])
    assert (short.x, long.y) == pytest.approx((0.5, 0.5), abs=0.01)
    assert short.y < 0.4
    assert long.x > 0.65


def test_stripes_that_all_panels_share_are_no_dividers(reader, panel):
    stripes = Paint("vertical lines", (40, 190, 210), spacing=0.065, coverage=0.35)
    cells = reader.read([panel((name, 0.5, 0.5, 0.4, stripes)) for name in ("hexagon", "circle", "rhombus")])
    assert [[figure.fill[0].value for figure in cell] for cell in cells] == [["vertical lines"]] * 3


def test_a_divider_that_slants_a_little_leaves_no_scraps(reader, panel):
    divider = ("line", 0.5, 0.5, 0.5, Paint(line_width=0.008), 0.6)
    cells = reader.read([panel(divider, (name, 0.25, 0.5, 0.15, RED)) for name in ("square", "circle", "heart")])
    assert [len(cell) for cell in cells] == [1, 1, 1]


def test_a_polygon_that_was_stretched_to_fill_a_box_keeps_its_sides(reader, panel):
    ((figure,),) = reader.read([panel((normalised(polygon(10) * (1.05, 1)), 0.5, 0.5, 0.4))])
    assert figure.sides == 10


@pytest.mark.parametrize("fill", ["dotted", "grid"])
@pytest.mark.parametrize("shape", ["half disc", "cross", "five-pointed star"])
def test_dots_are_told_from_a_grid_in_a_narrow_shape(reader, panel, shape, fill):
    paint = Paint(fill, (240, 165, 25), spacing=0.065, coverage=0.35)
    ((figure,),) = reader.read([cv2.GaussianBlur(panel((SHAPES[shape], 0.5, 0.5, 0.38, paint)), (3, 3), 0.5)])
    assert (figure.shape[0].value, figure.fill[0].value) == (shape, fill)


@pytest.mark.parametrize("seed", [3, 7, 9])
def test_a_covered_shape_without_a_name_keeps_its_form(reader, panel, seed):
    rng = np.random.default_rng(seed)
    back, front = (random_shape(rng), 0.4, 0.5, 0.28, RED), (random_shape(rng), 0.66, 0.5, 0.24, BLUE)
    (whole,), (cover,), both = reader.read([panel(back), panel(front), panel(back, front)])
    assert {figure.form for figure in both} == {whole.form, cover.form}


@pytest.mark.parametrize("length", [0.015, 0.04])
def test_a_speck_that_clings_to_a_polygon_does_not_add_to_its_size(reader, panel, length):
    hexagon, speck = ("hexagon", 0.5, 0.5, 0.35, PALE), ("line", 0.5, 0.15 - length / 2, length, Paint(line_width=0.02))
    (clean,), (blemished, *_) = reader.read([panel(hexagon), panel(hexagon, speck)])
    assert blemished.size == pytest.approx(clean.size, abs=0.003)


@pytest.mark.parametrize("width", [0.012, 0.02, 0.028])
@pytest.mark.parametrize("turn", [0, 45])
def test_a_line_stays_one_where_an_outline_crosses_it(reader, panel, width, turn):
    paint = Paint(line_width=width)
    (cell,) = reader.read([panel(("circle", 0.5, 0.5, 0.2, paint), ("line", 0.5, 0.5, 0.4, paint, turn))])
    assert set(by_name(cell)) == {"circle", "line"}
