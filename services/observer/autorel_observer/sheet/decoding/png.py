"""The usual kinds of PNG, which Kornia decodes several times as fast as Pillow."""

import cv2
import kornia_rs
import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from autorel_observer.panels import Pixels
from autorel_observer.sheet.raster import as_picture

MODES = {"L": "mono", "P": "mono", "RGB": "rgb", "RGBA": "rgba"}
"""Kornia's names for Pillow's raw modes of eight bits a channel. It leaves the indices into a palette as they are."""


def is_plain_png(image: Image.Image) -> bool:
    """In one of those modes, with no colour that stands for transparent, and no orientation."""
    usual = isinstance(image, PngImageFile) and image.tile[0].args in MODES
    return usual and not image.info.keys() & {"transparency", "exif"}


def png_pixels(data: bytes, image: Image.Image) -> Pixels:
    pixels = np.asarray(kornia_rs.io.decode_image_png_u8(data, image.size[::-1], MODES[image.mode]))
    return _looked_up(pixels, bytes(image.palette.palette)) if image.palette else pixels


def _looked_up(indices: Pixels, palette: bytes) -> Pixels:
    colours = np.frombuffer(palette.ljust(3 * 256, b"\0"), np.uint8).reshape(256, 3)
    if palette[::3] == palette[1::3] == palette[2::3]:
        return as_picture(cv2.LUT(indices, colours[:, 0]))
    packed = cv2.LUT(indices, colours.take([0, 1, 2, 2], axis=1).view(np.int32))  # one look-up for all channels
    return as_picture(cv2.cvtColor(packed.view(np.uint8).reshape(*packed.shape, 4), cv2.COLOR_RGBA2RGB))
