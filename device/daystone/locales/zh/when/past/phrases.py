"""Whole phrases: ranges, and a time with the small words that tie it into a sentence."""

from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.chinese_calendar import until_lunar_day
from daystone.when.past.nested import day_in, within
from daystone.when.past.relations import between, since
from daystone.when.past.times import (
    TODAY,
    Time,
    day_of_month,
    doubted,
    months,
    numbered_year,
    roughly,
    trusted,
)

TO = "([一直]到|直到|至|-|--|–|—|——|~)"

rules = Rules()

rules.add("bound", "<time>")
rules.words("bound", {"现在|目前|今|如今": TODAY})


@rules.reads(
    "range", f"<start:time>[起|开始]{TO}<end:bound>[为止|止]", "<start:time>(和|与|跟)<end:bound>之间"
)
def _range(start: Time, end: Time) -> Time:
    is_amounts = start.doubtful and end.doubtful and start.size is not Unit.DAY
    return doubted(between(start, end)) if is_amounts else between(start, end)


@rules.reads("range", f"[<outer:time>[的]]<first:number>{TO}<last:month>")
def _months_sharing_a_marker(first: int, last: int, outer: Time | None = None) -> Time | None:
    if not 1 <= first <= 12:
        return None
    start = within(months(first), outer) if outer else months(first)
    return start and between(start, months(last))


@rules.reads("range", f"[<time>[的]]<first:number>{TO}<last:day>")
def _days_sharing_a_marker(first: int, last: int, time: Time | None = None) -> Time | None:
    if not 1 <= first < last:
        return None
    start = day_in(first, time) if time else day_of_month(first)
    return start and between(start, day_of_month(last))


@rules.reads("range", f"[<outer:time>[的]][第]<first:number>{TO}<end:quarter>")
def _quarters_sharing_a_marker(first: int, end: Time, outer: Time | None = None) -> Time | None:
    if not 1 <= first < 4:
        return None
    span = between(months(3 * first - 2, 3), end)
    return within(span, outer) if outer else span


@rules.reads("range", "<start:time>(到|至)<end:day_of_week><_:pause>")
def _weekdays_sharing_a_marker(start: Time, end: Time) -> Time | None:
    return between(start, end) if start.size is Unit.DAY and start.cycle in (None, Unit.WEEK) else None


@rules.reads("range", f"(<year>|<year:short_year>){TO}<end:named_year>")
def _years_sharing_a_marker(year: int, end: Time) -> Time:
    span = between(numbered_year(year), end)
    return doubted(span) if end.doubtful else span


@rules.reads("range", f"<start:time>{TO}<day:lunar_day>", f"<start:lunar>{TO}<day:any_day>")
def _lunar_days(start: Time, day: int) -> Time | None:
    return until_lunar_day(start, day) if start.size is Unit.DAY and day <= 30 else None


rules.add("range", "<time>(以来|迄今|到目前为止)|(从|自|自从)<time>(起|开始|以后|之后)|自从<time>", since)
rules.add("range", "<outer:time>[的]从<inner:range>", within)
rules.add("timing", "<time>|[从|自|自从]<time:range>[之间|间]")
rules.add(
    "timing",
    "[大概|大约|差不多]<time>(左右|前后)|(大概|大约|差不多)<time>",
    lambda time: time if time.doubtful else roughly(time),
)
rules.add("timing", "整整<time>")

rules.add("phrase", "[在|于]<time:timing>[时|里|内|全年|一整年|一整天]")
rules.add(
    "phrase",
    "[在|于]<time:timing>([的]时候|那[一]天|当天|这天|那[一]年|那会[儿]|期间|那几天|那段时间)",
    trusted,
)
