"""Whatever a caller holds, as the pictures or the symbolic puzzle that the solver takes.

NumPy and Pillow are imported only for the sources that need them, since they take longer than a symbolic solve.
"""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from autorel_common.documents import looks_like_json, parse, validate
from autorel_common.errors import TooLargeError, UnreadableError
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

Picture: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[Any]"
"""A file's path or bytes, a PIL image, or an array of height × width, with or without RGB or RGBA channels last."""
Several: TypeAlias = "Picture | Sequence[Picture]"
Source: TypeAlias = "Several | Mapping[str, Any] | Puzzle | Pictures"

MAX_FILE_MB = 256
RAVEN_CELLS = 8


def read_source(source: Source, options: "Several | None" = None) -> Pictures | Puzzle:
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
        from autorel.sources.npz import panels_of

        return _cells_then_options(_files(panels_of(files[0])))
    symbolic = looks_like_json(files[0]) or _is_named_json(source)
    return parse(Puzzle, files[0]) if symbolic else Pictures(image=files[0])


def is_npz(data: bytes) -> bool:
    return data.startswith(b"PK")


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


def _is_named_json(source: Several) -> bool:
    """Such a file gets the error of bad JSON, and not that of a bad picture."""
    first = source[0] if isinstance(source, list) else source
    return isinstance(first, str | os.PathLike) and Path(first).suffix.lower() == ".json"


def _cells_then_options(panels: tuple[bytes, ...]) -> Pictures:
    if len(panels) != 2 * RAVEN_CELLS:
        raise UnreadableError(
            f"There are {len(panels)} panels, not 8 cells followed by 8 options. Give the options separately."
        )
    return Pictures(cells=panels[:RAVEN_CELLS], options=panels[RAVEN_CELLS:])


def _files(pictures: object) -> tuple[bytes, ...]:
    if isinstance(pictures, bytes | bytearray | memoryview):
        return (bytes(pictures),)
    if isinstance(pictures, str | os.PathLike):
        return (read_file(Path(pictures)),)
    if isinstance(pictures, Sequence):
        return tuple(file for picture in pictures for file in _files(picture))
    from autorel.sources.arrays import files_of

    return files_of(pictures)
