"""One client for each kind of target. Only the one in use is imported."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Protocol, TypeAlias

from daystone.backup.address import Access

# How long a server may stay silent.
TIMEOUT_SECONDS = 30
# Where a file is written before it gets its name.
ASIDE = "upload.part"

_CLIENTS = {
    "": "folder:FolderStore",
    "http": "webdav:WebdavStore",
    "https": "webdav:WebdavStore",
    "sftp": "sftp:SftpStore",
    "smb": "smb:SmbStore",
    "s3": "s3:S3Store",
    "s3+http": "s3:S3Store",
}


class Store(Protocol):
    """Files under an address, by paths with forward slashes; the address itself is "".

    Every failure is an OSError, or one of the classes below. FileNotFoundError is raised only when the other
    end has said that the file, or its folder, is not there.
    """

    def names(self, folder: str) -> list[str]: ...

    def read(self, path: str) -> bytes: ...

    def write(self, path: str, content: bytes) -> None: ...

    def remove(self, path: str) -> None: ...

    def make_folder(self, path: str) -> None:
        """One level. It may exist already."""

    def remove_folder(self, path: str) -> None:
        """An empty one."""

    def close(self) -> None: ...


Connect: TypeAlias = Callable[[Access], Store]


class CredentialsRefusedError(Exception):
    pass


class BusyError(Exception):
    """The server asks for fewer requests."""


class ListingCutError(Exception):
    pass


class UnknownServerError(Exception):
    """Its certificate or host key is vouched for by nobody. Nothing has been sent to it."""

    def __init__(self, pin: str, fingerprint: str) -> None:
        super().__init__()
        self.pin, self.fingerprint = pin, fingerprint


def connect(access: Access) -> Store:
    client: Connect = resolve_name(f"{__name__}.{_CLIENTS[access.scheme]}")
    return client(access)
