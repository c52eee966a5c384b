"""The ranges of days that a phrase about time can stand for."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from daystone.base.days import Days, When

NEARBY_DAYS = 7
_AROUND_FESTIVAL = timedelta(days=1)


def possible_days(when: When, earliest_ordinal: int) -> Iterator[Days]:
    """The days that a topic may be looked for in, latest first."""
    days = when.days
    if when.approximate and len(days) == 1:
        days = widened(days, timedelta(days=NEARBY_DAYS))
    elif when.festival:
        days = widened(days, _AROUND_FESTIVAL)
    yield days
    # A festival may move from year to year, so only plain dates are carried back.
    if when.every_year or (when.year_open and not when.festival):
        for years in range(1, days.last.year - date.fromordinal(earliest_ordinal).year + 1):
            yield years_earlier(days, years)


def widened(days: Days, margin: timedelta) -> Days:
    return Days(max(days.first, date.min + margin) - margin, min(days.last, date.max - margin) + margin)


def years_earlier(days: Days, years: int) -> Days:
    """A range that ends with February ends with it in a leap year too."""
    back = relativedelta(years=years)
    last = days.last - back
    if days.last.day == monthrange(days.last.year, days.last.month)[1]:
        last = last.replace(day=monthrange(last.year, last.month)[1])
    return Days(days.first - back, last)
