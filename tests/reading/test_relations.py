"""Rules about how the parts of a drawing lie to each other."""

from autorel_lab.composed.parts import BLACK, CIRCLE, SIDES, SQUARE, WHITE, circle_of, lattice, path, shape
from autorel_lab.drawing.marks import Mark, Pen, moved, turn
from autorel_lab.puzzles.pieces import POINTS

RED, BLUE, YELLOW = ((colour, "solid") for colour in ("#e03c3c", "#2d6edc", "#f5c518"))


def test_two_colours_change_places_while_the_drawing_turns(reader):
    def blocks(plan, quarters=0, paints=(BLUE, WHITE)):
        spots = zip(lattice(3, 3, 0.24), plan, strict=True)
        return moved([shape(SQUARE, 0.17, at, paints[int(own)]) for at, own in spots if own != "."], 1j**quarters)

    first, second, swapped = "0..101.10", "01.11..00", (WHITE, BLUE)
    cells = [blocks(first), blocks(first, 1, swapped), blocks(second), blocks(second, 1, swapped)]
    assert "turn" in reader.rules(cells, [blocks(second, 1), blocks(second, 3, swapped), blocks(second, 3)], cols=2)


def test_the_shape_at_the_back_comes_to_the_front(reader):
    def pile(form, order):
        return [shape(form, 0.28, circle_of(3, 0.14)[int(k)], (RED, BLUE, YELLOW)[int(k)]) for k in order]

    rows = (SQUARE, "012"), (CIRCLE, "210"), (POINTS["octagon"], "102")
    cells = [pile(form, (2 * order)[k : k + 3]) for form, order in rows for k in range(3)]
    assert reader.rules(cells, [pile(POINTS["octagon"], order) for order in ("120", "012", "201")])


def test_sides_and_dots_exchange_their_numbers(reader):
    def dotted(sides, dots):
        return [shape(SIDES[sides - 3], 0.44), *(shape(CIRCLE, 0.03, at, BLACK) for at in circle_of(dots, 0.12))]

    cells = [dotted(5, 3), dotted(3, 5), dotted(4, 6), dotted(6, 4)]
    assert "transfer" in reader.rules(cells, [dotted(6, 5), dotted(5, 4), dotted(3, 4)], cols=2)


def test_each_of_four_dials_turns_at_its_own_pace(reader):
    def dials(*steps):
        each = zip(lattice(2, 2, 0.47), steps, strict=True)
        marks = [(at, at - 0.11j * turn(45 * step)) for at, step in each]
        return [
            *(shape(CIRCLE, 0.21, at, BLACK) for at, _ in marks),
            *(shape(CIRCLE, 0.04, at, WHITE) for _, at in marks),
        ]

    cells = [dials(k, 2 - k, 1 + 2 * k, -2 * k) for k in range(6)]
    assert reader.rules(cells, [dials(4, -3, 11, -10), dials(5, -2, 11, -10), dials(5, -3, 9, -10)], cols=6)


def test_the_mirror_axis_turns_though_every_shape_is_new(reader):
    def figure(name, degrees):
        return [shape(POINTS[name], 0.4 * turn(degrees))]

    cells = list(map(figure, ["arrow", "heart", "T", "trapezoid", "kite", "arrow"], [0, 225, 90, 135, 180, 225]))
    assert reader.rules(cells, [figure("heart", 90), figure("kite", 135), figure("T", 0)], cols=6)


def test_solid_parts_that_touch_are_told_apart_by_where_they_recur(reader):
    def kit(bars, tips):
        bar, tip = (-0.15 - 0.42j, 0.15 - 0.42j, 0.15 - 0.3j, -0.15 - 0.3j), (-0.1 - 0.3j, 0.1 - 0.3j, -0.12j)
        return [Mark(form, True, *BLACK).moved(1j ** int(k)) for form, own in ((bar, bars), (tip, tips)) for k in own]

    pictures = reader.pictures([kit("0", "0"), kit("01", "1"), kit("2", "01")], [kit("012", "12"), kit("1", "")], 2)
    option = reader.stages.observe(pictures, "all").options[0]
    assert (len(option.figures), sum(part.view == "pieces" for part in option.parts)) == (3, 5)


def test_broad_strokes_are_lines_and_no_areas(reader):
    def strokes(count):
        return [path(-0.35, 0.35), *(path(at, at - 0.35j) for at in lattice(count, 1, 0.25))]

    pictures = reader.pictures(list(map(strokes, [1, 2, 1])), list(map(strokes, [2, 3])), 2, Pen(width=0.06))
    options = reader.stages.observe(pictures, "all").options
    assert [part.measures["ends"] for each in options for part in each.parts if part.name == "drawing"] == [4, 5]
