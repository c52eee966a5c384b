"""The damaged databases that repairs have replaced, and the replacing itself."""

import shutil
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from daystone.base.files import FolderLock, make_private_folder, sync
from daystone.vault.database import log_index_of, log_of

STORED_FOR = timedelta(days=30)
_WAIT_SECONDS = 5


class DamagedDatabases:
    """A repair works aside. Once its database is `ready`, whoever comes next puts that in place."""

    def __init__(self, database: Path) -> None:
        self.folder = database.with_name("damaged")
        self.workplace = self.folder / ".repairing"
        self._ready = self.folder / ".repaired"
        self._database = database

    def replace_with(self, repaired: Path) -> None:
        """For the holder of the diary folder's lock. `repaired` is closed, and has no log."""
        sync(repaired)
        repaired.rename(self._ready)
        sync(self.folder)
        self._put_in_place()

    def finish_replacing(self) -> None:
        if self._ready.exists():
            with closing(FolderLock(self._database.parent)) as lock:
                if lock.take_alone(_WAIT_SECONDS) and self._ready.exists():
                    self._put_in_place()

    def erase(self) -> None:
        if self.folder.exists():
            shutil.rmtree(self.folder)
            sync(self.folder.parent)

    def expire(self, now: float) -> None:
        """`now` is in seconds since 1970."""
        if self.folder.exists() and now - self.folder.stat().st_mtime > STORED_FOR.total_seconds():
            self.erase()

    def _put_in_place(self) -> None:
        """The old log must be gone before the new file comes, or SQLite would apply the one to the other."""
        wreck = self.folder / str(1 + sum(1 for _ in self.folder.glob(f"[0-9]*/{self._database.name}")))
        for old in (log_index_of(self._database), log_of(self._database), self._database):
            if old.exists():
                make_private_folder(wreck)
                old.replace(wreck / old.name)
                sync(wreck)
        sync(self._database.parent)
        self._ready.rename(self._database)
        sync(self._database.parent)
