"""The puzzles in a folder."""

import os
from collections.abc import Callable, Iterator
from itertools import islice
from operator import attrgetter
from pathlib import Path

from autorel.sources import read_file
from autorel_common.documents import load_json
from autorel_common.errors import AutorelError
from autorel_common.formats import HEAD_BYTES, format_of
from autorel_common.terminal import remark

PUZZLE_SUFFIXES = {
    *(".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif", ".pdf", ".svg"),
    *(".npz", ".json"),
}
"""A file that is named so is taken whatever it holds, so that a damaged one fails."""
SKIPPED_SHOWN = 20


def files_under(
    folder: Path, usable: Callable[[Path], bool], asked: Callable[[Path], bool] = bool, limit: int | None = None
) -> list[Path]:
    """Those that were `asked` for, in order, at any depth and through links. It names what was not `usable`.

    It goes no further than the limit needs.
    """
    skipped: list[Path] = []
    seen = {folder.resolve()}

    def walk(inner: Path) -> Iterator[Path]:
        for entry in sorted(os.scandir(inner), key=attrgetter("name")):
            path, hidden = Path(entry), entry.name.startswith(".")
            if not hidden and path.is_dir() and path.resolve() not in seen and os.access(path, os.R_OK | os.X_OK):
                seen.add(path.resolve())
                yield from walk(path)
            elif not hidden and (path.is_file() or not path.exists()) and usable(path):  # a broken link is to fail
                yield path
            elif not entry.name.startswith(".autorel-"):
                skipped.append(path)

    found = list(islice(filter(asked, walk(folder)), limit))
    if skipped:
        more = f" and {len(skipped) - SKIPPED_SHOWN} more" if skipped[SKIPPED_SHOWN:] else ""
        remark(f"Skipped {len(skipped)}: {', '.join(map(str, skipped[:SKIPPED_SHOWN]))}{more}")
    return found


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".npz" or _format(path) == "npz"


def is_puzzle(path: Path) -> bool:
    if path.suffix.lower() in PUZZLE_SUFFIXES or (kind := _format(path)) in ("raster", "pdf", "svg", "npz"):
        return True
    try:
        return kind == "json" and "grid" in load_json(read_file(path))
    except AutorelError:
        return False


def _format(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return format_of(file.read(HEAD_BYTES))
    except OSError:
        return None
