"""Filed recordings: one age file of Ogg Opus for each entry or turn that was spoken."""

from pathlib import Path

from daystone.errors import DamagedError
from daystone.files import sync, write_durably
from daystone.vault.keys import RootKey


class Recordings:
    def __init__(self, folder: Path, root: RootKey) -> None:
        self._folder = folder
        self._root = root

    def keep(self, recording_id: str, opus: bytes) -> None:
        write_durably(self._path(recording_id), self._root.public.seal(opus))

    def read(self, recording_id: str) -> bytes:
        try:
            return self._root.unseal(self._path(recording_id).read_bytes())
        except FileNotFoundError:
            raise DamagedError(f"The recording {self._path(recording_id)} is missing.") from None

    def holds(self, recording_id: str) -> bool:
        return self._path(recording_id).exists()

    def erase(self, recording_id: str) -> None:
        path = self._path(recording_id)
        if path.exists():
            path.unlink(missing_ok=True)
            sync(path.parent)

    def _path(self, recording_id: str) -> Path:
        return self._folder / recording_id[:2] / f"{recording_id}.opus.age"
