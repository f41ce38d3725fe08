"""Arrays, tensors and PIL images as the files that the solver takes."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from autorel_common.errors import UnreadableError

PNG_MODES = {"1", "L", "LA", "P", "RGB", "RGBA", "I;16", "I;16B"}
MOST_CHANNELS = 4
PANELS = 16


def files_of(pictures: Any, single: bool) -> tuple[bytes, ...]:
    """A file for an image or an array, or one for each picture in a stack of them.

    3×H×W is three panels, unless it is a tensor or a `single` picture is expected: then it has its channels first.
    """
    if isinstance(pictures, Image.Image):
        return (_image_file(pictures),)
    is_tensor = hasattr(pictures, "detach")
    if not is_tensor and not isinstance(pictures, np.ndarray):
        raise UnreadableError(
            f"A picture must be a path, bytes, a PIL image, an array or a tensor, not {type(pictures).__name__}. "
            "Convert it to one of those."
        )
    array = _in_bytes(pictures.detach().cpu().float().numpy() if is_tensor else pictures)
    if array.ndim == 4 and len(array) == 1:  # a batch of one
        array, single = array[0], True
    if array.ndim == 3 and array.shape[2] == PANELS != len(array):
        array = _panels_first(array)
    is_one = array.ndim == 2 or (array.ndim == 3 and array.shape[2] <= MOST_CHANNELS)
    is_one |= array.ndim == 3 and (len(array) in (3, 4) if single else is_tensor and len(array) == 3)
    return tuple(_png(_image(each)) for each in ([array] if is_one else array))


def _in_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """White is 1 in an array that stays below 2, 65535 in a 16-bit one that needs it, and otherwise 255."""
    finite = array.dtype.kind in "biu" or (array.dtype.kind == "f" and np.isfinite(array).all())
    if array.ndim not in (2, 3, 4) or array.size == 0 or not finite:
        raise UnreadableError(
            f"An array of {array.dtype} with shape {array.shape} is not a picture. "
            "Give finite numbers as height × width, with any channels last."
        )
    if array.dtype == np.uint8:
        return array
    darkest, brightest = float(array.min()), float(array.max())
    white = 1 if brightest < 2 else 65535 if array.dtype == np.uint16 and brightest > 255 else 255
    if darkest < -white / 4 or brightest > 2 * white:
        raise UnreadableError(
            f"The array's values run from {darkest:g} to {brightest:g}. Undo any normalising: give 0 to 1, or 0 to 255."
        )
    return np.asarray((array * (255 / white)).round().clip(0, 255), np.uint8)


def _panels_first(array: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Some sets declare the panels last, yet store them first. Taken the wrong way, either order is noise."""

    def roughness(panels: NDArray[np.uint8]) -> int:
        return sum(int(np.abs(np.diff(panels.astype(np.int16), axis=axis)).sum()) for axis in (1, 2))

    return min(array.reshape(PANELS, *array.shape[:2]), np.moveaxis(array, 2, 0), key=roughness)


def _image(pixels: NDArray[np.uint8]) -> Image.Image:
    if pixels.ndim == 3 and pixels.shape[2] > MOST_CHANNELS:
        pixels = np.moveaxis(pixels, 0, 2)
    if pixels.ndim == 3 and pixels.shape[2] > MOST_CHANNELS:
        raise UnreadableError(f"A picture has {pixels.shape[2]} channels. Give one puzzle, in grey, RGB or RGBA.")
    return Image.fromarray(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels)


def _image_file(image: Image.Image) -> bytes:
    try:
        image = ImageOps.exif_transpose(image)
        if image.mode in ("I", "F"):  # Pillow's own conversion clips them
            image = _image(_in_bytes(np.asarray(image)))
        return _png(image if image.mode in PNG_MODES else image.convert("RGB"))
    except (OSError, ValueError) as error:
        raise UnreadableError(f"The PIL image cannot be read ({error}). Open it again, or give its file.") from None


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
