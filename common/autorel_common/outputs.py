"""The one way in which commands write files: whole, and never over someone else's."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from autorel_common.errors import AutorelError

LEDGER = ".autorel-written"


class Outputs:
    """A folder that is written to. Its ledger tells which command wrote each file, and whether that has changed since.

    A `command` is any text that is the same when the same thing is asked for again.
    """

    def __init__(self, folder: Path, force: bool = False) -> None:
        self.folder, self._force = folder, force
        self._writers: dict[str, set[str]] = defaultdict(set)
        with suppress(FileNotFoundError, NotADirectoryError):
            for line in (folder / LEDGER).read_text("ascii", "replace").splitlines():
                file, _, command = line.partition(" ")
                self._writers[file].add(command)

    def claim(self, command: str, *names: str) -> None:
        """Before the work starts, refuses what would stop these files from being written after it."""
        for name in names:
            self._check(command, name)
        for folder in sorted({(self.folder / name).parent for name in names}):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                TemporaryFile(dir=folder).close()
            except OSError as error:
                raise AutorelError(f"Cannot write to {folder}: {error.strerror}. Name another folder.") from None

    @contextmanager
    def writing(self, command: str, name: str) -> Iterator[Path]:
        """As `whole`."""
        with whole(self.folder / name) as draft:
            yield draft
            self._check(command, name)
            file = _file_digest(name, draft)
            if _digest(command) not in self._writers[file]:
                self._writers[file].add(_digest(command))
                with (self.folder / LEDGER).open("a", encoding="ascii") as ledger:
                    ledger.write(f"\n{file} {_digest(command)}")

    def write(self, command: str, name: str, content: bytes | str) -> None:
        with self.writing(command, name) as draft:
            draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)

    def discard(self, name: str) -> None:
        """Deletes the file, if it is as some command wrote it."""
        if self._written_by(name):
            (self.folder / name).unlink()

    def _written_by(self, name: str) -> set[str]:
        path = self.folder / name
        return self._writers[_file_digest(name, path)] if path.is_file() and not path.is_symlink() else set()

    def _check(self, command: str, name: str) -> None:
        path = self.folder / name
        if path.is_dir():
            raise AutorelError(f"{path} is a folder. Move it, or write somewhere else.")
        if os.path.lexists(path) and not self._force and _digest(command) not in (writers := self._written_by(name)):
            whose = "is from another command, or one with other options" if writers else "is not as autorel wrote it"
            raise AutorelError(f"{path} exists, and {whose}. Write somewhere else, or replace it with --force.")


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Gives a draft of the same name to write to, and renames it into place if the block ends well."""
    with TemporaryDirectory(prefix=".autorel-", dir=path.parent) as folder:
        yield Path(folder, path.name)
        Path(folder, path.name).replace(path)


def _file_digest(name: str, path: Path) -> str:
    with path.open("rb") as file:
        return _digest(f"{name} {file_digest(file, 'sha256').hexdigest()}")


def _digest(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:24]
