"""A memory card for one person, and who has been in the diary."""

from daystone.language.when import ALWAYS
from daystone.memory.insight.subjects import of_kind
from daystone.skills.reply import Reply
from daystone.skills.request import Request
from daystone.skills.summing_up import example, mood_lines, names, unread_line
from daystone.skills.telling import dated, gist

_MOST_LISTED, _MOST_OTHERS = 5, 50


def card(request: Request) -> Reply | None:
    diary, scope, when = request.diary, request.scope, request.question.when
    diary.reader.hurry()
    person = diary.subjects.person(request.written("who"), scope, when.days if when else ALWAYS)
    if person is None or len(person.seqs) < 2:
        return None
    survey = diary.surveys.of_entries(person.seqs, scope)
    first, last = diary.entries.by_seq([person.seqs[0], person.seqs[-1]], scope)
    latest = gist(request, last)
    gladdest = example(request, [felt for felt in survey.strongest("glad") if felt.seq != last.seq])
    company = [
        it for it in diary.subjects.among(person.seqs, scope.tactful()) if it != person and it.seqs[1:]
    ]
    lines = [
        request.line(
            "card",
            name=person.name,
            entries=request.amount(len(person.seqs), "entry"),
            when=request.on_day(first.day),
        ),
        *([request.line("card-with", names=names(request, company))] if company else []),
        *mood_lines(request, survey),
        *dated(request, latest, "count-last"),
        *(line for quote in gladdest for line in dated(request, quote, "a-good-one")),
        *unread_line(request),
    ]
    told = {quote.entry.seq for quote in (latest, *gladdest)}
    rest = diary.entries.by_seq([seq for seq in person.seqs[::-1] if seq not in told][:_MOST_OTHERS], scope)
    return request.reply(
        "question",
        lines,
        quotes=[latest, *gladdest],
        others=[gist(request, entry) for entry in rest],
        days=when.days if when else None,
    )


def people(request: Request) -> Reply | None:
    """ "Who have I talked about most this year?" """
    diary, when = request.diary, request.question.when
    days = when.days if when else ALWAYS
    diary.reader.hurry(days)
    found = of_kind(diary.subjects.within(days, request.scope), "person")[:_MOST_LISTED]
    if not found:
        return None
    counts = [
        request.language.say("person-count", name=it.name, entries=request.amount(len(it.seqs), "entry"))
        for it in found
    ]
    quotes = [gist(request, entry) for entry in diary.entries.by_seq(found[0].seqs[-1:], request.scope)]
    lines = [
        request.line("people-counts", counts=request.language.listed(counts)),
        *dated(request, quotes[0]),
    ]
    return request.reply(
        "question",
        [*lines, *unread_line(request, days)],
        quotes=quotes,
        days=when.days if when else None,
        at_another_time=people,
    )


ROUTES = {"person": card, "people": people}
