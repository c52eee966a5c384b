"""The morning brief: today's reminders, yesterday in a line, and a year ago today."""

from datetime import timedelta
from functools import partial

from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import each_dated
from daystone.conversation.telling.reminders import coming_lines, due_lines, rings_within
from daystone.diary.entry import Quote
from daystone.search.periods import years_earlier
from daystone.when.calendar import one_day

_LAST_GIVEN = "brief given"
_MORNING_ENDS_AT_HOUR = 12


def brief(request: Request) -> Reply:
    request.diary.bookkeeping.put(_LAST_GIVEN, request.today.isoformat())
    coming, quotes = rings_within(request, one_day(request.now.date())), _looking_back(request)
    count = request.amount(len(coming), "reminder")
    lines = [
        request.line("brief"),
        *due_lines(request),
        request.line("brief-reminders" if coming else "brief-no-reminders", reminders=count),
        *coming_lines(request, coming),
        *each_dated(request, quotes),
    ]
    return request.answer(lines, quotes)


def offer(request: Request) -> Line | None:
    """Once in a morning, and only if there is something in it."""
    diary, now, chosen = request.diary, request.now, request.diary.choices.get()
    is_morning = now.date() == request.today and now.hour < _MORNING_ENDS_AT_HOUR
    if (
        not (is_morning and request.said.moment.clock_trusted and chosen.morning_brief)
        or chosen.offers == "silent"
    ):
        return None
    if chosen.is_quiet_at(now.time()) or diary.bookkeeping.get(_LAST_GIVEN) == request.today.isoformat():
        return None
    mark_offered = partial(diary.bookkeeping.put, _LAST_GIVEN, request.today.isoformat())
    if diary.resurfacing.offers.is_hushed(request.today) or not (
        rings_within(request, one_day(now.date())) or _looking_back(request)
    ):
        mark_offered()
        return None
    return request.offer("offer-brief", Asking(brief), mark_offered)


def _looking_back(request: Request) -> list[Quote]:
    today = request.today
    days = (today - timedelta(days=1), years_earlier(one_day(today), 1).first)
    return [quote for day in days for quote in request.diary.resurfacing.hints.in_a_line(day, today)]


SKILLS = {Skill("brief", Kind.QUESTION, rank=31, is_unmistakable=True, holds_reminders=True): brief}
