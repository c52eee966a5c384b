"""Questions about how the owner has felt: in a period, about a thing, and at which moments."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from daystone.base.days import ALWAYS, Days
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import dated, each_dated, gist
from daystone.conversation.telling.surveys import example, mood_lines, names, tell_pattern, unread_line
from daystone.diary.entry import Quote
from daystone.insight.noticing.mood import feeling_named
from daystone.insight.readings import mood_side
from daystone.insight.surveys import Survey
from daystone.when import calendar

_LATELY = timedelta(days=29)
_MOMENTS_TOLD, _MOST_OTHERS = 3, 50


def in_period(request: Request) -> Reply:
    question, diary = request.question, request.diary
    lately = calendar.period(question.unit, request.today) if question.unit else None
    days = question.when.days if question.when else lately or Days(request.today - _LATELY, request.today)
    if off := _switched_off(request):
        return off
    diary.insight.reader.hurry(days)
    survey, period = diary.insight.surveys.of_period(days, request.scope), request.in_period(days)
    count = len(diary.entries.outline(days, request.scope))
    lines = [
        request.line(
            "mood-period" if count else "empty-period", period=period, entries=request.amount(count, "entry")
        )
    ]
    quotes, examples = _best_and_worst(request, survey)
    if survey.with_mood:
        lines += [*mood_lines(request, survey), *examples]
    elif count:
        lines.append(request.line("mood-none"))
    return request.answer(
        [*lines, *unread_line(request, days)],
        quotes,
        days=days if question.when else None,
        told_days=days,
        at_another_time=in_period,
    )


def about(request: Request) -> Reply | None:
    """With fewer than two moods there is nothing to add up, and the entry itself is the answer."""
    diary, scope = request.diary, request.scope
    topic = request.parse(request.written("topic"))
    topic = diary.search.with_nicknames(replace(topic, whens=request.question.whens), scope)
    days = topic.when.days if topic.when and not topic.when.year_open else ALWAYS
    diary.insight.reader.hurry(days)
    if not topic.terms or not diary.choices.get().moods:
        return None
    person = diary.insight.subjects.person(request.written("topic"), scope, days)
    seqs, is_whole = (list(person.seqs), True) if person else diary.search.holding(topic, scope)
    survey = diary.insight.surveys.of_entries(seqs, scope)
    if len(survey.with_mood) < 2:
        return None
    # What is in nearly every one of them is the topic itself.
    company = [it for it in diary.insight.subjects.among(seqs, scope.tactful()) if len(it.seqs) < len(seqs)]
    quotes, examples = _best_and_worst(request, survey)
    lines = [
        request.line(
            "topic-count" if is_whole else "topic-count-roughly", entries=request.amount(len(seqs), "entry")
        ),
        *mood_lines(request, survey),
        *_going_with(request, replace(survey, subjects=company)),
        *examples,
        *unread_line(request, days),
    ]
    return request.answer(lines, quotes, days=topic.days)


def moments(request: Request) -> Reply | None:
    diary, word = request.diary, request.slots["feeling"]
    side = next((side for side, it in request.language.resurfacing.sides.items() if it.fullmatch(word)), None)
    feeling = None if side else feeling_named(word)
    if not (side or feeling):
        return None
    if off := _switched_off(request):
        return off
    days = request.question.days or ALWAYS
    diary.insight.reader.hurry(days)
    felt = [
        each
        for each in reversed(diary.insight.readings.within(days, request.scope))
        if feeling in each.feelings or mood_side(each.mood) == side
    ]
    name = request.language.say(f"feeling-{side or feeling}")
    if not felt:
        lines = [request.line("moments-none", feeling=name), *unread_line(request, days)]
        return request.answer(lines, days=request.question.days)
    if "latest" not in request.slots:
        felt.sort(
            key=lambda each: (bool(feeling) and each.feelings[0] != feeling, -abs((each.mood or 5.5) - 5.5))
        )
    found = diary.entries.by_seq([each.seq for each in felt[:_MOST_OTHERS]], request.scope)
    quotes, told = (
        [gist(request, entry) for entry in found],
        1 if "latest" in request.slots else _MOMENTS_TOLD,
    )
    lines = [
        request.line("moments", entries=request.amount(len(felt), "entry"), feeling=name),
        *each_dated(request, quotes[:told]),
        *unread_line(request, days),
        *([request.line("others")] if quotes[told:] else []),
    ]
    return request.answer(
        lines,
        quotes[:told],
        others=quotes[told:],
        days=request.question.days,
        at_another_time=lambda later: moments(replace(later, slots=request.slots)),
    )


def patterns(request: Request) -> Reply:
    chosen = request.diary.choices.get()
    if not (chosen.patterns and chosen.moods):
        return request.answer_with("switched-off")
    request.diary.insight.reader.hurry()
    found = request.diary.insight.patterns.find(request.today, request.scope)
    lines = [request.line("no-pattern"), *unread_line(request)]
    return tell_pattern(request, found[0]) if found else request.answer(lines)


def _switched_off(request: Request) -> Reply | None:
    return None if request.diary.choices.get().moods else request.answer_with("switched-off")


def _going_with(request: Request, survey: Survey) -> Iterator[Line]:
    for side in ("glad", "low"):
        if subjects := survey.going_with(side):
            yield request.line(f"goes-with-{side}", names=names(request, subjects))


def _best_and_worst(request: Request, survey: Survey) -> tuple[list[Quote], list[Line]]:
    leads = {"a-good-one": survey.strongest("glad"), "a-hard-one": survey.strongest("low")}
    leads = leads if any(leads.values()) else {"you-said": survey.with_mood[::-1]}
    chosen = [(lead, quote) for lead, felt in leads.items() for quote in example(request, felt)]
    return [quote for _, quote in chosen], [line for lead, it in chosen for line in dated(request, it, lead)]


SKILLS = {
    Skill("mood", Kind.QUESTION): in_period,
    Skill("feel-about", Kind.QUESTION, rank=31): about,
    Skill("moments", Kind.QUESTION, rank=31): moments,
    Skill("patterns", Kind.QUESTION): patterns,
}
