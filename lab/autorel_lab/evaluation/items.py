"""Finds puzzles with keys: `.npz` archives, or the lines of an `items.jsonl`.

An item is read only when it is solved, so a huge set starts at once and a bad item fails alone.
"""

import gzip
import json
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from autorel.sources import files_under, read_file, read_source
from autorel_common.documents import parse
from autorel_common.errors import AutorelError, UnreadableError
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle

LISTS = ("items.jsonl", "items.jsonl.gz")


class Item(BaseModel):
    """One line of `items.jsonl`. Other fields are the author's own business."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    group: str | None = None
    answer: int | None = Field(None, ge=1)
    """The key's position in reading order, from 1. An archive may give it instead."""
    label: str | None = None
    """What is printed beside the key."""
    image: str | None = None
    matrix: str | None = None
    cells: list[str] | None = None
    options: list[str] | str = []
    npz: str | None = None
    puzzle: dict[str, Any] | None = None

    @field_validator("id", "group", "label", mode="before")
    @classmethod
    def _without_a_needless_point(cls, name: object) -> object:
        """A table with gaps exports 3 as 3.0."""
        return int(name) if isinstance(name, float) and name.is_integer() else name

    @model_validator(mode="after")
    def _is_one_puzzle_with_a_key(self) -> Self:
        if sum(bool(form) for form in (self.image, self.matrix, self.cells, self.npz, self.puzzle)) != 1:
            raise ValueError("it must have just one of `image`, `matrix`, `cells`, `npz` and `puzzle`")
        if self.answer is None and self.npz is None:
            raise ValueError("it must have `answer`, the key's position counted from 1")
        return self

    def file_names(self) -> list[str]:
        names = [self.npz, self.image, self.matrix, *(self.cells or []), *self._option_names()]
        return [name for name in names if name]

    def load(self, read: Callable[[str], bytes]) -> tuple[Pictures | Puzzle, int]:
        """The puzzle and its key. `read` gives the bytes of a file that the item names."""
        if self.answer is None or self.npz:
            from autorel.sources.npz import key_of  # loads NumPy

            archive = read(str(self.npz))
            return read_source(archive), self.answer or key_of(archive)
        if self.puzzle:
            return read_source(self.puzzle), self.answer
        if self.image:
            return read_source(read(self.image)), self.answer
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

    def file(self, name: str) -> bytes:
        return self.files[name] if name in self.files else read_file(self.folder / name)

    def with_files(self) -> Self:
        """For a machine that lacks the folder. What cannot be read is left to fail there, under its own name."""
        files = {}
        with suppress(AutorelError):
            for name in self.read().file_names():
                files[name] = self.file(name)
        return replace(self, files=files)


def find_items(path: Path, split: str | None = None) -> list[Entry]:
    if path.is_file():
        return _listed(path)
    if not path.is_dir():
        raise UnreadableError(f"There is no folder {path}. Check the path.")
    lists = [path / name for name in LISTS if (path / name).is_file()]
    return _listed(lists[0]) if lists and split is None else _archives(path, split)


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


def _archives(folder: Path, split: str | None) -> list[Entry]:
    """Each archive's group is the subfolder that it lies in."""
    names = [file.relative_to(folder) for file in files_under(folder, {".npz"})]
    entries = [
        Entry(folder, name.with_suffix("").as_posix(), json.dumps({"npz": str(name), "group": _group(name)}))
        for name in names
        if split is None or split in name.stem.split("_")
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
