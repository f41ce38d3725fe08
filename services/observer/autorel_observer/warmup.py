"""An observer for a service's worker, which pays the costs of its first pictures before a user does."""

from io import BytesIO

import numpy.ma  # noqa: F401 (numpy would import it in the middle of some request, which takes 50 ms)
from PIL import Image, ImageDraw

from autorel_common.pictures import Pictures
from autorel_observer.batching import load_shared
from autorel_observer.inference import best_device
from autorel_observer.observer import Observer

SIDE = 128
MIDDLE = SIDE / 2
HOOK = [(70, 20), (90, 20), (90, 108), (30, 108), (30, 70), (50, 70), (50, 90), (70, 90)]
"""A shape with no name, about which the figure network is consulted."""
OVALS = [(44, 10, 84, 118), (10, 44, 118, 84), (24, 34, 104, 94)]
"""The boxes of outlines that cross, for which the tables of stencils are built."""


def warm_observer() -> Observer:
    device = best_device()
    observer = Observer(device, load_shared) if device.type == "cuda" else Observer(device)
    observer.observe(first_pictures())
    observer.observe(_puzzle([_tangle(sides) for sides in (3, 4, 3, 4, 3, 4)]))
    return observer


def first_pictures() -> Pictures:
    hook = _paper()
    ImageDraw.Draw(hook).polygon(HOOK, fill="grey", outline="black")
    return _puzzle([*(_polygon(sides) for sides in range(3, 8)), hook])


def _paper() -> Image.Image:
    return Image.new("RGB", (SIDE, SIDE), "white")


def _polygon(sides: int, fill: str | None = "grey") -> Image.Image:
    panel = _paper()
    ImageDraw.Draw(panel).regular_polygon((MIDDLE, MIDDLE, SIDE / 3), sides, fill=fill, outline="black")
    return panel


def _tangle(sides: int) -> Image.Image:
    panel = _polygon(sides, fill=None)
    for box in OVALS:
        ImageDraw.Draw(panel).ellipse(box, outline="black")
    return panel


def _puzzle(panels: list[Image.Image]) -> Pictures:
    """A 2×2 matrix of the first three, with the others as options."""
    files = tuple(map(_png, panels))
    return Pictures(cells=files[:3], options=files[3:])


def _png(panel: Image.Image) -> bytes:
    file = BytesIO()
    panel.save(file, "PNG")
    return file.getvalue()
