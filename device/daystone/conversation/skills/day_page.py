"""Reading a day's page aloud."""

from datetime import timedelta

from daystone.base.days import When
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.days import tell_days
from daystone.diary.entry import Quote
from daystone.text.language import language_of
from daystone.when import calendar


def read_page(request: Request) -> Reply:
    """A day with no page that may be spoken is told from its entries."""
    diary, when = request.diary, request.question.when
    day = when.days.last if when else request.today - timedelta(days=1)
    page = diary.recaps.day_pages.of(day, "shareable" if "shareable" in request.slots else "private")
    if page is None or not diary.recaps.day_pages.is_all_within(page, request.scope):
        if "shareable" in request.slots:
            return request.answer_with("no-shareable-page", when=request.on_day(day))
        return tell_days(request, When(0, 0, calendar.one_day(day), "day"))
    parts = [" ".join(part.split()) for part in page.text.split("\n") if part.strip()]
    lines = [Line(part, language_of(part, request.language).code) for part in parts]
    return request.answer(
        [request.line("day-page", when=request.on_day(day)), *lines],
        [Quote.whole(entry) for entry in diary.entries.by_seq(page.seqs, request.scope)],
        days=calendar.one_day(day),
    )


SKILLS = {Skill("day-page", Kind.QUESTION): read_page}
