"""The debug picture."""

import json
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor
from typer.testing import CliRunner

import autorel
from autorel.cli import app
from autorel.showing.debugging import INKS, SIDE
from autorel.showing.illustration import lay_out
from autorel.sources import read_source

EXTRAS = ["observation", "hierarchy"]
FORMS = {
    "sheet": lambda puzzle, sheet: (sheet.image,),
    "large sheet": lambda puzzle, sheet: (sheet.image.resize([2 * side for side in sheet.image.size]),),
    "matrix, options": lambda puzzle, sheet: (cropped(sheet, sheet.cells), puzzle.option_pictures()),
    "matrix, one of options": lambda puzzle, sheet: (cropped(sheet, sheet.cells), cropped(sheet, sheet.options)),
    "cells, options": lambda puzzle, sheet: (puzzle.cell_pictures()[:-1], puzzle.option_pictures()),
}


def cropped(sheet, boxes):
    (left, top, _, _), (x, y, width, height) = boxes[0], boxes[-1]
    return sheet.image.crop((left - 45, top - 45, x + width + 45, y + height + 45))


def thumbnail(picture):
    return np.asarray(picture.resize((8, 8), Image.Resampling.BOX), float)[1:-1, 1:-1]


@pytest.mark.parametrize("form", FORMS)
def test_every_cell_is_cut_from_its_place_and_outlined(easy_puzzle, form):
    pictures = read_source(*FORMS[form](easy_puzzle, easy_puzzle.sheet()))
    result = autorel.solve(pictures, include=EXTRAS)
    picture, cells, options = lay_out(pictures, result)
    drawn = easy_puzzle.cell_pictures() + easy_puzzle.option_pictures()
    for truth, bounds in zip(drawn, [*cells.values(), *options.values()], strict=True):
        if truth is not None:
            assert np.abs(thumbnail(picture.crop(bounds)) - thumbnail(Image.fromarray(truth))).mean() < 10
    first_ink = (np.asarray(result.debug_picture()) == ImageColor.getrgb(INKS[0])).all(axis=2)
    assert first_ink.sum() > 16 * 4 * SIDE  # a box around each figure, two pixels wide and over half the cell


def test_a_symbolic_puzzle_has_one_too(symbolic):
    pixels = np.asarray(autorel.solve(symbolic.path, include=["hierarchy"]).debug_picture(), int)
    assert (pixels[..., 0] - pixels[..., 1] > 100).any()  # the first object's line, in red


def test_it_says_what_it_needs(sheet):
    with pytest.raises(ValueError, match="include="):
        autorel.solve(sheet.path, include=["hierarchy"]).debug_picture()


def test_from_the_command_line(sheet, tmp_path):
    (tmp_path / "a.png").write_bytes(sheet.path.read_bytes())
    for _ in range(2):  # the second run must not take the debug picture for a puzzle
        run = CliRunner().invoke(app, ["solve", str(tmp_path), "--json", "--debug", str(tmp_path)])
        assert json.loads(run.stdout).keys().isdisjoint(EXTRAS)
    assert Image.open(BytesIO((tmp_path / "a.debug.png").read_bytes())).width > 6 * SIDE
