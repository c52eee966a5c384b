"""Days to come, and repeats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from daystone.locales.en.when.future.clocks import ABOUT, FROM_NOW
from daystone.locales.en.when.past import context
from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.chinese_calendar import lunar_date
from daystone.when.future import due_time
from daystone.when.future.due_time import DayPart, DueTime, Repeat, each, each_of, merged, on_days, upcoming
from daystone.when.past import times
from daystone.when.past.nested import MIDDLE, nth_weekday
from daystone.when.past.relations import between, shifted
from daystone.when.past.times import TODAY, Length, Time, day_of_month, doubted, every, trusted

EVERY = "(every|each)"
WORKING_DAY = "(working day|business day|weekday)"
MONTH = every(Unit.MONTH)

_PAUSES = frozenset(["every", "each", "remind", "wake", "set", "starting", "except", "can", "could", "of"])
# In "put the oven on tomorrow", "on" belongs to the oven.
_NEED_NO_PREPOSITION = frozenset(["today", "tonight", "tomorrow", "this", "next", "every", "each"])
_AIMED = frozenset(["alarm", "timer", "reminder", "clock", "me", "up", ","])

rules = Rules()


def read_token(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int, object]]:
    token = tokens[at]
    yield from context.read_token(tokens, at)
    if token in _PAUSES or token in _NEED_NO_PREPOSITION:
        yield "pause", at, True
    if token in ("on", "in") and (at == 0 or tokens[at + 1] not in _NEED_NO_PREPOSITION):
        yield token, at + 1, True
    # "An alarm for six", but "a table for six".
    if token == "for" and at and tokens[at - 1] in _AIMED:
        yield "aim", at + 1, True


# These come before the diary's own readings of the same words, which look back.
rules.add("time", "this <time>", upcoming)
rules.add("time", "[the] <side> of <time:whole> | <side> of <time:any_period>", due_time.edge_day)
rules.add("any_period", "<unit>", lambda unit: every(unit) if unit > Unit.DAY else None)
rules.add("time", "mid [-] <time>", partial(due_time.edge_day, side=MIDDLE))
rules.add("time", f"[the] <place> {WORKING_DAY} (of|in) <time:whole>", due_time.working_day)
rules.add("time", f"(in|after) {ABOUT} [another] <length> {FROM_NOW}", partial(shifted, direction=1))
rules.add("time", "later today", lambda: TODAY)
rules.add("time", "(this|next) [coming] <_:weekday> [,] <day:nth_day> <_:pause>", day_of_month)
rules.add(
    "time",
    "(this|next) [coming] <_:weekday> [,] <date> | (today|tomorrow) [,] <date>",
    lambda date: None if date.doubtful else date,
)
rules.add("time", "<time> , <date>", lambda time, date: date if time.festival and not date.doubtful else None)
rules.add("time", "tomorrow [,] (<_:weekday>|<_:nth_day>) <_:pause>", lambda: times.TOMORROW)


@rules.reads("time", "<length> (on|from) <time> | <length> <time:present>", "<time:weekday> <length:week_on>")
def _a_week_on_friday(length: Length, time: Time) -> Time | None:
    return shifted(length, 1, upcoming(time, 1) or time) if length.unit is Unit.WEEK else None


rules.words("week_on", {"week": times.length(Unit.WEEK, 1), "fortnight": times.length(Unit.WEEK, 2)})
rules.add(
    "time",
    "[the] <day:ordinal> [day] of the <month:ordinal> (lunar month|month (of|in) the lunar calendar)"
    "| lunar <month> <day> | <day> [of] lunar <month>"
    "| (<month> <day>|<day> [of] <month>) (in|on|by|of) the (lunar|chinese) calendar",
    lunar_date,
)
# So that it is refused, and not left out.
rules.add("time", "<month> [the] <day:no_day> | [the] <day:no_day> [of] <month>", times.month_and_day)
rules.add("no_day", "<day:ordinal> | <day:small> <_:pause>", lambda day: day if 31 < day < 40 else None)

rules.add("in_month", "[the] <day:ordinal> [day]", day_of_month)
rules.add("in_month", "[the] <place> day | the <place>", due_time.month_day)
rules.add("in_month", f"[the] <place> {WORKING_DAY}", partial(due_time.working_day, time=MONTH))
rules.add("in_month", "[the] <side>", partial(due_time.edge_day, MONTH))
rules.series("month_days", "in_month", "(,|[,] and)")
rules.add("places", "[the] <place>", lambda place: (place,))
rules.add("places", "<places> (,|and) [the] <place>", lambda places, place: (*places, place))


@rules.reads("month_days", "<places> <weekday>")
def _nth_weekdays(places: tuple[int, ...], weekday: Time) -> tuple[Time | None, ...] | None:
    is_in_month = all(0 < abs(place) < 6 for place in places)
    return tuple(nth_weekday(place, weekday, MONTH) for place in places) if is_in_month else None


rules.words(
    "week_days",
    {"weekday|week day|work day|workday|working day|business day|weeknight": (times.WORKING_WEEK,)},
)
rules.words("week_days", {"weekend [day]": (times.WEEKEND,)})
rules.add(
    "week_days",
    "<first:weekday> (to|through|thru|till|until|-) <last:weekday>",
    lambda first, last: (between(first, last),),
)
rules.series("week_days", "weekday", "[,|[,] and [on|every]|&]")
rules.words("habit", {"weekdays|week days|workdays|work days|working days|weeknights": (times.WORKING_WEEK,)})
rules.series("habit", "weekdays", "[,|[,] and [on]|&]")

rules.words("other", {"other|second|2 nd|alternate": 2, "third|3 rd": 3, "fourth|4 th": 4})
rules.add("repeat", f"{EVERY} [single|<interval:other>] <unit> | once (a|per|every) <unit>", each)
rules.add("repeat", f"[once] {EVERY} <interval:count> <unit:units>", each)
rules.add("repeat", "[on] alternate <unit:units>", partial(each, interval=2))
rules.words(
    "repeat",
    {
        "daily|everyday": each(Unit.DAY),
        "weekly": each(Unit.WEEK),
        f"fortnightly|biweekly|{EVERY} fortnight|once a fortnight": each(Unit.WEEK, 2),
        "monthly": each(Unit.MONTH),
        "quarterly": each(Unit.QUARTER),
        "yearly|annually": each(Unit.YEAR),
        "nightly": DueTime(repeat=Repeat(Unit.DAY), day_parts=(due_time.NIGHT,)),
    },
)
rules.add("often", "<number> times")
rules.words("often", {"twice": 2})
rules.add(
    "repeat",
    "<often> (a|per|each|every) <unit> | <often> daily",
    lambda often, unit=Unit.DAY: DueTime(repeat=Repeat(unit, times=often)),
)
rules.add("repeat", f"[on] {EVERY} <days:month_days> (of|in) (the|every|each|a) month", each_of)
rules.add("repeat", f"[on] {EVERY} [<interval:other>] <days:week_days> | [on] <days:habit>", each_of)
rules.add("repeat", "[on] alternate <days:habit>", partial(each_of, interval=2))
rules.add("repeat", f"[on] {EVERY} <time>", lambda time: each_of((time,)))
rules.add("repeat", f"[on] {EVERY} <days:month_days> <_:pause>", each_of)


@rules.reads("repeat", f"on the <ordinal> [and [the] <other:ordinal>] [day] of {EVERY} lunar month")
def _each_lunar_month(ordinal: int, other: int = 0) -> DueTime | None:
    days = (ordinal, other or ordinal)
    return DueTime(repeat=Repeat(Unit.MONTH, lunar_days=days)) if max(days) <= 30 else None


def _with_parts(said: DueTime, day_parts: tuple[DayPart, ...]) -> DueTime | None:
    return merged(said, DueTime(day_parts=day_parts))


rules.add("piece", "[on|at] <month_days> (of|in) <repeat>", due_time.each_month_on)
rules.add("piece", "<repeat> [,] (on|at) <month_days> <_:pause>", due_time.each_month_on)
rules.add("piece", "<repeat>")
rules.add("piece", "<said:repeat> <day_parts> | <said:dated> <day_parts>", _with_parts)
rules.add(
    "piece",
    f"{EVERY} [<other>] <day_parts>",
    lambda day_parts, other=1: DueTime(repeat=Repeat(Unit.DAY, other), day_parts=day_parts),
)
rules.add(
    "piece",
    "[on] <days:week_days> <day_parts:plural_parts>",
    lambda days, day_parts: replace(each_of(days) or DueTime(), day_parts=day_parts),
)
rules.add(
    "piece",
    "[in the] <day_parts:plural_parts>",
    lambda day_parts: DueTime(repeat=Repeat(Unit.DAY), day_parts=day_parts, doubtful=True),
)
rules.add("piece", "[later|early] this <part>", lambda part: DueTime(days=(TODAY,), day_parts=(part,)))
rules.add("piece", "[later|<_:aim>] tonight", lambda: DueTime(days=(TODAY,), day_parts=(due_time.NIGHT,)))
rules.words("piece", {"[at] ([the] same|this) time": DueTime(same_hour=True)})
rules.add("piece", "[on|in] the <day_parts> of <said:dated>", _with_parts)


@rules.reads("dated", "<time>")
def _bare_day(time: Time) -> DueTime | None:
    """ "May" alone is a name, and "Christmas" may be the thing itself."""
    if time.hours or (time.doubtful and time.size > Unit.DAY):
        return None
    return on_days(doubted(time) if time.festival else time)


@rules.reads("dated", "(<_:on>|by|<_:aim>) <time>")
def _on_a_day(time: Time) -> DueTime | None:
    return None if time.hours or (time.doubtful and time.size > Unit.DAY) else on_days(trusted(time))


@rules.reads("dated", "(at|over|during|around) <time>", "(sometime|some time) [in|on] <time>")
def _at_a_time(time: Time) -> DueTime | None:
    return None if time.hours or time.doubtful else on_days(time)


rules.add("dated", "<_:in> <time>", lambda time: on_days(trusted(time)) if time.size > Unit.WEEK else None)
rules.add("dated", "[on] <days:week_days>", lambda days: on_days(*days) if len(days) > 1 else None)
rules.add("dated", "on <days:month_days> <_:pause>", lambda days: on_days(*days))
rules.add("dated", "on [the] <small> <_:pause>", lambda small: on_days(day_of_month(small)))
rules.add(
    "piece",
    "[from|on] <first:weekday> (to|through|thru|-) <last:weekday>",
    lambda first, last: each_of((between(first, last),)),
)
rules.add("piece", "<dated>")
rules.add("piece", "<time>", lambda time: on_days(time) if time.hours else None)
