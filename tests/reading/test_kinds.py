"""Each kind of drawing comes apart so that its rule is found."""

from contextlib import suppress
from random import Random

import pytest

from autorel_common.errors import NoPuzzleError
from autorel_lab.composed.parts import BLACK, CIRCLE, HOLLOW, SQUARE, WHITE, arc, circle_of, lattice, path, shape
from autorel_lab.composed.wallpapers import wallpaper
from autorel_lab.drawing.marks import Mark, moved, turn
from autorel_lab.puzzles.pieces import POINTS
from autorel_lab.sheets import Card, Style, compose

CANCELLING = ["ab", "bcd", "acd", "ade", "cd", "ace", "bde", "abe", "ad"]
UNITED = ["ab", "bc", "abc", "d", "ade", "ade", "ce", "bc", "bce"]


def test_strokes_that_are_laid_over_each_other_cancel_out(reader):
    corners = circle_of(4, 0.5, 45)
    kit = dict(zip("abcd", (path(corners[k], corners[k - 1]) for k in range(4)), strict=True))
    kit["e"] = path(corners[0], corners[2])
    cells, wrong = ([[kit[each] for each in names] for names in own] for own in (CANCELLING, ["abde", "be", "ac"]))
    assert "symmetric difference" in reader.rules(cells, wrong)


def test_the_sectors_of_a_disc_are_put_together(reader):
    def disc(names):
        paints = [BLACK if name in names else WHITE for name in "abcdef"]
        return [Mark((0j, *arc(0.4, 60 * k, 60 * k + 60)), True, *paint) for k, paint in enumerate(paints)]

    assert "union" in reader.rules(list(map(disc, UNITED)), list(map(disc, ["be", "c", "abce"])))


def test_a_shaded_square_goes_round_a_small_grid(reader):
    def grid(step):
        shaded = [0, 1, 2, 5, 8, 7, 6, 3][step % 8]
        return [shape(SQUARE, 0.17, at, BLACK if k == shaded else WHITE) for k, at in enumerate(lattice(3, 3, 0.24))]

    assert reader.rules([grid(3 * k) for k in range(6)], [grid(0), grid(6), grid(4)], cols=6) & {"shift", "same change"}


def test_a_hand_turns_on_its_dial(reader):
    def dial(degrees):
        return [shape(CIRCLE, 0.4), path(0, -0.4j * turn(degrees), weight=2), shape(CIRCLE, 0.04, 0, BLACK)]

    cells = [dial(start + 45 * k) for start in (0, 135, 225) for k in range(3)]
    assert reader.rules(cells, [dial(270), dial(0), dial(135)]) & {"turn", "shift"}


def test_a_notch_tells_two_discs_apart(reader):
    def notched(degrees):
        return moved([Mark((-0.27j, *arc(0.38, 9, 351)), True, *BLACK)], turn(degrees))

    cells = [notched(start + 90 * k) for start in (0, 45, 180) for k in range(3)]
    assert "turn" in reader.rules(cells, [notched(270), [shape(CIRCLE, 0.38, 0, BLACK)], notched(90)])


def test_numbers_inside_shapes_add_up(reader):
    def numbered(number):
        return [shape(CIRCLE, 0.44), Mark((0j, 0.34 + 0j), text=str(number))]

    cells = list(map(numbered, [3, 9, 12, 17, 6, 23, 4, 21, 25]))
    assert "sum" in reader.rules(cells, list(map(numbered, [24, 17, 52])))


def test_in_an_analogy_the_inner_figure_becomes_the_outer(reader):
    def nest(outer, inner):
        return [shape(POINTS[outer], 0.44, 0, HOLLOW), shape(POINTS[inner], 0.15, 0, BLACK)]

    cells = [
        nest("square", "circle"),
        nest("circle", "square"),
        nest("hexagon", "triangle"),
        nest("triangle", "hexagon"),
    ]
    wrong = [nest("hexagon", "triangle"), nest("triangle", "square"), nest("circle", "hexagon")]
    assert "transfer" in reader.rules(cells, wrong, cols=2)


