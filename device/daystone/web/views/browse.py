"""Looking back: the timeline, the calendar, a day and its pages, recaps and notes."""

import calendar as months
from collections import Counter
from datetime import date, timedelta
from itertools import groupby

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from daystone.base.days import Days
from daystone.diary.entry import Entry, Scope
from daystone.diary.tags.store import tag_key
from daystone.recaps.day_pages import SCOPES
from daystone.search.periods import years_earlier
from daystone.web.context import LARGEST_TEXT, date_in, handle, opened, rule, today
from daystone.web.edit_forms import as_typed, edits_to, was_shown
from daystone.web.paging import stretch_of
from daystone.web.pictures import curve_of, map_of
from daystone.web.responses import FormError, go, news, page, trouble
from daystone.when import calendar

routes = Blueprint("browse", __name__)

_A_PAGE, _LESSONS = 30, 5
_UNITS = {"week": calendar.Unit.WEEK, "month": calendar.Unit.MONTH, "year": calendar.Unit.YEAR}
_DAY = timedelta(days=1)


@routes.get("/diary")
def timeline() -> ResponseReturnValue:
    entries = opened().diary.entries
    last_seen = entries.by_id(request.args.get("before", ""), Scope.on_screen())
    found = entries.newest_first(Scope.on_screen(), _A_PAGE + 1, last_seen)
    days = [(day, list(of_day)) for day, of_day in groupby(found[:_A_PAGE], lambda entry: entry.day)]
    return page("timeline.html", days=days, more=found[_A_PAGE - 1].id if found[_A_PAGE:] else None)


@routes.get("/calendar")
def month() -> ResponseReturnValue:
    year, number = request.args.get("year", today().year, int), request.args.get("month", today().month, int)
    days = calendar.period(calendar.Unit.MONTH, date_in(f"{year:04}-{number:02}-01"))
    outline = opened().diary.entries.outline(days, Scope.on_screen())
    counts = Counter(date.fromordinal(day) for _, day in outline)
    weeks = months.Calendar().monthdatescalendar(days.first.year, days.first.month)
    around = (days.first - _DAY, days.last + _DAY)
    return page("calendar.html", first=days.first, weeks=weeks, counts=counts, today=today(), around=around)


@routes.get("/day/<written>")
def day(written: str) -> ResponseReturnValue:
    entries, shown = opened().diary.entries, date_in(written)
    found = entries.within(Days(shown, shown), Scope.on_screen())
    before = entries.before(found[0], Scope.on_screen()) if found else None
    after = entries.after(found[-1], Scope.on_screen()) if found else None
    held = opened().diary.recaps.day_pages
    pages = [
        (it, held.is_all_within(it, scope)) for kind, scope in SCOPES.items() if (it := held.of(shown, kind))
    ]
    return page("day.html", day=shown, entries=stretch_of(found), before=before, after=after, pages=pages)


@routes.get("/on-this-day")
def on_this_day() -> ResponseReturnValue:
    return page("on_this_day.html", day=today(), entries=stretch_of(earlier_years(today())))


@routes.get("/recap/<unit>")
def recap(unit: str) -> ResponseReturnValue:
    diary, day = opened().diary, date_in(request.args.get("day", today().isoformat()))
    days = calendar.period(_UNITS.get(unit) or abort(404), day)
    scope = Scope.spoken(opened().clock.now()).tactful()
    diary.insight.reader.hurry(days)
    survey, is_year = diary.insight.surveys.of_period(days, scope), unit == "year"
    return page(
        "recap.html",
        unit=unit,
        days=days,
        quotes=sorted(diary.recaps.periods.of(days, scope), key=lambda quote: quote.order),
        count=len(diary.entries.outline(days, scope)),
        around=(days.first - _DAY, days.last + _DAY if days.last < today() else None),
        survey=survey,
        tactful=1,
        curve=curve_of(survey, days),
        map=map_of(survey) if is_year else None,
        lessons=diary.insight.readings.lessons(diary.entries, days, scope, _LESSONS) if is_year else [],
        notes=diary.tags.notes(days, scope) if unit == "week" else [],
    )


def earlier_years(day: date) -> list[Entry]:
    """The latest year first. Nobody asked for these very entries, so none is secret or set aside."""
    entries, scope = opened().diary.entries, Scope.without_secrets().tactful()
    first = entries.first(scope)
    years = range(1, day.year - first.day.year + 1) if first else ()
    return [it for back in years for it in entries.within(years_earlier(Days(day, day), back), scope)]


@routes.get("/notes")
def notes() -> ResponseReturnValue:
    tags, scope = opened().diary.tags, Scope.on_screen()
    counts = [(tag, count, handle(tag_key(tag))) for tag, count in tags.counts(scope)]
    shown = next((tag for tag, _, name in counts if request.args.get("tag", name) == name), None)
    entries = stretch_of(tags.entries(shown, scope) if shown else [])
    return page("notes.html", tags=stretch_of(counts, "skip-tags"), shown=shown, entries=entries)


@routes.post("/day/<written>/page")
@rule(body=LARGEST_TEXT)
def edit_day_page(written: str) -> ResponseReturnValue:
    diary, day, notice = opened().diary, date_in(written), news("choice-saved")
    kind = next((kind for kind in SCOPES if kind == request.form.get("kind")), None) or abort(400)
    with diary.transaction():
        current = diary.recaps.day_pages.of(day, kind)
        # A page that Daystone wrote holds nothing that could be lost.
        own_text = current.text if current and current.is_edited else ""
        if request.form.get("change") != "discard":
            text = edits_to({"text": own_text}, guarded=["text"]).get("text", own_text)
            if not as_typed(request.form.get("text", "")):
                raise FormError("text-empty")
            if text:
                diary.recaps.day_pages.edit(day, kind, text)
        elif was_shown("text", own_text):
            diary.recaps.day_pages.discard_edit(day, kind)
        else:
            notice = trouble("page-changed")
    return go("browse.day", notice, written=written)
