"""The second reading, on small puzzles whose parts are known."""

import cv2
import numpy as np
import pytest

from autorel_common.observation import Cell, Figure
from autorel_lab.drawing import Canvas, Paint
from autorel_observer.parts import read_panels
from autorel_observer.shapes import REGULAR, SHAPES, arc, placed, polar

BLACK, GREY = (0, 0, 0), (150, 150, 150)
FLAG = np.float32([(0, 1), (0, -1), (0.8, -0.6), (0, -0.2)])


def line(*points):
    return np.float32(points), None


def outline(name, radius, x=0.5, y=0.5, rotation=0):
    corners = placed(SHAPES[name], x, y, radius, rotation)
    return np.vstack([corners, corners[:1]]), None


def filled(name, radius, x=0.5, y=0.5, rotation=0, colour=BLACK):
    return placed(SHAPES[name], x, y, radius, rotation), colour


def turned(mark, degrees, mirrored=False):
    return placed(mark[0] - 0.5, 0.5, 0.5, 1, degrees, mirrored), mark[1]


def draw(marks, width=0.015, side=160, shift=(0, 0), scale=1):
    canvas = Canvas(side=side, oversampling=3)
    for points, colour in marks:
        paint = Paint(fill="solid", colour=colour, line_colour=colour) if colour else Paint(line_width=width)
        canvas.draw((points - 0.5) * scale + 0.5 + np.float32(shift) / side, paint, closed=bool(colour))
    return canvas.pixels()


def read(panels, figures=None):
    return read_panels(panels, lambda _: figures or [[] for _ in panels])


def pieces(reading):
    return [part for part in reading.parts if part.kind != "whole"]


def whole(reading):
    (part,) = [part for part in reading.parts if part.kind == "whole"]
    return part


def presence(readings):
    """For each distinct part, which panels have it."""
    found = [{(part.family, part.pose.rotation, part.pose.mirrored) for part in pieces(each)} for each in readings]
    return sorted([identity in own for own in found] for identity in set().union(*found))


def subsets(stock, seed, count=16):
    """Panels with random subsets of a stock of marks, and for each mark which panels have it."""
    chosen = np.random.default_rng(seed).random((len(stock), count)) < 0.5
    return [[mark for mark, has in zip(stock, column, strict=True) if has] for column in chosen.T], sorted(
        chosen.tolist()
    )


def round_about(*marks):
    return [turned(mark, degrees) for mark in marks for degrees in (0, 90, 180, 270)]


def compressed(pixels):
    return cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 60])[1], cv2.IMREAD_COLOR)


def described(name, radius, rotation, colour):
    return Figure(
        shape=[{"value": name, "p": 1}],
        form=0,
        sides=REGULAR[name],
        x=0.5,
        y=0.5,
        size=2 * radius + 0.015,
        box=(0, 0, 1, 1),
        pose={"rotation": rotation},
        colour=colour,
        line_colour=BLACK,
        fill=[{"value": "solid", "p": 1}],
        line=[{"value": "solid", "p": 1}],
        line_width=0.015,
    )


LATTICE = round_about(line((0.1, 0.1), (0.5, 0.1)), line((0.5, 0.1), (0.9, 0.1)), line((0.5, 0.1), (0.5, 0.5)))
SPOKES_AND_BLOCKS = round_about(line((0.5, 0.5), (0.5, 0.1)), filled("square", 0.11, 0.18, 0.18))


@pytest.mark.parametrize("seed", range(3))
def test_joined_lines_and_areas_come_apart(seed):
    panels, truth = subsets(SPOKES_AND_BLOCKS, seed)
    readings = read([draw(marks) for marks in panels])
    assert presence(readings) == truth
    assert len({part.family for each in readings for part in pieces(each)}) == 2


@pytest.mark.parametrize("seed", range(3))
def test_options_may_be_bolder_shifted_and_compressed(seed):
    panels, truth = subsets(SPOKES_AND_BLOCKS, seed)
    cells = [draw(marks, width=0.008) for marks in panels[:8]]
    options = [compressed(draw(marks, width=0.022, shift=(1, -1))) for marks in panels[8:]]
    assert presence(read(cells + options)) == truth


def test_a_lattice_is_two_families_of_one_form():
    panels, truth = subsets(LATTICE, 0)
    readings = read([draw(marks) for marks in panels])
    parts = [part for each in readings for part in pieces(each)]
    assert presence(readings) == truth
    assert (len({part.family for part in parts}), len({part.form for part in parts})) == (2, 1)


