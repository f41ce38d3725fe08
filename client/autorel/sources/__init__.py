"""Whatever a caller holds, as the pictures or the symbolic puzzle that the solver takes.

NumPy and Pillow are imported only for the sources that need them, since they take longer than a symbolic solve.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from autorel_common.documents import load_json
from autorel_common.errors import TooLargeError, UnreadableError
from autorel_common.formats import format_of, is_json
from autorel_common.pictures import Pictures, chosen
from autorel_common.statements import Statement, read_statement

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image
    from torch import Tensor

Picture: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[Any] | Tensor | Mapping[str, Any]"
"""A file's path or bytes, a PIL image, an array, a tensor, or Hugging Face's dict of `bytes` and `path`."""
Several: TypeAlias = "Picture | Sequence[Picture]"
Source: TypeAlias = "Several | Statement | Pictures"

MAX_FILE_MB = 256
RAVEN_CELLS = 8


def read_source(source: Source, options: "Several | None" = None, puzzle: int | None = None) -> Pictures | Statement:
    """With `options`, the source is the matrix: as one picture, or as its known cells."""
    read = _read(source, options)
    if puzzle is None:
        return read
    return replace(read, puzzle=puzzle) if isinstance(read, Pictures) else chosen([read], puzzle)


def _read(source: Source, options: "Several | None") -> Pictures | Statement:
    if isinstance(source, Pictures | Statement | Mapping) and not _is_hugging_face_picture(source):
        if options is not None:
            raise UnreadableError("`options` goes with pictures of a matrix. Leave it out: this source has its own.")
        return read_statement(dict(source)) if isinstance(source, Mapping) else source
    files = _files(source, single=options is None)
    if options is not None:
        if len(files) == 1:
            return Pictures(matrix=files[0], options=_files(options))
        return Pictures(cells=files, options=_files(options))
    if len(files) != 1:
        return _cells_then_options(files)
    if is_npz(files[0]):
        from autorel.sources.npz import panels_of

        return _cells_then_options(_files(panels_of(files[0])))
    symbolic = is_json(files[0], _is_named_json(source))
    return read_statement(load_json(files[0])) if symbolic else Pictures(image=files[0])


def is_npz(data: bytes) -> bool:
    return format_of(data) == "npz"


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read((MAX_FILE_MB << 20) + 1)
    except (OSError, ValueError) as error:
        raise UnreadableError(f"Cannot read {path}: {getattr(error, 'strerror', error)}. Check the path.") from None
    if len(data) > MAX_FILE_MB << 20:
        raise TooLargeError(f"{path} is larger than the limit of {MAX_FILE_MB} MB. Save a smaller picture.")
    return data


def _is_hugging_face_picture(source: object) -> bool:
    return isinstance(source, Mapping) and bool(source) and source.keys() <= {"bytes", "path"}


def _is_named_json(source: object) -> bool:
    """Such a file gets the error of bad JSON, and not that of a bad picture."""
    first = source[0] if isinstance(source, list) else source
    return isinstance(first, str | os.PathLike) and Path(first).suffix.lower() == ".json"


def _cells_then_options(panels: tuple[bytes, ...]) -> Pictures:
    if len(panels) != 2 * RAVEN_CELLS:
        raise UnreadableError(
            f"There are {len(panels)} panels, not 8 cells followed by 8 options. Give the options separately."
        )
    return Pictures(cells=panels[:RAVEN_CELLS], options=panels[RAVEN_CELLS:])


def _files(pictures: Any, single: bool = False) -> tuple[bytes, ...]:
    if isinstance(pictures, bytes | bytearray | memoryview):
        return (bytes(pictures),)
    if isinstance(pictures, str | os.PathLike):
        return (read_file(Path(pictures)),)
    if _is_hugging_face_picture(pictures):
        return _files(pictures.get("bytes") or pictures.get("path"))
    if isinstance(pictures, Sequence):
        return tuple(file for picture in pictures for file in _files(picture, single=True))
    from autorel.sources.arrays import files_of

    return files_of(pictures, single)
