"""How a panel of several marks comes apart into figures."""

import numpy as np
import pytest

from autorel_common.base import MAX_OBJECTS
from autorel_common.errors import TooLargeError
from autorel_lab.drawing import BLACK, WHITE, Paint
from autorel_observer.shapes import polar

RED, BLUE, PALE = (220, 40, 60), (40, 120, 230), (190, 230, 235)


def solid(colour):
    return Paint("solid", colour)


def bare(colour):
    return Paint("solid", colour, line_width=0)


def names(cell):
    return sorted(figure.shape[0].value for figure in cell)


def ring(shape, paint, count=8):
    angles = np.arange(count) * 360 / count
    return [(shape, 0.5 + x, 0.5 + y, 0.05, paint, a) for (x, y), a in zip(polar(0.2, angles), angles, strict=True)]


def test_blank_panels_have_no_figures(reader, panel):
    assert reader.read([panel(), panel()]) == [[], []]


@pytest.mark.parametrize("outer", [Paint(), solid((170, 170, 170)), solid(PALE), solid(BLACK), Paint("rising lines")])
@pytest.mark.parametrize("inner", [WHITE, RED])
def test_a_figure_is_found_on_any_fill(reader, panel, outer, inner):
    ((holder, held),) = reader.read(
        [panel(("square", 0.5, 0.5, 0.55, outer), ("triangle", 0.5, 0.5, 0.2, solid(inner)))]
    )
    assert [holder.shape[0].value, held.shape[0].value] == ["square", "triangle"]
    assert (holder.inside, held.inside) == (None, 0)
    assert held.colour == pytest.approx(inner, abs=6)


@pytest.mark.parametrize("fill", ["rising lines", "vertical lines", "dotted"])
def test_a_pattern_is_named_although_a_figure_hides_its_middle(reader, panel, fill):
    ((holder, cross),) = reader.read(
        [panel(("circle", 0.5, 0.5, 0.45, Paint(fill)), ("cross", 0.5, 0.5, 0.3, solid(BLACK)))]
    )
    assert (holder.fill[0].value, cross.shape[0].value) == (fill, "cross")


def test_a_plain_figure_holds_a_hatched_one(reader, panel):
    (cell,) = reader.read([panel(("hexagon", 0.5, 0.5, 0.45), ("circle", 0.5, 0.5, 0.25, Paint("rising lines")))])
    assert [(figure.fill[0].value, figure.inside) for figure in cell] == [("hollow", None), ("rising lines", 0)]


def test_nested_outlines_hold_each_other_in_turn(reader, panel):
    (cell,) = reader.read([panel(*[("circle", 0.5, 0.5, radius) for radius in (0.45, 0.35, 0.25, 0.15)])])
    assert [figure.inside for figure in cell] == [None, 0, 1, 2]


@pytest.mark.parametrize("colour", [WHITE, (120, 120, 120), BLACK])
def test_a_small_shape_across_its_holders_outline_stays_whole(reader, panel, colour):
    ((holder, small),) = reader.read([panel(("triangle", 0.5, 0.5, 0.45), ("pentagon", 0.6, 0.4, 0.07, solid(colour)))])
    assert [holder.shape[0].value, small.shape[0].value] == ["triangle", "pentagon"]
    assert small.size == pytest.approx(0.14, abs=0.012)


def test_a_white_shape_that_touches_its_grey_holder_is_kept(reader, panel):
    (cell,) = reader.read(
        [panel(("square", 0.5, 0.5, 0.5, solid((180, 180, 180))), ("rhombus", 0.5, 0.5, 0.35, solid(WHITE)))]
    )
    assert [(figure.shape[0].value, figure.fill[0].value) for figure in cell] == [
        ("square", "solid"),
        ("rhombus", "hollow"),
    ]


def test_a_holder_runs_on_under_the_marks_across_its_edge(reader, panel):
    marks = ("circle", 0.33, 0.67, 0.1, solid(RED)), ("cross", 0.68, 0.33, 0.1, solid(BLUE))
    (cell,) = reader.read([panel(("kite", 0.5, 0.5, 0.46, solid(PALE)), *marks)])
    assert names(cell) == ["circle", "cross", "kite"]


def test_solid_neighbours_that_touch_are_two(reader, panel):
    (cell,) = reader.read(
        [panel(("circle", 0.3, 0.5, 0.15, bare(BLACK)), ("square", 0.59, 0.5, 0.15, bare(BLACK), 45))]
    )
    assert names(cell) == ["circle", "square"]


def test_crossing_outlines_are_their_shapes(reader, panel):
    (cell,) = reader.read([panel(("circle", 0.4, 0.4, 0.25), ("square", 0.6, 0.6, 0.3))])
    assert names(cell) == ["circle", "square"]


