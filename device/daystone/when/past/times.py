"""The meaning of a time phrase before it is tied to a day, and the simplest such meanings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from daystone.base.days import Days
from daystone.when.calendar import ONE_DAY, Unit, full_year, one_day, period, run_of, step

# Long enough to meet 29 February, a Friday the 13th and the common lunar leap months.
_CYCLES_SEARCHED = 20

MORNING, NOON, AFTERNOON, EVENING, NIGHT = (4, 12), (11, 14), (12, 18), (17, 28), (18, 28)


class MisfitError(ValueError):
    """Neighbouring phrases contradict each other, so they are not one phrase."""


class _NeverError(ValueError):
    """No cycle holds the time. Searches nest, and trying it again from each would multiply the work."""


@dataclass(frozen=True)
class Time:
    # (today, anchor) -> days. A time that comes round again falls in the cycle that holds the anchor.
    locate: Callable[[date, date], Days]
    # Roughly how long it lasts.
    size: Unit
    # How often it comes round: "Friday" weekly, "May" yearly, "yesterday" never.
    cycle: Unit | None = None
    # "Two years ago" is a day, but stands for the year in "two years ago in May".
    stands_for: Unit | None = None
    # The words have another common meaning ("march", 十一), so they count only with support.
    doubtful: bool = False
    approximate: bool = False
    hours: tuple[int, int] | None = None
    every_year: bool = False
    festival: bool = False
    # Named in the Chinese calendar, so that is where its anniversaries fall.
    lunar: bool = False

    def resolve(self, today: date) -> Days:
        return self.nearest(today, today, -1) if self.cycle else self.locate(today, today)

    def nearest(self, today: date, day: date, direction: int) -> Days:
        """The closest occurrence that starts on the day, or else before (-1) or after (+1) it."""
        # An occurrence can spill out of its cycle, so begin one cycle on the other side.
        for turn in range(-1, _CYCLES_SEARCHED):
            try:
                days = self.locate(today, day + step(self.cycle or Unit.DAY, turn * direction))
            except _NeverError:
                raise
            except ValueError:
                continue
            if (days.first - day).days * direction >= 0:
                return days
        raise _NeverError

    def changed(self, change: Callable[[Days], Days], size: Unit) -> "Time":
        """Other days worked out from these, in the same cycle."""
        return Time(
            lambda today, anchor: change(self.locate(today, anchor)),
            size,
            self.cycle,
            approximate=self.approximate,
        )


class Length(NamedTuple):
    """A length of time. "A few days" has different bounds; "three days" has equal ones."""

    unit: Unit
    least: relativedelta
    most: relativedelta


def length(unit: Unit, least: float, most: float | None = None) -> Length:
    return Length(unit, step(unit, least), step(unit, most or least))


def added(larger: Length, smaller: Length) -> Length | None:
    if larger.unit <= smaller.unit:
        return None
    return Length(smaller.unit, larger.least + smaller.least, larger.most + smaller.most)


def doubted(time: Time) -> Time:
    return replace(time, doubtful=True)


def trusted(time: Time) -> Time:
    return replace(time, doubtful=False) if time.doubtful else time


def roughly(time: Time) -> Time:
    return replace(time, approximate=True, doubtful=False)


def relative(unit: Unit, offset: int = 0) -> Time:
    """This, last or next day, week, month and so on."""
    return Time(lambda today, _: period(unit, today + step(unit, offset)), unit)


def recent(most_days: int, least_days: int = 0) -> Time:
    def locate(today: date, _: date) -> Days:
        return Days(today - timedelta(most_days), today - timedelta(least_days))

    return Time(locate, Unit.WEEK, approximate=True)


def past(length: Length) -> Time | None:
    """The given length of time, ending today."""
    vague = length.least != length.most
    time = Time(lambda today, _: Days(today - length.most + ONE_DAY, today), length.unit, approximate=vague)
    return time if length.most else None


def coming(length: Length) -> Time | None:
    time = Time(lambda today, _: Days(today + ONE_DAY, today + length.most), length.unit)
    return time if length.most else None


def numbered_year(number: int, unit: Unit = Unit.YEAR) -> Time:
    """The year or decade with this number, which may be cut to two digits."""
    return Time(
        lambda today, _: period(unit, date(full_year(number, today) if number < 100 else number, 1, 1)), unit
    )


def yearly(days_in: Callable[[int], Days], size: Unit = Unit.DAY) -> Time:
    return Time(lambda _, anchor: days_in(anchor.year), size, Unit.YEAR)


def months(first: int, count: int = 1) -> Time:
    size = Unit.MONTH if count == 1 else Unit.HALF_YEAR if count == 6 else Unit.QUARTER
    return yearly(lambda year: run_of(date(year, first, 1), Unit.MONTH, count), size)


def quarter(number: int) -> Time | None:
    return months(3 * number - 2, 3) if 1 <= number <= 4 else None


def month_and_day(month: int, day: int) -> Time:
    return yearly(lambda year: one_day(date(year, month, day)))


def calendar_date(year: int, month: int, day: int) -> Time:
    return numbered_year(year).changed(lambda days: one_day(date(days.first.year, month, day)), Unit.DAY)


def day_of_month(day: int) -> Time:
    return Time(lambda _, anchor: one_day(anchor.replace(day=day)), Unit.DAY, Unit.MONTH)


def weekdays(first: int, count: int = 1) -> Time:
    """A weekday (Monday is 0), or several in a row."""

    def locate(_: date, anchor: date) -> Days:
        return run_of(anchor + timedelta(first - anchor.weekday()), Unit.DAY, count)

    return Time(locate, Unit.DAY, Unit.WEEK)


def season(offset: int) -> Time:
    """This, last or next season, which runs a month ahead of the quarter."""

    def locate(today: date, _: date) -> Days:
        first = period(Unit.QUARTER, today + step(Unit.MONTH, 1 + 3 * offset)).first
        return run_of(first - step(Unit.MONTH), Unit.QUARTER)

    return Time(locate, Unit.QUARTER, doubtful=True)


def every(unit: Unit) -> Time:
    """Whichever week, month or year is meant, as in "the end of the month"."""
    return Time(lambda _, anchor: period(unit, anchor), unit, unit)


YESTERDAY, TODAY, TOMORROW = (relative(Unit.DAY, offset) for offset in (-1, 0, 1))
ON_THIS_DAY = replace(TODAY, locate=lambda today, _: one_day(today - step(Unit.YEAR)), every_year=True)
WEEKEND, WORKING_WEEK = weekdays(5, 2), weekdays(0, 5)
SPRING, SUMMER, AUTUMN, WINTER = (months(first, 3) for first in (3, 6, 9, 12))
