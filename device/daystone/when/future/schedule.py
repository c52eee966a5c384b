"""When a reminder rings."""

import heapq
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import groupby
from zoneinfo import ZoneInfo

from msgspec import Struct

from daystone.when.chinese_calendar import lunar_months
from daystone.when.future.recurrence import Rule

_MINUTE = timedelta(minutes=1)


class Lunar(Struct, frozen=True, omit_defaults=True):
    """Days of the Chinese calendar. Day 30 of a short month is its last day."""

    days: tuple[int, ...]
    # None is every month, leap months too.
    month: int | None = None
    # The leap month in a year that has it, and otherwise the ordinary month of that number.
    leap: bool = False
    # For warning of a day before it comes.
    days_before: int = 0

    def days_since(self, since: date) -> Iterator[date]:
        early = timedelta(self.days_before)
        for year in range(max(since.year - 1, 1901), 2099):
            months = lunar_months(year)
            if self.month:
                months = [month for month in months if month.number == self.month]
                months = months[-1:] if self.leap else months[:1]
            for month in months:
                days = {month.first + timedelta(min(day, month.length) - 1) - early for day in self.days}
                yield from sorted(day for day in days if day >= since)


class Schedule(Struct, frozen=True, omit_defaults=True):
    """Every time in it is naive: what the clock on the wall shows in `zone`."""

    start: datetime
    # An RFC 5545 RRULE, without that name before it.
    rule: str | None = None
    # In place of a rule. It rings at the time of day of `start`.
    lunar: Lunar | None = None
    added: tuple[datetime, ...] = ()
    excluded: tuple[datetime, ...] = ()
    # An IANA name. With none, the schedule follows the box from zone to zone.
    zone: str | None = None

    @classmethod
    def once(cls, instant: datetime) -> "Schedule":
        """A fixed instant, whatever happens to the clocks."""
        return cls(instant.astimezone(UTC).replace(tzinfo=None), zone="UTC")

    @property
    def repeats(self) -> bool:
        return bool(self.rule or self.lunar or self.added)

    def home(self, zone: tzinfo) -> tzinfo:
        """The zone whose clock it keeps, on a box that is in `zone`."""
        return ZoneInfo(self.zone) if self.zone else zone

    def first(self, zone: tzinfo) -> datetime | None:
        return next((ring.astimezone(zone) for ring in self._instants(datetime.min, zone)), None)

    def after(self, instant: datetime, zone: tzinfo) -> datetime | None:
        """The first ring strictly after the instant, on the clock of `zone`."""
        return next(self.rings_after(instant, zone), None)

    def rings_after(self, instant: datetime, zone: tzinfo) -> Iterator[datetime]:
        since = instant.astimezone(self.home(zone)).replace(tzinfo=None, fold=0)
        return (ring.astimezone(zone) for ring, _ in groupby(self._instants(since, zone)) if ring > instant)

    def rings_at(self, instant: datetime, zone: tzinfo) -> bool:
        ring = self.after(instant.astimezone(UTC) - timedelta(seconds=1), zone)
        return ring is not None and ring.timestamp() == instant.timestamp()

    def wall_times(self, since: datetime, zone: tzinfo) -> Iterator[datetime]:
        """In order, the rings at or after `since`, all on its own clock."""
        regular: Iterator[datetime] = iter([self.start])
        if self.lunar:
            days = self.lunar.days_since(max(since, self.start).date())
            regular = (datetime.combine(day, self.start.time()) for day in days)
        elif self.rule:
            regular = Rule.parse(self.rule, self.home(zone)).rings(self.start, since)
        excluded = set(self.excluded)
        # An added ring may fall on a regular one.
        rings = groupby(heapq.merge(regular, sorted(self.added)))
        return (ring for ring, _ in rings if ring >= since and ring not in excluded)

    def _instants(self, since: datetime, zone: tzinfo) -> Iterator[datetime]:
        # In UTC, because Python compares two times of one zone by their clocks alone.
        return (instant_of(wall, self.home(zone)) for wall in self.wall_times(since, zone))


def instant_of(wall: datetime, zone: tzinfo) -> datetime:
    """In UTC, when the clock first shows this time, or first shows a later one if it jumps over it."""
    while True:
        instant = wall.replace(tzinfo=zone, fold=0).astimezone(UTC)
        if instant.astimezone(zone).replace(tzinfo=None) == wall:
            return instant
        wall = wall.replace(second=0, microsecond=0) + _MINUTE