@pytest.mark.parametrize("paint", [solid, bare])
def test_a_covered_figure_is_completed_from_a_whole_one(reader, panel, paint):
    heart, cross = ("heart", 0.4, 0.5, 0.25, paint(RED)), ("cross", 0.68, 0.5, 0.22, paint(BLUE))
    (whole,), _, both = reader.read([panel(heart), panel(cross), panel(heart, cross)])
    assert names(both) == ["cross", "heart"]
    covered = next(figure for figure in both if figure.form == whole.form)
    assert (covered.x, covered.size) == pytest.approx((whole.x, whole.size), abs=0.01)


def test_lines_ruled_across_shapes_are_left_out(reader, panel):
    shapes = ["hexagon", "circle", "triangle", "pentagon"]
    lines = [("line", 0.5, 0.5, 0.42, Paint(), turn) for turn in (0, 90)]
    marks = [[(shape, 0.5, 0.5, 0.25, solid((200, 200, 200))), lines[index % 2]] for index, shape in enumerate(shapes)]
    assert [names(cell) for cell in reader.read([panel(*drawn) for drawn in marks])] == [[shape] for shape in shapes]


@pytest.mark.parametrize(
    "guide",
    [
        ("line", 0.5, 0.5, 0.5, Paint(line_width=0.007)),
        ("triangle", 0.5, 0.5, 0.45, Paint(line_colour=(215, 215, 215))),
    ],
)
def test_what_divides_or_guides_every_panel_is_background(reader, panel, guide):
    shapes = ["square", "circle", "heart"]
    cells = reader.read([panel(guide, (shape, 0.25, 0.5, 0.15, solid(RED))) for shape in shapes])
    assert [names(cell) for cell in cells] == [[shape] for shape in shapes]


def test_a_ring_of_marks_is_one_figure_whose_form_is_that_of_its_marks(reader, panel):
    rings = [ring("circle", bare(RED)), ring("circle", bare(BLUE)), ring("line", Paint(line_width=0.02))]
    (red,), (blue,), (dashes,) = reader.read([panel(*marks) for marks in rings])
    assert (red.pieces, red.pose.symmetry) == (8, 8)
    assert red.form == blue.form != dashes.form


def test_a_ring_of_hollow_marks_is_one_form_whether_or_not_they_touch(reader, panel):
    rings = [[(*mark[:3], radius, *mark[4:]) for mark in ring("circle", Paint())] for radius in (0.068, 0.072)]
    (apart,), (touching,) = reader.read([panel(*marks) for marks in rings])
    assert (apart.form, apart.pieces) == (touching.form, touching.pieces)


def test_small_marks_that_always_move_together_are_one_figure(reader, panel):
    corners = [(dx, dy) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1)]
    places = [(0.25, 0.25), (0.5, 0.7), (0.7, 0.3), (0.3, 0.6)]
    cells = reader.read(
        [panel(*[("cross", x + dx, y + dy, 0.05, bare(BLUE)) for dx, dy in corners]) for x, y in places]
    )
    assert [[figure.pieces for figure in cell] for cell in cells] == [[4]] * 4


def test_two_pairs_of_marks_about_one_centre_are_one_figure(reader, panel):
    def dots(*angles):
        return panel(*[("circle", 0.5 + x, 0.5 + y, 0.04, bare(BLUE)) for x, y in polar(0.15, angles)])

    cells = reader.read([dots(0, 180), dots(90, 270), dots(0, 90, 180, 270)] * 2)
    assert [[figure.pieces for figure in cell] for cell in cells] == [[2], [2], [4]] * 2


def test_marks_whose_number_varies_stay_apart(reader, panel):
    counts = [1, 2, 3, 2, 3, 4, 3, 4, 5]
    panels = [panel(*[("circle", 0.15 + 0.17 * n, 0.5, 0.04, bare(BLACK)) for n in range(count)]) for count in counts]
    assert [len(cell) for cell in reader.read(panels)] == counts


@pytest.mark.parametrize("grain", [1, 4, 16])
@pytest.mark.parametrize("channels", [1, 3])
def test_noise_gives_a_bounded_reading(reader, grain, channels):
    noise = np.random.default_rng(grain).choice(np.uint8([0, 128, 255, 255]), (3, 160 // grain, 160 // grain, channels))
    panels = noise.repeat(grain, 1).repeat(grain, 2).repeat(3 // channels, 3)
    assert all(1 <= len(cell) <= MAX_OBJECTS for cell in reader.read(list(panels)))


def test_a_puzzle_of_thousands_of_marks_is_refused(reader, panel):
    places = np.linspace(0.06, 0.94, 10)
    crowded = panel(*[("circle", x, y, 0.03, bare(BLACK)) for x in places for y in places])
    with pytest.raises(TooLargeError, match="separate marks"):
        reader.read([np.roll(crowded, divmod(n, 4), axis=(0, 1)) for n in range(16)])
