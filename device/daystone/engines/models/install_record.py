"""The record, kept beside an installed model, of what it was made from and what its files are."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import msgspec

from daystone.base.files import write_durably
from daystone.engines.models.catalogue import Model

RECORD_NAME = "receipt.json"
_BLOCK_BYTES = 1 << 20


class InstallRecord(msgspec.Struct):
    sources: dict[str, str]
    sizes: dict[str, int]
    # The SHA-256 of each file that a conversion made. Any other file is one of the sources.
    digests: dict[str, str] = {}


def write_record(model: Model, folder: Path) -> None:
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    digests = {name: digest_of(folder / name) for name in sizes if model.conversion}
    content = msgspec.json.encode(InstallRecord(_hashes(model), sizes, digests))
    (folder / RECORD_NAME).write_bytes(msgspec.json.format(content))


def is_installed(model: Model, folder: Path) -> bool:
    """Compares sizes only: hashing gigabytes on an SD card at every start would take minutes."""
    try:
        record = _record_in(folder)
        whole = all((folder / name).stat().st_size == size for name, size in record.sizes.items())
    except (OSError, ValueError, msgspec.DecodeError):
        return False
    return whole and bool(record.sizes) and record.sources == _hashes(model)


def is_intact(model: Model, folder: Path, on_progress: Callable[[], object]) -> bool:
    """Of an installed model."""
    try:
        record = _record_in(folder)
        expected = record.digests if model.conversion else record.sources
        return all(digest_of(folder / name, on_progress) == digest for name, digest in expected.items())
    except OSError:
        return False


def complete_record(model: Model, folder: Path) -> None:
    """A converted model whose record has no digests gets those of its files as they are."""
    if model.conversion and not (record := _record_in(folder)).digests:
        record.digests = {name: digest_of(folder / name) for name in record.sizes}
        mode = (folder / RECORD_NAME).stat().st_mode
        write_durably(folder / RECORD_NAME, msgspec.json.format(msgspec.json.encode(record)))
        (folder / RECORD_NAME).chmod(mode)


def _record_in(folder: Path) -> InstallRecord:
    return msgspec.json.decode((folder / RECORD_NAME).read_bytes(), type=InstallRecord)


def digest_of(path: Path, on_progress: Callable[[], object] = lambda: None) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
            on_progress()
    return digest.hexdigest()


def _hashes(model: Model) -> dict[str, str]:
    return {file.name: file.sha256 for file in model.files}
