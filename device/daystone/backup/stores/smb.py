"""A Windows or Samba share, over SMB 2 or 3 with every message signed."""

import errno
import logging
import posixpath
from collections.abc import Callable
from typing import Any

import smbclient
from smbprotocol import exceptions as smb
from smbprotocol.header import NtStatus

from daystone.backup.address import Access
from daystone.backup.stores import ASIDE, TIMEOUT_SECONDS, CredentialsRefusedError

for _name in ("smbprotocol", "smbclient"):
    logging.getLogger(_name).addHandler(logging.NullHandler())

_QUOTA_EXCEEDED = 0xC0000044
_ERRNOS = {
    NtStatus.STATUS_OBJECT_NAME_NOT_FOUND: errno.ENOENT,
    NtStatus.STATUS_OBJECT_PATH_NOT_FOUND: errno.ENOENT,
    NtStatus.STATUS_OBJECT_NAME_COLLISION: errno.EEXIST,
    NtStatus.STATUS_ACCESS_DENIED: errno.EACCES,
    NtStatus.STATUS_DISK_FULL: errno.ENOSPC,
    _QUOTA_EXCEEDED: errno.ENOSPC,
}


class SmbStore:
    def __init__(self, access: Access) -> None:
        self._root = "\\\\" + "\\".join([access.host, *access.folders])
        self._connections: dict[str, object] = {}
        self._options = {
            "username": access.user,
            "password": access.password,
            "port": access.port(445),
            "auth_protocol": "ntlm",
            "connection_timeout": TIMEOUT_SECONDS,
            "connection_cache": self._connections,
        }

    def names(self, folder: str) -> list[str]:
        names: list[str] = self._call(smbclient.listdir, self._path(folder))
        return names

    def read(self, path: str) -> bytes:
        content: bytes = self._call(_read, self._path(path))
        return content

    def write(self, path: str, content: bytes) -> None:
        aside = self._path(posixpath.join(posixpath.dirname(path), ASIDE))
        self._call(_write, aside, content)
        self._call(smbclient.replace, aside, self._path(path))

    def remove(self, path: str) -> None:
        self._call(smbclient.remove, self._path(path))

    def make_folder(self, path: str) -> None:
        try:
            self._call(smbclient.stat, self._path(path))
        except FileNotFoundError:
            self._call(smbclient.mkdir, self._path(path))

    def remove_folder(self, path: str) -> None:
        self._call(smbclient.rmdir, self._path(path))

    def close(self) -> None:
        smbclient.reset_connection_cache(fail_on_error=False, connection_cache=self._connections)

    def _path(self, path: str) -> str:
        return "\\".join([self._root, *filter(None, path.split("/"))])

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return function(*arguments, **self._options)
        except smb.SMBAuthenticationError:
            raise CredentialsRefusedError from None
        except (smb.SMBOSError, smb.SMBResponseException) as error:
            status = error.ntstatus if isinstance(error, smb.SMBOSError) else error.status
            if status in (NtStatus.STATUS_LOGON_FAILURE, NtStatus.STATUS_PASSWORD_EXPIRED):
                raise CredentialsRefusedError from None
            if status in (NtStatus.STATUS_BAD_NETWORK_NAME, NtStatus.STATUS_NOT_FOUND):
                raise OSError(errno.EIO, "there is no share of that name") from None
            reason = f"the server answered with the code {status:#x}"
            raise OSError(_ERRNOS.get(status, errno.EIO), reason) from None
        except (smb.SMBException, ValueError):
            raise ConnectionError(errno.ECONNABORTED, "no signed SMB connection could be made") from None


def _read(path: str, **options: object) -> bytes:
    with smbclient.open_file(path, "rb", share_access="r", **options) as file:
        return bytes(file.read())


def _write(path: str, content: bytes, **options: object) -> None:
    with smbclient.open_file(path, "wb", **options) as file:
        file.write(content)
