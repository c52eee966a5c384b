"""Reminders, and their calendar file."""

from datetime import timedelta

from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue

from daystone.base.errors import BadInputError
from daystone.diary.imports.messages import RefusedError
from daystone.reminders.icalendar.format import LARGEST_MEGABYTES
from daystone.reminders.icalendar.transfer import export_reminders, import_reminders
from daystone.reminders.moving import move_to
from daystone.reminders.read_back import describe, name_time
from daystone.reminders.store import SNOOZE, Reminder, later_by
from daystone.reminders.typed_time import typed_time
from daystone.text.language import language_of
from daystone.web.context import handle, language, opened, rule, say
from daystone.web.paging import stretch_of
from daystone.web.responses import Banner, FormError, go, news, notice_of, page, trouble
from daystone.web.template_values import moment_name

routes = Blueprint("reminders", __name__)

_MOST_REFUSALS = 20
_LATELY = timedelta(days=1)


@routes.get("/reminders")
def show(notice: Banner | None = None) -> ResponseReturnValue:
    held, now = opened().diary.reminders, opened().local_now()
    return page(
        "reminders.html",
        400 if notice else 200,
        notice=notice,
        now=now,
        reminders=stretch_of(held.open(now)),
        told=[it for it in held.told_since(now - _LATELY) if it.due is None],
        describe=lambda reminder: describe(reminder.as_it_stands(now), language(), now),
    )


@routes.post("/reminders")
def add() -> ResponseReturnValue:
    now, text = opened().local_now(), request.form.get("text", "").strip()
    if not text:
        raise FormError("text-empty")
    try:
        schedule = typed_time(request.form.get("when", ""), language(), now)
    except BadInputError:
        return show(trouble("reminder-time-unclear"))
    opened().diary.reminders.add(text, schedule, now)
    return go("reminders.show", news("reminder-set", when=describe(schedule, language(), now)))


@routes.post("/reminders/<name>")
def change(name: str) -> ResponseReturnValue:
    held, now = opened().diary.reminders, opened().local_now()
    reminder = held.by_id(next((it for it in held.ids() if handle(it) == name), ""), now) or abort(404)
    notice = news("choice-saved")
    is_due = reminder.due is not None and reminder.due.timestamp() <= now.timestamp()
    # The page that the button was on may be an old one.
    match request.values.get("change"):
        case "done" if is_due:
            held.mark_told(reminder, now)
        case "snooze" if is_due or reminder.due is None:
            held.snooze(reminder, until := later_by(now, SNOOZE), now)
            notice = news("reminder-set", when=name_time(until, language(), now))
        case "cancel" if reminder.due:
            held.cancel(reminder, now)
            notice = Banner(say("reminder-cancelled"), undo=url_for(".change", name=name, change="back"))
        case "back" if reminder.due is None:
            held.bring_back(reminder, now)
        case "move":
            notice = _move(reminder, request.form.get("when", ""))
        case _:
            notice = trouble("reminder-as-it-is")
    return go("reminders.show", notice)


@routes.post("/calendar/import")
@rule(body=2 * LARGEST_MEGABYTES * 2**20)
def import_calendar() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise FormError("import-no-file")
    try:
        taken = import_reminders(opened().diary.reminders, file.read(), opened().local_now())
    except RefusedError as error:
        return go("reminders.show", notice_of(error))
    refusals = tuple(each.told(language().page) for each in taken.refusals[:_MOST_REFUSALS])
    if more := len(taken.refusals) - len(refusals):
        refusals += (say("import-more", count=more),)
    text = say("calendar-imported", added=taken.added, skipped=taken.skipped)
    return go("reminders.show", Banner(text, bool(refusals), refusals, needs_change=False))


@routes.post("/calendar/export")
def export_calendar() -> ResponseReturnValue:
    content, _ = export_reminders(opened().diary.reminders, opened().local_now())
    headers = {"Content-Disposition": 'attachment; filename="daystone-reminders.ics"'}
    return Response(content, headers=headers, mimetype="text/calendar")


def _move(reminder: Reminder, words: str) -> Banner:
    """An hour alone moves every ring of a repeating one, and a day only the next."""
    held, now = opened().diary.reminders, opened().local_now()
    wanted = move_to(reminder, words, language_of(words, language()), now)
    if wanted.whole:
        held.move(reminder, wanted.whole, now)
        return news("reminder-set", when=describe(wanted.whole, language(), now))
    if wanted.once and wanted.ring:
        held.move(reminder, wanted.once, now)
        return news("reminder-moved-once", when=moment_name(wanted.ring))
    return trouble("reminder-time-unclear")
