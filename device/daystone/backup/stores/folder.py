"""A folder on a USB disk or a mounted share."""

import errno
import os
from pathlib import Path

from daystone.backup.address import Access
from daystone.backup.stores import ASIDE
from daystone.base.files import sync


class FolderStore:
    def __init__(self, access: Access) -> None:
        self._root = Path(access.address)

    def names(self, folder: str) -> list[str]:
        return [path.name for path in (self._root / folder).iterdir()]

    def read(self, path: str) -> bytes:
        with (self._root / path).open("rb") as file:
            # Or it is the memory's copy that is checked, and not the disk's.
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            return file.read()

    def write(self, path: str, content: bytes) -> None:
        aside = (self._root / path).with_name(ASIDE)
        # Made anew, so that a link left under this name is never written through.
        aside.unlink(missing_ok=True)
        try:
            with aside.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            aside.replace(self._root / path)
        finally:
            aside.unlink(missing_ok=True)
        _sync_folder(aside.parent)

    def remove(self, path: str) -> None:
        (self._root / path).unlink()

    def make_folder(self, path: str) -> None:
        (self._root / path).mkdir(exist_ok=True)
        _sync_folder((self._root / path).parent)

    def remove_folder(self, path: str) -> None:
        (self._root / path).rmdir()

    def close(self) -> None:
        pass


def _sync_folder(folder: Path) -> None:
    try:
        sync(folder)
    except OSError as error:
        # Network and FUSE file systems may have no such thing, and a share's parent may be closed to us.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):
            raise
