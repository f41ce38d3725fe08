"""Find the strokes that a puzzle's line drawings are made of."""

from autorel_observer.parts.strokes.carried import carried_strokes, corners_passed
from autorel_observer.parts.strokes.carrier import find_carrier
from autorel_observer.parts.strokes.finding import find_rulings, find_strokes, is_overlay

__all__ = ["carried_strokes", "corners_passed", "find_carrier", "find_rulings", "find_strokes", "is_overlay"]
