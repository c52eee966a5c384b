"""Download, convert and install the models that a store lacks. Nothing else in the engines connects out.

A model is put together under `.incoming`, synced, and renamed into place, so it appears whole or not at all.
"""

import errno
import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from daystone.base.errors import DaystoneError, DiskFullError
from daystone.base.files import sync
from daystone.engines.models.catalogue import Model, Role
from daystone.engines.models.convert import convert
from daystone.engines.models.download import download, size_of
from daystone.engines.models.install_record import complete_record, is_installed, write_record
from daystone.engines.models.integrity import is_marked_damaged, known_damaged
from daystone.engines.models.store import INCOMING, ModelStore

MEGABYTE = 1_000_000
# The diary usually shares this disk and must still be able to save.
SPARE_BYTES = 100 * MEGABYTE
# The most that a conversion writes for each byte that it reads: 16-bit weights become 8.5 bits.
CONVERTED_SHARE = 0.55


def fetch_missing(
    store: ModelStore, tell: Callable[[str], None], agree: Callable[[str], bool]
) -> dict[str, DaystoneError]:
    """Fetch what is missing or damaged, and return the failures by role. Declining a notice is no failure."""
    failures: dict[str, DaystoneError] = {}
    wanted: dict[Role, Model] = {}
    for model in store.installed().values():
        with suppress(OSError):
            complete_record(model, store.folder_of(model))
    # Every question comes before the first download, so that the owner can walk away from the rest.
    for role in (*(status.role for status in store.listing() if not status.present), *known_damaged(store)):
        if (pinned := store.pinned(role)) is None:
            failures[role] = store.absence(role)
        elif pinned.notice and not agree(pinned.notice):
            tell(f"Skipped {pinned.name}.")
        else:
            wanted[role] = pinned
    for role, model in wanted.items():
        try:
            _fetch(model, store.folder_of(model), tell)
        except DaystoneError as error:
            failures[role] = error
    return failures


def _fetch(model: Model, home: Path, tell: Callable[[str], None]) -> None:
    work = home.parent / INCOMING / model.name
    try:
        with _only_fetcher(home.parent, tell):
            if not is_installed(model, home) or is_marked_damaged(home):
                _install(model, work, home, tell)
    except OSError as error:
        # NumPy reports a short write with no error number.
        if error.errno in (errno.ENOSPC, errno.EDQUOT, None):
            raise _no_room(model, home.parent) from None
        raise DaystoneError(f"Cannot write {model.name} into {home.parent}: {error.strerror}.") from None


def _only_fetcher(folder: Path, tell: Callable[[str], None]) -> AbstractContextManager[object]:
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        tell("Waiting for another fetch to finish.")
        return lock.acquire()


def _install(model: Model, work: Path, home: Path, tell: Callable[[str], None]) -> None:
    sources, converted = work / "sources", work / "converted"
    shutil.rmtree(converted, ignore_errors=True)
    pinned = {sources / file.name for file in model.files}
    for stray in set(sources.glob("*")) - pinned:
        stray.unlink()
    if shutil.disk_usage(home.parent).free < _room_needed(model) - sum(map(size_of, pinned)):
        raise _no_room(model, home.parent)
    tell(f"Fetching {model.name} ({model.download_bytes / MEGABYTE:,.0f} MB; licence: {model.licence}).")
    try:
        sources.mkdir(parents=True, exist_ok=True)
        for file in model.files:
            download(model, file, sources / file.name)
        if model.conversion:
            tell(f"Converting {model.name}.")
            converted.mkdir()
            convert(model.conversion, sources, converted)
        _put_in_place(model, converted if model.conversion else sources, home)
    except OSError:
        # The disk is probably full, and room for the diary matters more than resuming.
        shutil.rmtree(work, ignore_errors=True)
        raise
    shutil.rmtree(work)
    with suppress(OSError):
        work.parent.rmdir()


def _put_in_place(model: Model, staged: Path, home: Path) -> None:
    write_record(model, staged)
    for path in (*staged.iterdir(), staged):
        sync(path)
    shutil.rmtree(home, ignore_errors=True)
    staged.rename(home)
    sync(home.parent)


def _room_needed(model: Model) -> int:
    converted = int(model.download_bytes * CONVERTED_SHARE) if model.conversion else 0
    return model.download_bytes + converted + SPARE_BYTES


def _no_room(model: Model, folder: Path) -> DiskFullError:
    return DiskFullError(
        f"{model.name} needs {_room_needed(model) / MEGABYTE:,.0f} MB free in {folder}. "
        "Make room, or set DAYSTONE_MODELS to a folder on a larger disk."
    )
