"""Starting backups when they are due. Each runs in a process of its own, so a turn never waits for one."""

import threading
from collections.abc import Callable
from contextlib import suppress
from subprocess import Popen
from time import monotonic

from daystone.app.device import Device
from daystone.backup.backups import Backups
from daystone.base.backoff import Backoff
from daystone.base.errors import DaystoneError, explained
from daystone.vault.keys import RootKey

_TICK_SECONDS = 2.0
# Changes often come in a row, as when the careful recogniser rewrites an entry.
QUIET_SECONDS, _LONGEST_WAIT_SECONDS = 20.0, 600.0
_BACKOFF = Backoff(60, 900)


class BackupSchedule:
    def __init__(self, launch: Callable[[str, RootKey | None], Popen[bytes]], device: Device) -> None:
        """`launch` starts a backup to an address. With no key it copies the waiting takes."""
        self._launch = launch
        self._device = device
        self._unlocked: tuple[RootKey, Backups] | None = None
        self._running: dict[str, Popen[bytes]] = {}
        # After a process that failed, even one that could not write that down: how often, and until when.
        self._rests: dict[str, tuple[int, float]] = {}
        self._stopped: set[str] = set()
        self._takes_sent: dict[str, list[str]] = {}
        self._revision = ""
        self._changed_at = self._settled_at = 0.0
        self._mutex = threading.Lock()
        self._closing = threading.Event()

    def start(self, owner_is_waiting: Callable[[], bool]) -> None:
        threading.Thread(target=self._run, args=(owner_is_waiting,), name="backups", daemon=True).start()

    def unlock(self, root: RootKey, backups: Backups) -> None:
        """`backups` has a connection of its own, which is closed at the lock."""
        with self._mutex:
            self._unlocked, self._rests = (root, backups), {}
            # The last try may only have been stopped by the lock.
            with suppress(DaystoneError):
                backups.targets.end_rests()

    def lock(self) -> None:
        """A running backup holds the key too. The next one goes on from where it stopped."""
        with self._mutex:
            for process in self._running.values():
                process.kill()
            self._stopped = set(self._running)
            if self._unlocked:
                self._unlocked[1].close()
            self._unlocked, self._takes_sent = None, {}

    def close(self) -> None:
        self._closing.set()
        self.lock()

    def look(self) -> None:
        with self._mutex:
            self._collect_ended()
            if self._closing.is_set():
                return
            if self._unlocked:
                self._start_due(*self._unlocked)
            else:
                self._copy_takes()

    def _run(self, owner_is_waiting: Callable[[], bool]) -> None:
        while not self._closing.wait(_TICK_SECONDS):
            # If this keeps failing, the owner hears of it when the backup is overdue.
            with suppress(DaystoneError), explained():
                if not owner_is_waiting():
                    self.look()

    def _collect_ended(self) -> None:
        for address, process in list(self._running.items()):
            if (exit_code := process.poll()) is None:
                continue
            del self._running[address]
            failures = self._rests.pop(address, (0, 0))[0] + 1
            if address in self._stopped:
                self._stopped.remove(address)
            elif exit_code:
                self._rests[address] = failures, monotonic() + _BACKOFF.seconds(failures)
                self._takes_sent.pop(address, None)

    def _start_due(self, root: RootKey, backups: Backups) -> None:
        idle = [each for each in backups.targets.all() if each.access.address not in self._running]
        if not idle:
            return
        now, is_settled = self._device.clock.now().time, self._is_settled(backups.revision())
        for status in idle:
            address = status.access.address
            is_rested = not status.is_resting(now) and not self._is_resting(address)
            if status.requested:
                backups.targets.update(status.id, requested=0)
            elif not (is_settled and is_rested and status.is_behind(self._revision, now)):
                continue
            self._running[address] = self._launch(address, root)

    def _is_settled(self, revision: str) -> bool:
        now = monotonic()
        if revision != self._revision:
            self._revision, self._changed_at = revision, now
        self._settled_at = self._settled_at or now
        if now - self._changed_at < QUIET_SECONDS and now - self._settled_at < _LONGEST_WAIT_SECONDS:
            return False
        self._settled_at = now
        return True

    def _copy_takes(self) -> None:
        for folder in self._device.outbox.folders():
            address, waiting = folder.address, self._device.spool.waiting()
            is_free = address not in self._running and not self._is_resting(address)
            if is_free and waiting != self._takes_sent.get(address, []):
                self._takes_sent[address] = waiting
                self._running[address] = self._launch(address, None)

    def _is_resting(self, address: str) -> bool:
        return monotonic() < self._rests.get(address, (0, 0))[1]
