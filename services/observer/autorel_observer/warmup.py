"""An observer for a service's worker, which pays the cost of its first picture before a user does."""

from io import BytesIO

from PIL import Image, ImageDraw

from autorel_common.pictures import Pictures
from autorel_observer.batching import load_shared
from autorel_observer.observer import Observer
from autorel_observer.weights import best_device

SIDE = 128


def warm_observer() -> Observer:
    device = best_device()
    observer = Observer(device, load_shared) if device.type == "cuda" else Observer(device)
    observer.observe(first_pictures())
    return observer


def first_pictures() -> Pictures:
    panels = tuple(_polygon(sides) for sides in range(3, 9))
    return Pictures(cells=panels[:3], options=panels[3:])


def _polygon(sides: int) -> bytes:
    panel, file = Image.new("RGB", (SIDE, SIDE), "white"), BytesIO()
    ImageDraw.Draw(panel).regular_polygon((SIDE / 2, SIDE / 2, SIDE / 3), sides, fill="grey", outline="black")
    panel.save(file, "PNG")
    return file.getvalue()
