"""Times placed by other times: before, after, between, last and next. None means "not a phrase"."""

from dataclasses import replace
from datetime import date

from daystone.base.days import Days
from daystone.when.calendar import ONE_DAY, Unit, period, periods_between, step
from daystone.when.past.times import TODAY, WEEKEND, Length, MisfitError, Time


def shifted(length: Length, direction: int, time: Time = TODAY) -> Time:
    """A length before (-1) or after (+1) a time."""

    def move(days: Days) -> Days:
        edge = days.first if direction < 0 else days.last
        return Days(*sorted((edge + length.least * direction, edge + length.most * direction)))

    exact = length.least == length.most
    return replace(
        time.changed(move, Unit.DAY if exact else length.unit),
        stands_for=length.unit if exact else None,
        approximate=length.unit >= Unit.MONTH or not exact,
    )


def beside(unit: Unit, direction: int, time: Time) -> Time:
    """The week before Christmas; the month after May."""

    def move(days: Days) -> Days:
        if direction < 0:
            return Days(days.first - step(unit), days.first - ONE_DAY)
        return Days(days.last + ONE_DAY, days.last + ONE_DAY + step(unit) - ONE_DAY)

    return time.changed(move, unit)


def counted_from(inner: Time, turns: int, time: Time = TODAY) -> Time | None:
    """The Friday before Easter (-1), two Sundays ago (-2), the Monday after it (+1)."""
    if not inner.cycle or not 0 < abs(turns) <= 60:
        return None

    def locate(today: date, anchor: date) -> Days:
        days = time.locate(today, anchor)
        if turns < 0 and (current := inner.nearest(today, days.first, -1)).last >= days.first:
            days = current
        for _ in range(abs(turns)):
            edge = days.first - ONE_DAY if turns < 0 else days.last + ONE_DAY
            days = inner.nearest(today, edge, -1 if turns < 0 else 1)
        return days

    return replace(inner, locate=locate, cycle=time.cycle, doubtful=False)


def in_cycle(time: Time, offset: int) -> Time | None:
    """Last, this or next Friday, May or Christmas. A weekday goes by whole weeks."""
    cycle = time.cycle
    if cycle is None or cycle is Unit.MONTH:
        return None
    if offset and cycle is Unit.YEAR:
        return counted_from(time, offset)

    def locate(today: date, _: date) -> Days:
        # "This weekend" on a Monday and "this Christmas" in January mean the one just gone.
        grace = 60 if cycle is Unit.YEAR else 2 if time is WEEKEND else 0
        if not offset and (today - (latest := time.resolve(today)).last).days <= grace:
            return latest
        return time.locate(today, today + step(cycle, offset))

    return replace(time, locate=locate, cycle=None, doubtful=False)


def echoed(present: Time, time: Time) -> Time | None:
    """Today, this week or the like, as seen from another week, month or year: "this week last year"."""
    unit = time.stands_for or time.size
    if unit <= present.size or unit is Unit.DECADE or (time.approximate and not time.stands_for):
        return None
    if time.cycle:
        return None

    def locate(today: date, anchor: date) -> Days:
        days = time.locate(today, anchor)
        if time.stands_for:
            return present.resolve(days.first)
        turns = periods_between(unit, today, days.first)
        if not turns or days != period(unit, days.first):
            raise MisfitError
        return present.resolve(today + step(unit, turns))

    return replace(present, locate=locate, approximate=unit >= Unit.MONTH and present.size is Unit.DAY)


def between(start: Time, end: Time) -> Time:
    """Both ends included. The end that says more places the other: "from the 3rd to 9 May 2020"."""
    start_leads = not start.cycle or bool(end.cycle and start.cycle >= end.cycle)

    def locate(today: date, anchor: date) -> Days:
        if start_leads:
            first = start.locate(today, anchor).first
            last = (end.nearest(today, first, 1) if end.cycle else end.locate(today, anchor)).last
        else:
            last = end.locate(today, anchor).last
            first = start.nearest(today, last, -1).first
        if first > last:
            raise MisfitError
        return Days(first, last)

    return Time(locate, max(start.size, end.size), (start if start_leads else end).cycle)


def since(time: Time) -> Time:
    return between(time, TODAY)
