"""The scores of an unfinished run, on disk, so that an interruption loses none."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Self

from platformdirs import user_cache_path
from pydantic import BaseModel, ValidationError

from autorel_common import __version__
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.scoring import Run, Score


class _Line(BaseModel):
    entry: str
    score: Score


class Journal:
    """It lies in the user's cache folder, since a data set's own is often read-only.

    A run that leaves its `with` block without an error deletes it, so that the next one measures afresh.
    """

    def __init__(self, run: Run, url: str | None, restart: bool) -> None:
        name = _digest(f"{__version__} {url} {replace(run, folder=run.folder.resolve())}")
        self._path = user_cache_path("autorel", ensure_exists=True) / f"eval-{name}.jsonl"
        self._file = self._path.open("w+b" if restart else "a+b", buffering=0)
        self._file.seek(0)
        self._scores: dict[str, Score] = {}
        for text in self._file.read().splitlines():
            with suppress(ValidationError):  # a line that a crash cut short
                line = _Line.model_validate_json(text)
                self._scores[line.entry] = line.score

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._file.close()
        if error is None or not self._scores:
            self._path.unlink(missing_ok=True)

    def __contains__(self, entry: Entry) -> bool:
        return _name(entry) in self._scores

    def __getitem__(self, entry: Entry) -> Score:
        return self._scores[_name(entry)]

    def record(self, entry: Entry, score: Score) -> None:
        line = _Line(entry=_name(entry), score=score)
        self._scores[line.entry] = score
        self._file.write(f"\n{line.model_dump_json()}".encode())


def _name(entry: Entry) -> str:
    """It changes when the item's line is edited."""
    return _digest(f"{entry.place} {entry.text}")


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:24]
