"""Simple drawings, and checks of panels against what was drawn."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from autorel_common.pictures import Pictures
from autorel_lab.drawing import BLACK, SHAPES, Canvas, Paint, placed
from autorel_lab.sheets import Style, compose
from autorel_observer.sheet import cut_panels
from autorel_observer.sheet.raster import in_colour
from autorel_observer.text import TextReader

NAMES = ["triangle", "square", "pentagon", "hexagon", "circle", "five-pointed star", "cross"]
PAINTS = [Paint("solid", BLACK), Paint("solid", (150, 150, 150)), Paint("hollow")]
PLAIN = Style()


class Bench:
    """Draws puzzles and cuts them."""

    def __init__(self):
        self.text = TextReader()
        self.cells = [self.figure(k) for k in range(8)]
        self.options = [self.figure(2 * k + 1) for k in range(6)]

    @staticmethod
    def figure(k, radius=0.3, x=0.5, y=0.5, side=120, paint=None):
        canvas = Canvas(side, oversampling=2)
        canvas.draw(placed(SHAPES[NAMES[k % len(NAMES)]], x, y, radius, 0, False), paint or PAINTS[k % len(PAINTS)])
        return canvas.pixels()

    @staticmethod
    def file(picture, format="BMP", **options):
        out = io.BytesIO()
        (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(out, format, **options)
        return out.getvalue()

    def files(self, pictures):
        return tuple(self.file(picture) for picture in pictures)

    def sheet(self, style=PLAIN):
        return compose([*self.cells, None], 3, self.options, style)

    def cut(self, picture=None, **fields):
        """The panels in RGB, as they were drawn."""
        if picture is not None:
            fields["image"] = picture if isinstance(picture, bytes) else self.file(picture)
        panels = cut_panels(Pictures(**fields), self.text)
        return replace(panels, cells=list(map(in_colour, panels.cells)), options=list(map(in_colour, panels.options)))

    def misfit(self, panels, cells=None, options=None):
        """How many pixels the bounds of any panel's ink are off, under one scale and one shift for all."""
        drawn = [*(self.cells if cells is None else cells), *(self.options if options is None else options)]
        seen = [cell for k, cell in enumerate(panels.cells, 1) if k != panels.blank] + panels.options
        assert len(seen) == len(drawn)
        truth, found = (np.concatenate([self._corners(picture) for picture in group]) for group in (drawn, seen))
        truth, found = truth - truth.mean(axis=0), found - found.mean(axis=0)
        return np.abs(found * (truth * truth).sum() / (truth * found).sum() - truth).max()

    @staticmethod
    def _corners(picture):
        x, y, width, height = cv2.boundingRect((picture.min(axis=2) < 190).view(np.uint8))
        return np.array([[x, y], [x + width, y + height]], float)


@pytest.fixture(scope="session")
def bench():
    return Bench()
