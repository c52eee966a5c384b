"""Two periods side by side, and the portraits of the quarters."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from daystone.base.days import Days
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import each_dated, through_period
from daystone.conversation.telling.surveys import example, names, unread_line
from daystone.diary.entry import Quote
from daystone.insight.subjects import of_kind
from daystone.insight.surveys import Survey
from daystone.recaps.portraits import Portrait, gained
from daystone.search.periods import years_earlier
from daystone.when import calendar

_DAY = timedelta(days=1)
# Mean moods that are closer than this are much the same.
_SAME_MOOD = 0.5
_STANDS_OUT_SECONDS = 9
_MOST_NAMED = 3


def compare(request: Request) -> Reply | None:
    if (periods := _periods(request)) is None:
        return None
    diary, quotes, surveys = request.diary, [], []
    lines: list[Line] = []
    for days in periods:
        diary.insight.reader.hurry(days)
        # The counts are of everything, as in any direct answer. Whom it names is Daystone's own choice.
        survey = diary.insight.surveys.of_period(days, request.scope)
        surveys.append(replace(survey, subjects=diary.insight.subjects.within(days, request.scope.tactful())))
        lines += _summary(request, days, surveys[-1])
    lines += _differences(request, periods, surveys)
    for days, survey in zip(periods, surveys, strict=True):
        best = example(request, survey.strongest("glad"))
        quotes += (
            best or diary.recaps.highlights.of_period(days, request.scope.tactful(), _STANDS_OUT_SECONDS)[:1]
        )
    lines += each_dated(request, quotes)
    whole = Days(min(days.first for days in periods), max(days.last for days in periods))
    return request.answer([*lines, *unread_line(request, whole)], quotes, days=periods[0])


def portrait(request: Request) -> Reply:
    """Of the quarter that is named, or the latest; and how it differs from the one before."""
    diary, when = request.diary, request.question.when
    if not diary.choices.get().portraits:
        return request.answer_with("switched-off")
    latest = next(iter(diary.recaps.portraits.quarters(request.today)), None)
    day = min(when.days.last, request.today) if when else latest.last if latest else request.today
    days = calendar.period(calendar.Unit.QUARTER, day)
    before = calendar.period(calendar.Unit.QUARTER, days.first - _DAY)
    diary.insight.reader.hurry(Days(before.first, days.last))
    made, period = diary.recaps.portraits.of(days), request.in_period(days)
    if not made.entries:
        return request.answer([request.line("empty-period", period=period)], days=days)
    entries = {it.seq: it for it in diary.entries.by_seq([seq for seq, *_ in made.events], request.scope)}
    quotes = [Quote(entries[seq], *span) for seq, *span in made.events if seq in entries][:_MOST_NAMED]
    lines = [
        request.line("portrait", period=period, entries=request.amount(made.entries, "entry")),
        *_traits(request, made, diary.recaps.portraits.of(before)),
        *through_period(request, quotes, days),
        *unread_line(request, days),
    ]
    return request.answer(lines, quotes, days=days, at_another_time=portrait)


def _periods(request: Request) -> tuple[Days, Days] | None:
    """ "With last" is the period before; for a season or a festival, that of the year before."""
    whens = request.question.whens
    if not whens:
        return None
    one = whens[0].days
    if whens[1:] and (other := whens[1].days) != one:
        if whens[1].grain == "year" and whens[0].grain != "year":
            # "This spring with last year".
            other = years_earlier(one, one.first.year - other.first.year or 1)
        elif whens[0].grain == "year" and whens[1].grain != "year":
            # "This year's with last year's spring".
            one = years_earlier(other, other.first.year - one.first.year or 1)
        return one, other
    units = (unit for unit in calendar.Unit if calendar.period(unit, one.first) == one)
    unit = None if whens[0].festival or whens[0].year_open else next(units, None)
    return one, calendar.period(unit, one.first - _DAY) if unit else years_earlier(one, 1)


def _summary(request: Request, days: Days, survey: Survey) -> Iterator[Line]:
    count = len(request.diary.entries.outline(days, request.scope))
    name = "empty-period" if not count else "compare-count" if survey.mean is None else "compare-mood"
    yield request.line(
        name,
        period=request.in_period(days),
        entries=request.amount(count, "entry"),
        mean=f"{survey.mean or 0:g}",
    )


def _differences(request: Request, periods: tuple[Days, Days], surveys: list[Survey]) -> Iterator[Line]:
    one, other = surveys
    which = ("later", "earlier") if periods[0].first > periods[1].first else ("earlier", "later")
    labels = [request.language.say(f"the-{each}") for each in which]
    if one.mean is not None and other.mean is not None:
        is_same = abs(one.mean - other.mean) < _SAME_MOOD
        yield request.line(
            "compare-same" if is_same else "compare-gladder", which=labels[one.mean < other.mean]
        )
    for label, own, beside in zip(labels, surveys, reversed(surveys), strict=True):
        only = [
            it for it in of_kind(own.subjects, "person", "activity", "place") if it not in beside.subjects
        ]
        if only and beside.felt:
            yield request.line("compare-only", which=label, names=names(request, only))


def _traits(request: Request, made: Portrait, before: Portrait) -> Iterator[Line]:
    listed = request.language.listed
    phrases = [request.language.say("quote", text=trait.name) for trait in made.phrases]
    new = gained([*made.people, *made.themes], [*before.people, *before.themes]) if before.entries else []
    for name, items in (
        ("people-most", [trait.name for trait in made.people]),
        ("topics-most", [trait.name for trait in made.themes]),
        ("portrait-phrases", phrases),
        ("portrait-new", [trait.name for trait in new]),
    ):
        if items:
            yield request.line(name, names=listed(items[:_MOST_NAMED]))
    if made.mood is not None:
        name = "portrait-mood" if before.mood is None else "portrait-mood-against"
        yield request.line(name, mean=f"{made.mood:g}", before=f"{before.mood or 0:g}")


SKILLS = {Skill("compare", Kind.QUESTION): compare, Skill("portrait", Kind.QUESTION): portrait}
