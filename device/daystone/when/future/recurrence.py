"""RFC 5545 recurrence rules, on the wall clock.

dateutil picks the days of one year at a time. Left to run a whole rule, it walks every ring since the start,
and searches to the year 9999 for one that never comes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import MAXYEAR, date, datetime, time, tzinfo
from functools import lru_cache
from itertools import groupby, islice

from dateutil import rrule

WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
MOST_COUNTED = 10_000

_FREQUENCIES = ("MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY")
_MINUTES_IN = {"MINUTELY": 1, "HOURLY": 60}
_DAY_MINUTES = 24 * 60
# The longest wait for 29 February on a given weekday.
_SILENT_YEARS = 40
# Each list of numbers: its field, and its least and greatest value.
_LISTS = {
    "BYMONTH": ("months", 1, 12),
    "BYWEEKNO": ("weeks", -53, 53),
    "BYYEARDAY": ("year_days", -366, 366),
    "BYMONTHDAY": ("month_days", -31, 31),
    "BYHOUR": ("hours", 0, 23),
    "BYMINUTE": ("minutes", 0, 59),
    "BYSETPOS": ("positions", -366, 366),
}
_WEEKDAY = re.compile(rf"([-+]?[0-9]{{1,2}})?({'|'.join(WEEKDAYS)})")


class RuleError(ValueError):
    """Its message completes "The rule ..." and quotes nothing."""


@dataclass(frozen=True)
class Rule:
    frequency: str
    interval: int = 1
    count: int | None = None
    until: datetime | None = None
    # (place, weekday): (0, 4) is every Friday and (-1, 4) the last one.
    weekdays: tuple[tuple[int, int], ...] = ()
    months: tuple[int, ...] = ()
    weeks: tuple[int, ...] = ()
    year_days: tuple[int, ...] = ()
    month_days: tuple[int, ...] = ()
    hours: tuple[int, ...] = ()
    minutes: tuple[int, ...] = ()
    positions: tuple[int, ...] = ()
    week_start: int = 0

    @classmethod
    def parse(cls, written: str, zone: tzinfo) -> "Rule":
        """An end that is given in UTC is put on the clock of the zone."""
        pairs = (part.partition("=") for part in written.upper().removeprefix("RRULE:").split(";") if part)
        parts = {name: value for name, _, value in pairs if not name.startswith("X-")}
        if parts.get("FREQ") == "SECONDLY" or "," in parts.pop("BYSECOND", ""):
            raise RuleError("is finer than a minute")
        try:
            rule = _parsed(parts, zone)
        except (ValueError, KeyError, OverflowError):
            raise RuleError("is not one that RFC 5545 describes") from None
        if (rule.count or 0) > MOST_COUNTED:
            raise RuleError(f"counts more than {MOST_COUNTED:,} repeats")
        return rule

    def __str__(self) -> str:
        parts = {
            "FREQ": self.frequency,
            "INTERVAL": self.interval > 1 and self.interval,
            "COUNT": self.count,
            "UNTIL": self.until and re.sub("[-:]", "", self.until.isoformat(timespec="seconds")),
            "BYDAY": ",".join(f"{place or ''}{WEEKDAYS[day]}" for place, day in self.weekdays),
            **{name: ",".join(map(str, getattr(self, field))) for name, (field, _, _) in _LISTS.items()},
            "WKST": self.week_start and WEEKDAYS[self.week_start],
        }
        return ";".join(f"{name}={value}" for name, value in parts.items() if value)

    @property
    def step_minutes(self) -> int:
        """Zero for a rule that goes by days."""
        return _MINUTES_IN.get(self.frequency, 0) * self.interval

    def filled(self, start: datetime) -> "Rule":
        """With the days that it leaves to its start written in."""
        if self.weekdays or self.month_days or self.year_days or self.weeks:
            return self
        if self.frequency == "WEEKLY":
            return replace(self, weekdays=((0, start.weekday()),))
        if self.frequency == "YEARLY":
            return replace(self, months=self.months or (start.month,), month_days=(start.day,))
        return replace(self, month_days=(start.day,)) if self.frequency == "MONTHLY" else self

    def sparing_short_months(self, start: datetime) -> "Rule":
        """RFC 5545 skips a month that lacks the day. This says "or else its last day" in the RFC's terms."""
        rule = self.filled(start)
        if rule.weekdays or rule.year_days or rule.weeks or rule.positions or not rule.month_days:
            return self
        *others, day = rule.month_days
        is_leap_day = (rule.frequency, rule.months, day) == ("YEARLY", (2,), 29)
        if is_leap_day or (rule.frequency == "MONTHLY" and day == 31):
            return replace(rule, month_days=(-1, *others))
        if rule.frequency != "MONTHLY" or day < 29 or not all(0 < other < 28 for other in others):
            return self
        daily = len(rule.hours or "1") * len(rule.minutes or "1")
        positions = (*range(-daily, 0), *range(1, daily * len(others) + 1))
        return replace(rule, month_days=(*others, *range(28, day + 1)), positions=positions)

    def rings(self, start: datetime, since: datetime) -> Iterator[datetime]:
        """In order, those at or after `since`."""
        last = min(self.until or datetime.max, _last_counted(self, start) if self.count else datetime.max)
        if since > last:
            return
        for ring in _rings(self.sparing_short_months(start).filled(start), start, max(start, since)):
            if ring > last:
                return
            yield ring


