"""What a locked device knows of its backups: the folder targets, since those need no sign-in."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from daystone.backup.address import Access
from daystone.backup.target import Target
from daystone.backup.waiting import WaitingTakes
from daystone.base.errors import DaystoneError
from daystone.base.files import JsonFile, make_private_folder
from daystone.vault.spool import Spool

_WAIT_FOR_OTHER_RUN_SECONDS = 600


class FolderTarget(Struct):
    id: str
    address: str
    device_folder: str = msgspec.field(name="shelf")
    stamp_key: bytes


class Outbox:
    """The diary's folder `backup`. Nothing in it opens anything."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "backup"
        self._list = JsonFile(self._folder / "folders.json", list[FolderTarget])

    def folders(self) -> list[FolderTarget]:
        return self._list.read()

    def publish(self, folders: list[FolderTarget]) -> None:
        if folders != self.folders():
            self._list.write(folders)

    def receipts(self, device_folder: str) -> Path:
        return self._folder / device_folder

    def forget(self, device_folder: str) -> None:
        shutil.rmtree(self.receipts(device_folder), ignore_errors=True)

    @contextmanager
    def sole_use(self, target_id: str, address: str) -> Iterator[None]:
        make_private_folder(self._folder)
        try:
            with FileLock(self._folder / f"{target_id}.lock", _WAIT_FOR_OTHER_RUN_SECONDS, mode=0o600):
                yield
        except Timeout:
            raise DaystoneError(
                f"Another backup to {address} is still under way.", trouble="place-in-use"
            ) from None

    def copy_takes(self, folder: FolderTarget, spool: Spool) -> int:
        with self.sole_use(folder.id, folder.address), closing(Target(Access(folder.address))) as target:
            takes = WaitingTakes(target, folder.device_folder, folder.stamp_key)
            return takes.copy(spool, self.receipts(folder.device_folder))
