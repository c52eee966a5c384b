"""Warnings, the limits of a repeat, how the pieces of a time join, and answers to "when?"."""

from dataclasses import replace
from datetime import timedelta

from dateutil.relativedelta import relativedelta

from daystone.locales.en.when.future.clocks import ABOUT
from daystone.when.calendar import Unit, step
from daystone.when.chart_parser import Rules
from daystone.when.future.parts import ClockTime, Said, also, clock, corrected, merged, on_days, upcoming
from daystone.when.past.relations import shifted

rules = Rules()

rules.add("lapse", "<span>", lambda span: relativedelta(seconds=int(span.total_seconds())))
rules.add("lapse", "<length>", lambda length: length.most)
BEFORE = "(before|beforehand|earlier|early|in advance [of]|ahead [of [time]]|prior [to])"
rules.add("piece", f"<lapse> {BEFORE}", lambda lapse: Said(shift=-lapse))
rules.add("piece", "[on] the <unit> before", lambda unit: Said(shift=-step(unit)))
rules.add("piece", "[on] the <parts> before", lambda parts: Said(shift=-step(Unit.DAY), parts=parts))

rules.add(
    "piece",
    "(starting|beginning|from|as of) [on|from] <time> [on|onwards|onward]",
    lambda time: None if time.hours else Said(start=time),
)
rules.add("piece", "(until|till|til|through|up to|up until|ending [on]) <time>", lambda time: Said(end=time))
rules.add("piece", "from <start:time> (to|through) <end:time>", lambda start, end: Said(start=start, end=end))
rules.add("piece", "for the rest of <time:whole>", lambda time: Said(end=upcoming(time) or time))
rules.add("piece", "(for|over) [the next|the coming] <length>", lambda length: Said(lasting=length.most))
rules.add("piece", "(for|over) the (next|coming) <unit>", lambda unit: Said(lasting=step(unit)))
rules.add("piece", "[for] <number> times", lambda number: Said(count=number))
rules.add(
    "piece",
    "(except [for]|but [not]|apart from|excluding) [on|at] [the] (<days:week_days>|<days:habit>)",
    lambda days: Said(without=days),
)


@rules.reads("said", "<first:said> [,] <second:piece>")
def _then(first: Said, second: Said) -> Said | None:
    """ "At ten till six" is one time, unless something repeats between the two."""
    is_minutes = first.clocks in ((ClockTime(5),), (ClockTime(10),), (clock(20),)) and not first.step
    return None if is_minutes and second.last_clock else merged(first, second)


rules.add("said", "<piece>", lambda piece: piece)
rules.add("said", "<first:said> [,] and [again|then] <second:said>", also)
rules.add(
    "said",
    "<first:said> [,] and <bare> <said:repeat_piece>",
    lambda first, bare, said: also(first, replace(said, clocks=(bare,))),
)
rules.add("repeat_piece", "<piece>", lambda piece: piece if piece.repeat and piece.parts else None)
rules.words("sorry", {"no|sorry|wait|actually|i mean|or rather|make (it|that)|scratch that": True})
rules.add("sorry", "<_:sorry> [,|.] <_:sorry>", lambda: True)
rules.add("piece", "<_:sorry> [,] <said:piece>", corrected)
rules.add(
    "piece",
    "<_:sorry> [,] <bare> <_:pause>",
    lambda bare: corrected(Said(clocks=(bare,))) if bare.is_possible else None,
)


rules.add("next_span", "[the next] <span>", lambda span: span)
rules.words("next_span", {"the next hour": timedelta(hours=1)})


@rules.reads("said", "<said> [,] for <span:next_span>")
def _for_hours(said: Said, span: timedelta) -> Said | None:
    return replace(said, lasting=relativedelta(seconds=int(span.total_seconds()))) if said.step else None


@rules.reads("said", "<said> [,] (starting|beginning) <later:piece>")
def _starting_later(said: Said, later: Said) -> Said | None:
    later = replace(later, start=later.days[0], days=()) if later.days else later
    return merged(said, later) if said.repeats else None


@rules.reads("said", "<said> <bare> <_:pause>", "<bare> <said:evening_piece>")
def _with_bare_hour(said: Said, bare: ClockTime) -> Said | None:
    return (
        merged(said, Said(clocks=(bare,)))
        if bare.is_possible
        and (said.parts or said.repeat or not said.days or not said.days[0].cycle)
        and said.is_time
        else None
    )


rules.add("evening_piece", "<piece>", lambda piece: piece if piece.parts and piece.days else None)

TO = "[to|for|until|till|til|make it|make that]"
rules.add("answer", f"{TO} {ABOUT} <clocks>", lambda clocks: Said(clocks=clocks))
rules.add("answer", "[for] [another|an extra] <span> [more]", lambda span: Said(delay=span))
rules.add("answer", "for [another] <length>", lambda length: on_days(shifted(length, 1)))
rules.add(
    "answer",
    "[to|by] <lapse> (later|after that|on) | [back|later|on] by [another] <lapse> | (back|later) <lapse>",
    lambda lapse: Said(shift=lapse),
)
rules.add(
    "answer",
    "[to|by] <lapse> (earlier|sooner) | (forward|earlier|up) [by] <lapse>",
    lambda lapse: Said(shift=-lapse),
)
rules.add("answer", f"{TO} <said>", lambda said: said)
rules.add(
    "answer",
    f"{TO} <bare> [,] <said> | {TO} <said> [,] <bare>",
    lambda said, bare: merged(said, Said(clocks=(bare,))),
)
rules.add("answer", f"{TO} [the] <parts>", lambda parts: Said(parts=parts))
rules.add("answer", f"{TO} <time>", lambda time: on_days(time))
rules.add("answer", "[another] <length>", lambda length: on_days(shifted(length, 1)))
