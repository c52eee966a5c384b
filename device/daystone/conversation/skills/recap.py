"""The recap of a week, a month or any named period, and a year in review."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import chain, groupby

from daystone.base.days import Days
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.skill import RECAP, Kind, Skill
from daystone.conversation.telling.quotes import dated, each_dated, gist, quoted, through_period
from daystone.conversation.telling.surveys import best_month_line, mood_lines, people_line, topics_line
from daystone.diary.entry import Quote
from daystone.search.periods import years_earlier
from daystone.search.widening import in_context

_YEAR_AGO_SECONDS, _MOST_NOTES = 9, 5
_LONGEST_WITH_YEAR_AGO_DAYS = 31


def recap(request: Request) -> Reply:
    return recap_of(request, request.question.period(request.today))


def recap_of(request: Request, days: Days) -> Reply:
    """A guest gets the quotes alone."""
    diary, scope, period = request.diary, request.scope.tactful(), request.in_period(days)
    if scope.is_owners:
        diary.insight.reader.hurry(days)
    quotes = diary.recaps.periods.of(days, scope)
    if not quotes:
        is_set_aside = diary.entries.outline(days, request.scope)
        empty = (
            "not-yet" if days.first > request.today else "all-set-aside" if is_set_aside else "empty-period"
        )
        return request.reply("recap", [request.line(empty, period=period)], days=days, told_days=days)
    count = request.amount(len(diary.entries.outline(days, scope)), "entry")
    notes = diary.tags.notes(days, scope) if scope.is_owners and len(days) <= 7 else []
    quotes = [quote for quote in quotes if quote.entry not in notes[-_MOST_NOTES:]]
    noted = [gist(request, note) for note in sorted(notes[-_MOST_NOTES:], key=lambda note: note.marks.tags)]
    learned, year_ago = _learned(request, days, quotes), _year_ago(request, days)
    lines = chain(
        [request.line("recap", entries=count, period=period)],
        through_period(request, quotes, days),
        _summing_up(request, days) if scope.is_owners else (),
        each_dated(request, learned, "you-learned"),
        _notes(request, noted, len(notes)),
        _closing(request, days, year_ago) if year_ago else (),
    )
    told = [*quotes, *learned, *noted, *filter(None, [year_ago])]
    return request.reply("recap", lines, quotes=told, days=days, told_days=days)


def _summing_up(request: Request, days: Days) -> Iterator[Line]:
    if request.diary.insight.reader.waiting(days):
        return
    survey = request.diary.insight.surveys.of_period(days, request.scope.tactful())
    yield from people_line(request, survey)
    yield from mood_lines(request, survey)
    if len(days) > _LONGEST_WITH_YEAR_AGO_DAYS:
        yield from best_month_line(request, survey)
        yield from topics_line(request, survey)


def _learned(request: Request, days: Days, told: list[Quote]) -> list[Quote]:
    """The latest thing learned, for a year in review."""
    diary, scope = request.diary, request.scope.tactful()
    is_long = scope.is_owners and len(days) > _LONGEST_WITH_YEAR_AGO_DAYS
    lessons = diary.insight.readings.lessons(diary.entries, days, scope, most=3) if is_long else []
    return [in_context(it) for it in lessons if not any(map(it.overlaps, told))][:1]


def _notes(request: Request, noted: list[Quote], count: int) -> Iterator[Line]:
    for tags, quotes in groupby(noted, lambda quote: quote.entry.marks.tags):
        yield request.line("recap-notes", tags=request.language.listed(tags))
        yield from (quoted(request, quote) for quote in quotes)
    if count > len(noted):
        yield request.line("recap-more-notes", count=count - len(noted))


def _year_ago(request: Request, days: Days) -> Quote | None:
    if len(days) > _LONGEST_WITH_YEAR_AGO_DAYS:
        return None
    then = years_earlier(days, 1)
    if _is_week(days):
        # The same dates and the same week of the calendar differ by a day or two; either will do.
        then = Days(then.first, max(then.last, days.last - timedelta(weeks=52)))
    diary, scope = request.diary, request.scope.tactful()
    found = diary.recaps.highlights.of_period(then, scope, _YEAR_AGO_SECONDS)
    # It comes unasked, so it fades.
    return next(
        (
            it
            for it in found
            if diary.resurfacing.tiers.alive([it.entry], max(days.first, min(days.last, request.today)))
        ),
        None,
    )


def _closing(request: Request, days: Days, quote: Quote) -> list[Line]:
    if len(days) == 1:
        return dated(request, quote)
    if not _is_week(days):
        return dated(request, quote, "recap-year-ago")
    when = request.language.dates.day_within(quote.entry.day, Days(quote.entry.day, days.last))
    lead = "recap-year-ago-this-week" if request.today in days else "recap-year-ago-week"
    return [request.line(lead, when=when), *dated(request, quote)[1:]]


def _is_week(days: Days) -> bool:
    return len(days) == 7


SKILLS = {Skill(RECAP, Kind.RECAP, for_guests=True): recap}
