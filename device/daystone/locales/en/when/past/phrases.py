"""Whole phrases: ranges, and a time with the small words that tie it into a sentence."""

from daystone.locales.en.when.past.dates import TO
from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.past.nested import within
from daystone.when.past.relations import between, since
from daystone.when.past.times import TODAY, Time, day_of_month, doubted, roughly, trusted

rules = Rules()

rules.add("bound", "<time>")
rules.words("bound", {"now|date|the present": TODAY})

rules.add("range", f"(from|since|starting [from]) <start:time> [up] {TO} <end:bound>", between)
rules.add("range", "between <start:time> (and|to|-) <end:bound>", between)


@rules.reads("range", f"<start:time> {TO} <end:bound>")
def _bare_range(start: Time, end: Time) -> Time:
    both_amounts = start.doubtful and end.doubtful and start.size is not Unit.MONTH
    return doubted(between(start, end)) if both_amounts else between(start, end)


rules.add("range", "[ever] since <time> | from <time> (on|onward|onwards) <_:pause>", since)
rules.add("range", "so far <time> | <time> so far", since)
rules.add("range", "<inner:range> [,] [of|in] <outer:time> | <outer:time> [,] <inner:range>", within)


@rules.reads("phrase", "[back] in <time>")
def _in(time: Time) -> Time:
    """ "In the second" and "in 3-4" name no day."""
    return time if time.size is Unit.DAY else trusted(time)


@rules.reads("phrase", "[back] (on|at) <time>", "on <time:ambiguous_weekday> <_:pause>")
def _on(time: Time) -> Time:
    """ "On April" and "at 1900" name no month or year."""
    return trusted(time) if time.size is Unit.DAY else time


@rules.reads("phrase", "on [the] <small> <_:pause>")
def _on_bare_number(small: int) -> Time | None:
    return doubted(day_of_month(small)) if 1 <= small <= 31 else None


@rules.reads("phrase", "over <time>")
def _over(time: Time) -> Time:
    """ "Over 2000" is an amount."""
    return time if time.size is Unit.YEAR else trusted(time)


@rules.reads("phrase", "(around|about|roughly|approximately|almost|nearly) <time>")
def _around(time: Time) -> Time | None:
    return roughly(time) if time.stands_for else None


rules.add(
    "phrase",
    "around <time>",
    lambda time: None if time.doubtful and time.size is Unit.YEAR else roughly(time),
)
rules.add(
    "phrase", "(sometime|some time) [in|on|around] <time> | (during|throughout|within|all of) <time>", trusted
)
rules.add("phrase", "(in|on|during|over) <time:range>", trusted)
rules.add("phrase", "[exactly] <time> | <time:phrase> ' s | <time:range>")
rules.add(
    "phrase",
    "for <time>",
    lambda time: time if time.size > Unit.DAY and not time.cycle and not time.doubtful else None,
)
