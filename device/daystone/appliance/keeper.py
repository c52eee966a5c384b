"""Whether the running appliance is locked. Locked, it holds no key, no database and no conversation."""

import gc
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from daystone.appliance.chores import Chores
from daystone.backup.backups import Backups
from daystone.conversation.hearing import Hearing
from daystone.conversation.lines import Line
from daystone.hardware.clock import Clock
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.key_stick import KeyStick
from daystone.vault.keys import RootKey
from daystone.vault.reserve import Reserve
from daystone.vault.vault import OpenVault
from daystone.whole_diary import Diary

_TRY_AGAIN_SECONDS = 50


class Unlocked(Protocol):
    @property
    def clock(self) -> Clock: ...

    @property
    def vault(self) -> OpenVault: ...

    @property
    def diary(self) -> Diary: ...

    @property
    def hearing(self) -> Hearing: ...

    @property
    def chores(self) -> Chores: ...

    @property
    def backups(self) -> Backups: ...

    def voice_notices(self, code: str) -> list[Line]: ...

    def close(self) -> None: ...


class Keeper:
    """Used by the worker's thread alone, once that has started."""

    def __init__(
        self,
        open_with: Callable[[RootKey], Unlocked],
        on_close: Callable[[], None],
        on_lock: Callable[[], None],
        stick: KeyStick,
        reserve: Reserve,
        clock: Clock,
    ) -> None:
        self.unlocked: Unlocked | None = None
        # Held without an open diary while that is too damaged to open, or is being repaired.
        self.root: RootKey | None = None
        self._open_with = open_with
        self._on_close = on_close
        self._on_lock = on_lock
        self._stick = stick
        self._reserve = reserve
        self._clock = clock
        self._sticks_seen: set[Path] = set()
        self._is_watching = False
        self._left_alone_until = 0.0

    @property
    def awaits_repair(self) -> bool:
        return self.root is not None and self.unlocked is None

    def unlock(self, root: RootKey) -> None:
        """A damaged diary raises, and the key is kept for after its repair."""
        if self.unlocked is None:
            try:
                self.unlocked, self.root = self._open_with(root), root
            except DatabaseDamagedError:
                self.root = root
                raise

    def take_up(self) -> None:
        if self.root:
            self.unlock(self.root)

    def try_again(self) -> bool:
        """A repair may have ended without a word. True when it has just opened the diary."""
        if not self.awaits_repair or time.monotonic() < self._left_alone_until:
            return False
        self.take_up()
        return True

    def put_down(self) -> None:
        """Close the diary and keep the key. Recordings wait meanwhile, as when it is locked."""
        # A stick that was left in must be taken out before it unlocks again.
        self._sticks_seen = self._stick.plugged_in()
        self._left_alone_until = time.monotonic() + _TRY_AGAIN_SECONDS
        unlocked, self.unlocked = self.unlocked, None
        if unlocked:
            self._on_close()
            unlocked.close()
            del unlocked
            gc.collect()

    def lock(self) -> None:
        was_unlocked, self.root = self.root is not None, None
        if was_unlocked:
            self._on_lock()
        self.put_down()

    def reopen_if_there_is_room(self) -> None:
        if self.unlocked and self.unlocked.vault.database.has_got_room():
            self.put_down()
            self.take_up()

    def look_after(self) -> bool:
        """The clock, the disk and the stick, which also ends guest mode. True when it has just unlocked."""
        self._clock.starts()
        self._reserve.make_room()
        self._reserve.hold()
        self.reopen_if_there_is_room()
        was_locked, was_watching = self.unlocked is None, self._is_watching
        self._is_watching = (
            self.unlocked is None or self.unlocked.diary.sharing.guests.at_device() is not None
        )
        if not self._is_watching:
            return False
        plugged_in = self._stick.plugged_in()
        new, self._sticks_seen = plugged_in - self._sticks_seen, plugged_in
        for root in self._stick.keys(new if was_locked or was_watching else ()):
            self.unlock(root)
            # A stick that was in all along, as after a power cut, does not show that the owner is there.
            if self.unlocked and was_watching:
                self.unlocked.diary.sharing.guests.see_out(self._clock.now())
        return was_locked and self.unlocked is not None
