"""Chiming for a reminder. It knows only the times, so it works while the diary is locked."""

from daystone.hardware.clock import Clock
from daystone.reminders.alarm_times import Alarms

_CHIMES, _SECONDS_APART = 3, 120


class Ringer:
    def __init__(self, alarms: Alarms, clock: Clock) -> None:
        self._alarms = alarms
        self._clock = clock
        # The latest time that has come, until the reminder has been told.
        self.due: float | None = None
        self._chimes_left = 0
        self._next_chime = 0.0

    def must_chime(self) -> bool:
        """To be asked while the box is at rest. After a few chimes only the light is left."""
        now = self._clock.now().time.timestamp()
        earlier, self.due = self.due, self._alarms.latest_due(now)
        if self.due is not None and (earlier is None or self.due > earlier):
            self._chimes_left, self._next_chime = _CHIMES, now
        if self.due is None or not self._chimes_left or now < self._next_chime:
            return False
        self._chimes_left, self._next_chime = self._chimes_left - 1, now + _SECONDS_APART
        return True

    def answered(self) -> None:
        """Somebody has come."""
        self._chimes_left = 0
