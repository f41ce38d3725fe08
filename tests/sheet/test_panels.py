"""Panels keep all of the drawing and nothing else."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autorel_lab.composed.parts import BLACK, HOLLOW, arc, path
from autorel_lab.drawing.marks import Mark
from autorel_lab.sheets import Block, Card, Labels, Style
from autorel_observer.layout.straightening import straightened
from autorel_observer.page import Page

FRAMES = {"box": Block(), "table": Block(gap=0), "none": Block(None)}


def misfit(bench, drawings, style):
    return bench.misfit(bench.cut(bench.sheet(style, [*drawings[:8], None], drawings[8:]).image), drawings)


@pytest.mark.parametrize("frame", ["box", "table"])
def test_ink_that_touches_the_frame_stays(bench, frame):
    corner = Mark((-0.49 - 0.49j, -0.25 - 0.49j, -0.49 - 0.25j), True, *BLACK)
    drawings = [[*each, corner.moved(1j**k)] for k, each in enumerate(bench.known + bench.offered)]
    assert misfit(bench, drawings, Style(FRAMES[frame], option_cols=6)) <= 4


@pytest.mark.parametrize("frame", ["box", "table"])
def test_a_divider_in_every_cell_does_not_split_it(bench, frame):
    drawings = [[*bench.figure(k, 0.17, -0.25), *bench.figure(k + 2, 0.17, 0.25), path(-0.5j, 0.5j)] for k in range(14)]
    sheet = bench.sheet(Style(FRAMES[frame], FRAMES[frame], option_cols=3), [*drawings[:8], None], drawings[8:])
    assert bench.cut(sheet.image).shape == (3, 3, 9, 6)


def test_the_border_of_a_board_stays_out_of_its_corner_cells(bench):
    assert misfit(bench, bench.known + bench.offered, Style(Block(None, gap=0.05, board=Card()))) <= 2.5


def test_a_bar_that_every_cell_has_near_its_frame_stays(bench):
    bar = Mark((-0.36 + 0.41j, 0.36 + 0.41j, 0.36 + 0.46j, -0.36 + 0.46j), True, *BLACK)
    assert misfit(bench, [[*each, bar] for each in bench.known + bench.offered], Style(option_cols=6)) <= 2.5


def test_a_page_of_rings_is_not_taken_for_a_tilted_one(bench):
    rings = [
        [path(*arc(0.4 - 0.12 * n, 40 * k + 100 * n, 40 * k + 100 * n + 300), weight=4) for n in range(3)]
        for k in range(14)
    ]
    sheet = bench.sheet(Style(Block(None), Block(None), option_cols=3), [*rings[:8], None], rings[8:])
    page = Page(np.array(sheet.image), np.eye(3))
    assert straightened(page) is page


def test_a_tint_becomes_white_and_fills_keep_their_shade(bench):
    panels = bench.cut(bench.sheet(Style(Block(Card(fill="#e4e9f2", line=None)))).image).panels
    assert np.abs(panels[1][96, 96].astype(int) - panels[8][96, 96]).max() <= 2
    assert panels[1][:20].min() >= 253
    assert panels[8][:20].min() >= 253


@pytest.mark.parametrize("colour", [(40, 110, 255, 60), (255, 220, 0, 90)])
def test_a_highlight_is_no_part_of_an_option(bench, colour):
    sheet = bench.sheet()
    plain, (x, y, side, _) = bench.cut(sheet.image), sheet.options[0]
    veil = Image.new("RGBA", sheet.image.size)
    ImageDraw.Draw(veil).rectangle((x - 5, y - 5, x + side + 5, y + side + 5), colour, (*colour[:3], 255), 4)
    marked = bench.cut(Image.alpha_composite(sheet.image.convert("RGBA"), veil).convert("RGB"))
    assert np.abs(marked.panels[8].astype(int) - plain.panels[8]).mean() < 4


@pytest.mark.parametrize("frame", ["box", "none"])
def test_options_keep_their_differences_in_size_and_place(bench, frame):
    cells = [bench.figure(4, 0.2 + 0.06 * (k % 3)) for k in range(8)]
    options = [bench.figure(4, radius, at) for radius in (0.2, 0.26, 0.32) for at in (0, 0.1)]
    assert misfit(bench, cells + options, Style(FRAMES[frame], option_scale=0.75)) <= 2.5


def test_frameless_options_keep_the_box_that_every_figure_has(bench):
    dice = [bench.figure(1, 0.52, paint=HOLLOW) + bench.figure(k, 0.17) for k in range(14)]
    assert misfit(bench, dice, Style(FRAMES["table"], Block(None, labels=Labels()), option_cols=6)) <= 2.5


def test_dots_that_move_round_smaller_options_are_no_labels(bench):
    drawings = [bench.figure(0, 0.2) + bench.figure(4, 0.09, (0.35 + 0.35j) * 1j**k) for k in range(14)]
    assert misfit(bench, drawings, Style(option_scale=0.7, option_cols=6)) <= 2.5


@pytest.mark.xfail(reason="drawings are placed by their frames alone")
def test_drawings_are_in_register_though_the_rules_are_not(bench):
    page = Image.new("RGB", (440, 440), "white")
    for k, cell in enumerate(bench.cells):
        page.paste(Image.fromarray(cell), (40 + k % 3 * 120, 40 + k // 3 * 120))
    for place in 158, 282:
        ImageDraw.Draw(page).line((place, 40, place, 399), "black", 2)
        ImageDraw.Draw(page).line((40, place, 399, place), "black", 2)
    assert bench.misfit(bench.cut(matrix=bench.file(page)), bench.known) <= 2.5
