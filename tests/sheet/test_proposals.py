"""What is no grid is not proposed as one."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autorel_observer.sheet.layout.proposals.rules import ruled_lattices
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.scanning.ink import Ink


def grids(draw_on):
    page = Image.new("L", (300, 300), 255)
    draw_on(ImageDraw.Draw(page))
    return {(it.rows, it.cols) for it in ruled_lattices(Ink(Page(np.asarray(page)[..., None], np.eye(3))))}


@pytest.mark.parametrize(("end", "is_table"), [(280, True), (170, False)])
def test_rules_must_cross_a_table_one_way_at_least(end, is_table):
    def draw_on(draw):
        draw.rectangle((20, 20, 280, 280), None, 0, 2)
        draw.line((150, 20, 150, 170), 0, 2)
        draw.line((20, 150, end, 150), 0, 2)

    assert ((2, 2) in grids(draw_on)) == is_table


@pytest.mark.parametrize(("outline", "is_table"), [("rectangle", True), ("ellipse", False)])
def test_a_quartered_disc_is_a_figure(outline, is_table):
    def draw_on(draw):
        getattr(draw, outline)((20, 20, 280, 280), None, 0, 2)
        draw.line((150, 20, 150, 280), 0, 2)
        draw.line((20, 150, 280, 150), 0, 2)

    assert ((2, 2) in grids(draw_on)) == is_table
