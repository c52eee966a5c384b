"""Locking and unlocking the running appliance, over a socket in the diary's private folder."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from daystone.base.errors import DaystoneError

_SOCKET = "control.sock"
_LONGEST_MESSAGE = 4096
_PATIENCE_SECONDS = 5


class Order(Struct):
    # It puts the database down for a repair, and keeps the key to take it up again.
    command: Literal["lock", "unlock", "status", "put down", "take up"]
    recovery_key: str = ""


class Answer(Struct):
    locked: bool = True
    error: str = ""
    exit_code: int = 0


@contextmanager
def serving(home: Path, obey: Callable[[Order], bool]) -> Iterator[None]:
    """`obey` says whether the diary is locked afterwards. Only the one running appliance may call this."""
    (home / _SOCKET).unlink(missing_ok=True)
    with _address(home) as address, Listener(address, "AF_UNIX") as listener:
        (home / _SOCKET).chmod(0o600)
        threading.Thread(target=_serve, args=(listener, obey), name="control", daemon=True).start()
        yield


def send(home: Path, order: Order) -> Answer | None:
    """None when no appliance is running."""
    try:
        with _address(home) as address, Client(address, "AF_UNIX") as connection:
            connection.send_bytes(msgspec.json.encode(order))
            return msgspec.json.decode(connection.recv_bytes(_LONGEST_MESSAGE), type=Answer)
    except (FileNotFoundError, ConnectionError, EOFError):
        return None


def _serve(listener: Listener, obey: Callable[[Order], bool]) -> None:
    with suppress(OSError):
        while True:
            with listener.accept() as connection, suppress(OSError, EOFError, msgspec.DecodeError):
                _answer(connection, obey)


def _answer(connection: "Connection[object, object]", obey: Callable[[Order], bool]) -> None:
    if connection.poll(_PATIENCE_SECONDS):
        try:
            answer = Answer(obey(msgspec.json.decode(connection.recv_bytes(_LONGEST_MESSAGE), type=Order)))
        except DaystoneError as error:
            answer = Answer(error=str(error), exit_code=error.exit_code)
        connection.send_bytes(msgspec.json.encode(answer))


@contextmanager
def _address(home: Path) -> Iterator[str]:
    """A socket's path may have only about a hundred bytes, and the folder's may have more."""
    folder = os.open(home, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{folder}/{_SOCKET}"
    finally:
        os.close(folder)