def test_marks_on_opposite_sides_of_a_line_cancel_out(reader):
    def pins(amount):
        way = -0.2j if amount > 0 else 0.2j
        feet = lattice(abs(amount), 1, 0.18)
        return [
            path(-0.42, 0.42),
            *(mark for at in feet for mark in (path(at, at + way), shape(CIRCLE, 0.04, at + way, BLACK))),
        ]

    assert "sum" in reader.rules(list(map(pins, [3, -1, 2, 1, 3, 4, 1, -4, -3])), list(map(pins, [3, -2, 4])))


def test_two_colours_give_the_third_in_every_sector(reader):
    paints = [(colour, "solid") for colour in ("#e03c3c", "#2d6edc", "#f5c518")]

    def disc(colours):
        return [Mark((0j, *arc(0.4, 90 * k, 90 * k + 90)), True, *paints[int(n)]) for k, n in enumerate(colours)]

    cells = ["0121", "1120", "2122", "2002", "0001", "1000", "1212", "2110", "0011"]
    assert "mixing" in reader.rules(list(map(disc, cells)), list(map(disc, ["0012", "1011", "0211"])))


def test_nine_small_dots_are_counted_and_are_no_dotted_line(reader):
    def dots(rows, cols):
        return [shape(CIRCLE, 0.028, at, BLACK) for at in lattice(cols, rows, 0.11)]

    pictures = reader.pictures(
        [dots(rows, cols) for rows in (1, 2, 3) for cols in (1, 2, 3)][:8], [dots(3, 3), dots(2, 4)]
    )
    assert [len(option.figures) for option in reader.stages.observe(pictures, "first").options] == [9, 8]


def test_a_rough_drawing_is_found_to_turn_as_a_whole(reader):
    rng, corners = Random(1), [-0.35 - 0.3j, 0.3 - 0.35j, 0.05j, 0.35 + 0.3j, -0.1 + 0.38j, -0.3 + 0.1j]

    def sketch(quarters, mirrored=False):
        shaken = [at + complex(rng.gauss(0, 0.015), rng.gauss(0, 0.015)) for at in corners]
        return moved(
            [path(*shaken[:4]), path(*shaken[3:]), path(shaken[1], shaken[5])], 1j**quarters, mirrored=mirrored
        )

    cells = [sketch(quarters) for quarters in range(5)]
    assert "turn" in reader.rules(cells, [sketch(3), sketch(0, True), sketch(2)], cols=5)


def test_pale_placeholders_that_only_the_options_have_are_no_figures(reader):
    places = dict(zip("abcde", circle_of(5, 0.3), strict=True))

    def marks(names, pale):
        ground = [path(*shape(SQUARE, 0.17, at).points * 2, colour=pale) for at in places.values()]
        return [*ground, *(shape(CIRCLE, 0.08, places[name], BLACK) for name in names)]

    cells = [marks(names, "#e6e6e6") for names in CANCELLING[:8]]
    options = [marks(names, "#aaaaaa") for names in ("abde", CANCELLING[8], "be", "ac")]
    assert reader.solve(reader.pictures(cells, options)).answer.index == 2


def test_patterns_that_repeat_rank_the_piece_first_that_continues_them(reader):
    right = 0
    for item in (wallpaper(Random(seed), 4) for seed in range(8)):
        with suppress(NoPuzzleError):
            scores = [
                option.score
                for option in reader.solve(compose(item, Style(blank_card=Card(fill="#ffffff"))).image).options
            ]
            right += scores.count(max(scores)) == 1 and scores.index(max(scores)) + 1 == item.answer
    assert right >= 4


FEW_CELLS = pytest.mark.xfail(reason="in so few cells, a rule that holds by chance is still believed")


@pytest.mark.parametrize(
    ("count", "cols"), [(8, 3), pytest.param(3, 2, marks=FEW_CELLS), pytest.param(4, 5, marks=FEW_CELLS)]
)
def test_cells_by_lot_are_not_answered(reader, count, cols):
    rng, names = Random(count), ["triangle", "square", "circle", "cross", "heart", "hexagon", "arrow"]

    def figure():
        paint = rng.choice([BLACK, WHITE, ("#999999", "solid")])
        return [shape(POINTS[rng.choice(names)], rng.choice([0.2, 0.3, 0.4]), 0, paint)]

    puzzles = ([figure() for _ in range(count + 5)] for _ in range(8))
    assert sum(bool(reader.solve(reader.pictures(each[5:], each[:5], cols)).answer) for each in puzzles) <= 1
