"""A puzzle cut into panels: what finding the layout hands to reading the cells."""

from dataclasses import dataclass

from autorel_common.base import Patch
from autorel_common.observation import Colour
from autorel_observer.masks import Pixels as Pixels

SIDE = 192
"""Of a panel, in pixels."""


@dataclass(frozen=True)
class Panels:
    """Cells and then options as square RGB pictures on one light paper, without frames, rules or labels.

    All are at one scale and in register: the same ink in the same place of two cells lies on the same pixels.
    """

    pixels: list[Pixels | None]
    """None for the blank, and for an option that is words."""
    frames: list[Patch]
    """Where in each panel its box on the page lies."""
    paper: Colour = (255, 255, 255)
    negative: bool = False
    """Whether they are the negative of what is seen, which is light on dark."""