def test_a_closed_figure_is_its_sides_if_other_panels_have_them_apart():
    a, b, c, d = (0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)
    stock = [line(a, b), line(b, d), line(d, a), line(a, c)]
    chosen = [(0, 1, 2), (0, 1, 2), (0, 1, 2), (1, 3), (0, 3), (2,)]
    readings = read([draw([stock[index] for index in own]) for own in chosen])
    assert presence(readings) == sorted([index in own for own in chosen] for index in range(4))


def test_neighbouring_filled_squares_are_separate_tiles():
    board = [filled("square", 0.177, x, y) for x in (0.25, 0.5, 0.75) for y in (0.25, 0.5, 0.75)]
    panels, truth = subsets(board, 1)
    assert presence(read([draw(marks) for marks in panels])) == truth


def test_small_dots_are_areas():
    panels, truth = subsets(round_about(filled("circle", 0.025, 0.3, 0.2)), 2)
    readings = read([draw(marks) for marks in panels])
    assert presence(readings) == truth
    assert {part.kind for each in readings for part in pieces(each)} == {"area"}


def test_shape_and_tone_tell_areas_in_one_place_apart():
    marks = [filled("circle", 0.11), filled("square", 0.15), filled("circle", 0.11, colour=GREY)]
    assert presence(read([draw([mark]) for mark in marks * 2])) == sorted(np.tile(np.eye(3, dtype=bool), 2).tolist())


@pytest.mark.parametrize("seed", range(3))
def test_crossing_closed_figures_are_one_part_each(seed):
    stock = [outline(name, 0.42) for name in ("ellipse", "triangle", "T", "kite")]
    panels, truth = subsets(stock, seed)
    assert presence(read([draw(marks, side=110) for marks in panels])) == truth


def test_a_line_is_still_there_where_an_area_hides_its_middle():
    bar, cover = line((0.1, 0.5), (0.9, 0.5)), filled("circle", 0.2)
    readings = read([draw(marks) for marks in ([bar], [bar, cover], [cover])])
    assert presence(readings) == [[False, True, True], [True, True, False]]


def test_scanned_drawings_are_fitted_to_one_box():
    frame = outline("square", 0.52)
    panels, truth = subsets(round_about(line((0.5, 0.5), (0.5, 0.135))), 3)
    rng = np.random.default_rng(0)
    scans = [draw([frame, *marks], shift=rng.uniform(-4, 4, 2), scale=rng.uniform(0.96, 1.04)) for marks in panels]
    assert [row for row in presence(read(scans)) if not all(row)] == truth


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 45, 90, 210])
def test_a_pose_is_a_mirror_and_then_a_clockwise_turn(degrees, mirrored):
    flag = placed(FLAG, 0.5, 0.5, 0.35), None
    first, second = (whole(each) for each in read([draw([flag]), draw([turned(flag, degrees, mirrored)])]))
    assert first.family == second.family
    assert (first.pose.rotation, first.pose.mirrored) == (0, False)
    assert (second.pose.rotation, second.pose.mirrored) == (degrees, mirrored)


def test_a_symmetric_drawing_is_posed_by_its_axis():
    poses = [whole(each).pose for each in read([draw([outline("ellipse", 0.4, rotation=r)]) for r in (30, 75, 210)])]
    assert {(pose.symmetry, pose.mirrored) for pose in poses} == {(2, None)}
    assert poses[0].rotation % 90 == 30
    assert [(pose.rotation - poses[0].rotation) % 180 for pose in poses] == [0, 45, 0]


def test_wholes_differ_by_a_small_mark_or_a_tone():
    ring = outline("ellipse", 0.4)
    extras = [[], [filled("circle", 0.05)], [filled("circle", 0.05, colour=GREY)]]
    assert len({whole(each).family for each in read([draw([ring, *extra]) for extra in extras])}) == 3


@pytest.mark.parametrize("misplacement", [0, 10])
def test_a_turning_figure_its_rider_and_its_mark_are_read_apart(misplacement):
    corners = np.vstack([polar(0.3, [270]), [(-0.1, 0.12), (0.14, 0.12), (0, -0.05)], polar(0.3, [0])]) + 0.5
    figure = [(arc(0, 270) * 0.3 + 0.5, None), (corners, None)]
    rider = line((0.45, 0.2), (0.45, 0.08), (0.6, 0.08), (0.55, 0.2), (0.45, 0.2))
    plan = [(0, 135, 1), (90, 135, 2), (45, 270, 3), (180, 315, 1)]
    readings = read(
        [
            draw(
                [turned(mark, turn) for mark in [*figure, filled("circle", 0.045, *corners[corner])]]
                + [turned(rider, riders_turn)],
                width=0.008,
                side=220,
                shift=(misplacement * (corner - 2), misplacement * (turn > 0) / 2),
            )
            for turn, riders_turn, corner in plan
        ]
    )
    turns = {}
    for each in readings:
        for part in pieces(each):
            turns.setdefault(part.family, []).append(part.pose.rotation)
    relative = sorted([(turn - own[0]) % 360 for turn in own] for own in turns.values())
    assert relative == [[0, 0, 135, 180], [0, 90, 45, 180]]
    assert [each.facts["corners passed by the mark"] for each in readings] in ([0, 1, 2, 0], [2, 1, 0, 2])


