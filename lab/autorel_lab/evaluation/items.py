"""Finds puzzles with keys: `.npz` archives, or the lines of an `items.jsonl`.

An item is read only when it is solved, so a huge set starts at once and a bad item fails alone.
"""

import gzip
import json
import re
import unicodedata
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from autorel.sources import read_file, read_source
from autorel.sources.folders import files_under, is_archive
from autorel_common.documents import parse
from autorel_common.errors import AutorelError, UnreadableError
from autorel_common.naming import Key, read_key
from autorel_common.pictures import Pictures
from autorel_common.statements import Statement

LISTS = ("items.jsonl", "items.jsonl.gz")


class Item(BaseModel):
    """One line of `items.jsonl`. Other fields are the author's own business."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    group: str | None = None
    answer: Key | None = None
    """An archive may give it instead."""
    label: str | None = None
    """What is printed beside the key."""
    image: str | None = None
    matrix: str | None = None
    cells: list[str] | None = None
    options: list[str] | str = []
    npz: str | None = None
    puzzle: dict[str, Any] | int | None = None
    """A symbolic puzzle, or which of several in the `image`."""

    @field_validator("answer", mode="before")
    @classmethod
    def _as_a_key(cls, answer: object) -> Key | None:
        return None if answer is None else read_key(answer)

    @field_validator("id", "group", "label", mode="before")
    @classmethod
    def _tidied(cls, name: object) -> object:
        """Without stray spaces, and with accents typed one way. A table with gaps exports 3 as 3.0."""
        if isinstance(name, str):
            return unicodedata.normalize("NFC", name).strip(" \t\xa0") or None
        return int(name) if isinstance(name, float) and name.is_integer() else name

    @model_validator(mode="after")
    def _is_one_puzzle_with_a_key(self) -> Self:
        self.puzzle = None if self.puzzle == {} else self.puzzle
        symbolic = isinstance(self.puzzle, dict)
        if sum(bool(form) for form in (self.image, self.matrix, self.cells, self.npz, symbolic)) != 1:
            raise ValueError("it must have just one of `image`, `matrix`, `cells`, `npz` and `puzzle`")
        if self.answer is None and self.npz is None:
            raise ValueError("it must have `answer`, the key's letter or its position counted from 1")
        return self

    def file_names(self) -> list[str]:
        names = [self.npz, self.image, self.matrix, *(self.cells or []), *self._option_names()]
        return [name for name in names if name]

    def load(self, read: Callable[[str], bytes]) -> tuple[Pictures | Statement, Key]:
        """The puzzle and its key. `read` gives the bytes of a file that the item names."""
        if self.answer is None or self.npz:
            from autorel.sources.npz import key_of  # loads NumPy

            archive = read(str(self.npz))
            return read_source(archive), self.answer or key_of(archive)
        if isinstance(self.puzzle, dict):
            return read_source(self.puzzle), self.answer
        if self.image:
            return read_source(read(self.image), puzzle=self.puzzle), self.answer
        matrix = self.cells or [str(self.matrix)]
        return read_source(list(map(read, matrix)), list(map(read, self._option_names()))), self.answer

    def _option_names(self) -> list[str]:
        return [self.options] if isinstance(self.options, str) else self.options


@dataclass(frozen=True)
class Entry:
    """An item that has not been read yet."""

    folder: Path
    place: str
    """Its line or its file, which no other entry has."""
    text: str
    files: dict[str, bytes] = field(default_factory=dict, compare=False)
    """Those of its files that travel with it, by name."""

    def read(self) -> Item:
        return parse(Item, self.text.encode())

    def identity(self) -> tuple[str, str | None]:
        """Its name and its group, even if it is malformed."""
        with suppress(AutorelError):
            item = self.read()
            return item.id or self.place, item.group
        return self.place, None

    def state(self) -> str:
        """It changes when the item's line or one of its files does."""
        stamps = []
        with suppress(AutorelError, OSError, ValueError):
            stats = [(self.folder / name).stat() for name in self.read().file_names()]
            stamps = [(each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in stats]
        return f"{self.place} {self.text} {stamps}"

    def file(self, name: str) -> bytes:
        return self.files[name] if name in self.files else read_file(self.folder / name)

    def with_files(self) -> Self:
        """For a machine that lacks the folder. What cannot be read is left to fail there, under its own name."""
        files = {}
        with suppress(AutorelError):
            for name in self.read().file_names():
                files[name] = self.file(name)
        return replace(self, files=files)


def find_items(path: Path, split: str | None = None, limit: int | None = None) -> list[Entry]:
    if path.is_file() and split:
        raise UnreadableError(f"{path} is a list, and --split chooses among .npz files. Leave out --split.")
    if path.is_file():
        return _listed(path)[:limit]
    if not path.is_dir():
        raise UnreadableError(f"There is no folder {path}. Check the path.")
    lists = [path / name for name in LISTS if (path / name).is_file()]
    return _listed(lists[0])[:limit] if lists and split is None else _archives(path, split, limit)


def _listed(path: Path) -> list[Entry]:
    try:
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        text = data.decode(json.detect_encoding(data))
    except (OSError, EOFError, zlib.error, UnicodeDecodeError) as error:
        raise UnreadableError(f"Cannot read {path} ({error}). It must be UTF-8 text with one item a line.") from None
    if text.lstrip().startswith("["):
        raise UnreadableError(f"{path} is one JSON array. It must have one item a line: `jq -c '.[]'` converts it.")
    lines = enumerate(re.split("\r\n|\r|\n", text), 1)  # not splitlines, which also splits inside JSON strings
    if entries := [Entry(path.parent, f"line {number}", line) for number, line in lines if line.strip()]:
        return entries
    raise UnreadableError(f"{path} is empty. It must have one item a line.")


def _archives(folder: Path, split: str | None, limit: int | None) -> list[Entry]:
    """Each archive's group is the subfolder that it lies in."""
    files = files_under(folder, is_archive, lambda path: split is None or split in path.stem.split("_"), limit)
    names = [file.relative_to(folder) for file in files]
    entries = [
        Entry(folder, name.with_suffix("").as_posix(), json.dumps({"npz": str(name), "group": _group(name)}))
        for name in names
    ]
    if entries:
        return entries
    if split:
        raise UnreadableError(f"There is no .npz file with `{split}` in its name in {folder}. Leave out --split.")
    raise UnreadableError(
        f"There is no items.jsonl or .npz file in {folder}. "
        'List the puzzles and their keys in an items.jsonl, one a line: {"image": "q1.png", "answer": 3}'
    )


def _group(name: Path) -> str | None:
    return name.parent.as_posix() if name.parent.name else None
