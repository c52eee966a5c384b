"""Telling systemd that the service is ready, alive or stopping, as sd_notify(3) describes."""

import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Notifier:
    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self._interval = int(os.environ.get("WATCHDOG_USEC") or 0) / 1e6 / 4
        self._last_beat = -float("inf")

    def tell(self, state: str) -> None:
        if self._address:
            address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(state.encode(), socket.MSG_DONTWAIT, address)

    def heartbeat(self) -> None:
        if self._interval and time.monotonic() - self._last_beat >= self._interval:
            self._last_beat = time.monotonic()
            self.tell("WATCHDOG=1")

    @contextmanager
    def while_starting(self) -> Iterator[None]:
        """After a first run, systemd is already watching while the models load."""
        done = threading.Event()

        def beat() -> None:
            while not done.wait(self._interval or None):
                self.heartbeat()

        threading.Thread(target=beat, name="starting", daemon=True).start()
        try:
            yield
        finally:
            done.set()
