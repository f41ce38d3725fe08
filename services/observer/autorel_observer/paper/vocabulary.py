"""The closed lists of values that the paper's network can tell. The paper gives none, so these are the generator's."""

from autorel_common.observation import Colour

SLOTS = 6
"""The network has no head for position, so an object's slot stands for its place.

The first five are sectors, clockwise from the top, and a small object at the centre counts as the first. The last is
for a large object, which is alone or behind the others, or for a small one straight below the centre.
"""

HUES: dict[str, Colour] = {
    "red": (222, 62, 62),
    "blue": (45, 110, 220),
    "green": (46, 160, 90),
    "amber": (240, 165, 25),
    "purple": (150, 75, 200),
    "cyan": (40, 190, 210),
}
TINTS = {
    f"pale {name}": ((r + 340) * 3 // 7, (g + 340) * 3 // 7, (b + 340) * 3 // 7) for name, (r, g, b) in HUES.items()
}
"""For what lies behind other objects."""

POINTED = ("arrow", "kite", "T", "heart", "trapezoid", "half disc")
"""Every rotation of these looks different."""
UPRIGHT = ("triangle", "square", "pentagon", "hexagon", "heptagon", "octagon", "circle", "rhombus", "cross",
           "five-pointed star", "eight-pointed star")  # fmt: skip
"""These look the same in several rotations, so they are only known upright."""
SHAPES = (*UPRIGHT, *POINTED)
FILLS = ("solid", "horizontal lines", "vertical lines", "grid", "dotted")
ANGLES = range(0, 360, 45)

TRAITS: dict[str, tuple[str | int, ...]] = {
    "shape": SHAPES,
    "colour": (*HUES, *TINTS),
    "fill": FILLS,
    "rotation": tuple(ANGLES),
}
"""The classes of each head. To change one changes the meaning of trained weights."""
