"""One drawing is read in one way, however it is turned, filled in or touched."""

import numpy as np
import pytest

from autorel_lab.drawing import BLACK, WHITE, Paint
from autorel_observer.shapes import SHAPES, arc, normalised

INKED, GREY = Paint("solid", BLACK), (190, 190, 190)
PITCH = 0.24


def names(cell):
    return [figure.shape[0].value for figure in cell]


def test_the_filled_squares_of_a_small_grid_are_figures_even_where_they_touch(reader, panel):
    rng = np.random.default_rng(0)
    places = [(0.5 + PITCH * x, 0.5 + PITCH * y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    chosen = [set(rng.choice(9, 3, replace=False).tolist()) for _ in range(8)]
    grids = [
        panel(*[("square", *place, PITCH / 2**0.5, INKED if n in own else None) for n, place in enumerate(places)])
        for own in chosen
    ]
    for cell, own in zip(reader.read(grids), chosen, strict=True):
        assert names(cell) == ["square"] * 4
        assert {round((f.y - 0.5) / PITCH) * 3 + round((f.x - 0.5) / PITCH) + 4 for f in cell[1:]} == own


def test_the_filled_sector_of_a_pie_is_one_form_at_every_turn(reader, panel):
    sector = np.array([*arc(0, 60), (0, 0)], np.float32)
    pies = [panel(*[(sector, 0.5, 0.5, 0.38, INKED if n == k else None, 60 * n) for n in range(6)]) for k in range(6)]
    cells = reader.read(pies)
    assert [len(cell) for cell in cells] == [2] * 6
    assert len({cell[1].form for cell in cells}) == 1


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_half_inked_disc_is_a_hollow_circle_and_an_inked_half(reader, panel, turn):
    (cell,) = reader.read([panel(("circle", 0.5, 0.5, 0.33), (arc(-90, 90), 0.5, 0.5, 0.33, INKED, turn))])
    assert [figure.fill[0].value for figure in cell] == ["hollow", "solid"]
    assert max(cell[1].colour) < 30


@pytest.mark.parametrize("frames", [[], [("circle", 0.5, 0.5, 0.46)]])
def test_a_flag_is_read_alike_at_every_turn(reader, panel, frames):
    flag = normalised([(0, -1), (0.95, -0.55), (0, -0.1), (0, 1)])
    poses = [(turn, mirrored) for turn in (0, 90, 180, 270) for mirrored in (False, True)]
    paint = Paint("solid", GREY, line_width=0.02)
    cells = reader.read([panel(*frames, (flag, 0.5, 0.5, 0.36, paint, *pose)) for pose in poses])
    assert len({tuple(figure.form for figure in cell) for cell in cells}) == 1


@pytest.mark.parametrize("width", [0.15, 0.25])
def test_a_narrow_triangle_is_one_figure(reader, panel, width):
    narrow = normalised(SHAPES["triangle"] * (width, 1))
    cells = reader.read([panel((narrow, 0.5, 0.5, 0.4, Paint(line_width=0.02), turn)) for turn in (0, 45, 90)])
    assert [len(cell) for cell in cells] == [1, 1, 1]


def test_a_filled_square_keeps_its_shape_where_a_figure_on_it_touches_its_outline(reader, panel):
    square = ("square", 0.5, 0.5, 0.55, Paint("solid", GREY))
    (cell,) = reader.read([panel(square, ("rhombus", 0.5, 0.5, 0.39, Paint("solid", WHITE)))])
    assert names(cell) == ["square", "rhombus"]


def test_the_shade_of_a_hairline_is_doubted(reader, panel):
    hairline, disc = ("line", 0.5, 0.5, 0.3, Paint(line_width=0.004), 30), ("circle", 0.5, 0.5, 0.3, INKED)
    (line,), (solid,) = reader.read([panel(hairline), panel(disc)])
    assert line.doubt.colour > 3 * solid.doubt.colour


def test_identical_panels_get_equal_readings_in_their_own_places(reader, panel):
    square, circle = panel(("square", 0.5, 0.5, 0.3)), panel(("circle", 0.5, 0.5, 0.3))
    first, other, copy = reader.read([square, circle, square.copy()])
    assert (names(first), names(other), copy) == (["square"], ["circle"], first)


@pytest.mark.parametrize("side", [100, 160, 220])
def test_grey_panels_may_come_in_one_channel(reader, panel, side):
    panels = [panel((name, 0.5, 0.5, 0.3, Paint("solid", GREY)), side=side) for name in ("square", "heart")]
    assert reader.read([each[..., :1].copy() for each in panels]) == reader.read(panels)


def test_a_mark_in_the_same_place_keeps_its_own_shade(reader, panel):
    shades = [200, 200, 180, 160]
    cells = reader.read([panel(("pentagon", 0.5, 0.5, 0.1, Paint("solid", (shade,) * 3))) for shade in shades])
    assert [figure.colour[0] for (figure,) in cells] == shades


def test_figures_in_one_place_keep_their_own_shades_however_near(reader, panel):
    greys = [100, 108, 115, 100]
    cells = reader.read([panel(("five-pointed star", 0.5, 0.5, 0.38, Paint("solid", (grey,) * 3))) for grey in greys])
    assert [figure.colour[0] for (figure,) in cells] == greys
