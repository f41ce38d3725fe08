"""The shapes, fills and line styles that have everyday names.

An outline is the corners of a closed polygon, clockwise, with y pointing down. A named outline stands upright, with
its mirror axis vertical if it has one, and the smallest circle around it is the unit circle.
"""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Outline = NDArray[np.float32]

FILLS = ("hollow", "solid", "horizontal lines", "vertical lines", "rising lines", "falling lines", "grid",
         "cross-hatched", "dotted")  # fmt: skip
LINES = ("solid", "dashed", "dotted")

CURVE_CORNERS = 48
"""Enough that a curve looks smooth at the size of a cell."""


def normalised(corners: ArrayLike) -> Outline:
    """Moves and scales corners so that the smallest circle around them is the unit circle."""
    points = np.asarray(corners, np.float32) * 1000  # OpenCV pads the radius by an absolute margin.
    centre, radius = cv2.minEnclosingCircle(points)
    return ((points - centre) / radius).astype(np.float32)


def placed(outline: Outline, x: float, y: float, radius: float, rotation: float = 0, mirrored: bool = False) -> Outline:
    """Mirrors an outline left to right, turns it clockwise by `rotation` degrees, scales it and moves it to x, y."""
    cos, sin = radius * np.cos(np.radians(rotation)), radius * np.sin(np.radians(rotation))
    flip = -1 if mirrored else 1
    moved: Outline = outline @ np.array([[flip * cos, flip * sin], [-sin, cos]], np.float32)
    return moved + np.array([x, y], np.float32)


def polar(radii: ArrayLike, degrees: ArrayLike) -> Outline:
    """The points at these distances from the origin and these angles, clockwise from straight up."""
    angles = np.radians(degrees)
    return np.asarray(np.stack([np.sin(angles), -np.cos(angles)], axis=1) * np.reshape(radii, (-1, 1)), np.float32)


def polygon(sides: int, rotation: float = 0) -> Outline:
    return polar(1, rotation + np.arange(sides) * 360 / sides)


def star(points: int, waist: float) -> Outline:
    """`waist` is the radius of the inner corners."""
    return polar(np.tile([1, waist], points), np.arange(2 * points) * 180 / points)


def arc(start: float, end: float) -> Outline:
    return polar(1, np.linspace(start, end, CURVE_CORNERS // 2))


def cross(arm: float) -> Outline:
    """`arm` is an arm's half width."""
    quarter = np.array([(-arm, -1), (arm, -1), (arm, -arm)], np.float32)
    return normalised(np.concatenate([placed(quarter, 0, 0, 1, turn) for turn in range(0, 360, 90)]))


def _mirror_completed(right_half: list[tuple[float, float]]) -> Outline:
    return normalised(right_half + [(-x, y) for x, y in reversed(right_half) if x])


def _heart() -> Outline:
    t = np.linspace(0, 2 * np.pi, CURVE_CORNERS, endpoint=False)
    height = 13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t)
    return normalised(np.stack([16 * np.sin(t) ** 3, -height], axis=1))


REGULAR = {"triangle": 3, "square": 4, "pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8, "circle": 0}
"""The sides of each shape whose proportions are fixed by its name."""

SHAPES: dict[str, Outline] = {
    "triangle": polygon(3),
    "square": polygon(4, 45),
    "pentagon": polygon(5),
    "hexagon": polygon(6),
    "heptagon": polygon(7),
    "octagon": polygon(8, 22.5),
    "circle": polygon(CURVE_CORNERS),
    "ellipse": normalised(polygon(CURVE_CORNERS) * (1, 0.58)),
    "rectangle": _mirror_completed([(1, -0.55), (1, 0.55)]),
    "rhombus": _mirror_completed([(0, -1), (0.58, 0), (0, 1)]),
    "kite": _mirror_completed([(0, -1), (0.65, -0.4), (0, 1)]),
    "trapezoid": _mirror_completed([(0.5, -0.55), (1, 0.55)]),
    "parallelogram": normalised([(-0.45, -0.5), (1, -0.5), (0.45, 0.5), (-1, 0.5)]),
    "right triangle": normalised([(-1, -1), (0.4, 1), (-1, 1)]),
    "four-pointed star": star(4, 0.35),
    "five-pointed star": star(5, 0.42),
    "six-pointed star": star(6, 0.577),
    "eight-pointed star": star(8, 0.65),
    "cross": cross(0.3),
    "T": _mirror_completed([(0.9, -1), (0.9, -0.4), (0.3, -0.4), (0.3, 1)]),
    "L": normalised([(-0.7, -1), (-0.1, -1), (-0.1, 0.4), (0.7, 0.4), (0.7, 1), (-0.7, 1)]),
    "arrow": _mirror_completed([(0, -1), (0.7, -0.1), (0.28, -0.1), (0.28, 1)]),
    "chevron": _mirror_completed([(0, -0.8), (0.9, 0.1), (0.9, 0.8), (0, -0.1)]),
    "hourglass": _mirror_completed([(0.7, -1), (0.08, 0), (0.7, 1)]),
    "heart": _heart(),
    "half disc": normalised(arc(-90, 90)),
    "sector": normalised([*arc(-45, 45), (0, 0)]),
    "notched disc": normalised([*arc(45, 180), *arc(180, 315)[1:], (0, 0)]),
    "crescent": normalised([*arc(-110, 110), *(arc(80, -80)[1:-1] * (0.954, 0.9) + (0, 0.5))]),
    "line": np.array([(0, -1), (0, 1)], np.float32),
}
