"""The formats that hold pixels, read by Pillow."""

from functools import partial
from io import BytesIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence, PngImagePlugin
from PIL.TiffImagePlugin import TiffImageFile
from pillow_heif import register_heif_opener

from autorel_observer.decoding.original import Original

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
THUMBNAIL_OR_MASK = 0b101
"""The bits of a TIFF frame's type which say that it is no page."""
WHITE_IS_ZERO = 0

register_heif_opener()
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY  # editors keep megabytes of history in one chunk


def originals(data: bytes) -> list[Original]:
    """Only a TIFF has pages. The further frames of other formats are an animation, or views of the first."""
    image = _opened(data)
    if not isinstance(image, TiffImageFile):
        return [Original(image.size, partial(_render, data, image.tell()))]
    return [
        Original(frame.size, partial(_render, data, number))
        for number, frame in enumerate(ImageSequence.Iterator(image))
        if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & THUMBNAIL_OR_MASK
    ]


def _opened(data: bytes) -> Image.Image:
    return Image.open(BytesIO(data), formats=FORMATS)


def _render(data: bytes, frame: int, zoom: float) -> Image.Image:
    _opened(data).verify()  # a PNG's checksums
    image = _opened(data)
    image.seek(frame)
    length = zoom * max(image.size)
    image.draft(None, (round(zoom * image.width), round(zoom * image.height)))  # a JPEG is reduced as it is decoded
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = _in_bytes(image)
    if image.mode != (mode := "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"):
        image = image.convert(mode)
    return image.reduce(factor) if (factor := round(max(image.size) / length)) > 1 else image


def _in_bytes(image: Image.Image) -> Image.Image:
    """Deep greys, which Pillow's own conversion clips. Scanners seldom use all the bits, so the lightest is white."""
    deep = np.array(image, np.float32)
    if image.getexif().get(ExifTags.Base.PhotometricInterpretation) == WHITE_IS_ZERO:
        deep = (0xFFFF if image.mode.startswith("I;16") else deep.max()) - deep
    if "transparency" in image.info:
        deep[deep == image.info["transparency"]] = 0xFFFF
    deep *= 255 / max(deep.max(), 1)
    return Image.fromarray(deep.round().clip(0).astype(np.uint8))
