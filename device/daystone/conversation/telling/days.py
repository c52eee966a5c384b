"""Answers to questions about time alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from daystone.base.days import Days, When
from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line, Lines
from daystone.conversation.telling.quotes import (
    Retelling,
    dated,
    distance,
    each_dated,
    quoted,
    through_period,
)
from daystone.diary.entry import Entry, Quote
from daystone.search.days import FoundDays

# A day that takes longer than this to read out is summed up.
DAY_SECONDS = 45
PERIOD_SECONDS = 50
_ANNIVERSARY_SECONDS = 20
_MOST_AFTERWARDS = 2
_FESTIVAL_DAYS = 3


def tell_days(request: Request, when: When) -> Reply:
    if when.every_year:
        return _anniversaries(request, when)
    when = replace(when, days=request.diary.search.days.up_to(request.said.moment, when.days, request.scope))
    found = request.diary.search.days.look_up(when, request.scope)
    afterwards = found.afterwards[:_MOST_AFTERWARDS]
    if not found.count and not afterwards:
        return _empty(request, when)
    looking_back = each_dated(request, afterwards, "looking-back")
    quotes, lines = _day(request, found, when) if len(found.days) == 1 else _period(request, found)
    return request.answer(
        chain(_how_far_off(request, when.days, found.days), lines, looking_back),
        [*quotes, *afterwards],
        told_days=found.days,
    )


def tell_each(request: Request, whens: Sequence[When]) -> Reply:
    replies = [tell_days(request, when) for when in whens]
    lines = chain.from_iterable(reply.lines for reply in replies)
    return replace(
        replies[-1], lines=Lines(lines), quotes=[quote for reply in replies for quote in reply.quotes]
    )


def _empty(request: Request, when: When) -> Reply:
    """People mean the days around a festival too, so the nearest of them is offered."""
    empty = "empty-around" if when.approximate and len(when.days) == 1 else "empty-period"
    lines = [request.line(empty, period=request.in_period(when.days))]
    near = (
        request.diary.entries.nearest(when.days.first, _FESTIVAL_DAYS, request.scope)
        if when.festival
        else None
    )
    if near is None:
        return request.answer(lines, told_days=when.days)
    offered = partial(tell_days, when=When(0, 0, Days(near, near), "day"))
    return request.answer(
        [*lines, request.line("offer-closest")], told_days=when.days, asking=Asking(offered)
    )


def tell_end_of_diary(request: Request) -> Reply:
    entries = request.diary.entries
    entry = entries.first(request.scope) if request.question.kind == "first" else entries.last(request.scope)
    if entry is None:
        return request.answer_with("empty-diary")
    return read_out(request, [entry])


def read_out(request: Request, entries: Sequence[Entry]) -> Reply:
    quotes, lines = tell_entries(request, entries)
    return request.answer(lines, quotes)


def tell_entries(request: Request, entries: Sequence[Entry]) -> tuple[list[Quote], Iterator[Line]]:
    """Entries of one day: whole if they are short enough, and otherwise in brief."""
    quotes = request.diary.recaps.highlights.of_entries(entries, request.scope, DAY_SECONDS)
    is_whole = {quote.text for quote in quotes} >= {entry.text for entry in entries}
    return quotes, _whole_day(request, quotes) if is_whole else _day_in_brief(request, quotes)


def _day(request: Request, found: FoundDays, when: When) -> tuple[list[Quote], Iterator[Line]]:
    day, scope = found.days.first, request.scope
    entries = request.diary.search.days.in_hours(day, when.hours, scope) if when.hours else []
    quotes, lines = tell_entries(request, entries or request.diary.entries.within(found.days, scope))
    return quotes, chain([request.line("whole-day")] if quotes and when.hours and not entries else [], lines)


def _whole_day(request: Request, quotes: list[Quote]) -> Iterator[Line]:
    for index, quote in enumerate(quotes):
        yield from (request.line("then"), quoted(request, quote)) if index else dated(request, quote)


def _day_in_brief(request: Request, quotes: list[Quote]) -> Iterator[Line]:
    if not quotes:
        return
    yield from dated(request, quotes[0])
    retelling = Retelling(request)
    if quotes[1:]:
        yield request.line("in-brief")
    yield from map(retelling.line, quotes[1:])
    yield request.line("there-is-more")
    yield from retelling.notices()


def _period(request: Request, found: FoundDays) -> tuple[list[Quote], Iterator[Line]]:
    quotes = request.diary.recaps.highlights.of_period(found.days, request.scope, PERIOD_SECONDS)
    if not quotes:
        return [], iter(())
    is_whole = len(quotes) == found.count and all(quote.text == quote.entry.text for quote in quotes)
    opening = request.line(
        "period" if is_whole else "period-in-part",
        period=request.in_period(found.days),
        entries=request.amount(found.count, "entry"),
    )
    return quotes, chain([opening], through_period(request, quotes, found.days))


def _anniversaries(request: Request, when: When) -> Reply:
    diary, scope = request.diary, request.scope
    years = [
        diary.recaps.highlights.of_period(days, scope, _ANNIVERSARY_SECONDS)
        for days in diary.search.days.anniversaries(when, scope)
    ]
    if not any(years):
        return request.answer_with("empty-on-this-day")
    lines = (line for quotes in years for line in _whole_day(request, quotes))
    return request.answer(lines, [quote for quotes in years for quote in quotes])


def _how_far_off(request: Request, asked: Days, told: Days) -> list[Line]:
    if asked == told:
        return []
    earlier, later = sorted((asked.first, told.first))
    name = "nearest-before" if told.first < asked.first else "nearest-after"
    return [request.line(name, distance=distance(request, earlier, later))]
