"""Whatever is sent, the outcome is well-formed panels or one of our own errors."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autorel_common.errors import AutorelError
from autorel_lab.sheets import Item, random_style
from autorel_observer.panels import SIDE

FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"]
MODES = ["1", "L", "LA", "P", "RGB", "RGBA"]


def is_cut(bench, **fields):
    try:
        panels = bench.cut(**fields)
    except AutorelError:
        return False
    rows, cols, blank, options = panels.shape
    assert {panel.shape for panel in panels.panels} <= {(SIDE, SIDE, 3)}
    assert len(panels.boxes) - options == rows * cols >= blank
    return True


def mangled(data, rng):
    """With a few bytes changed, most of them in the header."""
    damaged = np.frombuffer(data, np.uint8).copy()
    places = (len(data) * rng.random(rng.integers(1, 4)) ** 6).astype(int)
    damaged[places] = rng.integers(0, 256, len(places))
    return damaged.tobytes()


def scrap(sheet, rng):
    """A piece of a sheet, a sliver of one shade, or a wallpaper of boxes and rings."""
    width, height = rng.integers(1, 300, 2).tolist()
    match rng.integers(4):
        case 0:
            return Image.new("RGB", (width % 9 + 1, height), tuple(rng.integers(0, 256, 3).tolist()))
        case 1:
            page, pitch = Image.new("RGB", (width, height), "white"), rng.integers(12, 90)
            draw = ImageDraw.Draw(page)
            for x, y in pitch * np.argwhere(rng.random((height // pitch + 1,) * 2) < 0.9):
                (draw.rectangle if rng.random() < 0.8 else draw.ellipse)((x, y, x + pitch - 4, y + pitch - 4), None, 0)
            return page
        case _:
            left, top = rng.integers(0, 300, 2).tolist()
            return sheet.crop((left, top, left + width, top + height)).rotate(rng.choice([0, 0, 7]), fillcolor="white")


@pytest.mark.parametrize("format", FORMATS)
def test_mangled_files(bench, format):
    rng, whole = np.random.default_rng(0), bench.file(bench.cells[1], format)
    outcomes = [is_cut(bench, cells=(whole, whole, mangled(whole, rng))) for _ in range(25)]
    assert not all(outcomes)


@pytest.mark.parametrize("seed", range(4))
def test_odd_pictures_in_every_form(bench, seed):
    rng = np.random.default_rng(seed)
    sheet = bench.sheet(random_style(Random(seed), Item([*bench.known, None], 3, bench.offered, 1))).image.reduce(2)

    def files(count):
        return tuple(bench.file(scrap(sheet, rng).convert(rng.choice(MODES)), "PNG") for _ in range(count))

    outcomes = []
    for _ in range(8):
        outcomes.append(is_cut(bench, image=files(1)[0]))
        outcomes.append(is_cut(bench, matrix=files(1)[0], options=files(rng.integers(3))))
        outcomes.append(is_cut(bench, cells=files(3), options=files(2)))
    assert any(outcomes)
