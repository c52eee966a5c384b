"""The record, kept beside an installed model, of what it was made from and how large its files are."""

from pathlib import Path

import msgspec

from daystone.engines.models.catalogue import Model

RECEIPT_NAME = "receipt.json"


class Receipt(msgspec.Struct):
    sources: dict[str, str]
    sizes: dict[str, int]


def write_receipt(model: Model, folder: Path) -> None:
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    content = msgspec.json.encode(Receipt(_hashes(model), sizes))
    (folder / RECEIPT_NAME).write_bytes(msgspec.json.format(content))


def is_installed(model: Model, folder: Path) -> bool:
    """Compares sizes only: hashing gigabytes on an SD card at every start would take minutes."""
    try:
        receipt = msgspec.json.decode((folder / RECEIPT_NAME).read_bytes(), type=Receipt)
        whole = all((folder / name).stat().st_size == size for name, size in receipt.sizes.items())
    except (OSError, ValueError, msgspec.DecodeError):
        return False
    return whole and bool(receipt.sizes) and receipt.sources == _hashes(model)


def _hashes(model: Model) -> dict[str, str]:
    return {file.name: file.sha256 for file in model.files}
