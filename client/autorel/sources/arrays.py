"""NumPy arrays and PIL images as the files that the solver takes."""

from io import BytesIO
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from autorel_common.errors import UnreadableError

PNG_MODES = {"1", "L", "LA", "P", "RGB", "RGBA", "I;16", "I;16B"}
MOST_CHANNELS = 4
UNCOMPRESSED_BYTES = 4 << 20
"""Pictures up to this size go as they are, since compressing them would take longer than solving them."""


def files_of(pictures: object) -> tuple[bytes, ...]:
    """A file for an image or an array, or one for each picture in a stack of them."""
    if isinstance(pictures, Image.Image):
        return (_image_file(ImageOps.exif_transpose(pictures)),)
    if not isinstance(pictures, np.ndarray):
        raise TypeError(f"expected a path, bytes, a PIL image, a NumPy array or a dict, not {type(pictures).__name__}")
    # What follows height and width in a single picture is a few channels.
    stacked = pictures.ndim == 4 or (pictures.ndim == 3 and pictures.shape[2] > MOST_CHANNELS)
    return tuple(_array_file(_in_bytes(array)) for array in (pictures if stacked else [pictures]))


def _in_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """White is 1 in an array that goes no higher, 65535 in a 16-bit one that needs it, and otherwise 255."""
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    finite = array.dtype.kind in "biu" or (array.dtype.kind == "f" and np.isfinite(array).all())
    if array.ndim not in (2, 3) or array.size == 0 or not finite:
        raise UnreadableError(
            f"An array of {array.dtype} with shape {array.shape} is not a picture. "
            "Give finite numbers as height × width, with any channels last."
        )
    if array.dtype != np.uint8:
        brightest = array.max()
        white = 1 if brightest <= 1 else 65535 if array.dtype == np.uint16 and brightest > 255 else 255
        array = (array * (255 / white)).round().clip(0, 255).astype(np.uint8)
    return array


def _image_file(image: Image.Image) -> bytes:
    if image.mode in ("L", "RGB") and not image.has_transparency_data:
        return _array_file(np.asarray(image))
    return _png(image if image.mode in PNG_MODES else image.convert("RGB"))


def _array_file(pixels: NDArray[np.uint8]) -> bytes:
    if pixels.size > UNCOMPRESSED_BYTES or pixels.shape[2:] not in ((), (3,)):
        return _png(Image.fromarray(pixels))
    return cv2.imencode(".bmp", pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1].tobytes()


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
