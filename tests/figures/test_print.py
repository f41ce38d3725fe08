"""Cells that hold numbers or letters."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from autorel_lab.drawing import BLACK, Paint


def printed(text, size):
    cell = Image.new("RGB", (160, 160), "white")
    ImageDraw.Draw(cell).text((80, 80), text, "black", ImageFont.load_default(size), "mm")
    return np.asarray(cell)


@pytest.mark.parametrize("size", [30, 70])
@pytest.mark.parametrize("texts", ["2 3 5 10 4 14 8 61 709 2", "A B C D E F G K O B"])
def test_a_word_is_one_figure_with_its_text(reader, texts, size):
    texts = texts.split()
    figures = [figure for (figure,) in reader.read([printed(text, size) for text in texts])]
    assert [figure.text for figure in figures] == texts
    assert len({figure.form for figure in figures}) == len(set(texts))
    assert np.ptp([figure.size for figure in figures]) < 2.5 * figures[0].doubt.size


def test_shapes_that_resemble_letters_are_not_print(reader, panel):
    marks = [(name, 0.5, 0.5, 0.3, Paint("solid", BLACK), turn) for name in ("T", "L", "cross") for turn in (0, 45)]
    assert not any(figure.text for cell in reader.read([panel(mark) for mark in marks]) for figure in cell)
