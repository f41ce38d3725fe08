"""Checks the files of a request against the limits, and decodes them at the size that the work needs."""

import math
import warnings

import cv2
import numpy as np
from PIL import Image

from autorel_common.errors import AutorelError, NotAPictureError, TooLargeError, UnreadableError
from autorel_observer.panels import Pixels
from autorel_observer.sheet.decoding.formats import opened, pixels_of
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.raster import as_picture, grey_if_colourless, in_colour, usual_shade

MAX_MEGAPIXELS = 64
"""In all the files of one puzzle. The largest ordinary phone photos have 50."""
TOO_LARGE = f"A puzzle's pictures may have {MAX_MEGAPIXELS} megapixels in all. Scale them down."
WORKING_PIXELS = 4_200_000
"""Larger pictures are reduced: their cells would be scaled down anyway."""
CELL_SIDE = 200
"""So are many files that are larger together, as long as each keeps this many pixels a side."""
UNSEEN = 215
"""A mostly transparent picture with nothing darker was drawn in light ink, for a dark page."""


def decode(files: dict[str, bytes]) -> list[Page]:
    """A page for each named file. Every header is checked before any pixel is decoded."""
    with warnings.catch_warnings(action="ignore"):  # of size, which is checked here, and of damaged metadata
        images = [_open(name, data) for name, data in files.items()]
        if (pixels := sum(math.prod(image.size) for image in images)) > MAX_MEGAPIXELS * 10**6:
            raise TooLargeError(TOO_LARGE)
        shared = min(_reduction(pixels), *(min(image.size) // CELL_SIDE for image in images))
        return [_load(name, data, images.pop(0), shared) for name, data in files.items()]  # each is freed when done


def _reduction(pixels: int) -> int:
    return math.ceil(math.sqrt(pixels / WORKING_PIXELS))


def _open(name: str, data: bytes) -> Image.Image:
    if not data:
        raise UnreadableError(f"The file for {name} is empty. Send the picture's bytes.")
    try:
        image = opened(data)
    except Exception as error:
        raise _worded(error, name) from error
    if image is None:
        formats = "PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF or HEIC"
        raise NotAPictureError(f"The file for {name} is not a picture. Send {formats}.")
    return image


def _load(name: str, data: bytes, image: Image.Image, least_factor: int) -> Page:
    length, factor = max(image.size), min(max(_reduction(math.prod(image.size)), least_factor), *image.size)
    try:
        pixels = pixels_of(data, image, factor)
    except Exception as error:
        raise _worded(error, name) from error
    scale = length / max(pixels.shape[:2])
    pixels = grey_if_colourless(_on_white(pixels) if pixels.shape[2] == 4 else pixels)
    return Page(pixels, np.array([[scale, 0, 0], [0, scale, 0], [0, 0, 1]]))


def _worded(error: Exception, name: str) -> AutorelError:
    """The decoders fail in many ways, and Kornia's errors have no class of their own."""
    if isinstance(error, Image.DecompressionBombError):
        return TooLargeError(TOO_LARGE)
    return UnreadableError(f"The file for {name} is cut off or damaged. Save or send it again.")


def _on_white(layer: Pixels) -> Pixels:
    colours, opacity = as_picture(cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB)), as_picture(cv2.extractChannel(layer, 3))
    if opacity.min() == 255:
        return colours
    shown = ~as_picture(cv2.multiply(~colours, in_colour(opacity), scale=1 / 255))
    return ~opacity if shown.min() > UNSEEN and usual_shade(opacity[::4, ::4]) == 0 else shown
