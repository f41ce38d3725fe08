"""See-through shapes that cross: how they are read, and how their layers are told apart."""

import numpy as np
import pytest

from autorel_encoder.encoder import Encoder
from autorel_lab.drawing import Canvas, Paint
from autorel_observer.shapes import SHAPES, placed
from autorel_reasoner.reasoner import Reasoner
from tests.parts.sketches import (
    GREY,
    draw,
    filled,
    observation_of,
    outline,
    read,
    subsets,
)


def see_through(marks, **drawing):
    """Outlined shapes whose paints multiply."""
    paints = [draw([(points, colour)], **drawing) / 255 for points, colour in marks if colour]
    return np.uint8(np.prod([draw([(points, None) for points, _ in marks], width=0.02, **drawing), *paints], axis=0))


def stretched(corners, width, height, degrees=0, colour=None):
    points = placed(np.float32(corners) * (width, height), 0.5, 0.5, 1, degrees)
    return np.vstack([points, points[:1]]), colour


BOX, WEDGE, KITE = (
    [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    [(0, -1), (1, 1), (-1, 1)],
    [(0, -1), (1, -0.5), (0, 1), (-1, -0.5)],
)


@pytest.mark.parametrize("shift", [(0, 0), (2, -6)])
@pytest.mark.parametrize("seed", range(3))
def test_see_through_shapes_about_one_centre_are_recovered_with_their_paint(seed, shift):
    stock = {
        ("rectangle", 0, 255): stretched(BOX, 0.24, 0.36),
        ("triangle", 0, 100): stretched(WEDGE, 0.36, 0.24, colour=(100,) * 3),
        ("kite", 0, 255): stretched(KITE, 0.16, 0.36),
        ("ellipse", 45, 200): stretched(SHAPES["circle"], 0.14, 0.36, 45, (200,) * 3),
    }
    panels, _ = subsets(list(stock), seed)
    readings = read([see_through([stock[name] for name in own], side=100, shift=shift) for own in panels])
    for reading, own in zip(readings, panels, strict=True):
        seen = sorted((each.shape[0].value, each.pose.rotation, each.colour[0]) for each in reading.figures)
        assert seen == [(name, turn, pytest.approx(grey, abs=12)) for name, turn, grey in sorted(own)]


def test_two_crossing_rectangles_hold_no_third():
    tall, wide = stretched(BOX, 0.2, 0.36), stretched(BOX, 0.36, 0.2)
    readings = read([see_through(marks) for marks in ([tall], [wide], [tall, wide], [tall, wide])])
    assert [sorted(figure.pose.rotation for figure in each.figures) for each in readings] == [
        [0],
        [90],
        [0, 90],
        [0, 90],
    ]
    assert len({figure.form for each in readings for figure in each.figures}) == 1


def test_opaque_shapes_keep_their_first_reading():
    board = [stretched(BOX, 0.36, 0.36, colour=GREY), stretched(BOX, 0.36, 0.36)]
    covers = [stretched(corners, 0.36, 0.36)[0] for corners in (WEDGE, KITE)] * 2
    panels = [draw([board[0], (cover, (255, 255, 255)), (cover, None), board[1]], width=0.02) for cover in covers]
    assert [each.figures for each in read(panels)] == [[]] * 4


def test_a_board_with_filled_squares_is_not_crossing_rectangles():
    board = [stretched(BOX, *size) for size in ((0.36, 0.36), (0.12, 0.36), (0.36, 0.12))]
    spots = (0.26, 0.26), (0.5, 0.26), (0.74, 0.74), (0.26, 0.5)
    readings = read([draw([filled("square", 0.17, *spot, colour=GREY), *board], width=0.02) for spot in spots])
    assert [each.figures for each in readings] == [[]] * 4


def test_small_shapes_off_the_centre_are_recovered_where_lines_cross_them():
    large = [stretched(BOX, 0.36, 0.22), stretched(KITE, 0.24, 0.38), stretched(WEDGE, 0.38, 0.38)]
    small, _ = stretched(SHAPES["circle"], 0.08, 0.13)
    spots = np.float32([(-0.17, -0.17), (0.17, -0.17), (-0.17, 0.17)])
    plans = [(skipped, count) for skipped in range(3) for count in (1, 2, 3)]
    panels = [large[:at] + large[at + 1 :] + [(small + spot, None) for spot in spots[:count]] for at, count in plans]
    for reading, (_, count) in zip(read([see_through(marks) for marks in panels]), plans, strict=True):
        found = sorted((each.y - 0.5, each.x - 0.5) for each in reading.figures if each.shape[0].value == "ellipse")
        assert len(reading.figures) == 2 + count
        assert sorted(np.round(np.array(found) / 0.17).tolist()) == sorted(np.sign(spots[:count, ::-1]).tolist())


def test_small_marks_that_touch_their_holder_are_not_an_overlay():
    marks = [outline("circle", 0.05, x, y) for x, y in ((0.24, 0.5), (0.76, 0.5), (0.5, 0.24))]
    assert [each.figures for each in read([draw([outline("circle", 0.315), *marks], width=0.02)] * 4)] == [[]] * 4


def test_hatching_is_not_a_pile_of_shapes():
    canvas = Canvas(side=160, oversampling=2)
    canvas.draw(placed(SHAPES["square"], 0.5, 0.5, 0.4), Paint(fill="horizontal lines", colour=(0, 0, 0)))
    assert [each.figures for each in read([canvas.pixels()] * 4)] == [[]] * 4


STOCK = [stretched(BOX, 0.37, 0.13), stretched(WEDGE, 0.25, 0.37), stretched(SHAPES["circle"], 0.37, 0.25)]
EXCLUSIVE = [{0, 1}, {1, 2}, {0, 2}, {0}, {1}, {0, 1}, {1}, {2}, {1, 2}]


@pytest.mark.parametrize("key", [0, 3])
def test_a_shape_that_turns_is_told_from_the_stock_that_it_lies_on(key):
    def drawn(chosen, degrees):
        return see_through([*(STOCK[index] for index in chosen), stretched(KITE, 0.17, 0.3, degrees)])

    cells = [drawn(chosen, 45 * (index // 3 + index % 3)) for index, chosen in enumerate(EXCLUSIVE[:8])]
    options = [drawn({1, 2}, 135), drawn({1}, 180), drawn({0, 1, 2}, 180)]
    options.insert(key, drawn({1, 2}, 180))
    seen = read([*cells, draw([]), *options])
    solution = Reasoner().reason(Encoder().encode(observation_of(seen[:8], seen[9:])), "ranked")
    assert solution.answer.index == key + 1
    assert {"turn", "symmetric difference"} <= {rule.operator for rule in solution.rules}
