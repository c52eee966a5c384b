"""Files that are private to their owner and survive a power cut whole or not at all."""

import os
import tempfile
from pathlib import Path

from daystone.errors import BadInputError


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
