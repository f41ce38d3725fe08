"""Drawing primitives for generated puzzles and training data."""

from autorel_lab.drawing.canvas import BLACK, WHITE, Canvas, Paint
from autorel_lab.drawing.unnamed import random_shape, random_stroke
from autorel_observer.shapes import FILLS, LINES, REGULAR, SHAPES, Outline, placed

__all__ = [
    "BLACK",
    "FILLS",
    "LINES",
    "REGULAR",
    "SHAPES",
    "WHITE",
    "Canvas",
    "Outline",
    "Paint",
    "placed",
    "random_shape",
    "random_stroke",
]
