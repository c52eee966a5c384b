"""Reminders, notes and standing facts."""

from datetime import timedelta

from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue

from daystone.base.errors import BadInputError
from daystone.diary.entry import Entry, Scope
from daystone.diary.facts.store import Fact
from daystone.diary.imports.messages import RefusedError
from daystone.diary.tags.store import tag_key
from daystone.reminders.icalendar.format import LARGEST_MEGABYTES
from daystone.reminders.icalendar.transfer import export_reminders, import_reminders
from daystone.reminders.moving import move_to
from daystone.reminders.read_back import describe, name_time
from daystone.reminders.store import SNOOZE, Reminder, later_by
from daystone.reminders.typed_time import typed_time
from daystone.text.language import language_of
from daystone.web.context import (
    FormError,
    Notice,
    go,
    handle,
    language,
    opened,
    page,
    rule,
    say,
    service,
)
from daystone.web.paging import stretch_of
from daystone.web.showing import moment_name

routes = Blueprint("assistant", __name__)

_MOST_REFUSALS = 20
_LATELY = timedelta(days=1)


@routes.get("/reminders")
def reminders(notice: Notice | None = None) -> ResponseReturnValue:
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
def add_reminder() -> ResponseReturnValue:
    now, text = opened().local_now(), request.form.get("text", "").strip()
    if not text:
        raise FormError("text-empty")
    try:
        schedule = typed_time(request.form.get("when", ""), language(), now)
    except BadInputError:
        return reminders(Notice(say("reminder-time-unclear"), is_trouble=True))
    opened().diary.reminders.add(text, schedule, now)
    return go("assistant.reminders", Notice(say("reminder-set", when=describe(schedule, language(), now))))


@routes.post("/reminders/<name>")
def change_reminder(name: str) -> ResponseReturnValue:
    held, now = opened().diary.reminders, opened().local_now()
    reminder = held.by_id(next((it for it in held.ids() if handle(it) == name), ""), now) or abort(404)
    notice = Notice(say("choice-saved"))
    is_due = reminder.due is not None and reminder.due.timestamp() <= now.timestamp()
    # The page that the button was on may be an old one.
    match request.values.get("change"):
        case "done" if is_due:
            held.mark_told(reminder, now)
        case "snooze" if is_due or reminder.due is None:
            held.snooze(reminder, until := later_by(now, SNOOZE), now)
            notice = Notice(say("reminder-set", when=name_time(until, language(), now)))
        case "cancel" if reminder.due:
            held.cancel(reminder, now)
            notice = Notice(
                say("reminder-cancelled"), undo=url_for(".change_reminder", name=name, change="back")
            )
        case "back" if reminder.due is None:
            held.bring_back(reminder, now)
        case "move":
            notice = _move(reminder, request.form.get("when", ""))
        case _:
            notice = Notice(say("reminder-as-it-is"), is_trouble=True)
    return go("assistant.reminders", notice)


@routes.post("/calendar/import")
@rule(body=2 * LARGEST_MEGABYTES * 2**20)
def import_calendar() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise FormError("import-no-file")
    try:
        taken = import_reminders(opened().diary.reminders, file.read(), opened().local_now())
    except RefusedError as error:
        return go("assistant.reminders", Notice(error.message.told(language().page), is_trouble=True))
    refusals = tuple(each.told(language().page) for each in taken.refusals[:_MOST_REFUSALS])
    if more := len(taken.refusals) - len(refusals):
        refusals += (say("import-more", count=more),)
    text = say("calendar-imported", added=taken.added, skipped=taken.skipped)
    notice = Notice(text, bool(refusals), refusals, needs_change=False)
    return go("assistant.reminders", notice)


@routes.post("/calendar/export")
def export_calendar() -> ResponseReturnValue:
    content, _ = export_reminders(opened().diary.reminders, opened().local_now())
    headers = {"Content-Disposition": 'attachment; filename="daystone-reminders.ics"'}
    return Response(content, headers=headers, mimetype="text/calendar")


@routes.get("/notes")
def notes() -> ResponseReturnValue:
    tags, scope = opened().diary.tags, Scope.on_screen()
    counts = [(tag, count, handle(tag_key(tag))) for tag, count in tags.counts(scope)]
    shown = next((tag for tag, _, name in counts if request.args.get("tag", name) == name), None)
    return page(
        "notes.html",
        tags=stretch_of(counts, "skip-tags"),
        shown=shown,
        entries=stretch_of(tags.entries(shown, scope) if shown else []),
    )


@routes.get("/facts")
def facts() -> ResponseReturnValue:
    held = opened().diary.facts
    return page(
        "facts.html", facts=stretch_of(held.current()), former=stretch_of(held.former(), "skip-former")
    )


@routes.post("/facts")
def change_facts() -> ResponseReturnValue:
    diary, now, asked = opened().diary, opened().clock.now(), request.values
    outcome: Entry | list[Fact] | None = None
    with diary.transaction():
        fact, text = diary.facts.by_id(asked.get("fact", "")), request.form.get("text", "").strip()
        if fact is None and "fact" in asked:
            # Its words must not come back as a new fact, which could be spoken.
            raise FormError("fact-gone")
        match asked.get("change"):
            case "forget" if fact:
                diary.facts.forget(fact, now)
            case "back" if fact:
                outcome = diary.facts.bring_back(fact)
            case "hide" if fact:
                outcome = diary.scribe.hide_fact(fact, now)
            case _ if not text:
                raise FormError("text-empty")
            case _ if fact is None or text != fact.text:
                outcome = diary.scribe.add_fact(text, language(), now, fact)
    service().do_chores()
    return go("assistant.facts", _notice_of(outcome))


def _notice_of(outcome: Entry | list[Fact] | None) -> Notice:
    """Of the secret entry that a fact became, or of the facts that it replaced."""
    if isinstance(outcome, Entry):
        return Notice(say("fact-hidden"), link=url_for("entries.show", entry_id=outcome.id))
    if outcome:
        return Notice(say("fact-replaced"), details=tuple(fact.text for fact in outcome))
    return Notice(say("choice-saved"))


def _move(reminder: Reminder, words: str) -> Notice:
    """An hour alone moves every ring of a repeating one, and a day only the next."""
    held, now = opened().diary.reminders, opened().local_now()
    wanted = move_to(reminder, words, language_of(words, language()), now)
    if wanted.whole:
        held.move(reminder, wanted.whole, now)
        return Notice(say("reminder-set", when=describe(wanted.whole, language(), now)))
    if wanted.once and wanted.ring:
        held.move(reminder, wanted.once, now)
        return Notice(say("reminder-moved-once", when=moment_name(wanted.ring)))
    return Notice(say("reminder-time-unclear"), is_trouble=True)
