"""Questions about what has just been said: when it was, the rest of its day, or the entry just made."""

from dataclasses import replace

from daystone.base.days import Days, When
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.referents import that_entry
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.days import read_out, tell_days
from daystone.conversation.telling.quotes import distance
from daystone.diary.entry import Quote


def when_was_that(request: Request) -> Reply:
    if (quote := _just_told(request)) is None:
        return request.acknowledge("nothing-to-follow")
    day = quote.entry.day
    ago = (
        [request.line("ago", distance=distance(request, day, request.today))]
        if (request.today - day).days > 2
        else []
    )
    lines = [request.line("said-when", when=request.on_day(day)), *ago]
    subject = request.subject()
    return request.answer(
        lines, [quote], others=subject and subject.state.others, question=subject and subject.state.question
    )


def that_day(request: Request) -> Reply:
    if (quote := _just_told(request)) is None:
        return request.acknowledge("nothing-to-follow")
    day = Days(quote.entry.day, quote.entry.day)
    return replace(tell_days(request, When(0, 0, day, "day")), days=day)


def read_back(request: Request) -> Reply:
    entry = that_entry(request) or request.diary.entries.last_added(request.scope)
    if entry is None:
        return request.acknowledge("nothing-to-repeat")
    if entry.audience not in request.scope.audiences:
        return request.acknowledge("not-read-aloud")
    return read_out(request, [entry])


def _just_told(request: Request) -> Quote | None:
    subject = request.subject()
    quotes = subject.quotes[:1] if subject else []
    return next(
        (quote for quote in quotes if request.diary.entries.by_id(quote.entry.id, request.scope)), None
    )


SKILLS = {
    Skill("when-was-that", Kind.CONTROL, for_guests=True): when_was_that,
    Skill("that-day", Kind.CONTROL, for_guests=True): that_day,
    Skill("read-back", Kind.CONTROL): read_back,
}
