"""One client for each kind of target. Only the one in use is imported."""

from importlib import import_module
from typing import Protocol

from daystone.backup.address import Access

# How long a server may stay silent.
TIMEOUT_SECONDS = 30
# Where a file is written before it gets its name.
ASIDE = "upload.part"

_MODULES = {
    "": "folder",
    "http": "webdav",
    "https": "webdav",
    "sftp": "sftp",
    "smb": "smb",
    "s3": "s3",
    "s3+http": "s3",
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
    store: Store = import_module(f"{__name__}.{_MODULES[access.scheme]}").connect(access)
    return store
