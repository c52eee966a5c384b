"""When the holidays fall that more than one language names."""

import warnings
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter
from dateutil.relativedelta import MO, SU, TH, relativedelta, weekday

from daystone.base.days import Days
from daystone.when.calendar import ONE_DAY, Unit, one_day, run_of
from daystone.when.chinese_calendar import before_new_year, lunar_date, solar_term
from daystone.when.past.times import Time, yearly

if TYPE_CHECKING:
    from holidays import HolidayBase


def festive(time: Time) -> Time:
    return replace(time, festival=True)


def offset(time: Time, days_later: int, lasting: int = 1) -> Time:
    size = Unit.DAY if lasting < 7 else Unit.WEEK if lasting < 28 else Unit.MONTH
    return time.changed(lambda days: run_of(days.first + timedelta(days_later), Unit.DAY, lasting), size)


def floating(month: int, which: weekday, from_day: int = 1) -> Time:
    return yearly(lambda year: one_day(date(year, month, from_day) + relativedelta(weekday=which)))


@lru_cache(maxsize=64)
def _public_holidays(country: str, year: int) -> "HolidayBase":
    import holidays  # Slow to import and seldom needed.

    categories = ("public", "school") if country == "IL" else None
    # It warns of years that it does not cover, which here are simply not found.
    with warnings.catch_warnings(action="ignore"):
        return holidays.country_holidays(country, years=year, language="en_US", categories=categories)


def listed(country: str, name: str) -> Time:
    """A feast of the Hebrew, Islamic or Hindu calendar, on the day that one country keeps it."""

    def day_in(year: int) -> Days:
        calendar = _public_holidays(country, year)
        named = sorted(calendar.get_named(name, lookup="istartswith"))
        # Leave out the extra days off, and the tail of a feast that began the year before.
        days = [day for day in named if not any("Holiday" in label for label in calendar.get_list(day))]
        if not (days := [day for day in days if country != "IL" or day.month > 1]):
            raise ValueError("not listed for that year")
        return one_day(days[0])

    return yearly(day_in)


def chinese_break(time: Time) -> Time:
    """The holiday with the days off that mainland China joins to it."""

    def widen(days: Days) -> Days:
        first, last = days.first, days.last
        if _public_holidays("CN", first.year).is_working_day(first):
            return days
        while not _public_holidays("CN", (day := first - ONE_DAY).year).is_working_day(day):
            first = day
        while not _public_holidays("CN", (day := last + ONE_DAY).year).is_working_day(day):
            last = day
        return Days(first, last)

    return festive(time.changed(widen, Unit.WEEK))


EASTER = yearly(lambda year: one_day(easter(year, EASTER_WESTERN)))
ORTHODOX_EASTER = yearly(lambda year: one_day(easter(year, EASTER_ORTHODOX)))
GOOD_FRIDAY = offset(EASTER, -2)
MOTHERS_DAY = floating(5, SU(2))
FATHERS_DAY = floating(6, SU(3))
THANKSGIVING = floating(11, TH(4))
BLACK_FRIDAY = offset(THANKSGIVING, 1)
MEMORIAL_DAY = floating(5, MO(-1), 31)

LUNAR_NEW_YEAR = lunar_date(1, 1)
LUNAR_NEW_YEARS_EVE = offset(LUNAR_NEW_YEAR, -1)
LANTERN_FESTIVAL = lunar_date(1, 15)
QINGMING = solar_term(6)
DRAGON_BOAT_FESTIVAL = lunar_date(5, 5)
QIXI = lunar_date(7, 7)
GHOST_FESTIVAL = lunar_date(7, 15)
MID_AUTUMN_FESTIVAL = lunar_date(8, 15)
DOUBLE_NINTH_FESTIVAL = lunar_date(9, 9)
LABA_FESTIVAL = before_new_year(8)

PASSOVER = offset(listed("IL", "Pesach"), 0, 7)
HANUKKAH = offset(listed("IL", "Hanukkah"), 0, 8)
EID_AL_FITR = listed("AE", "Eid al-Fitr")
EID_AL_ADHA = listed("AE", "Eid al-Adha")
RAMADAN = replace(offset(EID_AL_FITR, -30, 30), approximate=True)
DIWALI = listed("IN", "Diwali")
