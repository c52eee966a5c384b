"""The time, and whether to believe it."""

from datetime import datetime, tzinfo
from pathlib import Path
from typing import Protocol

from dateutil import tz
from tzlocal import get_localzone

from daystone.hardware.board import is_raspberry_pi
from daystone.moment import Moment

_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


class Clock(Protocol):
    def now(self) -> Moment: ...


class SystemClock:
    def __init__(self) -> None:
        self.zone = _local_zone()
        # A Pi has no clock battery, so after a power cut it resumes from the last time that it saved.
        self._keeps_time = not is_raspberry_pi()

    def now(self) -> Moment:
        return Moment(datetime.now(self.zone), str(self.zone), self._keeps_time or _SYNCHRONISED.exists())


def _local_zone() -> tzinfo:
    try:
        return get_localzone()
    except (KeyError, ValueError):
        # TZ holds a rule such as CST-8 rather than a zone's name.
        return tz.tzlocal()
