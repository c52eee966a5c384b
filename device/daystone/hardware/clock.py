"""The time, and whether to believe it.

While the clock is in doubt, a moment also notes which start-up it belongs to and the seconds since then. Once
the time of that start-up is known, from the network or from the owner, every such moment can be put right.
"""

import ctypes
import time
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Protocol
from zoneinfo import ZoneInfo

from dateutil import tz
from tzlocal import get_localzone

from daystone.base.files import JsonFile
from daystone.base.moment import Moment

_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_KERNEL_CLOCK_UNSYNCHRONISED = 5
_EARLIEST_POSSIBLE_YEAR = 2026
_STARTS_KEPT = 100


@dataclass(frozen=True)
class Start:
    """When the machine started, in seconds since 1970."""

    at: float
    # False when it is only the owner's word, which the network may yet better.
    is_certain: bool


class Clock(Protocol):
    zone: tzinfo

    def now(self) -> Moment: ...

    def starts(self) -> dict[str, Start]:
        """The start-ups whose time is known, by boot id."""

    def set(self, time: datetime) -> None:
        """Take the owner's word for the time, until the system knows better."""


class SystemClock:
    def __init__(self, file: Path, keeps_time: bool) -> None:
        """A machine with no clock battery does not keep time: it resumes from the last that it saved."""
        self.zone = zone_of("")
        self._remembered = JsonFile(file, dict[str, Start])
        self._keeps_time = keeps_time
        self._boot = _BOOT_ID.read_text().strip() if _BOOT_ID.exists() else ""
        self._was_in_doubt = False

    def now(self) -> Moment:
        if self._is_trusted():
            return Moment(datetime.fromtimestamp(_system_time(), self.zone), str(self.zone))
        self._was_in_doubt = True
        uptime, start = _uptime(), self._remembered.read().get(self._boot)
        seconds = start.at + uptime if start else _system_time()
        return Moment(datetime.fromtimestamp(seconds, self.zone), str(self.zone), False, self._boot, uptime)

    def starts(self) -> dict[str, Start]:
        if not self._is_trusted():
            return self._remembered.read()
        start = Start(_system_time() - _uptime(), is_certain=True)
        if self._was_in_doubt:
            # The diary may stay locked until after the next power cut.
            self._remember(start)
            self._was_in_doubt = False
        return self._remembered.read() | {self._boot: start}

    def set(self, time: datetime) -> None:
        self._remember(Start(time.timestamp() - _uptime(), is_certain=False))

    def _is_trusted(self) -> bool:
        is_possible = datetime.fromtimestamp(_system_time(), self.zone).year >= _EARLIEST_POSSIBLE_YEAR
        return is_possible and (self._keeps_time or is_synchronised())

    def _remember(self, start: Start) -> None:
        starts = list((self._remembered.read() | {self._boot: start}).items())[-_STARTS_KEPT:]
        self._remembered.write(dict(starts))


def is_synchronised() -> bool:
    """By systemd's word, or by the kernel's, which chrony and ntpd keep."""
    only_read = ctypes.create_string_buffer(512)
    return _SYNCHRONISED.exists() or 0 <= ctypes.CDLL(None).adjtimex(only_read) < _KERNEL_CLOCK_UNSYNCHRONISED


def _system_time() -> float:
    return time.time()


def _uptime() -> float:
    return time.clock_gettime(time.CLOCK_BOOTTIME)


def zone_of(name: str) -> tzinfo:
    """With no name, the system's."""
    try:
        return ZoneInfo(name) if name else get_localzone()
    except (KeyError, ValueError):
        # TZ holds a rule such as CST-8 rather than a zone's name.
        return tz.tzlocal()
