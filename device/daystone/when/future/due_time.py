"""What was said about when a reminder is due, before it is tied to the present. None means "not a phrase"."""

from dataclasses import dataclass, fields, replace
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from daystone.base.days import Days
from daystone.when.calendar import ONE_DAY, Unit, one_day
from daystone.when.past.nested import EARLY, MIDDLE, nth_unit, within
from daystone.when.past.times import WORKING_WEEK, Length, Time, every


class DayPart(NamedTuple):
    # The hour that it stands for when no other is said.
    usual: int | None
    # The first of the twelve hours that can be said with it. Hours from 24 are those of the next day.
    earliest: int


MORNING, NOON, AFTERNOON = DayPart(9, 0), DayPart(12, 9), DayPart(15, 12)
EVENING, NIGHT = DayPart(19, 13), DayPart(20, 17)


class ClockTime(NamedTuple):
    hour: int
    # Negative in "ten to six".
    minute: int = 0
    # Whether the half of the day is known.
    settled: bool = False

    @property
    def is_possible(self) -> bool:
        return self.minute < 60 and self.hour < (30 if self.settled else 13)

    @property
    def offset(self) -> timedelta:
        return timedelta(hours=self.hour, minutes=self.minute)

    def during(self, part: DayPart) -> "ClockTime":
        if not self.settled:
            return ClockTime(part.earliest + (self.hour - part.earliest) % 12, self.minute, True)
        return self._replace(hour=self.hour + 24) if self.hour + 12 < part.earliest else self


NO_SUCH_CLOCK = ClockTime(99)


def clock(hour: int, minute: int = 0) -> ClockTime:
    return NO_SUCH_CLOCK if hour > 24 else ClockTime(hour, minute, settled=not 0 < hour <= 12)


def in_digits(digits: str, minute: int) -> ClockTime | None:
    """Only a 24-hour clock writes 07:30."""
    if len(digits) > 2:
        return None
    return ClockTime(int(digits), minute, True) if digits[0] == "0" else clock(int(digits), minute)


def in_part(bare: ClockTime, part: DayPart) -> ClockTime:
    if not bare.is_possible:
        return bare
    return (bare._replace(settled=False) if 0 < bare.hour <= 12 else bare).during(part)


class Repeat(NamedTuple):
    unit: Unit
    interval: int = 1
    # The days that it falls on, each a time that comes round with the unit.
    on: tuple[Time, ...] = ()
    # Or these days of each lunar month.
    lunar_days: tuple[int, ...] = ()
    # "Twice a day" needs two times to go with it.
    times: int = 1


@dataclass(frozen=True)
class DueTime:
    days: tuple[Time, ...] = ()
    clocks: tuple[ClockTime, ...] = ()
    day_parts: tuple[DayPart, ...] = ()
    # "This time tomorrow".
    same_hour: bool = False
    # From now.
    delay: timedelta | None = None
    # From another time: "an hour before".
    shift: relativedelta | None = None
    repeat: Repeat | None = None
    # A repeat within the day.
    step: timedelta | None = None
    on_the_hour: bool = False
    # The limits of a repeat.
    start: Time | None = None
    end: Time | None = None
    last_clock: ClockTime | None = None
    lasting: relativedelta | None = None
    count: int | None = None
    without: tuple[Time, ...] = ()
    # The words have another common meaning, so they count only right beside the request.
    doubtful: bool = False
    # "Sorry, Saturday" overrules what was said before.
    corrects: bool = False

    @property
    def repeats(self) -> bool:
        return bool(self.repeat or self.step)

    @property
    def has_hour(self) -> bool:
        return bool(self.clocks or self.day_parts or self.delay or self.step)

    @property
    def is_time(self) -> bool:
        return bool(self.days or self.has_hour or self.repeat or self.shift)

    @property
    def is_limited(self) -> bool:
        is_open = self.last_clock and not self.clocks
        return bool(self.start or self.end or is_open or self.lasting or self.count or self.without)


def merged(first: DueTime, second: DueTime) -> DueTime | None:
    """Two pieces of one time, unless they say the same kind of thing."""
    if _is_one_list(first, second) and not second.corrects:
        return None
    # The diary reads "the 25th in the afternoon" as one day, whose hours would be lost in the joining.
    if (first.days or first.repeat) and any(day.hours for day in second.days):
        return None
    values = {}
    for name in (field.name for field in fields(DueTime) if field.name not in ("doubtful", "corrects")):
        mine, theirs = getattr(first, name), getattr(second, name)
        if first.corrects or second.corrects:
            values[name] = (theirs or mine) if second.corrects else (mine or theirs)
            continue
        values[name] = _both(name, mine, theirs) if mine and theirs else mine or theirs
        if (mine or theirs) and not values[name]:
            return None
    said = DueTime(**values, corrects=first.corrects)
    if said.delay and (said.days or said.clocks or said.day_parts or said.repeat):
        return None
    if len(said.day_parts) == 1 and any(
        not 0 <= clock.during(said.day_parts[0]).hour - said.day_parts[0].earliest < 12 and clock.is_possible
        for clock in said.clocks
    ):
        return None
    return said


def _is_one_list(first: DueTime, second: DueTime) -> bool:
    """ "Every Monday, Friday" and "every Monday through Friday" are each one piece."""
    named = first.repeat.on if first.repeat else first.days
    if not named or first.has_hour or named[-1] is WORKING_WEEK:
        return False
    if second.end:
        return named[-1].cycle is second.end.cycle is Unit.WEEK
    return bool(first.repeat and second.days and second.days[0].cycle is named[-1].cycle)


