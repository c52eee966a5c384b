"""Takes that are not filed yet. They are sealed already, so even a locked device can copy them."""

import hmac
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from daystone.backup.device_folder import WAITING, DeviceFolder
from daystone.backup.format import from_tar, to_tar
from daystone.backup.target import CutListingError, Target
from daystone.base.errors import DamagedError
from daystone.base.files import write_durably
from daystone.vault.keys import RootKey
from daystone.vault.spool import Spool

_COPY = re.compile(r"([0-9a-f]{32})-[0-9a-f]{32}\.tar")
_PIECE = re.compile(r"(about|\d{6})\.age", re.ASCII)


def stamp_key(root: RootKey) -> bytes:
    """It rests on the device in the clear, and opens nothing. It keeps a target from inventing a take."""
    return root.derive("daystone waiting takes 1")


def taken_marker(take_id: str) -> str:
    """Says that a restore has brought this take back once. If the diary lacks it now, it was erased."""
    return f"restored {take_id}"


class WaitingTakes:
    def __init__(self, target: Target, device_folder: str, key: bytes) -> None:
        self._target = target
        self._folder = f"{device_folder}/{WAITING}"
        self._key = key

    @classmethod
    def of(cls, folder: DeviceFolder) -> "WaitingTakes":
        return cls(folder.target, folder.name, stamp_key(folder.root))

    def copy(self, spool: Spool, receipts: Path) -> int:
        """`receipts` is a folder on the device, with a file for each copy that is empty until read back."""
        if not spool.waiting():
            return 0
        try:
            there = set(self._target.names(self._folder))
        except CutListingError:
            there = set()
        read_back = (path.name for path in _in(receipts) if path.stat().st_size)
        done = {name.partition("-")[0] for name in read_back if name in there}
        copied = 0
        for take in spool.left_behind():
            if take.id not in done:
                archive = to_tar({path.name: path.read_bytes() for path in take.folder.glob("*.age")})
                # A target that hangs must not keep the take from being filed.
                take.release()
                name = self._name(take.id, archive)
                write_durably(receipts / name, b"")
                self._target.write(f"{self._folder}/{name}", archive)
                write_durably(receipts / name, b"read back\n")
                copied += 1
        return copied

    def filed(self, spool: Spool, receipts: Path) -> list[Path]:
        """The receipts of copies that the next snapshot makes needless."""
        waiting = set(spool.waiting())
        return [path for path in _in(receipts) if path.name.partition("-")[0] not in waiting]

    def remove(self, receipt: Path) -> None:
        self._target.remove(f"{self._folder}/{receipt.name}")
        receipt.unlink()

    def check(self, receipts: Path) -> Iterator[str]:
        """Yields what is wrong. Such a take is copied again by the next run."""
        for receipt in _in(receipts):
            try:
                if receipt.stat().st_size:
                    self.read(receipt.name)
            except DamagedError as error:
                write_durably(receipt, b"")
                yield str(error)

    def names(self) -> list[str]:
        return sorted(filter(_COPY.fullmatch, self._target.names(self._folder)))

    def read(self, name: str) -> tuple[str, dict[str, bytes]]:
        """The take's id, and its files."""
        take, archive = name.partition("-")[0], self._target.read(f"{self._folder}/{name}")
        if archive is None or not hmac.compare_digest(name, self._name(take, archive)):
            fault = "missing" if archive is None else "damaged or forged"
            raise DamagedError(f"The recording {self._folder}/{name} on {self._target.address} is {fault}.")
        return take, {piece: content for piece, content in from_tar(archive) if _PIECE.fullmatch(piece)}

    def _name(self, take: str, archive: bytes) -> str:
        return f"{take}-{hmac.new(self._key, take.encode() + archive, 'sha256').hexdigest()[:32]}.tar"


def _in(receipts: Path) -> list[Path]:
    with suppress(FileNotFoundError):
        return [path for path in receipts.iterdir() if _COPY.fullmatch(path.name)]
    return []
