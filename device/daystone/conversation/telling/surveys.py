"""A survey put into words: the mood, the people, and what has not been read yet."""

from collections.abc import Iterator, Sequence

from daystone.base.days import ALWAYS, Days
from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.telling.quotes import each_dated, gist
from daystone.diary.entry import Quote
from daystone.insight.mood_patterns import MoodPattern
from daystone.insight.readings import EntryMood
from daystone.insight.subjects import Subject, of_kind
from daystone.insight.surveys import Survey
from daystone.when.calendar import Unit

_MOST_NAMED, _MOST_FEELINGS = 3, 2


def names(request: Request, subjects: Sequence[Subject]) -> str:
    return request.language.listed([subject.name for subject in subjects[:_MOST_NAMED]])


def people_line(request: Request, survey: Survey) -> Iterator[Line]:
    if people := of_kind(survey.subjects, "person"):
        name = "people-most" if len(people) > _MOST_NAMED else "people-all"
        yield request.line(name, names=names(request, people))


def topics_line(request: Request, survey: Survey) -> Iterator[Line]:
    if topics := of_kind(survey.subjects, "activity", "place", at_least=2):
        yield request.line("topics-most", names=names(request, topics))


def mood_lines(request: Request, survey: Survey) -> Iterator[Line]:
    if survey.mean is not None:
        counts = [
            request.language.say(f"count-{side}", entries=request.amount(len(held), "entry"))
            for side in ("glad", "low", "even")
            if (held := survey.side(side))
        ]
        yield request.line(
            "mood", mean=f"{survey.mean:g}", counts=request.language.say("list-clauses").join(counts)
        )
    if feelings := [feeling for feeling, count in survey.feelings()[:_MOST_FEELINGS] if count > 1]:
        words = [request.language.say(f"feeling-{feeling}") for feeling in feelings]
        yield request.line("feelings-most", feelings=request.language.listed(words))


def best_month_line(request: Request, survey: Survey) -> Iterator[Line]:
    months = survey.curve(Unit.MONTH)
    if len(months) > 1:
        best, worst = (pick(months, key=lambda point: point.mood) for pick in (max, min))
        if best.mood > worst.mood:
            yield request.line(
                "months", best=request.in_period(best.days), worst=request.in_period(worst.days)
            )


def unread_line(request: Request, days: Days = ALWAYS) -> Iterator[Line]:
    """A count that leaves entries out says so."""
    if waiting := request.diary.insight.reader.waiting(days):
        yield request.line("still-reading", entries=request.amount(waiting, "entry"))


def example(request: Request, felt: Sequence[EntryMood]) -> list[Quote]:
    """The first of them that Daystone may pick of its own accord."""
    entries = request.diary.entries.by_seq([each.seq for each in felt[:10]], request.scope.tactful())
    return [gist(request, entry) for entry in entries[:1]]


def tell_pattern(request: Request, pattern: MoodPattern) -> Reply:
    """As counts and a question. It claims no cause."""
    subject, language = pattern.subject, request.language
    name = language.say("weekdays").split()[int(subject.key)] if subject.kind == "weekday" else subject.name
    quotes = [gist(request, it) for it in request.diary.entries.by_seq(pattern.seqs[-1:], request.scope)]
    counts = request.line(
        "pattern",
        days=language.say(f"pattern-{'weekday' if subject.kind == 'weekday' else 'subject'}", name=name),
        side=language.say(f"feeling-{pattern.side}"),
        fitting=pattern.fitting,
        count=pattern.days,
        others_fitting=pattern.others_fitting,
        others=pattern.other_days,
    )

    def deny(later: Request) -> Reply:
        later.diary.insight.patterns.deny(pattern.digest)
        return later.acknowledge("pattern-denied")

    lines = [counts, *each_dated(request, quotes, "for-example"), request.line("pattern-true")]
    return request.answer(lines, quotes, asking=Asking(if_no=deny))
