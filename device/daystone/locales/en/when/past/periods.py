"""Parts of a period, and one time inside another."""

from functools import partial

from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.past import nested
from daystone.when.past.nested import EARLY, LATE, MIDDLE, nth_unit, nth_weekday, within
from daystone.when.past.relations import since
from daystone.when.past.times import Time, doubted, every, months, quarter, relative, trusted

rules = Rules()

rules.add("whole", "<time>")
rules.add("whole", "the <unit>", lambda unit: every(unit) if unit > Unit.DAY else None)

rules.words("stage", {"early|earlier": EARLY, "mid": MIDDLE, "late|later": LATE})
rules.words("side", {"start|beginning": EARLY, "middle": MIDDLE, "end": LATE})
rules.words("half", {"first|1 st": 0, "second|2 nd|last|latter": 1})


rules.add("time", "earlier this <unit>", lambda unit: since(relative(unit)))
rules.add("time", "[the] <stage> [-] <time> | <stage> in <time:whole>", nested.stage)
rules.add(
    "time", "(early|earlier|late|later) [on] <time>", lambda time: time if time.size is Unit.DAY else None
)
rules.add("time", "[the] <side> of <time:whole>", nested.edge)
rules.add("time", "[the] <index:half> half [of] <time:whole>", partial(nested.part, parts=2))
rules.add("time", "[the] <place> <unit> (of|in) <time:whole>", nth_unit)
rules.add("time", "[the] <place> <count:number> <unit:units> (of|in) <time:whole>", nth_unit)
rules.add("time", "[the] <place> <inner:time> (of|in) <time:whole>", nth_weekday)
rules.add("time", "[the] <unit> <place:number> of <time:whole>", nth_unit)
rules.add("time", "[the] <unit> of <time>", nested.holding)
rules.add(
    "time",
    "[the] week (beginning|commencing|starting|ending) [on] <time> | w / c <time>",
    partial(nested.holding, Unit.WEEK),
)
rules.add("time", "<time> week", lambda time: nested.holding(Unit.WEEK, time) if time.festival else None)
rules.add("time", "[the] weekend of <time>", nested.weekend_of)
rules.add("time", "[the] <time> weekend", lambda time: nested.weekend_of(time) if time.festival else None)


@rules.reads("time", "[the] <ordinal> <weekday> <_:pause>")
def _nth_weekday_of_the_month(ordinal: int, weekday: Time) -> Time | None:
    day = nth_weekday(ordinal, weekday, every(Unit.MONTH)) if ordinal <= 5 else None
    return day and doubted(day)


rules.add("time", "q <number>", quarter)


@rules.reads("time", "[the] <ordinal> (quarter|qtr)")
def _nth_quarter(ordinal: int) -> Time | None:
    """Doubtful, since games have quarters too."""
    time = quarter(ordinal)
    return time and doubted(time)


@rules.reads("time", "h <number>")
def _half_year(number: int) -> Time | None:
    return doubted(months(6 * number - 5, 6)) if number in (1, 2) else None


@rules.reads("time", "week <number>")
def _numbered_week(number: int) -> Time | None:
    week = nth_unit(number, Unit.WEEK, every(Unit.YEAR)) if number <= 53 else None
    return week and doubted(week)


rules.add("time", "<inner:time> [,] [of|in|from|during] <outer:time>", within)
rules.add("time", "<inner:ambiguous_weekday> (of|from) <outer:time>", within)
rules.add("time", "<outer:time> [,|-] [on] <inner:weekday> <_:pause>", within)
rules.add("time", "<outer:time> [,] (in|on|at|over|during|around|' s) <inner:time>", within)
rules.add(
    "time", "<inner:time> of the year", lambda inner: trusted(inner) if inner.cycle is Unit.YEAR else None
)


@rules.reads("time", "<outer:time> [,|-] <inner:time>")
def _larger_first(outer: Time, inner: Time) -> Time | None:
    """Not "last year April said", though "2020 spring" will do."""
    return within(inner, outer) if outer.doubtful or not inner.doubtful else None
