"""Turns a repeat that was said into a schedule. Every time here is naive, on the box's clock."""

from calendar import monthrange
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import islice, product

from daystone.base.days import Days
from daystone.when.calendar import ONE_DAY, Unit
from daystone.when.chinese_calendar import lunar_place
from daystone.when.future.due_time import DueTime, Repeat
from daystone.when.future.once import HourHint, midnight, occurrences, possible_times, spoken_today
from daystone.when.future.recurrence import MOST_COUNTED, Rule
from daystone.when.future.schedule import Lunar, Schedule
from daystone.when.past.times import Time

_FREQUENCY = {Unit.DAY: "DAILY", Unit.WEEK: "WEEKLY", Unit.YEAR: "YEARLY"}
_FREQUENCY |= dict.fromkeys((Unit.MONTH, Unit.QUARTER), "MONTHLY")
_WORKING_DAYS = tuple((0, day) for day in range(5))
_MINUTE, _SECOND = timedelta(minutes=1), timedelta(seconds=1)
# Easter follows no RRULE, so this many of its dates are listed. Fewer are enough to tell which rule fits.
_LISTED, _COMPARED = 50, 14


def repeating(said: DueTime, now: datetime, hint: HourHint | None) -> Schedule | None:
    """It starts with its first ring, which is after now. Raises ValueError for an impossible one."""
    repeat, first, last = _arranged(said, now)
    if repeat.unit not in _FREQUENCY:
        raise ValueError("no rule says that")
    hours = [halves[0] for halves in possible_times(said, hint)]
    if said.step and not (said.clocks and said.last_clock):
        schedule = _by_steps(said, repeat, first, now, hint)
    else:
        if said.step:
            final = _closing_hour(said, hours[0])
            hours = [hours[0] + said.step * turn for turn in range((final - hours[0]) // said.step + 1)]
        elif said.last_clock:
            said = replace(said, last_clock=None)
        if max(len(hours), len(repeat.on)) < repeat.times:
            return None
        schedule = _by_days(said, repeat, first, hours, now)
    return _ended(schedule, said, last)


def _arranged(said: DueTime, now: datetime) -> tuple[Repeat, date | None, date | None]:
    """A day said beside a repeat is either what it falls on or when it holds: "every day next week"."""
    repeat, first, last = said.repeat or Repeat(Unit.DAY), None, None
    cycles = {day.cycle for day in said.days}
    is_weekly = cycles == {Unit.WEEK} and repeat.unit is Unit.DAY and repeat.interval == 1 and said.repeat
    cycle = Unit.MONTH if repeat.unit is Unit.QUARTER else repeat.unit
    if is_weekly or (not repeat.on and cycles == {cycle}):
        repeat = repeat._replace(unit=Unit.WEEK if is_weekly else repeat.unit, on=said.days)
    elif said.days:
        days = _next(said.days[0], now)
        first, last = days.first, days.last if len(days) > repeat.unit or not said.repeat else None
    if said.start:
        first = _next(said.start, now).first
    if said.end:
        since = max(first or now.date(), now.date())
        last = (next(occurrences(said.end, since)) if said.end.cycle else _next(said.end, now)).last
    return repeat, first, last


def _next(named: Time, now: datetime) -> Days:
    return next(occurrences(named, spoken_today(named, now)))


def _closing_hour(said: DueTime, opening: timedelta) -> timedelta:
    if said.last_clock is None or not said.last_clock.is_possible:
        raise ValueError("no such time")
    turn = ONE_DAY if said.last_clock.settled else ONE_DAY / 2
    return opening + ((said.last_clock.offset - opening) % turn or turn)


def _by_steps(
    said: DueTime, repeat: Repeat, first: date | None, now: datetime, hint: HourHint | None
) -> Schedule:
    minutes, rest = divmod(said.step or timedelta(), _MINUTE)
    if rest or not minutes or repeat.unit > Unit.WEEK:
        raise ValueError("no rule says that")
    rule = Rule("MINUTELY", minutes) if minutes % 60 else Rule("HOURLY", minutes // 60)
    rule = replace(rule, weekdays=_weekdays(repeat, said, now.date(), 0))
    halves = possible_times(said, hint)[0]
    if first and first > now.date():
        start = midnight(first) + halves[0]
    elif said.clocks or said.day_parts:
        starts = (midnight(now.date()) + ONE_DAY * day + at for day in (0, 1) for at in halves)
        start = min(start for start in starts if start > now)
    elif said.on_the_hour:
        start = now.replace(minute=0, second=0, microsecond=0) + 60 * _MINUTE
    else:
        start = now.replace(second=0, microsecond=0) + (said.delay or minutes * _MINUTE)
    return Schedule(start, str(rule))


def _by_days(
    said: DueTime, repeat: Repeat, first: date | None, hours: list[timedelta], now: datetime
) -> Schedule:
    today = now.date()
    # Midnight, or an hour's warning, can carry a ring over into another day.
    hours = [now + at + said.shift - now for at in hours] if said.shift else hours
    later, clock = divmod(min(hours), ONE_DAY)
    anchor = midnight((first or today) + timedelta(later if first else 0)) + clock
    since = max(now + _SECOND, anchor - clock) if first else now + _SECOND
    if lunar := _lunar(said, repeat, first, today):
        if len(hours) > 1 or repeat.interval > 1:
            raise ValueError("no rule says that")
        endless = Schedule(anchor, lunar=Lunar(lunar.days, lunar.month, lunar.leap, -later))
        return Schedule(_first(endless, since), lunar=endless.lunar)
    rule = _rule(said, repeat, today, later)
    if rule is None:
        days = (day + timedelta(later) for named in repeat.on for day in _dates(named, today, _LISTED))
        rings = sorted(midnight(day) + clock + at - min(hours) for day, at in product(days, hours))
        start, *added = [ring for ring in rings if ring >= since][:: repeat.interval]
        return Schedule(start, added=tuple(added))
    rule = _at_hours(rule, sorted({at % ONE_DAY for at in hours}))
    interval = repeat.interval * (3 if repeat.unit is Unit.QUARTER and not repeat.on else 1)
    # "Every other Friday" counts from the first Friday to come, and "every other week" from now.
    is_counted = not repeat.on and (first or repeat.unit is not Unit.DAY)
    rule = replace(rule, interval=interval if is_counted else 1)
    start = _first(Schedule(anchor if is_counted else anchor - ONE_DAY, str(rule)), since)
    if rule.filled(start) != rule.filled(anchor):
        rule = rule.filled(anchor)
    return Schedule(start, str(replace(rule, interval=interval)))


def _first(schedule: Schedule, since: datetime) -> datetime:
    if (start := next(schedule.wall_times(since, UTC), None)) is None:
        raise ValueError("it never rings")
    return start


def _dates(named: Time, today: date, count: int) -> list[date]:
    coming = occurrences(named, today)
    days = [next(coming).first]
    # Some calendars' tables end.
    with suppress(ValueError):
        for later in islice(coming, count - 1):
            days.append(later.first)
    return days


def _any_day(named: Time, today: date) -> date:
    """Of any year, since a leap month may not come again for a lifetime."""
    for year in range(today.year, 1902, -1):
        with suppress(ValueError):
            return named.locate(today, date(year, 1, 1)).first
    raise ValueError("no such day")


def _lunar(said: DueTime, repeat: Repeat, first: date | None, today: date) -> Lunar | None:
    if repeat.lunar_days:
        return Lunar(tuple(sorted(set(repeat.lunar_days))))
    if repeat.unit is not Unit.YEAR or len(repeat.on) > 1:
        return None
    if repeat.on:
        is_lunar = repeat.on[0].lunar
        days = [_any_day(repeat.on[0], today)] if is_lunar else _dates(repeat.on[0], today, _COMPARED)
    else:
        is_lunar, days = any(day.lunar for day in said.days), [first or today]
    if not is_lunar and len(days) < _COMPARED:
        return None
    places = [lunar_place(day) for day in days]
    for found in (
        {Lunar((day,), month.number, month.leap) for month, day in places},
        {Lunar((30 + day - month.length,), month.number) for month, day in places},
    ):
        if len(found) == 1:
            return found.pop()
    return None


def _rule(said: DueTime, repeat: Repeat, today: date, later: int) -> Rule | None:
    """None when no RRULE gives the days."""
    if repeat.unit <= Unit.WEEK:
        weekdays = _weekdays(repeat, said, today, later)
        return Rule("WEEKLY" if weekdays and repeat.on else _FREQUENCY[repeat.unit], weekdays=weekdays)
    frequency = _FREQUENCY[repeat.unit]
    rules = []
    for named in repeat.on:
        days = [day + timedelta(later) for day in _dates(named, today, _COMPARED)]
        rule = next((found.pop() for kind in _KINDS if len(found := set(map(kind, days))) == 1), None)
        months = tuple({day.month for day in days}) if repeat.unit is Unit.YEAR else ()
        if rule is None or len(months) > 1:
            return None
        rules.append(replace(rule, frequency=frequency, months=months))
    if not rules:
        return Rule(frequency)
    if len({(rule.months, rule.positions, bool(rule.weekdays)) for rule in rules}) > 1:
        return None
    rule = replace(
        rules[0],
        weekdays=tuple(sorted({day for rule in rules for day in rule.weekdays})),
        month_days=tuple(sorted({day for rule in rules for day in rule.month_days})),
    )
    if repeat.unit is Unit.QUARTER:
        from_end = min(*rule.month_days, *rule.positions, *(place for place, _ in rule.weekdays), 0, 0) < 0
        return replace(rule, months=(3, 6, 9, 12) if from_end else (1, 4, 7, 10))
    return rule


def _days_left(day: date) -> int:
    return monthrange(day.year, day.month)[1] - day.day


def _working_days(day: date, direction: int) -> Rule:
    rest = range(day.day) if direction > 0 else range(_days_left(day) + 1)
    place = sum((day - timedelta(direction * step)).weekday() < 5 for step in rest)
    return Rule("", weekdays=_WORKING_DAYS, positions=(direction * place if day.weekday() < 5 else 0,))


# The ways to place a day in its month. The one that gives the same answer every time is the rule.
_KINDS: Sequence[Callable[[date], Rule]] = (
    lambda day: Rule("", month_days=(day.day,)),
    lambda day: Rule("", month_days=(-1 - _days_left(day),)),
    lambda day: Rule("", weekdays=((1 + (day.day - 1) // 7, day.weekday()),)),
    lambda day: Rule("", weekdays=((-1 - _days_left(day) // 7, day.weekday()),)),
    lambda day: _working_days(day, 1),
    lambda day: _working_days(day, -1),
)


def _weekdays(repeat: Repeat, said: DueTime, today: date, later: int) -> tuple[tuple[int, int], ...]:
    def of(times: tuple[Time, ...]) -> set[int]:
        if any(named.cycle is not Unit.WEEK for named in times):
            raise ValueError("no rule says that")
        spans = [named.locate(today, today) for named in times]
        return {(days.first.weekday() + index) % 7 for days in spans for index in range(len(days))}

    if not (repeat.on or said.without):
        return ()
    if not (chosen := (of(repeat.on) or set(range(7))) - of(said.without)):
        raise ValueError("it never rings")
    return tuple(sorted((0, (day + later) % 7) for day in chosen))


def _at_hours(rule: Rule, times: list[timedelta]) -> Rule:
    if len(times) == 1:
        return rule
    wanted = [divmod(at // _MINUTE, 60) for at in times]
    hours, minutes = (tuple(sorted(set(column))) for column in zip(*wanted, strict=True))
    # The rule gives every hour with every minute, and positions then pick from a day's worth.
    grid = list(product(hours, minutes))
    if len(grid) == len(wanted) and not rule.positions:
        return replace(rule, hours=hours, minutes=minutes)
    if rule.frequency not in ("DAILY", "WEEKLY") or len(grid) * len(rule.weekdays or "1") > 366:
        raise ValueError("no rule says that")
    days = len(rule.weekdays or "1") if rule.frequency == "WEEKLY" else 1
    positions = tuple(day * len(grid) + grid.index(at) + 1 for day in range(days) for at in wanted)
    return replace(rule, hours=hours, minutes=minutes, positions=positions)


def _ended(schedule: Schedule, said: DueTime, last: date | None) -> Schedule | None:
    start, until = schedule.start, midnight(last) + ONE_DAY - _SECOND if last else None
    if said.lasting:
        until = start + said.lasting - _SECOND
    elif said.last_clock and not said.clocks:
        until = midnight(start.date()) + _closing_hour(said, start - midnight(start.date()) - _SECOND)
    if (until and until < start) or (said.count or 0) > MOST_COUNTED:
        return None
    if not (until or said.count):
        return schedule
    if schedule.rule:
        rule = Rule.parse(schedule.rule, UTC)
        return Schedule(start, str(replace(rule, until=until, count=None if until else said.count)))
    rings = islice(schedule.wall_times(start, UTC), 1, said.count)
    return Schedule(start, added=tuple(ring for ring in rings if ring <= (until or ring)))
