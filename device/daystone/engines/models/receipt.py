"""The record, kept beside an installed model, of what it was made from and what its files are."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import msgspec

from daystone.base.files import write_durably
from daystone.engines.models.catalogue import Model

RECEIPT_NAME = "receipt.json"
_BLOCK_BYTES = 1 << 20


class Receipt(msgspec.Struct):
    sources: dict[str, str]
    sizes: dict[str, int]
    # The SHA-256 of each file that a conversion made. Any other file is one of the sources.
    digests: dict[str, str] = {}


def write_receipt(model: Model, folder: Path) -> None:
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    digests = {name: digest_of(folder / name) for name in sizes if model.conversion}
    content = msgspec.json.encode(Receipt(_hashes(model), sizes, digests))
    (folder / RECEIPT_NAME).write_bytes(msgspec.json.format(content))


def is_installed(model: Model, folder: Path) -> bool:
    """Compares sizes only: hashing gigabytes on an SD card at every start would take minutes."""
    try:
        receipt = _receipt_in(folder)
        whole = all((folder / name).stat().st_size == size for name, size in receipt.sizes.items())
    except (OSError, ValueError, msgspec.DecodeError):
        return False
    return whole and bool(receipt.sizes) and receipt.sources == _hashes(model)


def is_intact(model: Model, folder: Path, on_progress: Callable[[], object]) -> bool:
    """Of an installed model."""
    try:
        receipt = _receipt_in(folder)
        expected = receipt.digests if model.conversion else receipt.sources
        return all(digest_of(folder / name, on_progress) == digest for name, digest in expected.items())
    except OSError:
        return False


def complete_receipt(model: Model, folder: Path) -> None:
    """A converted model whose receipt has no digests gets those of its files as they are."""
    if model.conversion and not (receipt := _receipt_in(folder)).digests:
        receipt.digests = {name: digest_of(folder / name) for name in receipt.sizes}
        mode = (folder / RECEIPT_NAME).stat().st_mode
        write_durably(folder / RECEIPT_NAME, msgspec.json.format(msgspec.json.encode(receipt)))
        (folder / RECEIPT_NAME).chmod(mode)


def _receipt_in(folder: Path) -> Receipt:
    return msgspec.json.decode((folder / RECEIPT_NAME).read_bytes(), type=Receipt)


def digest_of(path: Path, on_progress: Callable[[], object] = lambda: None) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
            on_progress()
    return digest.hexdigest()


def _hashes(model: Model) -> dict[str, str]:
    return {file.name: file.sha256 for file in model.files}