def plain_shapes(seed):
    rng = np.random.default_rng(seed)
    shapes = [(str(rng.choice(list(REGULAR))), rng.uniform(0.2, 0.4), 15 * rng.integers(24)) for _ in range(16)]
    marks = [[filled(n, r, rotation=t, colour=GREY), outline(n, r, rotation=t)] for n, r, t in shapes]
    return marks, [[described(*shape, GREY)] for shape in shapes]


def test_plain_shapes_and_a_divider_leave_nothing_to_take_apart():
    marks, figures = plain_shapes(0)
    readings = read([draw([*own, line((0.5, 0), (0.5, 1))]) for own in marks], figures)
    assert [tuple(each) for each in readings] == [(own, [], {}) for own in figures]


@pytest.mark.parametrize("seed", range(3))
def test_only_the_lines_over_plain_shapes_are_parts(seed):
    marks, figures = plain_shapes(seed)
    lines, truth = subsets(LATTICE, seed)
    assert presence(read([draw(a + b) for a, b in zip(marks, lines, strict=True)], figures)) == truth


def test_bits_of_the_lines_over_plain_shapes_are_not_figures():
    marks, figures = plain_shapes(0)
    (shape,) = figures[0]
    scrap = Figure(**dict(shape) | {"shape": [{"value": "figure", "p": 1}], "sides": None})
    figures[0] = [scrap, shape.model_copy(update={"inside": 0})]
    panels = [draw(a + b) for a, b in zip(marks, subsets(LATTICE, 0)[0], strict=True)]
    assert read(panels, figures)[0].figures == [shape]


def test_areas_that_the_first_reading_missed_are_parts():
    panels, truth = subsets(round_about(filled("square", 0.14, 0.33, 0.33)), 4)
    board = [described("square", 0.55, 0, (255, 255, 255))]
    readings = read([draw([outline("square", 0.55), *marks]) for marks in panels], [board] * len(panels))
    assert [row for row in presence(readings) if not all(row)] == truth


def test_facts_of_line_drawings():
    window = [outline("square", 0.45), line((0.5, 0.18), (0.5, 0.82)), line((0.18, 0.5), (0.82, 0.5))]
    hook_and_bar = [line((0.2, 0.2), (0.2, 0.8), (0.5, 0.8)), line((0.6, 0.2), (0.8, 0.6))]
    first, second, blank = (each.facts for each in read([draw(window), draw(hook_and_bar), draw([])]))
    names = "separate pieces", "enclosed regions", "line ends", "junctions", "straight lines", "mirror axes"
    assert [first[name] for name in names] == [1, 4, 0, 5, 6, 4]
    assert [second[name] for name in names] == [2, 0, 4, 0, 3, 0]
    assert not any(blank.values())


@pytest.mark.parametrize("side", [8, 96, 700])
@pytest.mark.parametrize("grain", [1, 3, 8, 40, 700])
def test_any_picture_gives_readings_within_the_contract(side, grain):
    rng = np.random.default_rng(grain)
    blocks = rng.integers(0, 2, (6, side // grain + 1, side // grain + 1, 1), np.uint8).repeat(3, axis=3) * 255
    readings = read([cv2.resize(block, (side, side), interpolation=cv2.INTER_NEAREST) for block in blocks])
    assert len([Cell(**each._asdict()) for each in readings]) == 6


def test_empty_panels_have_no_parts():
    assert [each.parts for each in read([draw([])] * 3)] == [[], [], []]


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


@pytest.mark.parametrize("seed", range(3))
def test_identical_drawings_are_one_whole_where_lines_and_paints_adjoin(seed):
    rng = np.random.default_rng(seed)
    spots = rng.uniform(0.3, 0.7, (6, 2))
    paints = [(30, 30, 120), (220, 40, 40), (240, 200, 60)] * 2
    panel = draw([filled("square", 0.22, *spot, colour=paint) for spot, paint in zip(spots, paints, strict=True)])
    first, second = (whole(each) for each in read([panel, panel]))
    assert first.family == second.family
