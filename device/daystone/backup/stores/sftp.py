"""SFTP, with a pinned host key. A path that begins /~/ starts at the account's home."""

import errno
import io
import logging
import posixpath
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import paramiko

from daystone.backup.address import Access
from daystone.backup.stores import ASIDE, TIMEOUT_SECONDS, CredentialsRefusedError, UnknownServerError
from daystone.base.errors import BadInputError

# It would print tracebacks from its own thread.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


class SftpStore:
    def __init__(self, access: Access) -> None:
        folders = access.folders
        self._root = "/".join([".", *folders[1:]] if folders[:1] in ([], ["~"]) else ["", *folders])
        self._transport = paramiko.Transport(
            socket.create_connection((access.host, access.port(22)), TIMEOUT_SECONDS)
        )
        try:
            with self._translated():
                self._sftp = self._authenticate(access)
        except BaseException:
            self.close()
            raise

    def names(self, folder: str) -> list[str]:
        with self._translated():
            return self._sftp.listdir(self._path(folder))

    def read(self, path: str) -> bytes:
        with self._translated(), io.BytesIO() as content:
            self._sftp.getfo(self._path(path), content)
            return content.getvalue()

    def write(self, path: str, content: bytes) -> None:
        aside = self._path(posixpath.join(posixpath.dirname(path), ASIDE))
        with self._translated():
            try:
                self._sftp.putfo(io.BytesIO(content), aside)
            except OSError as error:
                if error.errno or isinstance(error, TimeoutError) or not self._transport.is_active():
                    raise
                # The protocol has no word for a full disk: the server says "Failure", or stores less.
                self._sftp.remove(aside)
                raise OSError(errno.ENOSPC, "full") from None
            try:
                self._sftp.rename(aside, self._path(path))
            except OSError:
                # Only OpenSSH can rename over a file.
                with suppress(FileNotFoundError):
                    self._sftp.remove(self._path(path))
                self._sftp.rename(aside, self._path(path))

    def remove(self, path: str) -> None:
        with self._translated():
            self._sftp.remove(self._path(path))

    def make_folder(self, path: str) -> None:
        with self._translated():
            try:
                self._sftp.stat(self._path(path))
            except FileNotFoundError:
                self._sftp.mkdir(self._path(path), 0o700)

    def remove_folder(self, path: str) -> None:
        with self._translated():
            self._sftp.rmdir(self._path(path))

    def close(self) -> None:
        self._transport.close()

    def _authenticate(self, access: Access) -> paramiko.SFTPClient:
        transport, options = self._transport, self._transport.get_security_options()
        # A server has several keys, and must be asked for the kind that was pinned.
        kind = access.pin.partition(" ")[0].removeprefix("ssh-")
        options.key_types = sorted(options.key_types, key=lambda name: kind not in name)
        transport.start_client(timeout=TIMEOUT_SECONDS)
        key = transport.get_remote_server_key()
        if (pin := f"{key.get_name()} {key.get_base64()}") != access.pin:
            raise UnknownServerError(pin, key.fingerprint)
        if access.ssh_key:
            transport.auth_publickey(access.user, _private_key(access))
        else:
            transport.auth_password(access.user, access.password)
        channel = transport.open_session(timeout=TIMEOUT_SECONDS)
        channel.settimeout(TIMEOUT_SECONDS)
        channel.invoke_subsystem("sftp")
        return paramiko.SFTPClient(channel)

    def _path(self, path: str) -> str:
        return f"{self._root}/{path}".rstrip("/")

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except paramiko.AuthenticationException:
            raise CredentialsRefusedError from None
        except (paramiko.SSHException, paramiko.SFTPError, EOFError):
            raise ConnectionError(
                errno.ECONNABORTED, "the connection broke, or SFTP is switched off"
            ) from None


def _private_key(access: Access) -> paramiko.PKey:
    for kind in (paramiko.Ed25519Key, paramiko.ECDSAKey, paramiko.RSAKey):
        with suppress(paramiko.SSHException, ValueError, IndexError):
            return kind.from_private_key(io.StringIO(access.ssh_key), access.password or None)
    raise BadInputError("That is not a private SSH key, or it needs its own password (--password-file).")
