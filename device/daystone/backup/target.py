"""A store made dependable: nothing hangs, uploads are read back, and each failure has its own message."""

import errno
import gc
import posixpath
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from daystone.backup import stores
from daystone.backup.address import BASE, Access
from daystone.backup.stores import Store
from daystone.base.errors import DamagedError, DaystoneError, DiskFullError, UnreachableError

Result = TypeVar("Result")

# For one request. A server's client also gives up after half a minute of silence; a mounted share never does.
_FOLDER_SECONDS, _SERVER_SECONDS, _CLOSING_SECONDS = 120.0, 1800.0, 5.0
_LARGE_BYTES = 2_000_000
_SAFE = "Earlier backups are untouched."


class TargetFullError(DiskFullError):
    pass


class RateLimitError(UnreachableError):
    pass


class CutListingError(UnreachableError):
    pass


class UntrustedError(UnreachableError):
    def __init__(self, access: Access, unknown: stores.UnknownServerError) -> None:
        self.pin, self.fingerprint = unknown.pin, unknown.fingerprint
        kind = "host key" if access.scheme == "sftp" else "certificate"
        known = "is not the one that you confirmed" if access.pin else "is vouched for by nobody"
        super().__init__(
            f"The {kind} of {access.address} {known}, so nothing was sent. Its SHA-256 fingerprint is "
            f"{self.fingerprint}. If the server itself shows the same, add the target with --trust and that."
        )


class Target:
    """Paths start inside the folder BASE, which only `prepare` makes."""

    def __init__(self, access: Access, connect: stores.Connect = stores.connect) -> None:
        self.address = access.address
        self._access = access
        self._connect = connect
        self._store: Store | None = None

    def prepare(self) -> None:
        try:
            self._ask(lambda store: store.make_folder(""))
            self._ask(lambda store: store.make_folder(BASE))
        except FileNotFoundError:
            raise UnreachableError(
                f"The folder that would hold {self.address} does not exist. Is it plugged in and mounted?",
                trouble="place-missing",
            ) from None

    def names(self, folder: str) -> list[str]:
        return self._ask_if_there(lambda store: store.names(posixpath.join(BASE, folder).rstrip("/"))) or []

    def read(self, path: str) -> bytes | None:
        content = self._ask_if_there(lambda store: store.read(f"{BASE}/{path}"))
        if content and len(content) > _LARGE_BYTES:
            # The clients keep each body in a cycle, which Python would not look at for a long time.
            gc.collect()
        return content

    def write(self, path: str, content: bytes) -> None:
        self._in_folder(posixpath.dirname(path), lambda store: store.write(f"{BASE}/{path}", content))
        if (stored := self.read(path)) != content:
            with suppress(DaystoneError):
                self.remove(path)
            fault = "stored it as zero bytes" if stored == b"" else "gave something else back"
            raise DamagedError(f"{self.address} accepted an upload but {fault}. {_SAFE}")

    def make_folder(self, folder: str) -> None:
        self._in_folder(posixpath.dirname(folder), lambda store: store.make_folder(f"{BASE}/{folder}"))

    def remove(self, path: str) -> None:
        self._ask_if_there(lambda store: store.remove(f"{BASE}/{path}"))

    def remove_folder(self, folder: str) -> None:
        with suppress(FileNotFoundError):
            self._ask(lambda store: store.remove_folder(f"{BASE}/{folder}"))

    def close(self) -> None:
        store, self._store = self._store, None
        if store:
            with suppress(Exception):
                _within(_CLOSING_SECONDS, store.close)

    def _in_folder(self, folder: str, request: Callable[[Store], None]) -> None:
        try:
            self._ask(request)
        except FileNotFoundError:
            if folder:
                self.make_folder(folder)
            else:
                self._require_base()
            try:
                self._ask(request)
            except FileNotFoundError:
                raise UnreachableError(f"{self.address} does not keep the folders made on it.") from None

    def _require_base(self) -> None:
        try:
            self._ask(lambda store: store.names(BASE))
        except FileNotFoundError:
            raise UnreachableError(
                f"There is no folder {BASE} in {self.address}. Is it plugged in and mounted, and spelt "
                "right? To back up to a new or emptied disk, add it again.",
                trouble="place-missing",
            ) from None

    def _ask_if_there(self, request: Callable[[Store], Result]) -> Result | None:
        """None only when the target is there and says that the file is not."""
        try:
            return self._ask(request)
        except FileNotFoundError:
            self._require_base()
            return None

    def _ask(self, request: Callable[[Store], Result]) -> Result:
        def connected() -> Result:
            self._store = self._store or self._connect(self._access)
            return request(self._store)

        try:
            return _within(_SERVER_SECONDS if self._access.scheme else _FOLDER_SECONDS, connected)
        except FileNotFoundError:
            raise
        except OSError as error:
            raise self._explained(error) from None
        except stores.UnknownServerError as error:
            raise UntrustedError(self._access, error) from None
        except stores.CredentialsRefusedError:
            raise UnreachableError(
                f"{self.address} refused the name and password, or allows that account too little. "
                "Add it again with the right ones.",
                trouble="place-refuses",
            ) from None
        except stores.BusyError:
            raise RateLimitError(
                f"{self.address} limits how much it is asked, and wants a rest. "
                "Try again in half an hour; the work goes on from here.",
                trouble="place-busy",
            ) from None
        except stores.ListingCutError:
            raise CutListingError(f"{self.address} cut its list of files short. {_SAFE}") from None

    def _explained(self, error: OSError) -> DaystoneError:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return TargetFullError(
                f"{self.address} is full. Free some space there. {_SAFE}", trouble="place-full"
            )
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return UnreachableError(
                f"{self.address} does not let Daystone in, or is read-only.", trouble="place-read-only"
            )
        if isinstance(error, TimeoutError):
            return UnreachableError(f"{self.address} stopped answering.")
        return UnreachableError(f"Cannot reach {self.address}: {error.strerror or 'the connection broke'}.")


def _within(seconds: float, work: Callable[[], Result]) -> Result:
    """A call into a dead share cannot be interrupted, so it gets a thread that can be left behind."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="target", daemon=True).start()
    return outcome.result(seconds)
