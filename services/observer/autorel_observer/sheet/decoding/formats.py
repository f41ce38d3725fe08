"""Reads each format with the library that is quickest at it. Pillow tells them apart, and reads the rest."""

import io
import math

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from pillow_heif import open_heif, register_heif_opener

from autorel_observer.panels import Pixels
from autorel_observer.sheet.decoding.png import is_plain_png, png_pixels
from autorel_observer.sheet.raster import as_picture

register_heif_opener()

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
JPEG_REDUCTIONS = {1: 0, 2: cv2.IMREAD_REDUCED_GRAYSCALE_2, 4: cv2.IMREAD_REDUCED_GRAYSCALE_4}
"""OpenCV's flag for each factor by which a JPEG can be reduced as it is decoded, in grey or with a flag for colour."""


def opened(data: bytes) -> Image.Image | None:
    """Reads only the header. None if it is in none of the formats."""
    try:
        return Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        if any(accepts(data[:16]) for name in FORMATS if (accepts := Image.OPEN[name][1])):  # it starts like one
            raise
        return None


def pixels_of(data: bytes, image: Image.Image, factor: int) -> Pixels:
    """Upright grey, RGB or RGBA, and smaller by at least the factor."""
    if is_plain_png(image):
        return _reduced(png_pixels(data, image), factor)
    if image.format == "HEIF":
        return _reduced(np.asarray(open_heif(data)), factor)
    pixels = _by_opencv(data, image, factor)
    return _by_pillow(image, factor) if pixels is None else pixels


def _by_opencv(data: bytes, image: Image.Image, factor: int) -> Pixels | None:
    """None for a file that it would not set upright, or that is damaged."""
    if image.format in ("JPEG", "MPO") and image.mode in ("L", "RGB"):
        early = max(step for step in JPEG_REDUCTIONS if step <= factor)
    elif image.format == "WEBP" and image.mode == "RGB" and image.getexif().get(ExifTags.Base.Orientation, 1) == 1:
        early = 1
    else:
        return None
    colour = cv2.IMREAD_COLOR_RGB if image.mode == "RGB" else cv2.IMREAD_GRAYSCALE
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), colour | JPEG_REDUCTIONS[early])
    return None if pixels is None else _reduced(as_picture(pixels), math.ceil(factor / early))


def _by_pillow(image: Image.Image, factor: int) -> Pixels:
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips deep greys to white
        deep = np.asarray(image)[::factor, ::factor].astype(np.float32)
        return as_picture(cv2.convertScaleAbs(deep, alpha=255 / max(deep.max(), 1)))
    if image.mode != (mode := _plain_mode(image)):
        image = image.convert(mode)
    return as_picture(np.asarray(image.reduce(factor) if factor > 1 else image))


def _plain_mode(image: Image.Image) -> str:
    if image.has_transparency_data:
        return "RGBA"
    palette = image.getpalette()
    return "L" if image.mode in ("1", "L") or (palette and palette[::3] == palette[1::3] == palette[2::3]) else "RGB"


def _reduced(pixels: Pixels, factor: int) -> Pixels:
    """Smaller by a whole factor, which is quick."""
    if factor > 1:
        height, width = (max(side // factor, 1) for side in pixels.shape[:2])
        whole = pixels[: height * factor, : width * factor]
        return as_picture(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA))
    return as_picture(pixels)
