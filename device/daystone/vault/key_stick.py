"""A USB stick that unlocks the diary.

The stick holds a random passphrase, and the diary's folder the root key wrapped by it. Either alone opens
nothing, and making a new stick ends the old one.
"""

import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from glob import glob
from pathlib import Path

from daystone.base.errors import BadInputError, DaystoneError
from daystone.base.files import read_text, sync
from daystone.vault.keys import KeyFile, RootKey

STICK_FILE = "daystone.key"


class KeyStick:
    def __init__(self, home: Path, folders: Iterable[str]) -> None:
        """`folders` are patterns for the places where sticks are mounted."""
        self._home = home
        self._folders = tuple(folders)
        self._wrapped = KeyFile(home / "key-stick.json")

    def make(self, root: RootKey, folder: Path) -> None:
        if not folder.is_dir():
            raise BadInputError(f"{folder} is not a folder. Name the place where the stick is mounted.")
        if folder.stat().st_dev == self._home.stat().st_dev:
            raise BadInputError(
                f"{folder} is on the diary's own disk, where a key protects nothing. Name a stick.",
                trouble="stick-on-own-disk",
            )
        passphrase = secrets.token_hex(32)
        (folder / STICK_FILE).write_text(passphrase + "\n")
        sync(folder / STICK_FILE)
        sync(folder)
        self._wrapped.write(root, passphrase, is_random=True)

    def exists(self) -> bool:
        return self._wrapped.path.exists()

    def mounted_disks(self) -> list[str]:
        """From the system's own table, since touching a dead share would hang."""
        table = Path("/proc/self/mounts").read_text(errors="replace").splitlines()
        escaped = {line.split()[1] for line in table}
        places = (re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), place) for place in escaped)
        return sorted(place for place in places if any(map(Path(place).match, self._folders)))

    def revoke(self) -> None:
        self._wrapped.path.unlink(missing_ok=True)
        sync(self._home)

    def plugged_in(self) -> set[Path]:
        if not self.exists():
            return set()
        return {Path(path) for folder in self._folders for path in glob(f"{folder}/{STICK_FILE}")}  # noqa: PTH207

    def keys(self, files: Iterable[Path]) -> Iterator[RootKey]:
        for file in files:
            with suppress(DaystoneError):
                yield self._wrapped.unlock(read_text(file))
