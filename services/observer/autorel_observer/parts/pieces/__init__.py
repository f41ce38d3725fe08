"""Compare the panels, to find the pieces that their drawings are put together from.

Lines come apart into `strokes`: as `loops`, as `layers` of crossing figures, or by being followed and cut. Patches come
apart into `areas`. A figure that turns from panel to panel is a `carrier`, and what changes on it is `carried`. Each
drawing is also one of the `wholes`.
"""

from autorel_observer.parts.pieces.areas import find_areas
from autorel_observer.parts.pieces.carried import carried_strokes, corners_passed
from autorel_observer.parts.pieces.carrier import find_carrier
from autorel_observer.parts.pieces.strokes import find_strokes, is_overlay
from autorel_observer.parts.pieces.wholes import find_wholes

__all__ = [
    "carried_strokes",
    "corners_passed",
    "find_areas",
    "find_carrier",
    "find_strokes",
    "find_wholes",
    "is_overlay",
]
