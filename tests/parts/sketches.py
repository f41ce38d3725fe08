"""Draws small panels whose parts are known. A mark is some points, and a colour if they are filled."""

import cv2
import numpy as np

from autorel_common.observation import Cell, Observation, Option
from autorel_lab.drawing import Canvas, Paint
from autorel_observer.parts import read_panels
from autorel_observer.shapes import SHAPES, placed

BLACK, GREY = (0, 0, 0), (150, 150, 150)


def line(*points):
    return np.float32(points), None


def outline(name, radius, x=0.5, y=0.5, rotation=0):
    corners = placed(SHAPES[name], x, y, radius, rotation)
    return np.vstack([corners, corners[:1]]), None


def filled(name, radius, x=0.5, y=0.5, rotation=0, colour=BLACK):
    return placed(SHAPES[name], x, y, radius, rotation), colour


def turned(mark, degrees, mirrored=False):
    return placed(mark[0] - 0.5, 0.5, 0.5, 1, degrees, mirrored), mark[1]


def draw(marks, width=0.015, side=160, shift=(0, 0), scale=1):
    canvas = Canvas(side=side, oversampling=3)
    for points, colour in marks:
        paint = Paint(fill="solid", colour=colour, line_colour=colour) if colour else Paint(line_width=width)
        canvas.draw((points - 0.5) * scale + 0.5 + np.float32(shift) / side, paint, closed=bool(colour))
    return canvas.pixels()


def read(panels):
    """With a first reading that finds nothing."""
    return read_panels(panels, lambda _: [[] for _ in panels])


def observation_of(cells, options):
    """Of a 3 by 3 matrix, from the readings of its eight cells and its options."""
    return Observation(rows=3, cols=3, blank=9, cells=[*cells, Cell()], options=[Option(**vars(o)) for o in options])


def pieces(reading):
    return [part for part in reading.parts if part.kind != "whole"]


def whole(reading):
    (part,) = [part for part in reading.parts if part.kind == "whole"]
    return part


def presence(readings):
    """For each distinct part, which panels have it."""
    found = [{(part.family, part.pose.rotation, part.pose.mirrored) for part in pieces(each)} for each in readings]
    return sorted([identity in own for own in found] for identity in set().union(*found))


def subsets(stock, seed, count=16):
    """Panels with random subsets of a stock of marks, and for each mark which panels have it."""
    chosen = np.random.default_rng(seed).random((len(stock), count)) < 0.5
    return [[mark for mark, has in zip(stock, column, strict=True) if has] for column in chosen.T], sorted(
        chosen.tolist()
    )


def round_about(*marks):
    return [turned(mark, degrees) for mark in marks for degrees in (0, 90, 180, 270)]


def compressed(pixels):
    return cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 60])[1], cv2.IMREAD_COLOR)


LATTICE = round_about(line((0.1, 0.1), (0.5, 0.1)), line((0.5, 0.1), (0.9, 0.1)), line((0.5, 0.1), (0.5, 0.5)))
