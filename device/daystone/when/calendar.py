"""Arithmetic on the Gregorian calendar. Weeks start on Monday."""

from datetime import date, timedelta
from enum import IntEnum

from dateutil.relativedelta import relativedelta

from daystone.base.days import Days, Grain

ONE_DAY = timedelta(days=1)


class Unit(IntEnum):
    """A calendar period, valued at its usual number of days."""

    DAY = 1
    WEEK = 7
    MONTH = 30
    QUARTER = 91
    HALF_YEAR = 182
    YEAR = 365
    DECADE = 3652


MONTHS_IN = {Unit.MONTH: 1, Unit.QUARTER: 3, Unit.HALF_YEAR: 6, Unit.YEAR: 12, Unit.DECADE: 120}


def step(unit: Unit, count: float = 1) -> relativedelta:
    if unit not in MONTHS_IN:
        return relativedelta(days=int(count * unit))
    months, rest = divmod(count * MONTHS_IN[unit], 1)
    return relativedelta(months=int(months), days=round(rest * Unit.MONTH))


def one_day(day: date) -> Days:
    return Days(day, day)


def run_of(first: date, unit: Unit, count: int = 1) -> Days:
    return Days(first, first + step(unit, count) - ONE_DAY)


def period(unit: Unit, day: date) -> Days:
    """The whole week, month or other unit that holds the day."""
    if unit is Unit.DAY:
        return one_day(day)
    if unit is Unit.WEEK:
        return run_of(day - timedelta(days=day.weekday()), unit)
    month = _month_number(day)
    year, months_into = divmod(month - month % MONTHS_IN[unit], 12)
    return run_of(date(year, months_into + 1, 1), unit)


def periods_between(unit: Unit, start: date, end: date) -> int:
    start, end = period(unit, start).first, period(unit, end).first
    if unit in MONTHS_IN:
        return (_month_number(end) - _month_number(start)) // MONTHS_IN[unit]
    return (end - start).days // unit


def portion(days: Days, index: int, parts: int) -> Days:
    """One of several equal parts, cut between years or months where the days allow it."""
    if parts == 3 and days == period(Unit.MONTH, days.first):
        first = days.first.replace(day=10 * index + 1)
        return Days(first, days.last if index == 2 else first.replace(day=10 * index + 10))
    unit, size = Unit.DAY, len(days)
    for larger in (Unit.MONTH, Unit.YEAR):
        count = periods_between(larger, days.first, days.last) + 1
        if count >= parts and days == run_of(period(larger, days.first).first, larger, count):
            unit, size = larger, count
    start = size * index // parts
    return run_of(days.first + step(unit, start), unit, max(1, size * (index + 1) // parts - start))


def grain_of(days: Days) -> Grain:
    grains: dict[Unit, Grain] = {Unit.DAY: "day", Unit.WEEK: "week", Unit.MONTH: "month", Unit.YEAR: "year"}
    return next((grain for unit, grain in grains.items() if period(unit, days.first) == days), "span")


def full_year(two_digits: int, today: date) -> int:
    """The latest year with this ending, up to next year."""
    return today.year + 1 - (today.year + 1 - two_digits) % 100


def _month_number(day: date) -> int:
    return day.year * 12 + day.month - 1
