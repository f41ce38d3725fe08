"""Which readings a puzzle gets, with the real figure reader."""

import numpy as np
import pytest

from autorel_encoder.visual import visual_scene
from autorel_observer.figures import FigureReader
from autorel_observer.figures.network import Examiner
from autorel_observer.inference import best_device
from autorel_observer.parts import read_panels
from autorel_observer.parts.rulings import without_scraps
from autorel_observer.text import TextReader
from tests.parts.sketches import (
    GREY,
    LATTICE,
    draw,
    filled,
    line,
    observation_of,
    outline,
    presence,
    round_about,
    subsets,
    turned,
    whole,
)


@pytest.fixture(scope="module")
def observe():
    figures = FigureReader(Examiner(best_device()), TextReader().glyphs)
    return lambda panels, **layout: read_panels(panels, figures.read, **layout)


def plain_shapes(seed, colour=GREY):
    """The marks of each panel, and the name and radius of its shape."""
    rng = np.random.default_rng(seed)
    names = rng.choice(["triangle", "square", "pentagon", "circle"], 16).tolist()
    shapes = list(zip(names, rng.choice([0.18, 0.25, 0.32], 16), strict=True))
    turns = 15 * rng.integers(24, size=16)
    pairs = zip(shapes, turns, strict=True)
    return [
        [filled(*shape, rotation=turn, colour=colour), outline(*shape, rotation=turn)] for shape, turn in pairs
    ], shapes


def test_plain_shapes_and_a_divider_leave_nothing_to_take_apart(observe):
    marks, _ = plain_shapes(0)
    readings = observe([draw([*own, line((0.08, 0), (0.08, 1))]) for own in marks])
    assert [(len(each.figures), each.parts) for each in readings] == [(1, [])] * 16


@pytest.mark.parametrize(("seed", "colour"), [(0, GREY), (1, (255, 255, 255)), (2, (230, 170, 60))])
def test_ruled_lines_are_parts_and_the_shapes_under_them_are_figures(observe, seed, colour):
    marks, shapes = plain_shapes(seed, colour)
    lines, truth = subsets(LATTICE, seed)
    readings = observe([draw(under + over) for under, over in zip(marks, lines, strict=True)])
    assert presence(readings) == truth
    assert [[(figure.shape[0].value, figure.size) for figure in each.figures] for each in readings] == [
        [(name, pytest.approx(2 * radius + 0.015, abs=0.02))] for name, radius in shapes
    ]


def test_explanations_call_parts_by_their_names(observe):
    kit = round_about(line((0.5, 0.5), (0.5, 0.1)), filled("triangle", 0.12, 0.22, 0.22))
    seen = observe([draw(marks) for marks in subsets(kit, 0)[0]])
    scene = visual_scene(observation_of(seen[:8], seen[8:]))
    nouns = [{category.noun for category in split} for layer in scene.layers for split in layer.splits]
    assert {"line", "triangle"} in nouns


def test_bits_of_ruled_lines_are_not_figures(observe):
    (shape,) = observe([draw(plain_shapes(0)[0][0])])[0].figures
    scrap = shape.model_copy(update={"shape": [shape.shape[0].model_copy(update={"value": "figure"})], "form": 99})
    assert without_scraps([[scrap, shape.model_copy(update={"inside": 0})], [shape]]) == [[shape], [shape]]


def test_drawings_put_together_from_a_kit_have_no_figures(observe):
    panels, truth = subsets(round_about(line((0.5, 0.5), (0.5, 0.1)), filled("triangle", 0.1, 0.5, 0.15)), 0)
    readings = observe([draw(marks) for marks in panels])
    assert presence(readings) == truth
    assert not any(each.figures for each in readings)


def test_a_stock_of_coloured_figures_is_not_taken_apart(observe):
    marks = [filled("cross", 0.2, 0.3, 0.3, colour=(220, 40, 40)), filled("heart", 0.2, 0.7, 0.7, colour=(40, 60, 220))]
    readings = observe([draw(marks[:count]) for count in (1, 2, 2, 1)])
    assert [(len(each.figures), each.parts) for each in readings] == [(1, []), (2, []), (2, []), (1, [])]


def test_the_squares_of_a_board_are_parts(observe):
    panels, truth = subsets(round_about(filled("square", 0.2, 0.355, 0.355)), 4)
    readings = observe([draw([outline("square", 0.55), *marks]) for marks in panels])
    assert [row for row in presence(readings) if not all(row)] == truth


def dealt_out(colour):
    """The marks of a Latin square of three shapes that are not regular, of its blank, and of three options."""
    shapes = [[filled(name, 0.4, colour=colour), outline(name, 0.4)] for name in ("heart", "kite", "trapezoid")]
    return [*(shapes[(index + index // 3) % 3] for index in range(8)), [], *shapes]


def test_figures_that_are_dealt_out_evenly_are_not_taken_apart(observe):
    readings = observe([draw(marks) for marks in dealt_out(GREY)], is_3x3=True)
    assert [len(each.figures) for each in readings] == [1] * 8 + [0] + [1] * 3
    assert not any(each.parts for each in readings)


def test_they_are_if_the_figures_miss_a_difference(observe):
    marks = dealt_out(GREY)
    figures = [each.figures for each in observe([draw(own) for own in marks], is_3x3=True)]
    marks[-1] = [*marks[-1], line((0.35, 0.5), (0.65, 0.5))]
    readings = read_panels([draw(own) for own in marks], lambda _: figures, is_3x3=True)
    assert whole(readings[-1]).family != whole(readings[2]).family


@pytest.mark.parametrize("side", [161, 162, 163])
def test_a_fine_divider_is_seen_wherever_it_falls(observe, side):
    panels = [draw([turned(outline("circle", 0.1 + n / 200, 0.25), 180 * (n % 2))], side=side) for n in range(16)]
    for number, panel in enumerate(panels):
        panel[:, side // 2 - number // 8] = 0
    assert not any(each.parts for each in observe(panels))
