"""The second reading, on small puzzles whose parts are known."""

import cv2
import numpy as np
import pytest

from autorel_common.observation import Cell
from autorel_observer.shapes import arc, placed, polar
from tests.parts.sketches import (
    GREY,
    LATTICE,
    compressed,
    draw,
    filled,
    line,
    outline,
    pieces,
    presence,
    read,
    round_about,
    subsets,
    turned,
    whole,
)

FLAG = np.float32([(0, 1), (0, -1), (0.8, -0.6), (0, -0.2)])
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


def test_a_dashed_line_is_one_stroke():
    places = np.linspace(0.2, 0.8, 14).reshape(-1, 2)
    dashes = [line((start, 0.15), (end, 0.15)) for start, end in places]
    panels, truth = subsets([[turned(dash, degrees) for dash in dashes] for degrees in (0, 90, 180, 270)], 0)
    assert presence(read([draw([dash for side in sides for dash in side]) for sides in panels])) == truth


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


def test_facts_of_line_drawings():
    window = [outline("square", 0.45), line((0.5, 0.18), (0.5, 0.82)), line((0.18, 0.5), (0.82, 0.5))]
    hook_and_bar = [line((0.2, 0.2), (0.2, 0.8), (0.5, 0.8)), line((0.6, 0.2), (0.8, 0.6))]
    first, second, blank = (each.facts for each in read([draw(window), draw(hook_and_bar), draw([])]))
    names = "separate pieces", "enclosed regions", "line ends", "junctions", "straight lines", "mirror axes"
    assert [first[name] for name in names] == [1, 4, 0, 5, 6, 4]
    assert [second[name] for name in names] == [2, 0, 4, 0, 3, 0]
    assert (first["upright mirror axes"], second["upright mirror axes"]) == (1, 0)
    assert not any(blank.values())


def test_free_drawings_are_taken_whole():
    rng = np.random.default_rng(0)
    readings = read([draw([line(*rng.uniform(0.1, 0.9, (2, 2)))]) for _ in range(8)])
    assert [[part.kind for part in each.parts] for each in readings] == [["whole"]] * 8


@pytest.mark.parametrize("side", [8, 96, 700])
@pytest.mark.parametrize("grain", [1, 3, 8, 40, 700])
def test_any_picture_gives_readings_within_the_contract(side, grain):
    rng = np.random.default_rng(grain)
    blocks = rng.integers(0, 2, (6, side // grain + 1, side // grain + 1, 1), np.uint8).repeat(3, axis=3) * 255
    readings = read([cv2.resize(block, (side, side), interpolation=cv2.INTER_NEAREST) for block in blocks])
    assert len([Cell(**each.model_dump()) for each in readings]) == 6


def test_empty_panels_have_no_parts():
    assert [each.parts for each in read([draw([])] * 3)] == [[], [], []]


@pytest.mark.parametrize("seed", range(3))
def test_identical_drawings_are_one_whole_where_lines_and_paints_adjoin(seed):
    rng = np.random.default_rng(seed)
    spots = rng.uniform(0.3, 0.7, (6, 2))
    paints = [(30, 30, 120), (220, 40, 40), (240, 200, 60)] * 2
    panel = draw([filled("square", 0.22, *spot, colour=paint) for spot, paint in zip(spots, paints, strict=True)])
    first, second = (whole(each) for each in read([panel, panel]))
    assert first.family == second.family


@pytest.mark.parametrize(
    ("mark", "name"),
    [
        (line((0.2, 0.3), (0.8, 0.3)), "line"),
        ((arc(0, 120) * 0.35 + 0.5, None), "curve"),
        (outline("circle", 0.3), "ring"),
        (outline("square", 0.3, rotation=45), "square"),
        (filled("circle", 0.04, 0.3, 0.3), "dot"),
        (filled("triangle", 0.2, rotation=90), "triangle"),
        (filled("rectangle", 0.2), "rectangle"),
        (filled("cross", 0.3), "filled shape"),
    ],
)
def test_parts_have_everyday_names(mark, name):
    assert [part.name for part in pieces(read([draw([mark])] * 2)[0])] == [name]


def test_grey_panels_are_read_alike_with_one_channel():
    panels = [draw(marks) for marks in subsets(SPOKES_AND_BLOCKS, 0)[0]]
    assert read([panel[..., :1].copy() for panel in panels]) == read(panels)


def test_registering_may_push_ink_off_the_page():
    drawing = [outline("circle", 0.3), line((0.1, 0.9), (0.1, 1.2))]
    readings = read([draw(drawing, shift=(0, down)) for down in (0, 0, -12)])
    assert all("ring" in [part.name for part in each.parts] for each in readings)


def test_loops_that_graze_each_other_come_apart_without_crumbs():
    ring, box = outline("circle", 0.1), outline("square", 0.1414)
    plans = [[ring], [box]] * 4 + [[ring, box]]
    readings = read([draw(marks) for marks in plans])
    assert presence(readings) == [[False, True] * 4 + [True], [True, False] * 4 + [True]]
