"""Where an export is written until it is whole, and how nothing of it stays there if it never is.

A file has no name until it is complete. The folder is removed when the export ends or fails; by a second
process if this one is killed; and by the next export to the same place if the power fails.
"""

import errno
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from daystone.base.files import FolderLock, sync

_PREFIX = "unfinished-export-"
# Its input ends when this process does, however that happens.
_SWEEPER = 'trap "" HUP INT QUIT TERM; read -r _; rm -rf -- "$1"'


@contextmanager
def folder_aside(parent: Path) -> Iterator[Path]:
    _clear_leftovers(parent)
    folder = Path(tempfile.mkdtemp(dir=parent, prefix=_PREFIX))
    with ExitStack() as ending:
        ending.callback(shutil.rmtree, folder, ignore_errors=True)
        # Some network disks have no locks.
        with suppress(OSError):
            ending.enter_context(closing(FolderLock(folder))).take_alone()
        sweeper = ["/bin/sh", "-c", _SWEEPER, "sh", str(folder)]
        ending.enter_context(subprocess.Popen(sweeper, stdin=subprocess.PIPE, start_new_session=True))
        yield folder


def is_aside(path: Path) -> bool:
    return bool(re.fullmatch(rf"{_PREFIX}[a-z0-9_]{{8}}", path.name)) and path.is_dir()


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """Private, and durable on leaving."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    try:
        descriptor, is_named = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600), False
    except OSError:
        # FAT and most network disks have no files without names.
        descriptor, is_named = os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600), True
    with os.fdopen(descriptor, "wb") as file:
        yield file
        file.flush()
        os.fsync(descriptor)
        if not is_named:
            # Only when it is given some descriptor does Python follow the link in /proc.
            os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)


def write_new(path: Path, content: bytes) -> None:
    with folder_aside(path.absolute().parent) as aside:
        with new_file(aside / path.name) as file:
            file.write(content)
        move_out(aside)
    sync(aside.parent)


def move_out(folder: Path) -> None:
    """All that it holds, or none of it, into the folder that it is in."""
    with ExitStack() as undoing:
        for written in sorted(folder.iterdir(), key=Path.is_file):
            place = folder.parent / written.name
            if os.path.lexists(place):
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(place))
            undoing.callback(_move_back, place, written)
            written.rename(place)
        undoing.pop_all()


def _move_back(place: Path, written: Path) -> None:
    if not written.exists():
        place.rename(written)


def _clear_leftovers(parent: Path) -> None:
    for folder in filter(is_aside, parent.glob(f"{_PREFIX}*")):
        # One that is locked is still being written.
        with suppress(OSError), closing(FolderLock(folder)) as lock:
            if lock.take_alone():
                shutil.rmtree(folder)
