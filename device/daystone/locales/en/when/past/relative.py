"""Times counted from today or from another time."""

from functools import partial

from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.past import times
from daystone.when.past.nested import at_hours
from daystone.when.past.relations import beside, counted_from, echoed, in_cycle, shifted, since
from daystone.when.past.times import TODAY, YESTERDAY, Time, length, past, recent, relative

AGO = "(ago|back)"

rules = Rules()

rules.words(
    "hours",
    {
        "morning": times.MORNING,
        "noon|midday|lunchtime": times.NOON,
        "afternoon": times.AFTERNOON,
        "evening": times.EVENING,
        "night": times.NIGHT,
    },
)
rules.words("offset", {"last|previous|prior": -1, "this [current]|current": 0, "next|following": 1})
rules.words("direction", {"before|prior to": -1, "after|following": 1})

rules.words(
    "present",
    {
        "today|(this|the same|the current) (day|date)": TODAY,
        "yesterday": YESTERDAY,
        "tomorrow|tmrw": times.TOMORROW,
        "tonight": at_hours(TODAY, times.NIGHT),
        "(this|the same) week": relative(Unit.WEEK),
        "(this|the same) month": relative(Unit.MONTH),
        "this weekend": in_cycle(times.WEEKEND, 0),
        "(this|the same) time [of year]|now": TODAY,
    },
)
rules.add("time", "<present> [,|in|of] <time> | <time> [,] [on] <present>", echoed)
rules.add("time", "<time> to the day", partial(echoed, TODAY))
rules.words(
    "time",
    {
        "today|[the] current (day|date)|just now|earlier today": TODAY,
        "yesterday|yday|[the] previous day": YESTERDAY,
        "tomorrow|tmrw": times.TOMORROW,
        "tonight": at_hours(TODAY, times.NIGHT),
        "last night": at_hours(YESTERDAY, times.NIGHT),
        "last evening": at_hours(YESTERDAY, times.EVENING),
        "[the] night before last": at_hours(relative(Unit.DAY, -2), times.NIGHT),
        "(on this (day|date)|(this day|today) in history)": times.ON_THIS_DAY,
        "([on] this (day|date)|today) (in (history|[the] past|(past|previous|earlier|other) years|years past)"
        "|over the years|every year|each year)": times.ON_THIS_DAY,
        "recently|lately|of late|these days|in recent days|not long ago": recent(13),
        "in recent weeks": recent(41),
        "in recent months": recent(182),
        "the other (day|night|evening|morning|afternoon)": recent(7, 1),
        "the other week": recent(28, 7),
        f"a [little] while {AGO}": recent(90, 7),
    },
)
rules.add("time", "this <hours>", partial(at_hours, TODAY))
rules.add("time", "<time> [in the|at] <hours> | the <hours> of <time>", at_hours)
rules.add("time", "(<_:count>|a few) (hour|hours|minute|minutes) ago", lambda: TODAY)

rules.add(
    "time",
    "[the] <offset> [calendar] <unit>",
    lambda offset, unit: relative(unit, offset) if unit > Unit.DAY else None,
)
rules.add("time", "past <unit>", lambda unit: relative(unit, -1))
rules.add("time", "[the|this] (coming|upcoming) <unit>", lambda unit: relative(unit, 1))
rules.add("time", "[the] <unit> before last", lambda unit: relative(unit, -2))
rules.add("time", "[the] <unit> after next", lambda unit: relative(unit, 2))
rules.add("time", "[the] <offset> <time> | <offset> <time:ambiguous_weekday> <_:pause>", in_cycle)
rules.add("time", "[the] <time> before last", partial(in_cycle, offset=-2))
rules.add("time", "[the] <time> after next", partial(in_cycle, offset=2))
rules.add(
    "time",
    "[this|the] past <inner:time> | <inner:weekday> (last <_:pause>|just gone)",
    partial(counted_from, turns=-1),
)
rules.add(
    "time",
    "[this|the] (coming|upcoming) <inner:time> | <inner:weekday> next <_:pause>",
    partial(counted_from, turns=1),
)
rules.add("time", f"<number> <weekdays> {AGO}", lambda number, weekdays: counted_from(weekdays, -number))

rules.add("time", f"<length> {AGO}", partial(shifted, direction=-1))
rules.add("time", "<length> (from now|hence|from <time:present>)", partial(shifted, direction=1))
rules.add("time", "[the] <unit> <direction> <time>", beside)
rules.add("time", "<length> <direction> <time>", shifted)


@rules.reads("time", "[the] <hours> <direction> <time>")
def _night_before(hours: tuple[int, int], direction: int, time: Time) -> Time | None:
    return at_hours(beside(Unit.DAY, direction, time), hours)


@rules.reads("time", "the [<ordinal>] <inner:time> <direction> <time>", "<inner:weekday> <direction> <time>")
def _weekday_beside(inner: Time, direction: int, time: Time, ordinal: int = 1) -> Time | None:
    return counted_from(inner, ordinal * direction, time)


rules.add("time", "[the|these|this] (past|last|previous|preceding) <length>", past)
rules.add("time", "(the|this) past <unit>", lambda unit: past(length(unit, 1)))
rules.add("time", "[the|this] (past|last) fortnight", lambda: past(length(Unit.WEEK, 2)))
rules.add("time", "[the] (past|last) (24|twenty four) hours", lambda: since(YESTERDAY))
rules.add("time", "[the] (next|coming) <length>", times.coming)
rules.add("time", "[the] <unit> [-] to [-] date", lambda unit: since(relative(unit)))
rules.add("time", "<offset> season", times.season)
rules.add("phrase", "(in|over|during|within|for) the last <unit>", lambda unit: past(length(unit, 1)))