def _parsed(parts: dict[str, str], zone: tzinfo) -> Rule:
    rule = Rule(
        parts.pop("FREQ"),
        int(parts.pop("INTERVAL", 1)),
        int(parts.pop("COUNT")) if "COUNT" in parts else None,
        _end(parts.pop("UNTIL"), zone) if "UNTIL" in parts else None,
        tuple(sorted(set(map(_weekday, parts.pop("BYDAY").split(","))))) if "BYDAY" in parts else (),
        week_start=WEEKDAYS.index(parts.pop("WKST", "MO")),
    )
    for name, value in parts.items():
        field, least, most = _LISTS[name]
        numbers = tuple(sorted(set(map(int, value.split(",")))))
        if numbers[0] < least or numbers[-1] > most or (least < 0 and 0 in numbers):
            raise ValueError
        rule = replace(rule, **{field: numbers})  # type: ignore[arg-type]
    if rule.frequency not in _FREQUENCIES or rule.interval < 1 or (rule.count is not None and rule.count < 1):
        raise ValueError
    furthest = {"MONTHLY": 5, "YEARLY": 5 if rule.months else 53}.get(rule.frequency, 0)
    if any(abs(place) > furthest for place, _ in rule.weekdays):
        raise ValueError
    return rule


def _end(written: str, zone: tzinfo) -> datetime:
    end = datetime.fromisoformat(written if "T" in written else f"{written}T235959")
    return (end.astimezone(zone) if end.tzinfo and end.year < MAXYEAR else end).replace(tzinfo=None)


def _weekday(written: str) -> tuple[int, int]:
    if (found := _WEEKDAY.fullmatch(written.strip())) is None:
        raise ValueError
    return int(found[1] or 0), WEEKDAYS.index(found[2])


@lru_cache(maxsize=256)
def _last_counted(rule: Rule, start: datetime) -> datetime:
    return max(islice(replace(rule, count=None).rings(start, start), rule.count), default=datetime.min)


def _rings(rule: Rule, start: datetime, since: datetime) -> Iterator[datetime]:
    patience = _SILENT_YEARS + rule.interval // {"YEARLY": 1, "MONTHLY": 12}.get(rule.frequency, 52)
    last_heard = since.year

    def days() -> Iterator[date]:
        # Positions count from the start of a week, which may lie in the year before.
        year = max(1, since.year - 1 if rule.positions else since.year)
        while year <= min(last_heard + min(patience, 400), (rule.until or datetime.max).year):
            yield from _days_in(rule, year)
            year += 1

    for period, group in groupby(days(), lambda day: _period(rule, day)):
        if not rule.step_minutes and (period - _period(rule, start.date())) % rule.interval:
            continue
        if (held := list(group))[-1] < since.date():
            continue
        for ring in _rings_in_period(rule, start, held, since.date()):
            if ring >= since:
                last_heard = ring.year
                yield ring


def _rings_in_period(rule: Rule, start: datetime, days: list[date], since: date) -> Iterator[datetime]:
    elapsed = (days[0] - start.date()).days * _DAY_MINUTES
    times = _times(rule, start.time(), elapsed % rule.step_minutes if rule.step_minutes else 0)
    if rule.positions and not rule.step_minutes:
        for index in _chosen(rule.positions, len(days) * len(times)):
            yield datetime.combine(days[index // len(times)], times[index % len(times)])
    else:
        yield from (datetime.combine(day, clock) for day in days if day >= since for clock in times)


def _chosen(positions: tuple[int, ...], size: int) -> list[int]:
    return sorted({place - 1 if place > 0 else size + place for place in positions if abs(place) <= size})


@lru_cache(maxsize=256)
def _times(rule: Rule, start: time, minutes_late: int) -> list[time]:
    """The times of one day, which for a rule finer than a day depend on how its steps meet midnight."""
    if not rule.step_minutes:
        hours, minutes = rule.hours or (start.hour,), rule.minutes or (start.minute,)
        return [time(hour, minute, start.second) for hour in hours for minute in minutes]
    is_hourly = rule.frequency == "HOURLY"
    first = (60 * start.hour + (0 if is_hourly else start.minute) - minutes_late) % rule.step_minutes
    offsets = (rule.minutes or (start.minute,)) if is_hourly else (0,)
    if rule.positions:
        offsets = tuple(offsets[index] for index in _chosen(rule.positions, len(offsets)))
    steps = (
        divmod(at + offset, 60) for at in range(first, _DAY_MINUTES, rule.step_minutes) for offset in offsets
    )
    return [
        time(hour, minute, start.second)
        for hour, minute in steps
        if hour in (rule.hours or (hour,)) and minute in (rule.minutes or (minute,))
    ]


def _period(rule: Rule, day: date) -> int:
    if rule.frequency == "YEARLY":
        return day.year
    if rule.frequency == "MONTHLY":
        return 12 * day.year + day.month
    return (day.toordinal() - 1 - rule.week_start) // 7 if rule.frequency == "WEEKLY" else day.toordinal()


def _days_in(rule: Rule, year: int) -> list[date]:
    # dateutil takes "Mondays, and the first Friday" to mean days that are both, so each kind is asked apart.
    plain = [rrule.weekday(day) for place, day in rule.weekdays if not place]
    placed = [rrule.weekday(day, place) for place, day in rule.weekdays if place]
    kinds = [kind for kind in (plain, placed) if kind] or [list(rrule.weekdays)]
    months = rule.months or (range(1, 13) if rule.frequency == "MONTHLY" else None)
    days: set[date] = set()
    for weekdays in kinds:
        one_year = rrule.rrule(
            rrule.YEARLY,
            datetime(year, 1, 1),
            interval=MAXYEAR,
            wkst=rule.week_start,
            bymonth=months,
            byweekno=rule.weeks or None,
            byyearday=rule.year_days or None,
            bymonthday=rule.month_days or None,
            byweekday=weekdays,
        )
        days.update(day.date() for day in one_year)
    return sorted(days)
