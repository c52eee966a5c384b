"""What a backup's files hold, and how each is known to be this diary's own."""

import hmac
import io
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from daystone.base.errors import DamagedError, NewerFormatError
from daystone.vault.keys import RootKey
from daystone.vault.migrations import MIGRATIONS

BACKUP_FORMAT = 1

Row: TypeAlias = dict[str, Any]


class _Format(Struct):
    format: int


class Manifest(_Format):
    database_format: int
    device_folder: str = msgspec.field(name="shelf")
    generation: int
    # The id of the target in the diary's own table.
    target: str
    time: datetime
    entries: int
    # How many entries the diary has ever been given. It tells the further of two devices without a clock.
    filed: int
    # The file of each part, by the part's name.
    parts: dict[str, str]


class _Signature(Struct):
    hmac: str


class Signer:
    """Anyone with the public key can seal a file. Only the root key can sign one."""

    def __init__(self, root: RootKey) -> None:
        self._key = root.derive("daystone backup 1")
        self.diary = self._sign("diary", b"")[:12]

    def name(self, content: bytes) -> str:
        return self._sign("file", content)[:32]

    def signed(self, manifest: Manifest) -> bytes:
        line = msgspec.json.encode(manifest)
        return line + b"\n" + msgspec.json.encode(_Signature(self._sign("manifest", line))) + b"\n"

    def manifest(self, content: bytes) -> Manifest | None:
        """None if this diary did not sign it."""
        line, _, signature = content.partition(b"\n")
        expected = msgspec.json.encode(_Signature(self._sign("manifest", line))) + b"\n"
        if not hmac.compare_digest(signature, expected):
            return None
        if msgspec.json.decode(line, type=_Format).format > BACKUP_FORMAT:
            raise NewerFormatError
        manifest = msgspec.json.decode(line, type=Manifest)
        if manifest.database_format > len(MIGRATIONS):
            raise NewerFormatError
        return manifest

    def _sign(self, purpose: str, content: bytes) -> str:
        signature = hmac.new(self._key, purpose.encode() + b"\0", "sha256")
        signature.update(content)
        return signature.hexdigest()


def to_lines(rows: Iterable[Row]) -> bytes:
    return msgspec.json.Encoder().encode_lines(rows)


def from_lines(content: bytes) -> list[Row]:
    return msgspec.json.Decoder(Row).decode_lines(content)


def to_tar(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes, so a lost pack can be made again under its name."""
    with io.BytesIO() as archive:
        with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
            for name, content in sorted(files.items()):
                member = tarfile.TarInfo(name)
                member.size, member.mode = len(content), 0o600
                tar.addfile(member, io.BytesIO(content))
        return archive.getvalue()


def from_tar(archive: bytes) -> Iterator[tuple[str, bytes]]:
    """Nothing is extracted: a name here is only ever compared."""
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:") as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield member.name, file.read()
    except tarfile.TarError:
        raise DamagedError("A pack of recordings in the backup cannot be read.") from None
