"""A point in time as a diary counts it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from typing import Any

from dateutil.parser import isoparse

from daystone.base.errors import BadInputError

DAY_STARTS_AT_HOUR = 4
YEARS = range(1000, 9000)
MOMENT_COLUMNS = "instant, utc_offset, zone, clock_trusted, boot, uptime"

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_ODD_OFFSET = re.compile(r"T.*[-+]\d\d:\d\d:\d\d$")
_MICROSECOND = timedelta(microseconds=1)


@dataclass(frozen=True)
class Moment:
    # Always carries its offset from UTC, so that it reads the same after the zone's rules change.
    time: datetime
    zone: str
    clock_trusted: bool = True
    # While the clock is in doubt: which start-up of the machine this is, and the seconds since.
    boot: str | None = None
    uptime: float | None = None
    # Somebody named this time, as with `--now`. No clock showed it.
    is_given: bool = field(default=False, compare=False)

    @property
    def diary_day(self) -> date:
        """The small hours belong to the evening before."""
        return (self.time.replace(tzinfo=None) - timedelta(hours=DAY_STARTS_AT_HOUR)).date()

    @property
    def instant(self) -> int:
        """Microseconds since 1970 in UTC; negative before then."""
        return (self.time - _EPOCH) // _MICROSECOND

    @property
    def offset_seconds(self) -> int:
        return round((self.time.utcoffset() or timedelta()).total_seconds())

    @property
    def local_minute(self) -> int:
        """Minutes since 1970 by the clock on the wall, whatever zone that hung in."""
        return (self.instant // 1_000_000 + self.offset_seconds) // 60

    @property
    def row(self) -> tuple[int, int, str, bool, str | None, float | None]:
        """The values of MOMENT_COLUMNS."""
        return self.instant, self.offset_seconds, self.zone, self.clock_trusted, self.boot, self.uptime

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Moment":
        instant, offset_seconds, zone, clock_trusted, boot, uptime = row
        time = (_EPOCH + instant * _MICROSECOND).astimezone(timezone(timedelta(seconds=offset_seconds)))
        return cls(time, zone, bool(clock_trusted), boot, uptime)

    @classmethod
    def parse(cls, written: str, local_zone: tzinfo) -> "Moment":
        """ISO 8601. A time without an offset is local, and a date without a time means noon."""
        written = written.strip()
        try:
            # Before standard time, an offset had seconds too, which only Python's own parser reads.
            time = datetime.fromisoformat(written) if _ODD_OFFSET.search(written) else isoparse(written)
        except (ValueError, OverflowError):
            time = None
        if time is None or time.year not in YEARS or len(written) < len("20260301") or written[-3:-2] == "W":
            raise BadInputError("The time is not a date in ISO 8601, such as 2026-03-01 or 2026-03-01T21:30.")
        if len(written) <= len("2026-03-01"):
            time = time.replace(hour=12)
        if time.tzinfo is None:
            return cls(time.replace(tzinfo=local_zone), str(local_zone), is_given=True)
        is_local = time.utcoffset() == time.astimezone(local_zone).utcoffset()
        return cls(time, str(local_zone) if is_local else time.strftime("%z"), is_given=True)
