"""Whatever a caller holds, as the pictures or the symbolic puzzle that the solver takes."""

import os
from collections.abc import Collection, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from autorel.npz import is_npz, panels_of
from autorel_common.documents import looks_like_json, parse, validate
from autorel_common.errors import TooLargeError, UnreadableError
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle

Picture: TypeAlias = str | os.PathLike[str] | bytes | Image.Image | NDArray[Any]
"""A file's path or bytes, a PIL image, or an array of height × width, with or without RGB or RGBA channels last."""
Several: TypeAlias = Picture | Sequence[Picture]
Source: TypeAlias = Several | Mapping[str, Any] | Puzzle | Pictures

MAX_FILE_MB = 256
PNG_MODES = {"1", "L", "LA", "P", "RGB", "RGBA", "I;16", "I;16B"}
MOST_CHANNELS = 4
RAVEN_CELLS = 8


def read_source(source: Source, options: Several | None = None) -> Pictures | Puzzle:
    """With `options`, the source is the matrix: as one picture, or as its known cells."""
    if isinstance(source, Pictures | Puzzle | Mapping):
        if options is not None:
            raise TypeError("`options` goes with pictures of a matrix; this source holds its own options")
        return validate(Puzzle, dict(source)) if isinstance(source, Mapping) else source
    files = _files(source)
    if options is not None:
        if len(files) == 1:
            return Pictures(matrix=files[0], options=_files(options))
        return Pictures(cells=files, options=_files(options))
    if len(files) != 1:
        return _cells_then_options(files)
    if is_npz(files[0]):
        return _cells_then_options(_files(panels_of(files[0])))
    return parse(Puzzle, files[0]) if looks_like_json(files[0]) else Pictures(image=files[0])


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read((MAX_FILE_MB << 20) + 1)
    except OSError as error:
        raise UnreadableError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_FILE_MB << 20:
        raise TooLargeError(f"{path} is larger than the limit of {MAX_FILE_MB} MB. Save a smaller picture.")
    return data


def files_under(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """At any depth and in order, without hidden files and folders."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in suffixes
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not path.is_dir()
    )


def _cells_then_options(panels: tuple[bytes, ...]) -> Pictures:
    if len(panels) != 2 * RAVEN_CELLS:
        raise UnreadableError(
            f"There are {len(panels)} panels, not 8 cells followed by 8 options. Give the options separately."
        )
    return Pictures(cells=panels[:RAVEN_CELLS], options=panels[RAVEN_CELLS:])


def _files(pictures: Several) -> tuple[bytes, ...]:
    if isinstance(pictures, np.ndarray) and _is_stack(pictures):
        return tuple(_file(panel) for panel in pictures)
    if isinstance(pictures, Sequence) and not isinstance(pictures, str | bytes | bytearray):
        return tuple(_file(picture) for picture in pictures)
    return (_file(pictures),)


def _is_stack(array: NDArray[Any]) -> bool:
    """Whether it holds several pictures: what follows height and width in a single one is a few channels."""
    return array.ndim == 4 or (array.ndim == 3 and array.shape[2] > MOST_CHANNELS)


def _file(picture: Picture) -> bytes:
    if isinstance(picture, bytes | bytearray):
        return bytes(picture)
    if isinstance(picture, str | os.PathLike):
        return read_file(Path(picture))
    if isinstance(picture, np.ndarray):
        return _encoded(_image_of(picture))
    if isinstance(picture, Image.Image):
        return _encoded(ImageOps.exif_transpose(picture))
    raise TypeError(f"expected a path, bytes, a PIL image, a NumPy array or a dict, not {type(picture).__name__}")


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
