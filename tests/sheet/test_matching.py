"""Options that are printed otherwise than the matrix are read as its cells are."""

import io
from random import Random

import pytest
from PIL import Image, ImageDraw

from autorel_common.pictures import Pictures
from autorel_lab.composed.parts import BLACK, CIRCLE, SQUARE, lattice, path, shape
from autorel_lab.drawing.marks import Mark, Pen, picture
from autorel_lab.puzzles.pieces import POINTS
from autorel_lab.sheets import Card, Item, Style, compose
from autorel_lab.sheets.sheet import Surround

NAMES = ["square", "circle", "hexagon"]


def file(image):
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def drawn(drawing, side=160, width=0.0125):
    return Image.fromarray(picture(drawing, side, Pen(width=width)))


def observed(stages, options):
    cells = tuple(file(drawn([shape(POINTS[name], 0.3)])) for name in NAMES)
    return stages.observe(Pictures(cells=cells, options=tuple(map(file, options))), "first").options


def test_hairlines_on_large_options_are_not_lost(stages):
    options = observed(stages, [drawn([shape(POINTS[name], 0.3)], 900, 0.0008) for name in NAMES])
    assert [[figure.shape[0].value for figure in option.figures] for option in options] == [[name] for name in NAMES]


def test_a_ring_round_every_option_is_no_figure(stages):
    ring = path(*shape(CIRCLE, 0.47).points * 2, colour="#777777")
    options = observed(stages, [drawn([ring, shape(POINTS[name], 0.3)]) for name in [*NAMES, "pentagon"]])
    assert [len(option.figures) for option in options] == [1] * 4


def test_a_wide_option_is_not_clipped(stages):
    def row(count):
        image = Image.new("RGB", (400, 160), "white")
        for at in lattice(count, 1, 80):
            ImageDraw.Draw(image).circle((200 + at.real, 80), 25, "black")
        return image

    assert [len(option.figures) for option in observed(stages, list(map(row, [1, 3, 5])))] == [1, 3, 5]


def test_a_triangle_that_stands_on_the_frame_keeps_its_base(stages):
    def drawing(k):
        standing = Mark((-0.25 + 0.5j, 0.25 + 0.5j, 0.067j)) if k % 3 == 0 else shape(SQUARE, 0.2)
        return [standing, shape(CIRCLE, 0.06, -0.3j, BLACK)]

    sheet = compose(Item([*map(drawing, range(8)), None], 3, list(map(drawing, range(4))), 1), Style())
    cells = stages.observe(Pictures(image=file(sheet.image)), "first").cells
    assert [cell.figures[0].shape[0].value for cell in cells[:8:3]] == ["triangle"] * 3


@pytest.mark.parametrize("seed", range(3))
def test_cables_keep_their_colours_across_the_seam_of_a_hole(stages, seed):
    rng, colours = Random(seed), ["#e03c3c", "#2d6edc", "#2ea05a", "#f5c518"]
    own = rng.sample(colours, 4)

    def cables(paints, reach):
        each = zip(paints, [(1, -0.22j), (1, 0.22j), (1j, -0.22), (1j, 0.22)], strict=True)
        return [path(at - reach * way, at + reach * way, colour=paint, weight=6) for paint, (way, at) in each]

    pieces = [cables([*own[:k], own[k - 1], *own[k + 1 :]], 1) for k in range(3)]
    pieces.insert(seed, cables(own, 1))
    item = Item([None], 1, pieces, seed + 1, Surround(cables(own, 5), -2 - 1.5j, 2 + 1.5j))
    observation = stages.observe(
        Pictures(image=file(compose(item, Style(blank_card=Card(fill="#dddddd"))).image)), "all"
    )
    assert stages.reason(stages.encode(observation), "ranked").answer.index == seed + 1
