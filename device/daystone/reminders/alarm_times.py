"""When reminders are due, and nothing else about them. It is in the clear, so that a locked box can chime."""

from collections.abc import Iterable
from pathlib import Path

from daystone.base.files import JsonFile

ALARMS_FILE = "alarms.json"


class Alarms:
    def __init__(self, home: Path) -> None:
        self._file = JsonFile(home / ALARMS_FILE, list[float])

    def put(self, times: Iterable[float]) -> None:
        """Seconds since 1970. The card is written only if they differ."""
        if (wanted := sorted(set(times))) != self.times():
            self._file.write(wanted)

    def times(self) -> list[float]:
        """A damaged file is made again once the diary is unlocked."""
        return self._file.read()

    def latest_due(self, now: float) -> float | None:
        return max((time for time in self.times() if time <= now), default=None)
