"""Ties a time that does not repeat to the present. Every time here is naive, on the box's clock."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from daystone.base.days import Days
from daystone.base.moment import DAY_STARTS_AT_HOUR
from daystone.when.calendar import ONE_DAY, Unit
from daystone.when.future.due_time import ClockTime, DayPart, DueTime
from daystone.when.past.times import Time

USUAL_HOUR = 9
# A bare hour on another day is taken from the twelve that begin here.
_WAKING_HOURS = DayPart(USUAL_HOUR, 7)
_PART_LASTS = timedelta(hours=3)
_HALF_DAY = timedelta(hours=12)


class HourHint(NamedTuple):
    """What the thing itself says about a bare hour: dinner at seven is in the evening."""

    part: DayPart
    # Beyond these it says nothing: whoever is woken at two is having a nap.
    hours: range
    # An alarm for seven tomorrow is in the morning, but with no day it is the next seven.
    needs_day: bool = False


def occurrences(named: Time, today: date) -> Iterator[Days]:
    """Looking forward. A bare weekday is never today."""
    if not named.cycle:
        yield named.locate(today, today)
        return
    days = named.nearest(today, today, 1)
    if named.cycle is Unit.WEEK and len(days) == 1:
        days = named.nearest(today, today + ONE_DAY, 1)
    elif named.size is Unit.DAY and len(days) > 1 and today in (current := named.nearest(today, today, -1)):
        days = current
    while True:
        yield days
        days = named.nearest(today, days.first + ONE_DAY, 1)


def spoken_today(named: Time, now: datetime) -> date:
    """Before 04:00, "tomorrow" and "Friday" still count from the evening before."""
    today = now.date()
    if now.hour >= DAY_STARTS_AT_HOUR or named.size is not Unit.DAY or named.stands_for:
        return today
    if named.cycle:
        return today - ONE_DAY if named.cycle is Unit.WEEK else today
    first, earlier = (named.locate(day, day).first for day in (today, today - ONE_DAY))
    return today - ONE_DAY if first > today and earlier == first - ONE_DAY else today


def possible_times(said: DueTime, hint: HourHint | None) -> list[list[timedelta]]:
    """For each time of day that was said, what it may mean, as time since midnight. The likelier is first."""
    if not all(clock.is_possible for clock in said.clocks):
        raise ValueError("no such time")
    if not said.clocks:
        if None in (hours := [part.usual for part in said.day_parts] or [USUAL_HOUR]):
            raise ValueError("no hour")
        return [[timedelta(hours=hour or 0)] for hour in hours]
    if said.day_parts:
        clocks = said.clocks * len(said.day_parts) if len(said.clocks) == 1 else said.clocks
        day_parts = said.day_parts * len(clocks) if len(said.day_parts) == 1 else said.day_parts
        return [[clock.during(part).offset] for clock, part in zip(clocks, day_parts, strict=True)]
    return [_halves(clock, hint, bool(said.days or said.repeat)) for clock in said.clocks]


def _halves(clock: ClockTime, hint: HourHint | None, has_day: bool) -> list[timedelta]:
    if clock.settled:
        return [clock.offset]
    if hint and (has_day or not hint.needs_day) and (hinted := clock.during(hint.part)).hour in hint.hours:
        return [hinted.offset, hinted.offset + _HALF_DAY][: 1 + hint.needs_day]
    usual = clock.during(_WAKING_HOURS).offset
    return [usual, usual + _HALF_DAY if usual <= _HALF_DAY else usual - _HALF_DAY]


def rings_once(said: DueTime, now: datetime, hint: HourHint | None) -> list[datetime]:
    """One for each day and hour that was said, or none if more must be asked. They may have gone."""
    shift = said.shift or relativedelta()
    hours = possible_times(said, hint)
    if said.days:
        rings = [_on_day(said, day, halves, now) for day in said.days for halves in hours]
        return sorted({ring for ring in rings if ring})
    if not said.has_hour or shift.days or shift.months:
        return []
    days = [midnight(now.date()) + ONE_DAY * offset + shift for offset in (-1, 0, 1, 2)]
    return sorted({min(day + at for day in days for at in halves if day + at > now) for halves in hours})


def _on_day(said: DueTime, named: Time, halves: list[timedelta], now: datetime) -> datetime | None:
    today = now.date()
    gone = None
    for day in _candidates(named, now, halves[0] >= ONE_DAY):
        for at in halves if day == today else halves[:1]:
            ring = midnight(day) + at + (said.shift or relativedelta())
            if ring > now:
                return ring
            gone = ring if day == today or not gone else gone
    # "Today" or "this evening", said after its usual hour, has not gone: it only needs an hour.
    if gone and gone.date() == today and not said.clocks and (not said.day_parts or now < gone + _PART_LASTS):
        return None
    return gone


def _candidates(named: Time, now: datetime, is_after_midnight: bool) -> Iterator[date]:
    today, counted_from = now.date(), spoken_today(named, now)
    if named.cycle:
        for _, days in zip(range(60), occurrences(named, counted_from), strict=False):
            yield from _from_today(days, today)
        return
    days = named.locate(counted_from, counted_from)
    if counted_from != today:
        yield from (days.first, days.first + ONE_DAY)
        return
    if is_after_midnight and days.first == today and now.hour < DAY_STARTS_AT_HOUR:
        yield today - ONE_DAY
    yield from _from_today(days, today)


def _from_today(days: Days, today: date) -> list[date]:
    first = min(max(days.first, today), days.last)
    return [day for day in (first, first + ONE_DAY) if day in days]


def midnight(day: date) -> datetime:
    return datetime.combine(day, time())


def moved(said: DueTime, now: datetime, old: datetime) -> list[datetime]:
    """A day or an hour alone changes only that much of the old time."""
    if said.days and not said.has_hour:
        said = DueTime(said.days, (ClockTime(old.hour, old.minute, True),), shift=said.shift)
    if said.days or old <= now:
        return rings_once(said, now, None)

    def distance(ring: datetime) -> tuple[bool, bool, timedelta]:
        # Nine moved "to four" is nearer to four in the night, which nobody means.
        return ring <= now, ring.hour < 6 and abs(ring - old) > _PART_LASTS, abs(ring - old)

    day = midnight(old.date())
    return sorted({min((day + at for at in halves), key=distance) for halves in possible_times(said, None)})
