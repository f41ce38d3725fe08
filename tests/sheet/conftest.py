"""Simple drawings, and checks of panels against what was drawn."""

import io
from typing import NamedTuple

import cv2
import numpy as np
import pytest
from PIL import Image

from autorel_common.pictures import Pictures
from autorel_lab.composed.parts import BLACK, HOLLOW, shape
from autorel_lab.drawing.marks import picture
from autorel_lab.puzzles.pieces import POINTS
from autorel_lab.sheets import Item, Style, compose
from autorel_observer.cutting.pairing import pairings
from autorel_observer.cutting.requests import found_in
from autorel_observer.inference import CPU
from autorel_observer.layout.marks import Marker
from autorel_observer.observer import Observer
from autorel_observer.text import TextReader

NAMES = ["triangle", "square", "pentagon", "hexagon", "circle", "five-pointed star", "cross"]
PAINTS = [BLACK, ("#969696", "solid"), HOLLOW]
PLAIN = Style()


class Cut(NamedTuple):
    shape: tuple
    """Rows, columns, the blank's position and the number of options."""
    panels: list
    """Of the known cells, and then of the options."""
    boxes: list
    captions: list

    @property
    def labels(self):
        return [caption.label for caption in self.captions]


class Bench:
    """Draws puzzles and cuts them."""

    def __init__(self):
        self._marker, self._observer = Marker(TextReader(), CPU), Observer()
        self.known, self.offered = [self.figure(k) for k in range(8)], [self.figure(2 * k + 1) for k in range(6)]
        self.cells, self.options = self.pictures(self.known), self.pictures(self.offered)

    @staticmethod
    def figure(k, radius=0.3, at=0j, paint=None):
        return [shape(POINTS[NAMES[k % len(NAMES)]], radius, at, paint or PAINTS[k % len(PAINTS)])]

    @staticmethod
    def pictures(drawings, side=120):
        return [picture(drawing, side) for drawing in drawings]

    @staticmethod
    def file(picture, format="BMP", **options):
        out = io.BytesIO()
        (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(out, format, **options)
        return out.getvalue()

    def files(self, pictures):
        return tuple(self.file(picture) for picture in pictures)

    def sheet(self, style=PLAIN, cells=None, options=None, cols=3):
        item = Item(cells or [*self.known, None], cols, self.offered if options is None else options, 1)
        return compose(item, style)

    def cut(self, picture=None, **fields):
        if picture is not None:
            fields["image"] = picture if isinstance(picture, bytes) else self.file(picture)
        found, seen = found_in(Pictures(**fields), self._marker), self._observer.observe(Pictures(**fields), "first")
        blocks = [block for block in (found.cells, found.options) if block]
        panels = pairings(*[*blocks, None][:2])[0].panels().pixels if blocks else []
        boxes = [cell.box for cell in [*seen.cells, *seen.options]]
        return Cut((seen.rows, seen.cols, seen.blank, len(seen.options)), panels, boxes, seen.options)

    def misfit(self, cut, drawings=None):
        """How many pixels of 120 the bounds of any panel's ink are off, under one scale and one shift for all."""
        drawn = self.pictures(drawings or self.known + self.offered)
        assert len(cut.panels) == len(drawn)
        truth, found = (np.concatenate([self._corners(picture) for picture in group]) for group in (drawn, cut.panels))
        truth, found = truth - truth.mean(axis=0), found - found.mean(axis=0)
        return np.abs(found * (truth * truth).sum() / (truth * found).sum() - truth).max()

    @staticmethod
    def _corners(picture):
        x, y, width, height = cv2.boundingRect((picture.min(axis=2) < 190).view(np.uint8))
        return np.array([[x, y], [x + width, y + height]], float)


@pytest.fixture(scope="session")
def bench():
    return Bench()
