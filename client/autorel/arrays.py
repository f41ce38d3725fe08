"""NumPy arrays and PIL images as the files that the solver takes."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from autorel_common.errors import UnreadableError

PNG_MODES = {"1", "L", "LA", "P", "RGB", "RGBA", "I;16", "I;16B"}
MOST_CHANNELS = 4


def files_of(pictures: object) -> tuple[bytes, ...]:
    """A file for an image or an array, or one for each picture in a stack of them."""
    if isinstance(pictures, Image.Image):
        return (_encoded(ImageOps.exif_transpose(pictures)),)
    if not isinstance(pictures, np.ndarray):
        raise TypeError(f"expected a path, bytes, a PIL image, a NumPy array or a dict, not {type(pictures).__name__}")
    # What follows height and width in a single picture is a few channels.
    stacked = pictures.ndim == 4 or (pictures.ndim == 3 and pictures.shape[2] > MOST_CHANNELS)
    return tuple(_encoded(_image_of(array)) for array in (pictures if stacked else [pictures]))


def _image_of(array: NDArray[Any]) -> Image.Image:
    """White is 1 in an array that goes no higher, 65535 in a 16-bit one that needs it, and otherwise 255."""
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.ndim not in (2, 3) or array.size == 0 or array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise UnreadableError(
            f"An array of {array.dtype} with shape {array.shape} is not a picture. "
            "Give finite numbers as height × width, with any channels last."
        )
    if array.dtype != np.uint8:
        brightest = array.max()
        white = 1 if brightest <= 1 else 65535 if array.dtype == np.uint16 and brightest > 255 else 255
        array = (array * (255 / white)).round().clip(0, 255).astype(np.uint8)
    return Image.fromarray(array)


def _encoded(image: Image.Image) -> bytes:
    """Without loss. Grey panels go as BMP, since compressing sixteen would take a good part of a solve."""
    file = BytesIO()
    if image.mode == "L" and not image.has_transparency_data:
        image.save(file, "BMP")
    else:
        (image if image.mode in PNG_MODES else image.convert("RGB")).save(file, "PNG", compress_level=1)
    return file.getvalue()
