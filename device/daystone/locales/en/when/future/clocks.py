"""Times of day, and spans of hours and minutes."""

from datetime import timedelta

from daystone.when.chart_parser import Rules
from daystone.when.future import due_time
from daystone.when.future.due_time import (
    AFTERNOON,
    EVENING,
    MORNING,
    NIGHT,
    NOON,
    ClockTime,
    DayPart,
    DueTime,
    clock,
    span,
)

ABOUT = "[about|around|roughly|approximately|exactly|like|say]"
FROM_NOW = "[[' s|'] time|from now|or so]"
O_CLOCK = "(o ' clock|oclock|o clock)"
_HOURS = "one two three four five six seven eight nine ten eleven twelve"

rules = Rules()

rules.words(
    "seconds_in", {"second|seconds|sec|secs": 1, "minute|minutes|min|mins": 60, "hour|hours|hr|hrs|h": 3600}
)
rules.add("span", "<count> [more|-] <seconds:seconds_in>", span)
rules.add(
    "span", "<count> <seconds:seconds_in> and a half", lambda count, seconds: span(count + 0.5, seconds)
)
rules.words(
    "span",
    {
        "half [of] an hour|[a] half [-] hour": timedelta(minutes=30),
        "[a] quarter [of an] hour": timedelta(minutes=15),
        "three quarters of an hour": timedelta(minutes=45),
        "hour and a half": timedelta(minutes=90),
        "half a minute": timedelta(seconds=30),
    },
)
rules.add("span", "<larger:span> [,] [and] <smaller:span>", due_time.both_spans)
rules.add(
    "span",
    "<count> (hour|hours) [and] <minute> <_:pause>",
    lambda count, minute: span(60 * count + minute, 60),
)

rules.words(
    "part",
    {
        "morning": MORNING,
        "afternoon": AFTERNOON,
        "evening": EVENING,
        "night": NIGHT,
        "lunchtime|lunch time": NOON,
    },
)
rules.series("day_parts", "part", "(,|and [every|in the|at]|, and)")
rules.words(
    "plural_parts",
    {"mornings": (MORNING,), "afternoons": (AFTERNOON,), "evenings": (EVENING,), "nights": (NIGHT,)},
)
rules.words("half_day", {"am|a . m [.]|a m": 0, "pm|p . m [.]|p m": 12})

rules.add("hour", "<number:small>")
rules.add("hour", "<number:spelled>", lambda number: number if number <= 24 else None)
rules.add("minute", "<short_year>")
rules.add("minute", "<number:two_figures> | (oh|o|zero) <number:ones>")
rules.add("minutes_off", "<number> [minutes|minute|mins]", lambda number: number if 0 < number < 60 else None)
rules.words("minutes_off", {"[a] quarter": 15, "half": 30})


rules.add("reading", "<digits> (:|.) <minute:short_year> [: 00]", due_time.in_digits)


@rules.reads("reading", "<minutes_off> (to|till|til|before) <hour>")
def _to_the_hour(minutes_off: int, hour: int) -> ClockTime | None:
    """ "Nine to five" is a working day."""
    return clock(hour, -minutes_off) if minutes_off % 5 == 0 and minutes_off < 30 else None


rules.add(
    "reading",
    "<number> (minutes|minute) (to|before) <hour>",
    lambda number, hour: clock(hour, -number) if number < 60 else None,
)
rules.add("reading", "<minute:minutes_off> (past|after) <hour>", clock)
rules.add("reading", "half <hour>", lambda hour: clock(hour, 30))
rules.add("reading", "<hour> [-] <minute>", lambda hour, minute: clock(hour, minute) if hour <= 24 else None)
rules.add("bare", "<reading>")
rules.add("bare", "<hour> [ish|- ish]", clock)
rules.words("clock", {f"{name}ish": clock(hour) for hour, name in enumerate(_HOURS.split(), 1)})
rules.add("bare", "[oh|zero] <hour> hundred [hours]", lambda hour: clock(hour)._replace(settled=True))


@rules.reads("bare", "<digits> [hours]")
def _run_together(digits: str) -> ClockTime | None:
    """A recogniser may write "seven thirty" as 730."""
    return due_time.in_digits(digits[:-2], int(digits[-2:])) if len(digits) in (3, 4) else None


@rules.reads("clock", f"<bare> [{O_CLOCK}] <half_day>")
def _with_half(bare: ClockTime, half_day: int) -> ClockTime:
    if bare.hour > 12:
        return bare if half_day else due_time.NO_SUCH_CLOCK
    return ClockTime(bare.hour % 12 + half_day, bare.minute, True)


