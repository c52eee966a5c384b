"""A memory card for one person, and who has been in the diary."""

from daystone.base.days import ALWAYS
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import dated, each_dated, gist
from daystone.conversation.telling.surveys import example, mood_lines, names, unread_line
from daystone.diary.entry import Entry
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.insight.subjects import Subject, of_kind

_MOST_LISTED, _MOST_OTHERS = 5, 50


def card(request: Request) -> Reply | None:
    diary, scope = request.diary, request.scope
    name = request.written("who")
    diary.insight.reader.look_up(name)
    if diary.insight.subjects.person(name, scope):
        diary.insight.reader.hurry()
    person = diary.insight.subjects.person(name, scope, request.question.days or ALWAYS)
    if person is None or len(person.seqs) < 2:
        return None
    survey = diary.insight.surveys.of_entries(person.seqs, scope)
    [first] = diary.entries.by_seq(person.seqs[:1], scope)
    fitting = _fit_to_pick(request, person)
    latest = [gist(request, entry) for entry in fitting[:1]]
    gladdest = example(
        request, [it for it in survey.strongest("glad") if all(it.seq != quote.entry.seq for quote in latest)]
    )
    company = [
        it
        for it in diary.insight.subjects.among(person.seqs, scope.tactful())
        if it != person and it.seqs[1:]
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
        *(
            line
            for it in latest
            for line in dated(request, it, "count-last" if it.entry.seq == person.seqs[-1] else "you-said")
        ),
        *each_dated(request, gladdest, "a-good-one"),
        *unread_line(request),
    ]
    rest = [entry for entry in fitting[1:] if entry not in [quote.entry for quote in gladdest]]
    return request.answer(
        lines,
        [*latest, *gladdest],
        others=[gist(request, entry) for entry in rest],
        days=request.question.days,
    )


def people(request: Request) -> Reply | None:
    """ "Who have I talked about most this year?" """
    diary, days = request.diary, request.question.days or ALWAYS
    diary.insight.reader.hurry(days)
    found = of_kind(diary.insight.subjects.within(days, request.scope), "person")[:_MOST_LISTED]
    if not found:
        return None
    counts = [
        request.language.say("person-count", name=it.name, entries=request.amount(len(it.seqs), "entry"))
        for it in found
    ]
    quotes = example(request, diary.insight.readings.among(found[0].seqs, request.scope)[::-1])
    lines = [request.line("people-counts", counts=request.language.listed(counts))]
    lines += each_dated(request, quotes)
    return request.answer(
        [*lines, *unread_line(request, days)], quotes, days=request.question.days, at_another_time=people
    )


def _fit_to_pick(request: Request, person: Subject) -> list[Entry]:
    """The latest first. Someone who is muted has been asked about, but a shelved or grave entry has not."""
    diary, seqs = request.diary, person.seqs[::-1][:_MOST_OTHERS]
    return diary.entries.by_seq(seqs, request.scope.tactful()) or [
        entry
        for entry in diary.entries.by_seq(seqs, request.scope)
        if not diary.resurfacing.tiers.lifespan(entry).shelf and not speaks_of_self_harm(entry.text)
    ]


SKILLS = {Skill("person", Kind.QUESTION, rank=32): card, Skill("people", Kind.QUESTION): people}
