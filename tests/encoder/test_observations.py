"""Measured figures become traits and categories in which the rules can be found."""

import cmath
import math

import pytest

from autorel_common.observation import Cell, Figure, Observation, Option, Patches, Pose
from autorel_encoder.encoder import Encoder
from autorel_reasoner.reasoner import Reasoner

SIDES = {"triangle": 3, "square": 4, "pentagon": 5, "hexagon": 6, "circle": 0, "arrow": None, "flag": None}
RED, BLUE, GREEN = (220, 40, 40), (40, 80, 220), (40, 170, 60)


def figure(shape="square", size=0.3, x=0.5, y=0.5, colour=(0, 0, 0), rotation=0, mirrored=None, inside=None):
    sides = SIDES[shape]
    return Figure(
        shape=[{"value": shape, "p": 1}],
        form=list(SIDES).index(shape),
        sides=sides,
        x=x,
        y=y,
        size=size,
        box=(x - size / 2, y - size / 2, size, size),
        pose=Pose(rotation=rotation, symmetry=1 if sides is None else sides, mirrored=mirrored),
        colour=colour,
        line_colour=(0, 0, 0),
        fill=[{"value": "solid", "p": 1}],
        line=[{"value": "solid", "p": 1}],
        inside=inside,
    )


@pytest.fixture(scope="module")
def decide():
    reasoner = Reasoner()

    def sentences(draw, wrong, side=3):
        """Asserts that `draw(row, col)` gives the answer, and returns the rules that the wrong options break."""
        *known, key = (draw(*divmod(index, side)) for index in range(side * side))
        cells = [*(Cell(figures=each) for each in known), Cell()]
        options = [Option(figures=each) for each in (*wrong, key)]
        observation = Observation(rows=side, cols=side, blank=len(cells), cells=cells, options=options)
        solution = reasoner.reason(Encoder().encode(observation))
        assert solution.answer and solution.answer.index == len(options)
        return [rule.text for rule in solution.rules if any(rule.id in each.breaks for each in solution.options)]

    return sentences


def test_the_circle_follows_the_last_polygon(decide):
    rows = [["triangle", "square", "pentagon"]] * 2 + [["pentagon", "hexagon", "circle"]]
    said = decide(lambda row, col: [figure(rows[row][col])], [[figure("pentagon")], [figure("triangle")]])
    assert said == ["The number of sides in the figure rises by 1 along each row."]


def test_shades_add_up_from_white(decide):
    def grey(level):
        return [figure(colour=(255 - 30 * level,) * 3)]

    levels = [[1, 4, 5], [3, 0, 3], [6, 2, 8]]
    said = decide(lambda row, col: grey(levels[row][col]), [grey(4), grey(7)])
    assert said == ["In each row, the shade of the figure in the last cell is the sum of the first two."]


def test_inner_and_outer_figures_have_scales_of_their_own(decide):
    def nest(outer, inner):
        return [figure("hexagon", 0.6 + 0.1 * outer), figure("circle", 0.1 + 0.035 * inner, inside=0)]

    said = decide(lambda row, col: nest((row + col) % 3, col + (0, 2, 1)[row]), [nest(1, 4), nest(0, 3)])
    assert "The inner figure gets larger by the same step along each row." in said


def test_inner_and_outer_figures_exchange_their_shapes(decide):
    def nest(outer, inner):
        return [figure(outer, 0.8), figure(inner, 0.3, inside=0)]

    grid = [[nest("square", "circle"), nest("circle", "square")], [nest("arrow", "hexagon"), nest("hexagon", "arrow")]]
    said = decide(lambda row, col: grid[row][col], [nest("arrow", "hexagon"), nest("hexagon", "hexagon")], side=2)
    assert any("the shape of the inner figure in one cell becomes the shape of the outer" in each for each in said)


def test_figures_of_different_symmetry_turn_alike(decide):
    def turned(row, turn):
        return [figure(("arrow", "triangle", "pentagon")[row], rotation=turn)]

    said = decide(lambda row, col: turned(row, 45 * col), [turned(2, 45), turned(2, 0)])
    assert said == ["The figure turns 45° clockwise along each row."]


def test_a_turn_is_followed_through_changing_shapes(decide):
    def turned(row, col, more=0):
        shape, upright = [("arrow", 0), ("triangle", 60), ("flag", 10)][(row + col) % 3]
        return [figure(shape, rotation=upright + 45 * col + more)]

    said = decide(turned, [turned(2, 2, -45), turned(2, 2, 45)])
    assert said == ["Whatever its shape, the rotation of the figure changes by the same angle from cell to cell."]