rules.add("clock", f"<bare> [{O_CLOCK}] (in the|at) <part>", due_time.in_part)
rules.add("clock", f"<bare> {O_CLOCK}")
rules.words("named_hour", {"[12|twelve] (noon|midday|mid - day)": 12, "[12|twelve] midnight": 24})
rules.add(
    "clock",
    "[<minute:minutes_off> (past|after)] <named_hour>",
    lambda named_hour, minute=0: ClockTime(named_hour, minute, True),
)
rules.add(
    "clock",
    "<minutes_off> to <named_hour>",
    lambda minutes_off, named_hour: ClockTime(named_hour, -minutes_off, True),
)
rules.words(
    "clock", {"[the] end of [the] (day|work day|working day)|close of business": ClockTime(17, 0, True)}
)

rules.add("any_clock", "(<clock>|<clock:bare>) [sharp|exactly|on the dot]")
rules.add("clocks", "<any_clock>", lambda any_clock: (any_clock,))


@rules.reads("clocks", "<clocks> (,|[,] and [again|then]) [at] <any_clock>")
def _another(clocks: tuple[ClockTime, ...], any_clock: ClockTime) -> tuple[ClockTime, ...] | None:
    """In "at eight and eight" the second is the later one."""
    last = clocks[-1]
    if not any_clock.settled and not last.settled and any_clock[:2] == last[:2]:
        return (*clocks[:-1], last.during(MORNING), any_clock.during(AFTERNOON))
    return (*clocks, any_clock) if any_clock.is_possible else None


rules.add(
    "piece", f"(at|@|<_:aim>) {ABOUT} <clocks> | (around|say|let ' s say|when it (' s|is)) <clocks>", DueTime
)
rules.add(
    "piece",
    "at <minutes_off> of <hour>",
    lambda minutes_off, hour: (at := _to_the_hour(minutes_off, hour)) and DueTime(clocks=(at,)),
)
rules.add("piece", "[by] <clock> [sharp] | by <clock:bare> <_:pause>", lambda clock: DueTime(clocks=(clock,)))
rules.add("piece", "<clock> and <other:clock>", lambda clock, other: DueTime(clocks=(clock, other)))
rules.add(
    "piece",
    "<reading>",
    lambda reading: DueTime(clocks=(reading,), doubtful=True) if reading.is_possible else None,
)
rules.add("piece", "[early|later] (in the|at) <day_parts>", DueTime)
rules.add(
    "piece", "before <any_clock> <_:pause>", lambda any_clock: DueTime(clocks=(any_clock,), doubtful=True)
)
rules.add(
    "piece",
    "in <number> <_:pause>",
    lambda number: DueTime(delay=span(number, 60), doubtful=True) if 4 < number < 100 else None,
)
# Doubtful, since in "take the pills after dinner" it is part of the thing.
rules.add("piece", "<habit_hour>", lambda habit_hour: DueTime(day_parts=(habit_hour,), doubtful=True))
rules.words(
    "habit_hour",
    {
        "(at|before) breakfast [time]": DayPart(8, 0),
        "after breakfast": MORNING,
        "(at|before) lunch": NOON,
        "after lunch": DayPart(13, 12),
        "[at] (teatime|tea time)": DayPart(17, 12),
        "after work|(at|before) (dinner|supper) [time]|[at] dinnertime": DayPart(18, 12),
        "after (dinner|supper)": EVENING,
        "at (bedtime|bed time)|before (bed|bedtime)|last thing [at night]": DayPart(22, 17),
    },
)
rules.words("piece", {"first thing [in the morning]": DueTime(day_parts=(MORNING,))})

rules.add("piece", f"(in|after|within|<_:aim>) {ABOUT} [another] <delay:span> {FROM_NOW}", DueTime)
rules.add("piece", "<delay:span> from now", DueTime)
rules.add("piece", "in <length> [,] [and] <span>", due_time.after_days_and_hours)
rules.add("loose", "<span>", lambda span: DueTime(delay=span, doubtful=True))
rules.add("step", "(every|each) <span>")
rules.add(
    "step",
    "(every|each|once (a|an|every)) <seconds_in>",
    lambda seconds_in: span(1, seconds_in) if seconds_in > 1 else None,
)
rules.words(
    "step", {"hourly": timedelta(hours=1), "every other hour|every couple of hours": timedelta(hours=2)}
)
rules.add("piece", "<step>", DueTime)
rules.add("piece", "<step> on the hour", lambda step: DueTime(step=step, on_the_hour=True))
rules.add(
    "piece",
    "(from|between) <first:any_clock> (to|until|till|and|-|through) <last:any_clock>",
    lambda first, last: DueTime(clocks=(first,), last_clock=last, doubtful=True),
)
rules.add("piece", "(until|till|til|up to) <last_clock:any_clock>", DueTime)
rules.add(
    "piece",
    "(starting|beginning) [at|from] <any_clock> | from <any_clock:clock>",
    lambda any_clock: DueTime(clocks=(any_clock,)),
)
