"""From a file's bytes to upright RGB pixels."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from autorel_common.errors import NotAPictureError, TooLargeError, UnreadableError
from autorel_observer.sheet.page import Page

register_heif_opener()

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
MAX_MEGAPIXELS = 64
"""In all the files of one puzzle. The largest ordinary phone photos have 50."""
WORKING_PIXELS = 4_200_000
"""Larger pictures are reduced: their cells would be scaled down anyway."""
QUARTER_TURNS = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""


def decode(files: dict[str, bytes]) -> list[Page]:
    """A page for each named file. Every header is checked before any pixel is decoded."""
    images = [_open(name, data) for name, data in files.items()]
    if sum(image.width * image.height for image in images) > MAX_MEGAPIXELS * 10**6:
        raise _too_large()
    return [_load(name, image) for name, image in zip(files, images, strict=True)]


def _open(name: str, data: bytes) -> Image.Image:
    if not data:
        raise UnreadableError(f"The file for {name} is empty. Send the picture's bytes.")
    with _decoding(name):
        try:
            return Image.open(io.BytesIO(data), formats=FORMATS)
        except UnidentifiedImageError:
            if _starts_like_a_picture(data):
                raise
    raise NotAPictureError(f"The file for {name} is not a picture. Send PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF or HEIC.")


def _starts_like_a_picture(data: bytes) -> bool:
    return any(accepts(data[:16]) for name in FORMATS if (accepts := Image.OPEN[name][1]))


def _load(name: str, image: Image.Image) -> Page:
    with _decoding(name):
        width, height = image.size
        factor = _reduction(image)
        image.draft(None, (math.ceil(width / factor), math.ceil(height / factor)))
        image.load()
        if image.getexif().get(ExifTags.Base.Orientation) in QUARTER_TURNS:
            width, height = height, width
        ImageOps.exif_transpose(image, in_place=True)
        image = _on_white(image)
    if (factor := _reduction(image)) > 1:
        image = image.reduce(factor)
    scale = max(width, height) / max(image.size)
    return Page(np.asarray(image), np.diag([scale, scale, 1.0]))


def _reduction(image: Image.Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))


def _on_white(image: Image.Image) -> Image.Image:
    """Eight-bit RGB. Pillow's own conversion clips deep greys to white and shows transparent black as black."""
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image)
        image = Image.fromarray((deep * np.float32(255 / max(deep.max(), 1))).clip(0, 255).round().astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    layer = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(layer, mask=layer)
    return paper


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    """Words the many ways in which the decoders fail."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of size, which is checked here, and of damaged metadata
            yield
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise UnreadableError(f"The file for {name} is cut off or damaged. Save or send it again.") from error


def _too_large() -> TooLargeError:
    return TooLargeError(f"A puzzle's pictures may have {MAX_MEGAPIXELS} megapixels in all. Scale them down.")