@pytest.mark.xfail(reason="sizes are not compared shape by shape")
def test_each_shape_may_have_sizes_of_its_own(decide):
    def sized(row, col, shrunk=0):
        shape, full = [("arrow", 0.9), ("triangle", 0.62), ("flag", 0.75)][(row + col) % 3]
        return [figure(shape, size=full / (1 + col + shrunk))]

    assert "size" in decide(sized, [sized(2, 2, -1), sized(2, 2, -2)])[0]


def test_a_mirror_image_is_told_from_a_turn(decide):
    def flag(rotation, mirrored):
        return [figure("flag", rotation=rotation, mirrored=mirrored)]

    grid = [[flag(0, False), flag(0, True)], [flag(90, False), flag(-90, True)]]
    said = decide(lambda row, col: grid[row][col], [flag(-90, False), flag(0, True), flag(180, False)], side=2)
    assert said == ["The figure is mirrored left to right along each row."]


def test_moving_figures_are_followed_by_their_colour(decide):
    def at(step, colour):
        spot = 0.35 * cmath.exp(1j * step * math.pi / 4)
        return figure("circle", 0.1, 0.5 + spot.real, 0.5 + spot.imag, colour)

    def draw(row, col):
        return [at((0, 3, 5)[row] + col, RED), at((6, 1, 4)[row] - 2 * col, BLUE)]

    said = decide(draw, [[at(7, BLUE), at(0, RED)], [at(7, RED), at(1, BLUE)]])
    assert any(" moves " in text and "clockwise" in text for text in said)


def test_a_place_that_is_always_taken_by_chance_is_no_category(decide):
    def dots(count, first=0):
        return [figure("circle", 0.15, 0.2 + 0.3 * (k % 3), 0.2 + 0.3 * (k // 3)) for k in range(first, first + count)]

    counts = [[8, 6, 4], [7, 5, 3], [6, 4, 2]]
    said = decide(lambda row, col: dots(counts[row][col], 5 * (row == col == 2)), [dots(3, 4), dots(1, 7)])
    assert said[0].startswith("The number of figures falls by")


def test_a_figure_is_inside_or_outside_another(decide):
    def pair(inside):
        return [figure("square", 0.7), figure("circle", 0.1, 0.8, inside=0 if inside else None)]

    said = decide(lambda row, col: pair(row != 1), [pair(False), pair(False)[:1], pair(False)[1:]])
    assert any("outer" in text or "inner" in text for text in said)


def test_empty_cells_have_no_arguments():
    observation = Observation(rows=2, cols=2, blank=4, cells=[Cell()] * 4, options=[Option(), Option()])
    assert Reasoner().reason(Encoder().encode(observation)).status == "unsolved"


def test_a_look_says_nothing_of_where_figures_are(decide):
    places = [[(0.25, 0.25), (0.75, 0.25)], [(0.25, 0.25), (0.25, 0.75)], [(0.75, 0.25), (0.75, 0.75)]]

    def draw(row, col, way=None):
        shape, colour = [("square", RED), ("circle", BLUE), ("triangle", GREEN)][(col - row) % 3]
        return [figure(shape, 0.2, x, y, colour) for x, y in places[(row + col) % 3 if way is None else way]]

    said = decide(draw, [draw(2, 2, 0), draw(2, 2, 2)])
    assert said == ["The position of the figures takes the same values in each row and column, in another order."]


def test_a_trait_that_never_changes_is_told_as_such(decide):
    def draw(row, col, colour=RED):
        return [figure(["square", "circle", "triangle"][row], colour=colour)]

    assert decide(draw, [draw(2, 2, BLUE)]) == ["The colour of the figure is the same in every cell."]


def test_ink_that_looks_alike_is_layered_by_its_rules():
    # a to d cancel out, and only the shared ones of w to z remain.
    cells = ["abwxy", "bcxyz", "acxy", "acdwz", "adwxz", "cwz", "bdxyz", "abcwy", ""]
    options = ["acdwxz", "acdy", "by", "abcdy"]
    holders = [sum(1 << "abcdwxyz".index(name) for name in names) for names in cells + options]
    patches = [Patches(name="lines", amounts=[60] * 8, holders=holders)]
    observation = Observation(rows=3, cols=3, blank=9, cells=[Cell()] * 9, options=[Option()] * 4, patches=patches)
    solution = Reasoner().reason(Encoder().encode(observation))
    assert (max(solution.options, key=lambda each: each.score).index, solution.rules[0].operator) == (2, "layered")
