"""Lunar dates (1900 to 2099) and the 24 solar terms, as times that come round every year."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from math import radians, sin
from typing import NamedTuple

from lunardate import LunarDate

from daystone.base.days import Days
from daystone.when.calendar import Unit, one_day
from daystone.when.past.times import Time, yearly


class LunarMonth(NamedTuple):
    number: int
    leap: bool
    first: date
    length: int


@cache
def lunar_months(year: int) -> list[LunarMonth]:
    """The twelve or thirteen months of a lunar year."""
    months: list[LunarMonth] = []
    first = LunarDate(year, 1, 1).to_solar_date()
    while (lunar := LunarDate.from_solar_date(first.year, first.month, first.day)).year == year:
        last = first + timedelta(29)
        length = 30 if LunarDate.from_solar_date(last.year, last.month, last.day).day == 30 else 29
        months.append(
            LunarMonth(lunar.month, bool(months) and months[-1].number == lunar.month, first, length)
        )
        first += timedelta(length)
    return months


def lunar_place(day: date) -> tuple[LunarMonth, int]:
    """The lunar month that holds a day, and the day's number in it."""
    if not 1901 < day.year < 2099:
        raise ValueError("outside the lunar tables")
    month = [month for month in lunar_months(day.year - 1) + lunar_months(day.year) if month.first <= day][-1]
    return month, (day - month.first).days + 1


def lunar_date(month: int, day: int, leap: bool = False) -> Time:
    """The year is the lunar one, so its twelfth month mostly falls in the January after."""
    time = yearly(lambda year: one_day(LunarDate(year, month, day, leap).to_solar_date()))
    return replace(time, lunar=True)


def before_new_year(day: int) -> Time:
    """A day of the twelfth month, counted to the year whose Spring Festival it leads up to."""
    return yearly(lambda year: one_day(LunarDate(year - 1, 12, day).to_solar_date()))


def until_lunar_day(start: Time, day: int) -> Time:
    """From a day to the next one with this number in its lunar month."""

    def stretch(days: Days) -> Days:
        last = days.first + timedelta(1)
        while _lunar_day_of(last) != day:
            last += timedelta(1)
        return Days(days.first, last)

    return start.changed(stretch, Unit.DAY)


def lunar_month(month: int, leap: bool = False) -> Time:
    def days_in(year: int) -> Days:
        first = LunarDate(year, month, 1, leap).to_solar_date()
        has_thirty_days = _lunar_day_of(first + timedelta(29)) == 30
        return Days(first, first + timedelta(29 if has_thirty_days else 28))

    return yearly(days_in, Unit.MONTH)


def solar_term(index: int) -> Time:
    """Counted from Minor Cold (0), early in January, to the winter solstice (23)."""

    def day_in(year: int) -> Days:
        longitude = 285 + 15 * index
        day = date(year, 1, 1) + timedelta(int(index * 15.2))
        while (_sun_at_end_of(day) - longitude) % 360 > 180:
            day += timedelta(1)
        return one_day(day)

    return yearly(day_in)


def _lunar_day_of(day: date) -> int:
    if not 1900 < day.year < 2099:
        raise ValueError("outside the lunar tables")
    return int(LunarDate.from_solar_date(day.year, day.month, day.day).day)


def _sun_at_end_of(day: date) -> float:
    """Apparent longitude in degrees at midnight in Beijing, good to about a quarter of an hour."""
    centuries = ((day - date(2000, 1, 1)).days + 4 / 24) / 36525
    anomaly = radians(357.52911 + 35999.05029 * centuries)
    centre = (1.914602 - 0.004817 * centuries) * sin(anomaly) + 0.019993 * sin(2 * anomaly)
    nutation = 0.00478 * sin(radians(125.04 - 1934.136 * centuries))
    return 280.46646 + 36000.76983 * centuries + centre - 0.00569 - nutation
