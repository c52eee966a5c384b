"""The mood curve, the map of people and topics, memory cards and portraits. Every point opens its entries."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from daystone.base.days import ALWAYS, Days
from daystone.diary.entry import Scope
from daystone.insight.subjects import Subject, of_kind
from daystone.recaps.portraits import gained
from daystone.web.context import date_in, handle, opened, today
from daystone.web.paging import stretch_of
from daystone.web.pictures import curve_of, map_of
from daystone.web.responses import FormError, go, news, page
from daystone.when import calendar

routes = Blueprint("insight", __name__, url_prefix="/life")

# Nothing that is worked out here has a secret entry behind it.
SCOPE = Scope.without_secrets()
_SPANS = {"month": calendar.Unit.MONTH, "year": calendar.Unit.YEAR}
_DAY = timedelta(days=1)
_MOST_SUGGESTED, _MOST_LINKED = 5, 8


@routes.get("")
def mood() -> ResponseReturnValue:
    diary, span, days = opened().diary, *_span("month")
    diary.insight.reader.hurry(days)
    survey, chosen = diary.insight.surveys.of_period(days, SCOPE), diary.choices.get()
    return page(
        "mood.html",
        **_turning(span, days),
        survey=survey,
        curve=curve_of(survey, days),
        patterns=diary.insight.patterns.find(today(), SCOPE) if chosen.patterns else [],
        is_on=chosen.moods,
        unread=diary.insight.reader.waiting(days),
    )


@routes.get("/people")
def people() -> ResponseReturnValue:
    diary, span, days = opened().diary, *_span("all")
    diary.insight.reader.hurry(days)
    survey = diary.insight.surveys.of_period(days, SCOPE)
    return page(
        "people.html",
        **_turning(span, days),
        map=map_of(survey),
        people=stretch_of(of_kind(survey.subjects, "person")),
        topics=stretch_of(of_kind(survey.subjects, "activity", "place", at_least=2), "skip-topics"),
        suggestions=diary.insight.suggestions.open(today(), SCOPE.tactful())[:_MOST_SUGGESTED],
        unread=diary.insight.reader.waiting(days),
    )


@routes.post("/suggestion/<name>")
def answer_suggestion(name: str) -> ResponseReturnValue:
    suggestions = opened().diary.insight.suggestions
    for suggestion in suggestions.open(today(), SCOPE.tactful()):
        if handle(suggestion.key) == name:
            suggestions.settle(suggestion, request.form.get("answer") == "yes")
    return go("insight.people", news("choice-saved"))


@routes.get("/card/<name>")
def card(name: str) -> ResponseReturnValue:
    diary, subject = opened().diary, _subject(name)
    survey = diary.insight.surveys.of_entries(subject.seqs, _scope())
    first, last = (diary.entries.by_seq([subject.seqs[at]], SCOPE)[0].day for at in (0, -1))
    keys = diary.insight.subjects.keys_of(subject.key) if subject.kind == "person" else []
    return page(
        "card.html",
        subject=subject,
        survey=survey,
        curve=curve_of(survey, Days(first, last)),
        linked=[it for it in survey.subjects if it != subject][:_MOST_LINKED],
        nicknames={key: diary.insight.teachings.values("person").get(key, key) for key in keys[1:]},
        is_muted=subject.key in diary.insight.subjects.muted_keys(),
        tactful=request.args.get("tactful", type=int),
        **_a_page_of(subject.seqs),
    )


@routes.post("/card/<name>")
def correct_card(name: str) -> ResponseReturnValue:
    teacher, person, form = opened().diary.insight.teacher, _subject(name), request.form
    match form.get("change"):
        case "mute" | "unmute":
            teacher.mute(person.name, form["change"] == "mute")
        case "part":
            teacher.unmerge(person.key, form.get("nickname", ""))
        case "not-person":
            teacher.count_as_person(person.name, False)
            return go("insight.people", news("choice-saved"))
        case "merge":
            if not form.get("nickname", "").strip():
                raise FormError("text-empty")
            teacher.merge(form["nickname"], person.name)
    return go("insight.card", news("choice-saved"), name=name)


@routes.get("/entries")
def entries() -> ResponseReturnValue:
    """Those behind a point, a feeling, a pattern or a turn of phrase."""
    diary, asked = opened().diary, request.args
    ends = [date_in(asked.get(end, asked["first"])) for end in ("first", "last") if "first" in asked]
    days = Days(min(ends), max(ends)) if ends else ALWAYS
    readings = diary.insight.readings.within(days, _scope())
    seqs = [it.seq for it in readings if asked.get("feeling") in (None, *it.feelings[:1])]
    if "subject" in asked:
        seqs = _among(seqs, _subject(asked["subject"]).seqs)
    if "pattern" in asked:
        found = diary.insight.patterns.find(today(), SCOPE)
        seqs = _among(seqs, next((it.seqs for it in found if handle(it.digest) == asked["pattern"]), ()))
    if "phrase" in asked:
        quarters = (it for it in diary.recaps.portraits.quarters(today()) if it == days)
        traits = (trait for it in quarters for trait in diary.recaps.portraits.of_quarter(it).phrases)
        seqs = _among(seqs, [seq for it in traits if handle(it.key) == asked["phrase"] for seq in it.seqs])
    return page("behind.html", days=days if ends else None, **_a_page_of(seqs))


@routes.post("/pattern/<name>")
def deny_pattern(name: str) -> ResponseReturnValue:
    patterns = opened().diary.insight.patterns
    for pattern in patterns.find(today(), SCOPE):
        if handle(pattern.digest) == name:
            patterns.deny(pattern.digest)
    return go("insight.mood", news("choice-saved"))


@routes.get("/portraits")
def portraits() -> ResponseReturnValue:
    diary = opened().diary
    every = {str(days.first): days for days in diary.recaps.portraits.quarters(today())}
    shown = every.get(request.args.get("of", "")) or next(iter(every.values()), None)
    earlier = (it for it in every.values() if shown and it.first < shown.first)
    beside = every.get(request.args.get("beside", "")) or next(earlier, None)
    pair = [diary.recaps.portraits.of_quarter(days) for days in (shown, beside) if days]
    events = {it.seq: it for it in diary.entries.by_seq([seq for it in pair for seq, *_ in it.events], SCOPE)}
    return page("portraits.html", every=every, pair=pair, events=events, gained=gained, tactful=1)


def _scope() -> Scope:
    """What a recap or a portrait left out stays out of the pages that it opens."""
    return SCOPE.tactful() if "tactful" in request.args else SCOPE


def _span(usual: str) -> tuple[str, Days]:
    span, day = request.args.get("span", usual), date_in(request.args.get("day", today().isoformat()))
    if span in _SPANS:
        return span, calendar.period(_SPANS[span], min(day, today()))
    first = opened().diary.entries.first(SCOPE)
    return "all", Days(min(first.day, today()) if first else today(), today())


def _turning(span: str, days: Days) -> dict[str, Any]:
    around = (days.first - _DAY, days.last + _DAY if days.last < today() else None)
    return {"span": span, "days": days, "around": around if span in _SPANS else (None, None)}


def _subject(name: str) -> Subject:
    subjects = opened().diary.insight.subjects
    found = next((it for it in subjects.every_key() if handle(*it) == name), None)
    return (found and subjects.find(*found, _scope())) or abort(404)


def _among(seqs: list[int], wanted: Sequence[int]) -> list[int]:
    held = set(wanted)
    return [seq for seq in seqs if seq in held]


def _a_page_of(seqs: Sequence[int]) -> dict[str, Any]:
    """The newest first."""
    stretch = stretch_of(seqs[::-1])
    return {"entries": opened().diary.entries.by_seq(stretch.items, SCOPE), "stretch": stretch}
