"""Disk space that is held back, and given up to finish a recording when the disk is full."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from daystone.base.files import write_durably

LOW_SPACE_BYTES = 500_000_000
# Room to record and file the longest entry.
RESERVE_BYTES = 24_000_000


class Reserve:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / "reserve"

    def is_space_low(self) -> bool:
        return shutil.disk_usage(self._folder).free < LOW_SPACE_BYTES

    def hold(self) -> None:
        if not self._file.exists() and shutil.disk_usage(self._folder).free > 3 * RESERVE_BYTES:
            with suppress(OSError), self._file.open("wb") as file:
                os.posix_fallocate(file.fileno(), 0, RESERVE_BYTES)

    def make_room(self) -> None:
        """Give it up ahead of need, so that the database has room too."""
        if shutil.disk_usage(self._folder).free < RESERVE_BYTES:
            self._file.unlink(missing_ok=True)

    def write(self, path: Path, content: bytes) -> None:
        try:
            write_durably(path, content)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT) or not self._file.exists():
                raise
            self._file.unlink(missing_ok=True)
            write_durably(path, content)
