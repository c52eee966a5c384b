"""Times inside other times: a day of a month, the end of a year. None means "not a phrase"."""

from dataclasses import replace
from datetime import date, timedelta

from daystone.base.days import Days
from daystone.when.calendar import Unit, period, portion, run_of, step
from daystone.when.past.times import MisfitError, Time, day_of_month

EARLY, MIDDLE, LATE = range(3)


def within(inner: Time, outer: Time) -> Time | None:
    """The one occurrence of `inner` that `outer` holds: May in 2020, Friday in last week."""
    frame = outer.stands_for or outer.size
    if not inner.cycle or not inner.size < frame <= inner.cycle:
        return None
    if inner.doubtful and inner.size is Unit.DAY and frame < inner.cycle:
        return None  # "May 4-6" is a range, not 6 April.

    def locate(today: date, anchor: date) -> Days:
        bounds = outer.locate(today, anchor)
        if outer.stands_for:
            bounds = period(frame, bounds.first)
        if frame is Unit.YEAR and bounds == period(frame, bounds.first):
            days = inner.locate(today, bounds.first)
            if days.first <= today or days.last <= bounds.last or today not in bounds:
                return days
            # Said in January, "winter this year" is the winter that began last year.
            return inner.resolve(today) if today.month < 7 else days
        if bounds == period(frame, bounds.first) and frame is inner.cycle:
            return inner.locate(today, bounds.first)
        days = inner.nearest(today, bounds.last, -1)
        if days.last < bounds.first:
            raise MisfitError
        return days

    return replace(inner, locate=locate, cycle=outer.cycle, doubtful=False)


def day_in(day: int, time: Time) -> Time | None:
    return within(day_of_month(day), time) if (time.stands_for or time.size) is Unit.MONTH else None


def on_weekday(weekday: Time, day: int) -> Time:
    """Friday the 13th: only the months in which the two agree."""

    def locate(today: date, anchor: date) -> Days:
        days = day_of_month(day).locate(today, anchor)
        if weekday.locate(today, days.first) != days:
            raise MisfitError
        return days

    return Time(locate, Unit.DAY, Unit.MONTH)


def at_hours(time: Time, hours: tuple[int, int]) -> Time | None:
    return replace(time, hours=hours, doubtful=False) if time.size is Unit.DAY and not time.hours else None


def part(time: Time, index: int, parts: int) -> Time | None:
    if time.size is Unit.DAY or time.approximate:
        return None
    smaller = max(unit for unit in Unit if unit <= time.size / parts)
    return time.changed(lambda days: portion(days, index, parts), smaller)


def stage(time: Time, stage: int) -> Time | None:
    """Early, mid or late: a third."""
    third = part(time, stage, 3)
    return third and replace(third, approximate=True)


def edge(time: Time, side: int) -> Time | None:
    """The start or the end: a third, but of a year only a quarter."""
    if time.size is not Unit.YEAR or side == MIDDLE:
        return stage(time, side)
    quarter = part(time, 0 if side == EARLY else 3, 4)
    return quarter and replace(quarter, approximate=True)


def nth_unit(place: int, unit: Unit, time: Time, count: int = 1) -> Time | None:
    """The second week of May; the last (-1) three days of 2020."""
    if time.festival and unit is time.size is Unit.DAY and place > 0:
        return time.changed(lambda days: run_of(days.first + timedelta(place - 1), unit, count), unit)
    if unit >= time.size or not place or not count:
        return None

    def pick(days: Days) -> Days:
        # As in ISO 8601, a week belongs to the month or year that holds its Thursday.
        inset = timedelta(3 if unit is Unit.WEEK else 0)
        if place > 0:
            first = period(unit, days.first + inset).first + step(unit, place - 1)
        else:
            first = period(unit, days.last - inset).first + step(unit, place + 2 - count)
        if first + inset not in days:
            raise MisfitError
        return run_of(first, unit, count)

    return time.changed(pick, unit)


def nth_weekday(place: int, inner: Time, time: Time) -> Time | None:
    """The second Sunday of May; the last (-1) weekend of the summer."""
    if inner.cycle is not Unit.WEEK or time.size <= Unit.WEEK or not place:
        return None

    def pick(days: Days) -> Days:
        if place > 0:
            found = inner.nearest(days.first, days.first + timedelta(weeks=place - 1), 1)
        else:
            found = inner.nearest(days.last, days.last + timedelta(weeks=place + 1), -1)
        if found.first not in days:
            raise MisfitError
        return found

    return replace(time.changed(pick, Unit.DAY), hours=inner.hours)


def holding(unit: Unit, time: Time) -> Time | None:
    """The week of 5 May; the month of June."""
    return time.changed(lambda days: period(unit, days.first), unit) if time.size <= unit else None


def weekend_of(time: Time) -> Time | None:
    """The nearest weekend, stretched to a holiday that falls from Thursday to Monday."""

    def pick(days: Days) -> Days:
        weekday = days.first.weekday()
        weekend = run_of(days.first + timedelta(5 - weekday if weekday > 1 else -2 - weekday), Unit.DAY, 2)
        if time.festival and weekday not in (1, 2):
            return Days(min(weekend.first, days.first), max(weekend.last, days.first))
        return weekend

    return replace(time.changed(pick, Unit.DAY), festival=time.festival) if time.size is Unit.DAY else None
