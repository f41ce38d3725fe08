"""From a file's bytes to upright pixels on white. A picture without colour keeps one channel, a third of the work."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import kornia_rs
import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError
from pillow_heif import open_heif, register_heif_opener

from autorel_common.errors import NotAPictureError, TooLargeError, UnreadableError
from autorel_observer.panels import Pixels
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.raster import as_picture, colourfulness, in_colour, usual_shade

register_heif_opener()

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
MAX_MEGAPIXELS = 64
"""In all the files of one puzzle. The largest ordinary phone photos have 50."""
WORKING_PIXELS = 4_200_000
"""Larger pictures are reduced: their cells would be scaled down anyway."""
CELL_SIDE = 200
"""So are many files that are larger together, as long as each keeps this many pixels a side."""
PLAIN_PNG = {"L": "mono", "RGB": "rgb", "RGBA": "rgba"}
"""Pillow's and Kornia's names for the usual kinds of PNG: eight bits a channel, and no palette."""
UNSEEN = 215
"""A mostly transparent picture with nothing darker was drawn in light ink, for a dark page."""
FAINTEST_COLOUR = 4
"""Channels that differ by no more than this are a grey that some conversion has rounded."""


def decode(files: dict[str, bytes]) -> list[Page]:
    """A page for each named file. Every header is checked before any pixel is decoded."""
    with warnings.catch_warnings(action="ignore"):  # of size, which is checked here, and of damaged metadata
        images = [_open(name, data) for name, data in files.items()]
        if (pixels := sum(image.width * image.height for image in images)) > MAX_MEGAPIXELS * 10**6:
            raise _too_large()
        shared = min(_reduction(pixels), *(min(image.size) // CELL_SIDE for image in images))
        return [_load(name, data, images.pop(0), shared) for name, data in files.items()]  # each is freed when done


def _reduction(pixels: int) -> int:
    return math.ceil(math.sqrt(pixels / WORKING_PIXELS))


def _open(name: str, data: bytes) -> ImageFile.ImageFile:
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


def _load(name: str, data: bytes, image: ImageFile.ImageFile, least_factor: int) -> Page:
    length, factor = max(image.size), min(max(_reduction(image.width * image.height), least_factor), *image.size)
    with _decoding(name):
        pixels = _directly(data, image)
        pixels = _by_pillow(image, factor) if pixels is None else _reduced(pixels, factor)
    scale = length / max(pixels.shape[:2])
    return Page(_grey_if_colourless(pixels), np.array([[scale, 0, 0], [0, scale, 0], [0, 0, 1]]))


def _directly(data: bytes, image: ImageFile.ImageFile) -> Pixels | None:
    """The pixels of the files that another library decodes much faster than Pillow, or in half the memory."""
    if image.format == "HEIF":
        return np.asarray(open_heif(data))
    # A PNG's own `getexif` would decode it.
    if "exif" in image.info and Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1) != 1:
        return None
    if image.format == "WEBP" and image.mode == "RGB":
        return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)
    if image.format == "PNG" and "transparency" not in image.info and (mode := PLAIN_PNG.get(str(image.tile[0].args))):
        return np.asarray(kornia_rs.io.decode_image_png_u8(data, (image.height, image.width), mode))
    return None


def _by_pillow(image: Image.Image, factor: int) -> Pixels:
    width = image.width
    image.draft(None, (width // factor, image.height // factor))  # a JPEG is reduced as it is decoded
    factor = math.ceil(factor / round(width / image.width))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips deep greys to white
        deep = np.asarray(image)[::factor, ::factor].astype(np.float32)
        return as_picture(cv2.convertScaleAbs(deep, alpha=255 / max(deep.max(), 1)))
    if image.mode != (mode := _plain_mode(image)):
        image = image.convert(mode)
    return _reduced(np.asarray(image.reduce(factor) if factor > 1 else image), 1)


def _plain_mode(image: Image.Image) -> str:
    if image.has_transparency_data:
        return "RGBA"
    palette = image.getpalette()
    return "L" if image.mode in ("1", "L") or (palette and palette[::3] == palette[1::3] == palette[2::3]) else "RGB"


def _reduced(pixels: Pixels, factor: int) -> Pixels:
    """Smaller by a whole factor, which is quick, and on white if it is transparent."""
    if factor > 1:
        height, width = (side // factor for side in pixels.shape[:2])
        whole = pixels[: height * factor, : width * factor]
        pixels = as_picture(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA))
    return _on_white(pixels) if pixels.shape[2:] == (4,) else as_picture(pixels)


def _on_white(layer: Pixels) -> Pixels:
    colours, opacity = as_picture(cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB)), as_picture(cv2.extractChannel(layer, 3))
    if opacity.min() == 255:
        return colours
    shown = ~as_picture(cv2.multiply(~colours, in_colour(opacity), scale=1 / 255))
    return ~opacity if shown.min() > UNSEEN and usual_shade(opacity[::4, ::4]) == 0 else shown


def _grey_if_colourless(pixels: Pixels) -> Pixels:
    if pixels.shape[2] == 1 or colourfulness(pixels[::16]) > FAINTEST_COLOUR:  # a few rows show most colour
        return pixels
    green = as_picture(cv2.extractChannel(pixels, 1))
    return green if cv2.norm(in_colour(green), pixels, cv2.NORM_INF) <= FAINTEST_COLOUR else pixels


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    """Words the many ways in which the decoders fail. Kornia's errors have no class of their own."""
    try:
        yield
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except Exception as error:
        raise UnreadableError(f"The file for {name} is cut off or damaged. Save or send it again.") from error


def _too_large() -> TooLargeError:
    return TooLargeError(f"A puzzle's pictures may have {MAX_MEGAPIXELS} megapixels in all. Scale them down.")
