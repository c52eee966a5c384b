"""Filed recordings: one age file of Ogg Opus for each entry or turn that was spoken."""

from collections.abc import Iterator
from pathlib import Path

from daystone.base.errors import DamagedError
from daystone.base.files import sync, write_durably
from daystone.vault.keys import RootKey

_SUFFIX = ".opus.age"


class Recordings:
    def __init__(self, folder: Path, root: RootKey) -> None:
        self._folder = folder
        self._root = root
        # A file for each recording that was found damaged, until it is fetched again or erased.
        self._marks = folder / "damaged"

    def store(self, recording_id: str, opus: bytes) -> None:
        write_durably(self._path(recording_id), self._root.public.seal(opus))
        (self._marks / recording_id).unlink(missing_ok=True)

    def read(self, recording_id: str) -> bytes:
        path = self._path(recording_id)
        try:
            return self._root.unseal(path.read_bytes())
        except (FileNotFoundError, DamagedError):
            raise DamagedError(
                f"The recording {path} is damaged or missing. Run `daystone repair`.",
                trouble="recording-damaged",
            ) from None

    def holds(self, recording_id: str) -> bool:
        return self._path(recording_id).exists()

    def is_whole(self, recording_id: str) -> bool:
        try:
            self.read(recording_id)
        except (DamagedError, OSError):
            return False
        return True

    def ids(self) -> Iterator[str]:
        return (path.name.removesuffix(_SUFFIX) for path in self._folder.glob(f"*/*{_SUFFIX}"))

    def filed_at(self, recording_id: str) -> float:
        """In seconds since 1970."""
        return self._path(recording_id).stat().st_mtime

    def mark_damaged(self, recording_id: str) -> None:
        if not (self._marks / recording_id).exists():
            write_durably(self._marks / recording_id, b"")

    def mark_lost(self, recording_id: str) -> None:
        """No backup had it, and the owner has been told."""
        write_durably(self._marks / recording_id, b"lost")

    def damaged(self) -> set[str]:
        return {path.name for path in self._marks.glob("[!.]*")} - self.lost()

    def lost(self) -> set[str]:
        return {path.name for path in self._marks.glob("[!.]*") if path.stat().st_size}

    def erase(self, recording_id: str) -> None:
        (self._marks / recording_id).unlink(missing_ok=True)
        path = self._path(recording_id)
        if path.exists():
            path.unlink(missing_ok=True)
            sync(path.parent)

    def _path(self, recording_id: str) -> Path:
        return self._folder / recording_id[:2] / f"{recording_id}{_SUFFIX}"
