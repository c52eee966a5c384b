"""Files that are private to their owner and survive a power cut whole or not at all."""

import fcntl
import os
import tempfile
import time
import weakref
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from daystone.base.errors import BadInputError

Content = TypeVar("Content")

_LOCK_POLL_SECONDS = 0.02


class JsonFile(Generic[Content]):
    """A small file that can be made again. Missing or damaged, it reads as an empty `kind`."""

    def __init__(self, path: Path, kind: type[Content]) -> None:
        self._path = path
        self._kind = kind

    def read(self) -> Content:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=self._kind)
        except (FileNotFoundError, msgspec.DecodeError):
            return self._kind()

    def write(self, content: Content) -> None:
        write_durably(self._path, msgspec.json.encode(content))


class FolderLock:
    """Held by many or by one, across processes. It needs no file, so it works on a full disk."""

    def __init__(self, folder: Path) -> None:
        self._descriptor = os.open(folder, os.O_RDONLY)
        self._closing = weakref.finalize(self, os.close, self._descriptor)

    def share(self, patience: float = 0) -> bool:
        return self._take(fcntl.LOCK_SH, patience)

    def take_alone(self, patience: float = 0) -> bool:
        return self._take(fcntl.LOCK_EX, patience)

    def close(self) -> None:
        self._closing()

    def _take(self, kind: int, patience: float) -> bool:
        deadline = time.monotonic() + patience
        while True:
            try:
                fcntl.flock(self._descriptor, kind | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    return False
                time.sleep(_LOCK_POLL_SECONDS)
            else:
                return True


def make_private_folder(folder: Path) -> None:
    if folder.is_dir():
        return
    make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
    sync(folder.parent)


def write_durably(path: Path, content: bytes) -> None:
    """Write aside, sync, rename: a reader sees the old content or the new, never a part."""
    make_private_folder(path.parent)
    descriptor, aside = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(aside).replace(path)
    finally:
        Path(aside).unlink(missing_ok=True)
    sync(path.parent)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read_text(path: Path) -> str:
    """Read a file that a person saved."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInputError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None
