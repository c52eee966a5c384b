"""Whether the running service is locked. Locked, it holds no key, no database and no conversation."""

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.appliance.backup_schedule import BackupSchedule
from daystone.base.errors import DaystoneError
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.keys import RootKey

_TRY_AGAIN_SECONDS = 50
# Each spare session holds the pages that it has decrypted, and the models need that memory.
_MOST_SPARE, _SPARE_SECONDS = 2, 60


class LockedError(DaystoneError):
    def __init__(self) -> None:
        super().__init__("The diary is locked.")


class LockState:
    """The key, and all that is open with it. Only the worker's thread may change it, but any may `borrow`."""

    def __init__(self, device: Device, backups: BackupSchedule, on_lock: list[Callable[[], None]]) -> None:
        # Held without a session while the diary is too damaged to open, or is being repaired.
        self.root: RootKey | None = None
        # The worker's own.
        self.session: Session | None = None
        self._device = device
        self._backups = backups
        self._on_lock = on_lock
        # A borrowed session goes back only to the list that it came from, so a new list retires them all.
        self._spare: list[Session] = []
        self._lending = threading.Lock()
        self._sticks_seen: set[Path] = set()
        self._is_watching = False
        self._left_alone_until = self._last_borrowed = 0.0

    @property
    def awaits_repair(self) -> bool:
        return self.root is not None and self.session is None

    def require_key(self) -> RootKey:
        if (root := self.root) is None:
            raise LockedError
        return root

    @contextmanager
    def borrow(self) -> Iterator[Session]:
        """A session on a connection of its own, which never waits for a turn, nor delays one."""
        with self._lending:
            root, spare, self._last_borrowed = self.require_key(), self._spare, time.monotonic()
            session = spare.pop() if spare else None
        if session and not session.vault.database.is_as_new():
            session.vault.database.close()
            session = None
        session = session or Session(self._device, root)
        try:
            session.diary.insight.vocabulary.teach_if_changed()
            yield session
        finally:
            with self._lending:
                if self.session and spare is self._spare and len(spare) < _MOST_SPARE:
                    spare.append(session)
                elif self.root:
                    session.vault.database.close()
                else:
                    # It was locked meanwhile, and the caches have seen the diary's words again.
                    session.close()

    def unlock(self, root: RootKey) -> None:
        """A damaged diary raises, and the key is kept for after its repair."""
        if self.session is None:
            try:
                self.session, self.root = self._open(root), root
            except DatabaseDamagedError:
                self.root = root
                raise

    def lock(self) -> None:
        was_unlocked, self.root = self.root is not None, None
        if was_unlocked:
            for forget in self._on_lock:
                forget()
        self.close_database()
        # Even with no session of the worker's, as during a repair, the page may have borrowed one.
        self._device.forget()
        gc.collect()

    def close_database(self) -> None:
        """The key is kept, as for a repair. Recordings wait meanwhile, as when it is locked."""
        # A stick that was left in must be taken out before it unlocks again.
        self._sticks_seen = self._device.key_stick.plugged_in()
        self._left_alone_until = time.monotonic() + _TRY_AGAIN_SECONDS
        session, self.session = self.session, None
        self._close_spare()
        if session:
            self._backups.lock()
            session.close()

    def reopen_database(self) -> None:
        if self.root:
            self.unlock(self.root)

    def try_again(self) -> bool:
        """A repair may have ended without a word. True when it has just opened the diary."""
        if not self.awaits_repair or time.monotonic() < self._left_alone_until:
            return False
        self.reopen_database()
        return True

    def reopen_if_there_is_room(self) -> None:
        if self.session and self.session.vault.database.has_got_room():
            self.close_database()
            self.reopen_database()

    def reload(self) -> None:
        """Take up changed settings, and models that have come since the start."""
        self._device.reload()
        self._close_spare()
        if self.session:
            self.session.reload()

    def close_unused(self) -> None:
        if time.monotonic() - self._last_borrowed > _SPARE_SECONDS:
            self._close_spare()

    def heed_key_stick(self) -> bool:
        """It unlocks, and ends guest mode. True when it has just unlocked."""
        stick, was_locked, was_watching = self._device.key_stick, self.session is None, self._is_watching
        self._is_watching = self.session is None or self.session.diary.guests.at_device() is not None
        if not self._is_watching:
            return False
        plugged_in = stick.plugged_in()
        new, self._sticks_seen = plugged_in - self._sticks_seen, plugged_in
        for root in stick.keys(new if was_locked or was_watching else ()):
            self.unlock(root)
            # A stick that was in all along, as after a power cut, does not show that the owner is there.
            if self.session and was_watching:
                self.session.diary.guests.see_out(self._device.clock.now())
        return was_locked and self.session is not None

    def _open(self, root: RootKey) -> Session:
        device = self._device
        session = Session(device, device.vault.accept(root.recovery_key))
        try:
            self._backups.unlock(root, device.backups(device.vault.open(root)))
        except BaseException:
            session.close()
            raise
        return session

    def _close_spare(self) -> None:
        with self._lending:
            spare, self._spare = self._spare, []
        while spare:
            spare.pop().vault.database.close()
