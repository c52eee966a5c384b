"""The recap of a week, a month, a year or any named period."""

from datetime import timedelta

from daystone.language import calendar
from daystone.language.when import Days
from daystone.memory.entry import Quote
from daystone.memory.periods import years_earlier
from daystone.skills.reply import Line, Reply
from daystone.skills.request import Request
from daystone.skills.routing import RECAP
from daystone.skills.telling import dated, through_period

_YEAR_AGO_SECONDS = 9
_LONGEST_WITH_YEAR_AGO_DAYS = 31


def recap(request: Request) -> Reply:
    diary, when = request.diary, request.question.when
    days = when.days if when else calendar.period(request.question.unit or calendar.Unit.WEEK, request.today)
    period = request.in_period(days)
    quotes = diary.recaps.of(days, request.scope)
    if not quotes:
        empty = request.line("not-yet" if days.first > request.today else "empty-period", period=period)
        return request.reply("recap", [empty], days=days, told_days=days)
    count = request.amount(len(diary.entries.outline(days, request.scope)), "entry")
    year_ago = _year_ago(request, days)
    lines = [request.line("recap", entries=count, period=period), *through_period(request, quotes, days)]
    lines += _closing(request, days, year_ago) if year_ago else []
    return request.reply(
        "recap", lines, quotes=[*quotes, *filter(None, [year_ago])], days=days, told_days=days
    )


def _year_ago(request: Request, days: Days) -> Quote | None:
    if len(days) > _LONGEST_WITH_YEAR_AGO_DAYS:
        return None
    then = years_earlier(days, 1)
    if _is_week(days):
        # The same dates and the same week of the calendar differ by a day or two; either will do.
        then = Days(then.first, max(then.last, days.last - timedelta(weeks=52)))
    return next(iter(request.diary.highlights.of_period(then, request.scope, _YEAR_AGO_SECONDS)), None)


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


ROUTES = {RECAP: recap}
