"""Warnings, the limits of a repeat, how the pieces of a time join, and answers to "when?"."""

from dataclasses import replace
from datetime import timedelta

from daystone.locales.en.when.future.clocks import ABOUT
from daystone.when.calendar import Unit, step
from daystone.when.chart_parser import Rules
from daystone.when.future import due_time
from daystone.when.future.due_time import ClockTime, DueTime, also, clock, corrected, merged, on_days
from daystone.when.past.relations import shifted

rules = Rules()

rules.add("lapse", "<span>", due_time.as_lapse)
rules.add("lapse", "<length>", lambda length: length.most)
BEFORE = "(before|beforehand|earlier|early|in advance [of]|ahead [of [time]]|prior [to])"
rules.add("piece", f"<lapse> {BEFORE}", lambda lapse: DueTime(shift=-lapse))
rules.add("piece", "[on] the <unit> before", lambda unit: DueTime(shift=-step(unit)))
rules.add(
    "piece",
    "[on] the <day_parts> before",
    lambda day_parts: DueTime(shift=-step(Unit.DAY), day_parts=day_parts),
)

rules.add(
    "piece",
    "(starting|beginning|from|as of) [on|from] <time> [on|onwards|onward]",
    lambda time: None if time.hours else DueTime(start=time),
)
rules.add("piece", "(until|till|til|through|up to|up until|ending [on]) <end:time>", DueTime)
rules.add("piece", "from <start:time> (to|through) <end:time>", DueTime)
rules.add("piece", "for the rest of <time:whole>", lambda time: DueTime(end=due_time.upcoming(time) or time))
rules.add("piece", "(for|over) [the next|the coming] <length>", lambda length: DueTime(lasting=length.most))
rules.add("piece", "(for|over) the (next|coming) <unit>", lambda unit: DueTime(lasting=step(unit)))
rules.add("piece", "[for] <count:number> times", DueTime)
rules.add(
    "piece",
    "(except [for]|but [not]|apart from|excluding) [on|at] [the] (<without:week_days>|<without:habit>)",
    DueTime,
)


@rules.reads("said", "<first:said> [,] <second:piece>")
def _then(first: DueTime, second: DueTime) -> DueTime | None:
    """ "At ten till six" is one time, unless something repeats between the two."""
    is_minutes = first.clocks in ((ClockTime(5),), (ClockTime(10),), (clock(20),)) and not first.step
    return None if is_minutes and second.last_clock else merged(first, second)


rules.add("said", "<piece>")
rules.add("said", "<first:said> [,] and [again|then] <second:said>", also)
rules.add(
    "said",
    "<first:said> [,] and <bare> <said:repeat_piece>",
    lambda first, bare, said: also(first, replace(said, clocks=(bare,))),
)
rules.add("repeat_piece", "<piece>", lambda piece: piece if piece.repeat and piece.day_parts else None)
rules.words("sorry", {"no|sorry|wait|actually|i mean|or rather|make (it|that)|scratch that": True})
rules.add("sorry", "<_:sorry> [,|.] <_:sorry>", lambda: True)
rules.add("piece", "<_:sorry> [,] <said:piece>", corrected)
rules.add(
    "piece",
    "<_:sorry> [,] <bare> <_:pause>",
    lambda bare: corrected(DueTime(clocks=(bare,))) if bare.is_possible else None,
)


rules.add("next_span", "[the next] <span>")
rules.words("next_span", {"the next hour": timedelta(hours=1)})


@rules.reads("said", "<said> [,] for <span:next_span>")
def _for_hours(said: DueTime, span: timedelta) -> DueTime | None:
    return replace(said, lasting=due_time.as_lapse(span)) if said.step else None


@rules.reads("said", "<said> [,] (starting|beginning) <later:piece>")
def _starting_later(said: DueTime, later: DueTime) -> DueTime | None:
    later = replace(later, start=later.days[0], days=()) if later.days else later
    return merged(said, later) if said.repeats else None


@rules.reads("said", "<said> <bare> <_:pause>", "<bare> <said:evening_piece>")
def _with_bare_hour(said: DueTime, bare: ClockTime) -> DueTime | None:
    takes_hour = said.day_parts or said.repeat or not said.days or not said.days[0].cycle
    return merged(said, DueTime(clocks=(bare,))) if bare.is_possible and takes_hour and said.is_time else None


rules.add("evening_piece", "<piece>", lambda piece: piece if piece.day_parts and piece.days else None)

TO = "[to|for|until|till|til|make it|make that]"
rules.add("answer", f"{TO} {ABOUT} <clocks>", DueTime)
rules.add("answer", "[for] [another|an extra] <delay:span> [more]", DueTime)
rules.add("answer", "for [another] <length>", lambda length: on_days(shifted(length, 1)))
rules.add("answer", "[to|by] <shift:lapse> (later|after that|on)", DueTime)
rules.add("answer", "([back|later|on] by [another]|back|later) <shift:lapse>", DueTime)
rules.add(
    "answer",
    "[to|by] <lapse> (earlier|sooner) | (forward|earlier|up) [by] <lapse>",
    lambda lapse: DueTime(shift=-lapse),
)
rules.add("answer", f"{TO} <said>")
rules.add(
    "answer",
    f"{TO} <bare> [,] <said> | {TO} <said> [,] <bare>",
    lambda said, bare: merged(said, DueTime(clocks=(bare,))),
)
rules.add("answer", f"{TO} [the] <day_parts>", DueTime)
rules.add("answer", f"{TO} <time>", lambda time: on_days(time))
rules.add("answer", "[another] <length>", lambda length: on_days(shifted(length, 1)))
