import pytest
import torch

from autorel_lab.drawing import SHAPES, Canvas, Paint, placed
from autorel_observer.figures import Examiner, FigureReader
from autorel_observer.text import TextReader


@pytest.fixture(scope="session")
def reader():
    cpu = torch.device("cpu")
    return FigureReader(Examiner(cpu), TextReader().glyphs)


@pytest.fixture(scope="session")
def panel():
    """Draws marks in order, each a shape or an outline, x, y, radius, and optionally a paint and a pose."""

    def mark(canvas, shape, x, y, radius, paint=None, rotation=0, mirrored=False):
        outline = SHAPES[shape] if isinstance(shape, str) else shape
        canvas.draw(placed(outline, x, y, radius, rotation, mirrored), paint or Paint())

    def draw(*marks, side=160):
        canvas = Canvas(side)
        for arguments in marks:
            mark(canvas, *arguments)
        return canvas.pixels()

    return draw
