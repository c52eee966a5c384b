"""When reminders are due, and nothing else about them. It is in the clear, so that a locked box can chime."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from daystone.base.files import write_durably

ALARMS_FILE = "alarms.json"


class Alarms:
    def __init__(self, home: Path) -> None:
        self._file = home / ALARMS_FILE

    def put(self, times: Iterable[float]) -> None:
        """Seconds since 1970. The card is written only if they differ."""
        if (wanted := sorted(set(times))) != self.times():
            write_durably(self._file, msgspec.json.encode(wanted))

    def times(self) -> list[float]:
        """A damaged file is made again once the diary is unlocked."""
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return msgspec.json.decode(self._file.read_bytes(), type=list[float])
        return []

    def latest_due(self, now: float) -> float | None:
        return max((time for time in self.times() if time <= now), default=None)
