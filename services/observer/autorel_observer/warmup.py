"""An observer for a service's worker, which pays the costs of its first picture before a user does."""

from contextlib import suppress
from io import BytesIO

import numpy.ma  # noqa: F401 (numpy would import it in the middle of some request, which takes 50 ms)
from PIL import Image, ImageDraw

from autorel_common.errors import NoPuzzleError
from autorel_common.pictures import Pictures
from autorel_observer.batching import load_shared
from autorel_observer.inference import best_device
from autorel_observer.observer import Observer

CELL = 100


def warm_observer() -> Observer:
    device = best_device()
    observer = Observer(device, load_shared) if device.type == "cuda" else Observer(device)
    with suppress(NoPuzzleError):  # weights from a quick trial find none
        observer.observe(Pictures(image=_png(_sheet())))
    return observer


def first_pictures() -> Pictures:
    """The same puzzle, cell by cell."""
    sheet = _sheet()
    files = [_png(sheet.crop((x, y, x + CELL, y + CELL))) for x, y in _corners()]
    return Pictures(cells=tuple(files[:3]), options=tuple(files[4:]))


def _corners() -> list[tuple[int, int]]:
    """Of a 2×2 matrix, and of four options under it."""
    return [(130 + 110 * (k % 2), 20 + 110 * (k // 2)) for k in range(4)] + [(20 + 110 * k, 290) for k in range(4)]


def _sheet() -> Image.Image:
    sheet = Image.new("RGB", (470, 410), "white")
    draw = ImageDraw.Draw(sheet)
    for (x, y), sides in zip(_corners(), (3, 3, 5, 0, 3, 4, 5, 6), strict=True):
        draw.rectangle((x, y, x + CELL, y + CELL), outline="black", width=2)
        if sides:
            draw.regular_polygon((x + CELL / 2, y + CELL / 2, CELL / 3), sides, fill="grey", outline="black")
    return sheet


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
