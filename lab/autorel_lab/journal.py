"""The results of an unfinished run, on disk, so that an interruption loses none."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import IO, Self

from platformdirs import user_cache_path
from pydantic import TypeAdapter

from autorel_common.errors import AutorelError
from autorel_common.terminal import remark
from autorel_lab.pool import Pool, R, T


class Journal:
    """A run that leaves its `with` block without an error deletes it, so that the next one measures afresh.

    It lies in the user's cache folder unless told, since a data set's own is often read-only.
    """

    def __init__(self, run: str, restart: bool, folder: Path | None = None) -> None:
        self._path = (folder or user_cache_path("autorel")) / f".autorel-{_digest(run)}.journal"
        self._file: IO[bytes] = BytesIO()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._path.open("w+b" if restart else "a+b", buffering=0)
        except OSError as error:
            remark(f"An interrupted run will start afresh, since {self._path.parent} is unusable ({error.strerror}).")
        self._file.seek(0)
        self._kept = dict(line.partition(b" ")[::2] for line in self._file.read().splitlines())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        is_empty = not self._file.tell()
        self._file.close()
        if error is None or is_empty:
            with suppress(OSError):
                self._path.unlink()

    def map(
        self,
        pool: Pool,
        job: Callable[[T], R],
        things: Sequence[T],
        title: str,
        failed: Callable[[T, AutorelError], R],
        *,
        kind: type[R],
        solver: str,
        state: Callable[[T], str],
        packed: Callable[[T], T] | None = None,
    ) -> list[R]:
        """As `Pool.map`, but reuses a result of this `kind` while its thing's `state` and the `solver` are the same.

        A failure is not kept: its cause may have gone.
        """
        adapter, results = TypeAdapter(kind), dict[int, R]()
        names = [_digest(f"{solver} {title} {state(thing)}").encode() for thing in things]
        for index, name in enumerate(names):
            with suppress(KeyError, ValueError):  # a crash may have cut its line short
                results[index] = adapter.validate_json(self._kept[name])
        if results:
            remark(f"Resuming: {len(results)} of {len(things)} items are done. --restart starts afresh.")
        waiting = [index for index in range(len(things)) if index not in results]
        outcomes = pool.map(job, [things[index] for index in waiting], title, lambda _, error: error, packed)
        for outcome, index in zip(outcomes, waiting, strict=True):
            if isinstance(outcome, AutorelError):
                results[index] = failed(things[index], outcome)
            else:
                results[index] = outcome
                with suppress(ValueError):  # a file's name that is no text
                    self._file.write(b"\n%s %s" % (names[index], adapter.dump_json(outcome)))
        return [results[index] for index in range(len(things))]


def _digest(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:24]