def _both(name: str, mine: object, theirs: object) -> object:
    if isinstance(mine, Repeat) and isinstance(theirs, Repeat):
        # "Every weekday, daily" and "every other week on Tuesdays".
        plain, placed = sorted((mine, theirs), key=lambda repeat: bool(repeat.on))
        agree = placed.on and not plain.on and plain.unit in (placed.unit, Unit.DAY)
        return placed._replace(interval=plain.interval) if agree else None
    if name == "day_parts" and isinstance(mine, tuple) and isinstance(theirs, tuple):
        # "Tonight at bedtime".
        is_near = abs((mine[0].usual or 0) - (theirs[0].usual or 99)) <= 2
        return theirs if is_near and len(mine) == len(theirs) == 1 else None
    if name == "days" and isinstance(mine, tuple) and isinstance(theirs, tuple):
        for inner, (outer, *others) in ((mine, theirs), (theirs, mine)):
            # A month with its day is one phrase already, which knows its calendar.
            is_date = outer.cycle and inner[0].cycle is Unit.MONTH
            fits = inner[0].cycle is (outer.stands_for or outer.size) and not (is_date or outer.doubtful)
            if fits and not others and all(days := tuple(within(day, outer) for day in inner)):
                return days
    return None


def corrected(said: DueTime) -> DueTime | None:
    return replace(said, corrects=True, doubtful=False) if said.is_time else None


def also(first: DueTime, second: DueTime) -> DueTime | None:
    """Two days, or two hours of the same days: "at eight every morning and ten every night"."""
    if first.days and second.days and replace(second, days=(), doubtful=False) == DueTime():
        return None if first.has_hour or first.repeats else replace(first, days=first.days + second.days)
    is_other_days = second.days or second.repeat not in (None, first.repeat)
    if is_other_days or len(first.day_parts + second.day_parts) > 2:
        return None
    clocks = [
        clock.during(said.day_parts[0]) if said.day_parts else clock
        for said in (first, second)
        for clock in said.clocks
    ]
    return replace(first, clocks=tuple(clocks), day_parts=()) if first.clocks and second.clocks else None


def on_days(*days: Time) -> DueTime:
    return DueTime(days=days, doubtful=days[0].doubtful)


def each(unit: Unit, interval: float = 1) -> DueTime | None:
    """Every so many days, weeks, months or years."""
    if interval % 1 and unit is Unit.YEAR:
        unit, interval = Unit.MONTH, 12 * interval
    elif interval % 1:
        unit, interval = Unit.DAY, int(unit * interval)
    return DueTime(repeat=Repeat(unit, int(interval))) if 1 <= interval < 1000 else None


def each_of(days: tuple[Time, ...], interval: int = 1) -> DueTime | None:
    """Every Monday and Friday; every Christmas."""
    cycle = days[0].cycle
    if cycle is None or interval < 1 or any(day.cycle is not cycle or day.hours for day in days):
        return None
    return DueTime(repeat=Repeat(cycle, interval, days))


def each_month_on(month_days: tuple[Time, ...], repeat: DueTime) -> DueTime | None:
    is_monthly = repeat.repeat and repeat.repeat.unit in (Unit.MONTH, Unit.QUARTER)
    return merged(repeat, DueTime(days=month_days)) if is_monthly else None


def upcoming(time: Time, days_on: int = 0) -> Time | None:
    """The occurrence that is under way or comes next, pinned so that other times can count from it."""

    def locate(today: date, _: date) -> Days:
        day = today + timedelta(days_on)
        coming = time.nearest(today, day, 1)
        latest = time.nearest(today, day, -1) if len(coming) > 1 else coming
        return latest if latest.last >= day else coming

    return replace(time, locate=locate, cycle=None, doubtful=False) if time.cycle else None


def edge_day(time: Time, side: int) -> Time | None:
    """The one day that is meant by the start, middle or end of a period. A week ends on Friday."""

    def pick(days: Days) -> Days:
        if side == EARLY:
            return one_day(days.first)
        if time.size is Unit.WEEK and days.first.weekday() == 0:
            return one_day(days.first + timedelta(2 if side == MIDDLE else 4))
        if side == MIDDLE:
            return one_day(days.first + timedelta(14 if time.size is Unit.MONTH else len(days) // 2))
        return one_day(days.last)

    return time.changed(pick, Unit.DAY) if time.size > Unit.DAY else None


def month_day(place: int) -> Time | None:
    """The first or last (-1) day of whichever month."""
    return nth_unit(place, Unit.DAY, every(Unit.MONTH))


def working_day(place: int, time: Time) -> Time | None:
    """The first or last (-1) day from Monday to Friday in a month."""

    def pick(days: Days) -> Days:
        every_day = (days.first + ONE_DAY * index for index in range(len(days)))
        return one_day([day for day in every_day if day.weekday() < 5][place - 1 if place > 0 else place])

    return time.changed(pick, Unit.DAY) if time.size is Unit.MONTH and 0 < abs(place) <= 20 else None


def span(count: float, seconds: int) -> timedelta | None:
    return timedelta(seconds=count * seconds) if 0 < count < 10_000 else None


def both_spans(larger: timedelta, smaller: timedelta) -> timedelta | None:
    return larger + smaller if larger > smaller else None


def as_lapse(span: timedelta) -> relativedelta:
    return relativedelta(seconds=int(span.total_seconds()))


def after_days_and_hours(length: Length, span: timedelta) -> DueTime | None:
    """Months and years have no fixed length to add the hours to."""
    most = length.most
    return None if most.months or most.years else DueTime(delay=span + timedelta(most.days))
