"""The scores of an unfinished run, on disk, so that an interruption loses none."""

import threading
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from platformdirs import user_cache_path
from pydantic import BaseModel, ValidationError

from autorel_common import __version__
from autorel_lab.evaluation.items import Entry
from autorel_lab.evaluation.scoring import Run, Score


class _Line(BaseModel):
    entry: str
    score: Score


class Journal:
    """It lies in the user's cache folder, since a data set's own is often read-only. Threads may share it."""

    def __init__(self, run: Run, restart: bool) -> None:
        name = _digest(f"{__version__} {replace(run, folder=run.folder.resolve())}")
        self._path = user_cache_path("autorel", ensure_exists=True) / f"eval-{name}.jsonl"
        self._lock = threading.Lock()
        self._scores: dict[str, Score] = {}
        if restart:
            self.discard()
        for text in self._path.read_bytes().splitlines() if self._path.exists() else []:
            with suppress(ValidationError):  # a line that a crash cut short
                line = _Line.model_validate_json(text)
                self._scores[line.entry] = line.score

    def __contains__(self, entry: Entry) -> bool:
        return _name(entry) in self._scores

    def __getitem__(self, entry: Entry) -> Score:
        return self._scores[_name(entry)]

    def record(self, entry: Entry, score: Score) -> None:
        line = _Line(entry=_name(entry), score=score)
        with self._lock, self._path.open("a", encoding="utf-8") as file:
            file.write(f"\n{line.model_dump_json()}")
            self._scores[line.entry] = score

    def discard(self) -> None:
        """A finished run leaves nothing behind, so the next one measures afresh."""
        self._path.unlink(missing_ok=True)


def _name(entry: Entry) -> str:
    """It changes when the item's line is edited."""
    return _digest(f"{entry.place} {entry.text}")


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:24]
