"""One page of a file, measured but not yet decoded."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image


class Original(NamedTuple):
    size: tuple[float, float]
    """In pixels, of which a drawing has 96 to the inch."""
    render: Callable[[float], Image.Image]
    """Gives it upright, in grey, RGB or RGBA, at about so many times its size."""
    is_drawing: bool = False
    """Whether it can be rendered at any size."""
    embedded_pixels: float = 0
    """Of the pictures that a drawing holds."""
