"""NumPy archives of ready-cut panels: `image` holds 8 cells and then 8 options, `target` the key counted from 0.

Only the array that is asked for is read, and nothing is ever unpickled.
"""

import zlib
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from autorel.sources.arrays import PANELS
from autorel_common.errors import TooLargeError, UnreadableError

MAX_ARRAY_MB = 64


def panels_of(data: bytes) -> NDArray[Any]:
    image = _array(data, "image")
    if image.ndim not in (3, 4) or PANELS not in (len(image), image.shape[2]):
        raise UnreadableError(f"The archive's `image` has shape {image.shape}. It must hold 8 cells, then 8 options.")
    return image


def key_of(data: bytes) -> int:
    """The key's position among the options, from 1."""
    target = _array(data, "target")
    if target.size != 1 or target.dtype.kind not in "iuf" or target.item() not in range(PANELS // 2):
        raise UnreadableError("The archive's `target` is no key. It must be one number from 0 to 7.")
    return int(target.item()) + 1


def _array(data: bytes, name: str) -> NDArray[Any]:
    try:
        with ZipFile(BytesIO(data)) as archive, archive.open(f"{name}.npy") as file:
            if archive.getinfo(file.name).file_size > MAX_ARRAY_MB << 20:
                raise TooLargeError(f"The archive's `{name}` is larger than {MAX_ARRAY_MB} MB. Use smaller panels.")
            return np.lib.format.read_array(file, allow_pickle=False)
    except KeyError:
        raise UnreadableError(f"The archive has no array `{name}`. Save it with numpy.savez({name}=...).") from None
    except (BadZipFile, zlib.error, EOFError, ValueError, MemoryError, RuntimeError) as error:
        raise UnreadableError(f"The archive cannot be read ({error}). Save plain arrays with numpy.savez.") from None
